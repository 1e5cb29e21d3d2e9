//! What every stage of a move needs to know about the agent that is moving.

use glam::Vec2;

use crate::base::AgentId;
use crate::world::{Body, Group, World};

/// An agent at the start of its move.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub world: &'a World,
    pub id: AgentId,
    pub body: &'a Body,
    pub group: &'a Group,
    /// Its top speed under any limits, in metres a second.
    pub top_speed: f32,
    /// The length of a tick, in seconds.
    pub dt: f32,
    /// The acceleration that its flock drives come to, if `Flocking` has already worked that out.
    pub known_flocking: Option<Vec2>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(world: &'a World, id: AgentId, speed_limit: f32) -> Self {
        let body = world.body(id);
        let group = world.group(body.group);
        Self { world, id, body, group, top_speed: group.speed.min(speed_limit), dt: world.dt(), known_flocking: None }
    }

    /// The furthest that the agent can move in this tick, in metres.
    #[inline]
    pub fn longest_move(&self) -> f32 {
        self.top_speed * self.dt
    }
}
