//! The `@` signals, and which drive raises each.

use super::claim::Claim;
use super::cross::CrossStage;
use super::drive::{Drive, DriveKind};
use super::motor::Motor;
use super::path_following::door_ahead;
use super::queueing::{is_flowing, queue_around};
use super::seek::Seek;
use crate::base::{AgentId, Handle, Table, Value};
use crate::geometry::angle_between;
use crate::world::{Target, World};

/// A condition that the engine checks natively, so that a machine can wait for it without a script call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A seek has got to its target, or a crossing is over.
    Arrived,
    /// A seek's target no longer exists, or the link that an agent waits for can no longer be taken.
    Gone,
    /// A seek has made no progress for a while.
    Stuck,
    /// A seek's path no longer leads to its target.
    Strayed,
    /// A door that is not open lies just ahead of a seek.
    Door,
    /// A seek has got to a link that its path takes.
    Link,
    /// A face drive has turned far enough.
    Faced,
    /// The feet are at rest, side by side. It needs no drive.
    Settled,
    /// The agent is not waiting in the queue for paths. It needs no drive.
    Planned,
    /// A watch's subject is in sight.
    Seen,
    /// A watch's subject is out of sight.
    Lost,
    /// A claim has what it asked for.
    Granted,
    /// A claim cannot have what it asked for, or has lost it.
    Refused,
    /// A claim is waiting for its turn.
    Queued,
    /// A claim's stand or rank has changed since the last think.
    Moved,
}

impl Signal {
    pub const NAMES: [(&str, Self); 15] = [
        ("@arrived", Self::Arrived),
        ("@gone", Self::Gone),
        ("@stuck", Self::Stuck),
        ("@strayed", Self::Strayed),
        ("@door", Self::Door),
        ("@link", Self::Link),
        ("@faced", Self::Faced),
        ("@settled", Self::Settled),
        ("@planned", Self::Planned),
        ("@seen", Self::Seen),
        ("@lost", Self::Lost),
        ("@granted", Self::Granted),
        ("@refused", Self::Refused),
        ("@queued", Self::Queued),
        ("@moved", Self::Moved),
    ];

    const OF_CLAIMS: [Self; 4] = [Self::Granted, Self::Refused, Self::Queued, Self::Moved];

    fn is_raised_by(self, claim: &Claim) -> bool {
        match self {
            Self::Granted => claim.grant().is_some(),
            Self::Refused => claim.refusal().is_some(),
            Self::Queued => claim.is_waiting(),
            Self::Moved => claim.moved_at.is_some(),
            _ => false,
        }
    }

    /// The bit that stands for this signal in a set of them.
    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl Motor {
    /// The data of `signal`, if a drive that was bound in one of the `scopes` raises it.
    pub fn raised(&self, signal: Signal, scopes: [u32; 2], world: &World, agent: AgentId) -> Option<Value> {
        match signal {
            Signal::Settled => return self.is_settled(world, agent).then_some(Value::Nil),
            Signal::Planned => return (!world.state.path_queue.is_waiting(agent)).then_some(Value::Nil),
            _ => {}
        }
        let mut drives = self.drives.iter().filter(|drive| scopes.contains(&drive.scope));
        drives.find_map(|drive| self.raised_by(drive, signal, world, agent))
    }

    /// Whether any drive raises one of the `signals`, which has the `bit` of each.
    #[inline]
    pub fn raises_any(&self, signals: u16, world: &World, agent: AgentId) -> bool {
        let is_wanted = |signal: Signal| signals & signal.bit() != 0;
        let raises_one = |drive: &Drive| {
            if let DriveKind::Claim(claim) = &drive.kind {
                return Signal::OF_CLAIMS.into_iter().any(|signal| is_wanted(signal) && signal.is_raised_by(claim));
            }
            // Every sleeping agent asks this at every think. With the signals written out rather than looped over, each
            // call of `raised_by` shrinks to the one arm that it needs.
            macro_rules! raises {
                ($signal:expr) => {
                    is_wanted($signal) && self.raised_by(drive, $signal, world, agent).is_some()
                };
            }
            raises!(Signal::Arrived)
                || raises!(Signal::Gone)
                || raises!(Signal::Stuck)
                || raises!(Signal::Strayed)
                || raises!(Signal::Door)
                || raises!(Signal::Link)
                || raises!(Signal::Faced)
                || raises!(Signal::Seen)
                || raises!(Signal::Lost)
        };
        signals != 0
            && ((is_wanted(Signal::Settled) && self.is_settled(world, agent))
                || (is_wanted(Signal::Planned) && !world.state.path_queue.is_waiting(agent))
                || self.drives.iter().any(raises_one))
    }

    /// The feet of an agent that cannot stop are never side by side, so it does not wait for that.
    fn is_settled(&self, world: &World, agent: AgentId) -> bool {
        self.feet.as_ref().is_none_or(|feet| feet.are_settled() || world.group_of(agent).min_speed > 0.0)
    }

    #[inline(never)]
    fn stuck_data(&self, seek: &Seek, seconds: f64, world: &World, agent: AgentId) -> Value {
        let queueing = self.is_giving_way() || !queue_around(world, agent).is_empty();
        let jammed = !is_flowing(world, agent, &seek.stretch_ahead(world, agent));
        let obstacle = self.obstruction(world, agent);
        let why = match obstacle {
            Some(Target::Agent(own)) if own == agent => "it cannot move: it has a `hold`, or its speed is 0".into(),
            Some(obstacle) => format!("{} is in its way", world.describe(&obstacle.into())),
            None => "its other drives hold it back".into(),
        };
        Value::Table(Table::record([
            ("seconds", Value::Number(seconds)),
            ("queueing", Value::Bool(queueing)),
            ("jammed", Value::Bool(jammed)),
            ("obstacle", obstacle.map_or(Value::Nil, Value::from)),
            ("why", Value::Text(why.into())),
        ]))
    }

    /// The data of `signal`, if this drive raises it.
    #[inline(always)]
    fn raised_by(&self, drive: &Drive, signal: Signal, world: &World, agent: AgentId) -> Option<Value> {
        match (&drive.kind, signal) {
            (DriveKind::Seek(seek), Signal::Arrived) => {
                seek.arrived(world, agent).then(|| world.target_value(seek.target))
            }
            (DriveKind::Seek(seek), Signal::Gone) => (!world.exists(seek.final_target())).then_some(Value::Nil),
            (DriveKind::Seek(seek), Signal::Stuck) => {
                Some(self.stuck_data(seek, seek.stuck_for(world, agent)?, world, agent))
            }
            (DriveKind::Seek(seek), Signal::Strayed) => {
                if seek.is_obsolete(world, agent) {
                    Some(Value::text("cut"))
                } else {
                    seek.strayed.then_some(Value::Nil)
                }
            }
            (DriveKind::Seek(seek), Signal::Link) => {
                Some(Value::Handle(Handle::Link(seek.link_reached(world, agent)?.link)))
            }
            (DriveKind::Cross(cross), Signal::Arrived) => (cross.stage == CrossStage::Across).then_some(Value::Nil),
            (DriveKind::Cross(cross), Signal::Gone) => cross.is_refused(world, agent).then_some(Value::Nil),
            (DriveKind::Seek(seek), Signal::Door) => Some(Value::Handle(Handle::Door(door_ahead(seek, world, agent)?))),
            (DriveKind::Face { aim, within }, Signal::Faced) => {
                let left_to_turn = angle_between(world.body(agent).facing, aim.direction(world, agent));
                (left_to_turn.abs() <= *within).then_some(Value::Nil)
            }
            (DriveKind::Watch(subject), Signal::Seen) => {
                subject.seen_with(&self.eye(world, agent)).map(|seen| world.target_value(seen))
            }
            (DriveKind::Watch(subject), Signal::Lost) => {
                subject.seen_with(&self.eye(world, agent)).is_none().then_some(Value::Nil)
            }
            (DriveKind::Claim(claim), _) => signal.is_raised_by(claim).then(|| claim.data(world)),
            _ => None,
        }
    }
}
