//! A drive: a sensor, a control function and a weight, bound to an agent by one of its activities.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::avoidance::is_queueing;
use super::{Flock, Motor, Seek, StressTable};
use crate::base::{AgentId, Handle, Name, Table, Value};
use crate::geometry::{angle_between, direction};
use crate::sense::Eye;
use crate::world::{Selector, Target, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    pub serial: u32,
    /// The activity or state that bound it.
    pub scope: u32,
    pub life: Life,
    /// Whether `enter` bound it, so that an edit to `enter` should reach it.
    pub entered: bool,
    pub weight: f32,
    pub kind: DriveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    /// Until the next think.
    Think,
    /// From the last think, and in force until this one is over.
    Expiring,
    Scope,
    Lasting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DriveKind {
    Seek(Seek),
    Avoid {
        what: Avoided,
        range: f32,
        fov: f32,
    },
    AvoidSight(Selector),
    Flock(Flock),
    Steer(Vec2),
    Face {
        aim: Aim,
        within: f32,
    },
    Limit {
        speed: f32,
        sight_range: f32,
    },
    /// Moves nothing; it only raises `@seen` and `@lost`.
    Watch(Subject),
    Custom {
        name: Name,
        subject: Subject,
        params: Table,
        /// Sampled again from `name` and `params` after a load.
        #[serde(skip)]
        table: Option<Arc<StressTable>>,
    },
}

impl DriveKind {
    /// Whether the two were bound alike, whatever has happened to them since.
    pub fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Seek(a), Self::Seek(b)) => (a.target, a.within, a.ahead()) == (b.target, b.within, b.ahead()),
            (Self::Custom { name, subject, params, .. }, Self::Custom { name: n, subject: s, params: p, .. }) => {
                (name, subject, params) == (n, s, p)
            }
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Avoided {
    Walls,
    Doors,
    Subject(Subject),
}

/// One thing, or whichever of a set of agents are in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Target(Target),
    Agents(Selector),
}

impl Subject {
    /// It, or the nearest of them, if in sight.
    pub fn seen_with(&self, eye: &Eye) -> Option<Target> {
        match self {
            Self::Target(target) => eye.sees(*target).then_some(*target),
            Self::Agents(selector) => eye.nearest(selector).map(Target::Agent),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Target(Target),
    Heading(f32),
}

impl Aim {
    /// The unit vector to face along.
    pub fn direction(self, world: &World, agent: AgentId) -> Vec2 {
        let body = world.body(agent);
        match self {
            Self::Heading(heading) => direction(heading),
            Self::Target(target) => {
                world.space().offset(body.position, world.locate(target, body.position)).normalize_or(body.facing)
            }
        }
    }
}

/// A condition that the engine checks natively, so that a machine can wait for it without a script call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Arrived,
    Gone,
    Stuck,
    Strayed,
    Door,
    Faced,
    Settled,
    Seen,
    Lost,
}

impl Signal {
    pub const NAMES: [(&str, Self); 9] = [
        ("@arrived", Self::Arrived),
        ("@gone", Self::Gone),
        ("@stuck", Self::Stuck),
        ("@strayed", Self::Strayed),
        ("@door", Self::Door),
        ("@faced", Self::Faced),
        ("@settled", Self::Settled),
        ("@seen", Self::Seen),
        ("@lost", Self::Lost),
    ];

    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl Motor {
    /// Whether a drive of one of the `scopes` raises `signal`, and with what data.
    pub fn raised(&self, signal: Signal, scopes: [u32; 2], world: &World, agent: AgentId) -> Option<Value> {
        if signal == Signal::Settled {
            return self.is_settled().then_some(Value::Nil);
        }
        let mut own = self.drives.iter().filter(|drive| scopes.contains(&drive.scope));
        own.find_map(|drive| self.raised_by(drive, signal, world, agent))
    }

    /// Whether any drive raises one of the `signals`, which has the `bit` of each.
    #[inline]
    pub fn raises_any(&self, signals: u16, world: &World, agent: AgentId) -> bool {
        let by = |drive: &Drive| {
            macro_rules! any {
                ($($name:ident)*) => {
                    $(signals & Signal::$name.bit() != 0 && self.raised_by(drive, Signal::$name, world, agent).is_some())||*
                };
            }
            any!(Arrived Gone Stuck Strayed Door Faced Seen Lost)
        };
        signals != 0 && ((signals & Signal::Settled.bit() != 0 && self.is_settled()) || self.drives.iter().any(by))
    }

    fn is_settled(&self) -> bool {
        self.feet.as_ref().is_none_or(|feet| feet.settled())
    }

    #[inline(always)]
    fn raised_by(&self, drive: &Drive, signal: Signal, world: &World, agent: AgentId) -> Option<Value> {
        let eye = || Eye::limited(world, agent, self.limits().1);
        match (&drive.kind, signal) {
            (DriveKind::Seek(seek), Signal::Arrived) => seek.arrived(world, agent).then(|| seek.target.into()),
            (DriveKind::Seek(seek), Signal::Gone) => (!world.exists(seek.target)).then_some(Value::Nil),
            (DriveKind::Seek(seek), Signal::Stuck) => seek.stuck_for(world).map(|seconds| {
                Value::Table(Table::record([
                    ("seconds", Value::Number(seconds)),
                    ("queueing", Value::Bool(is_queueing(world, agent))),
                ]))
            }),
            (DriveKind::Seek(seek), Signal::Strayed) => seek.strayed.then_some(Value::Nil),
            (DriveKind::Seek(seek), Signal::Door) => {
                seek.door_ahead(world, agent).map(|door| Value::Handle(Handle::Door(door)))
            }
            (DriveKind::Face { aim, within }, Signal::Faced) => {
                (angle_between(world.body(agent).facing, aim.direction(world, agent)).abs() <= *within)
                    .then_some(Value::Nil)
            }
            (DriveKind::Watch(subject), Signal::Seen) => subject.seen_with(&eye()).map(Value::from),
            (DriveKind::Watch(subject), Signal::Lost) => subject.seen_with(&eye()).is_none().then_some(Value::Nil),
            _ => None,
        }
    }
}
