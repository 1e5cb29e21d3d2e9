//! A drive: a sensor, a control function and a weight, bound to an agent by one of its activities.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::cross::Cross;
use super::flock::Flock;
use super::pose::Posture;
use super::seek::Seek;
use super::stress_table::StressTable;
use crate::base::{AgentId, Name, Table};
use crate::geometry::direction;
use crate::sense::Eye;
use crate::world::{Selector, Target, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    /// The number that a script's handle knows the drive by, among those of its agent.
    pub serial: u32,
    /// The activity or state that bound the drive.
    pub scope: u32,
    pub life: Life,
    /// Whether `enter` bound the drive, so that an edit to `enter` should reach it.
    pub entered: bool,
    pub weight: f32,
    /// While the drive has something to say, it silences those whose priority is lower.
    pub priority: f32,
    pub kind: DriveKind,
}

impl Drive {
    /// The drive that stands in for all the others while a person steers the agent. It is made afresh at each tick and
    /// never bound, so only its weight and its kind matter.
    #[inline]
    pub(super) fn of_pilot(way: Vec2) -> Self {
        Self {
            serial: 0,
            scope: 0,
            life: Life::Think,
            entered: false,
            weight: 1.0,
            priority: 0.0,
            kind: DriveKind::Steer(way),
        }
    }
}

/// How long a drive stays bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    /// Until the next think.
    Think,
    /// It was bound in the last think, and is in force until this one is over.
    Expiring,
    /// Until the activity or state that bound it ends.
    Scope,
    /// Until it is stopped.
    Lasting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DriveKind {
    /// `attract` and `follow`.
    Seek(Seek),
    /// Keeps away from whatever is within `range` metres of the body, in a sector `fov` radians wide.
    Avoid {
        what: Avoided,
        range: f32,
        fov: f32,
    },
    /// Keeps out of the sight of the selected agents.
    AvoidSight(Selector),
    Flock(Flock),
    /// Goes along a vector, whose length is a share of top speed.
    Steer(Vec2),
    /// Turns to face something, and raises `@faced` when it is off by no more than `within` radians.
    Face {
        aim: Aim,
        within: f32,
    },
    /// Caps the agent's speed and its range of sight.
    Limit {
        speed: f32,
        sight_range: f32,
    },
    /// Keeps the agent on its spot, where nothing can push it.
    Hold,
    /// Halves its height.
    Crouch,
    /// Changes only how the agent is drawn.
    Pose(Posture),
    /// Asks for a slot, an item, a point, a rank or a partner.
    Claim(Box<Claim>),
    /// Asks for a turn on a link, and takes the agent across.
    Cross(Cross),
    /// Moves nothing; it only raises `@seen` and `@lost`.
    Watch(Subject),
    /// A drive whose stress is a function that a designer wrote.
    Custom {
        name: Name,
        subject: Subject,
        params: Table,
        /// The function's samples. They are taken again from `name` and `params` after a load.
        #[serde(skip)]
        table: Option<Arc<StressTable>>,
    },
}

impl DriveKind {
    /// Whether the two were bound alike, whatever has happened to them since.
    pub fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Seek(seek), Self::Seek(other)) => {
                seek.target == other.target && seek.within == other.within && seek.ahead() == other.ahead()
            }
            (
                Self::Custom { name, subject, params, .. },
                Self::Custom { name: other_name, subject: other_subject, params: other_params, .. },
            ) => name == other_name && subject == other_subject && params == other_params,
            (Self::Cross(cross), Self::Cross(other)) => cross.passage == other.passage,
            (Self::Claim(claim), Self::Claim(other)) => claim.what == other.what && claim.waits == other.waits,
            _ => self == other,
        }
    }
}

/// What an `avoid` drive keeps away from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Avoided {
    Walls,
    /// The doors that are not open.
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
    /// The thing, or the nearest of the agents, if it is in sight.
    pub fn seen_with(&self, eye: &Eye) -> Option<Target> {
        match self {
            Self::Target(target) => eye.sees(*target).then_some(*target),
            Self::Agents(selector) => eye.nearest(selector).map(Target::Agent),
        }
    }
}

/// What a `face` drive turns to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Target(Target),
    /// In radians.
    Heading(f32),
}

impl Aim {
    /// The unit vector to face along.
    pub fn direction(self, world: &World, agent: AgentId) -> Vec2 {
        let body = world.body(agent);
        match self {
            Self::Heading(heading) => direction(heading),
            Self::Target(target) => {
                let position = world.locate(target, body.position);
                world.space().offset(body.position, position).normalize_or(body.facing)
            }
        }
    }
}
