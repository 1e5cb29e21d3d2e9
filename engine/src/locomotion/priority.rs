//! Priorities among drives: a drive that has something to say silences those of lower priority.
//!
//! Drives that move the body contend with one another, and so do those that turn it. Limits and watches take no part.

use glam::Vec2;

use super::drive::{Drive, DriveKind};

/// The metres of the step by which a drive's `relief` is measured.
pub(super) const TRIAL_STEP: f32 = 0.25;
/// A slope of stress that is gentler than this, at weight 1, says nothing. A push fades toward the edge of its range,
/// so without this an agent could creep toward that edge for ever, with its other drives silenced.
const GENTLEST_SLOPE: f32 = 0.2;

/// What one drive makes of where the agent stands, with no other drive counted.
pub(super) struct DriveReading {
    /// Whether it gives the agent somewhere to go.
    pub has_goal: bool,
    /// As a share of top speed.
    pub pull: Vec2,
    /// The acceleration, if it is a flock drive.
    pub flocking: Vec2,
    pub stress: f32,
    /// How far the stress falls over a `TRIAL_STEP` along the pull.
    pub relief: f32,
}

/// What drives contend for.
#[derive(Clone, Copy, PartialEq)]
enum Contest {
    Moving,
    Turning,
}

impl Contest {
    fn of(drive: &Drive) -> Option<Self> {
        match drive.kind {
            DriveKind::Seek(_)
            | DriveKind::Steer(_)
            | DriveKind::Avoid { .. }
            | DriveKind::AvoidSight(_)
            | DriveKind::Flock(_)
            | DriveKind::Hold
            | DriveKind::Custom { .. } => Some(Self::Moving),
            DriveKind::Face { .. } => Some(Self::Turning),
            DriveKind::Limit { .. }
            | DriveKind::Crouch
            | DriveKind::Pose(_)
            | DriveKind::Claim(_)
            | DriveKind::Cross(_)
            | DriveKind::Watch(_) => None,
        }
    }
}

fn has_something_to_say(drive: &Drive, read: impl Fn(&Drive) -> DriveReading) -> bool {
    let gentlest_slope = GENTLEST_SLOPE * drive.weight.abs();
    match drive.kind {
        _ if drive.weight == 0.0 => false,
        DriveKind::Seek(_) | DriveKind::Steer(_) => read(drive).has_goal,
        DriveKind::Avoid { .. } => read(drive).pull.length() > gentlest_slope,
        DriveKind::AvoidSight(_) => read(drive).stress != 0.0,
        DriveKind::Flock(_) => read(drive).flocking != Vec2::ZERO,
        DriveKind::Custom { .. } => read(drive).relief > gentlest_slope * TRIAL_STEP,
        DriveKind::Face { .. } | DriveKind::Hold => true,
        DriveKind::Limit { .. }
        | DriveKind::Crouch
        | DriveKind::Pose(_)
        | DriveKind::Claim(_)
        | DriveKind::Cross(_)
        | DriveKind::Watch(_) => false,
    }
}

/// The drives that silence others at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Silencers<'a> {
    moving: Option<&'a Drive>,
    turning: Option<&'a Drive>,
}

impl<'a> Silencers<'a> {
    /// No drive is read unless it outranks another.
    #[inline(always)]
    pub fn among(drives: &'a [Drive], read: impl Fn(&Drive) -> DriveReading) -> Self {
        if drives.windows(2).all(|pair| pair[0].priority == pair[1].priority) {
            return Self::default();
        }
        Self { moving: silencer(drives, Contest::Moving, &read), turning: silencer(drives, Contest::Turning, &read) }
    }

    /// The drive that silences this one, if any does.
    #[inline(always)]
    pub fn of(&self, drive: &Drive) -> Option<&'a Drive> {
        if self.moving.is_none() && self.turning.is_none() {
            return None;
        }
        let silencer = match Contest::of(drive)? {
            Contest::Moving => self.moving,
            Contest::Turning => self.turning,
        };
        silencer.filter(|silencer| silencer.priority > drive.priority)
    }

    /// Drives that move the body are silenced if their priority is below this.
    #[inline(always)]
    pub fn least_priority_that_moves(&self) -> f32 {
        self.moving.map_or(f32::NEG_INFINITY, |silencer| silencer.priority)
    }

    /// Whether any drive that moves the body is silenced.
    #[inline(always)]
    pub fn silence_a_mover(&self) -> bool {
        self.moving.is_some()
    }
}

/// Of the drives in a contest that outrank another and have something to say, the first of the highest priority.
#[inline(never)]
fn silencer<'a>(drives: &'a [Drive], contest: Contest, read: &impl Fn(&Drive) -> DriveReading) -> Option<&'a Drive> {
    let contenders = || drives.iter().filter(|drive| Contest::of(drive) == Some(contest));
    let mut priority_to_beat = contenders().map(|drive| drive.priority).fold(f32::INFINITY, f32::min);
    let mut silencer = None;
    for drive in contenders() {
        if drive.priority > priority_to_beat && has_something_to_say(drive, read) {
            priority_to_beat = drive.priority;
            silencer = Some(drive);
        }
    }
    silencer
}

/// Whether there are seeks or steers among the drives, and this one has a higher priority than all of them.
#[inline]
pub(super) fn outranks_goals(drive: &Drive, drives: &[Drive]) -> bool {
    let mut goals =
        drives.iter().filter(|other| matches!(other.kind, DriveKind::Seek(_) | DriveKind::Steer(_))).peekable();
    goals.peek().is_some() && goals.all(|goal| goal.priority < drive.priority)
}
