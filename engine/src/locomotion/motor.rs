//! Everything about how one agent moves that others cannot see.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::drive::{Drive, DriveKind};
use super::feet::Feet;
use super::patience::Patience;
use crate::base::AgentId;
use crate::sense::Eye;
use crate::world::World;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motor {
    /// The first drive is stored inline, since most agents have one and every tick reads it.
    pub drives: SmallVec<[Drive; 1]>,
    /// Only an agent in the `steps` gait has feet.
    pub feet: Option<Box<Feet>>,
    pub patience: Patience,
    /// The way that a person is steering the agent, as a share of top speed. It takes the place of the drives.
    pub pilot: Option<Vec2>,
    /// Boxed, since few agents are ever held.
    pub held: Option<Box<HeldPose>>,
}

/// Where a game has put an agent. The agent stays there, whatever its drives say, until it is released.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeldPose {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

/// The tightest of the limits that an agent's `limit` drives set. Each is `f32::MAX` if there is none.
#[derive(Clone, Copy, Debug)]
pub struct DriveLimits {
    pub speed: f32,
    pub sight_range: f32,
}

impl Motor {
    #[inline]
    pub fn tightest_limits(&self) -> DriveLimits {
        let mut limits = DriveLimits { speed: f32::MAX, sight_range: f32::MAX };
        for drive in &self.drives {
            if let DriveKind::Limit { speed, sight_range } = drive.kind {
                limits.speed = limits.speed.min(speed);
                limits.sight_range = limits.sight_range.min(sight_range);
            }
        }
        limits
    }

    /// The eye of the agent that has this motor. A limit that was bound in this tick already counts.
    #[inline]
    pub fn eye<'a>(&self, world: &'a World, agent: AgentId) -> Eye<'a> {
        Eye::limited(world, agent, self.tightest_limits().sight_range)
    }
}
