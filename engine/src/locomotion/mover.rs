//! What every stage of a move needs to know about the agent that is moving.

use glam::Vec2;

use super::scale::{size_of, slowness_of};
use crate::base::AgentId;
use crate::world::{Body, Floor, Group, World};

/// Seconds between looks at the way ahead, which are dear.
const SECONDS_BETWEEN_LOOKS: f32 = 0.15;
/// Looks are never further apart than the time that it takes to cover this many radii.
const RADII_BETWEEN_LOOKS: f32 = 3.0;

/// The fastest that a body can dodge or take a corner, in metres a second.
const NIMBLE_SPEED: f32 = 3.0;

/// A body that is slower than this, in metres a second, and wishes to go nowhere, stops dead. Easing alone would leave
/// it creeping for ever.
const RESTING_SPEED: f32 = 0.01;

/// An agent at the start of its move.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub world: &'a World,
    pub floor: &'a Floor,
    pub id: AgentId,
    pub body: &'a Body,
    pub group: &'a Group,
    pub radius: f32,
    /// What distances are multiplied by: see `scale.rs`.
    pub size: f32,
    /// Its top speed on this ground and under any limits, in metres a second.
    pub top_speed: f32,
    /// The length of a move, in seconds.
    pub dt: f32,
    /// Which of this tick's moves it is, from 0.
    pub move_in_tick: u32,
    /// The acceleration that its flock drives come to, if `Flocking` has already worked that out.
    pub known_flocking: Option<Vec2>,
    pub errand: Errand,
    /// Whether one of its seeks has a planned path.
    pub has_path: bool,
    /// The way straight on, if it has come out of a narrow way into a crowd.
    pub way_out: Option<Vec2>,
    pub is_near_gridlock: bool,
}

/// Where an agent goes in this move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    /// Where its seeks and steers lead.
    Own,
    /// Nowhere, for now.
    Stay,
    /// To a spot that is out of another's way.
    StepAside(Vec2),
    /// Along the rim of a heap. It holds a unit vector.
    GoRound(Vec2),
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(world: &'a World, id: AgentId, speed_limit: f32) -> Self {
        let body = world.body(id);
        let radius = world.radius_of(id);
        let floor = world.floor(body.floor);
        Self {
            world,
            floor,
            id,
            body,
            group: world.group(body.group),
            radius,
            size: size_of(radius),
            top_speed: (world.speed_of(id) * floor.level.terrain.speed_at(body.position)).min(speed_limit),
            dt: world.move_dt(),
            move_in_tick: 0,
            known_flocking: None,
            errand: Errand::Own,
            has_path: false,
            way_out: None,
            is_near_gridlock: false,
        }
    }

    /// The furthest that the agent can go in this move, in metres.
    #[inline]
    pub fn longest_move(&self) -> f32 {
        self.top_speed * self.dt
    }

    /// What waiting times are multiplied by: see `scale.rs`.
    #[inline]
    pub fn slowness(&self) -> f32 {
        slowness_of(self.radius, self.top_speed)
    }

    /// The top speed for tight places.
    #[inline]
    pub fn nimble_speed(&self) -> f32 {
        self.top_speed.min(NIMBLE_SPEED * self.size)
    }

    /// The speed that the agent cannot go below, in metres a second.
    #[inline]
    pub fn least_speed(&self) -> f32 {
        self.group.min_speed.min(self.top_speed)
    }

    #[inline]
    pub fn resting_speed(&self) -> f32 {
        RESTING_SPEED * self.size
    }

    /// Whether the agent looks at the way ahead in this move. Agents take turns, by their ids.
    #[inline]
    pub fn is_looking(&self) -> bool {
        let seconds = SECONDS_BETWEEN_LOOKS.min(RADII_BETWEEN_LOOKS * self.radius / self.top_speed);
        let moves_between_looks = ((seconds / self.dt + 0.5) as u64).max(1);
        let moves = self.world.state.tick * u64::from(self.world.moves_per_tick) + u64::from(self.move_in_tick);
        (moves + u64::from(self.id.0)).is_multiple_of(moves_between_looks)
    }
}
