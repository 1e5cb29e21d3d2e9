//! The flock drive: Reynolds's three rules, for one agent.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::AgentId;
use crate::sense::{Eye, FlockQuery, Flockmates};
use crate::world::{Selector, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flock {
    /// Who counts as a flockmate.
    pub with: Selector,
    /// How far off a flockmate may be, in metres. It takes the place of the agent's own range of sight.
    pub range: f32,
    /// Flockmates nearer than this many metres push the agent away.
    pub spacing: f32,
    /// Whether separation is the mean offset to those flockmates, as in many published models, rather than a push
    /// that grows as they close in.
    pub linear: bool,
    /// The strength of the push away from flockmates that are too near.
    pub separation: f32,
    /// The strength of the pull along the flockmates' mean velocity.
    pub alignment: f32,
    /// The strength of the pull toward the flockmates' mean position.
    pub cohesion: f32,
}

impl Flock {
    /// The acceleration that the flockmates in sight give the agent.
    pub(super) fn push(&self, world: &World, id: AgentId) -> Vec2 {
        self.push_from(self.query(world, id).flockmates())
    }

    #[inline(always)]
    pub(super) fn query<'a>(&'a self, world: &'a World, id: AgentId) -> FlockQuery<'a> {
        let mut eye = Eye::of(world, id);
        eye.range = self.range.min(world.body(id).sight_limit);
        FlockQuery { eye, selector: &self.with, spacing: self.spacing, linear: self.linear }
    }

    /// The acceleration that follows from the answer to `query`.
    #[inline(always)]
    pub(super) fn push_from(&self, flockmates: Flockmates) -> Vec2 {
        let Flockmates { tally, crowding } = flockmates;
        let share_of_each = 1.0 / tally.count.max(1) as f32;
        let crowding = if self.linear { crowding * share_of_each } else { crowding };
        (tally.offsets * self.cohesion + tally.velocities * self.alignment) * share_of_each - crowding * self.separation
    }
}
