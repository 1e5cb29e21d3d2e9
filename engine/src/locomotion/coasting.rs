//! The move of a body that only flocks, and has nothing to run into.
//!
//! It leaves out the stages of `advance.rs` that would do nothing. So it spares time, and never changes a run.

use glam::Vec2;

use super::advance::MoveTiming;
use super::forces::{self, Forces};
use super::momentum::within_acceleration;
use super::motor::Motor;
use super::mover::Mover;
use super::walls::is_clear_of_walls;
use crate::base::AgentId;
use crate::world::{Body, BodyLanguage, Stance, World};

impl Motor {
    /// `None` if the agent needs the whole move. `flocking` is what its flock drives come to, so it has at least one.
    #[inline(always)]
    pub(super) fn coast(&mut self, world: &World, id: AgentId, flocking: Vec2, timing: MoveTiming) -> Option<Body> {
        let is_left_alone = self.pilot.is_none() && self.held.is_none() && world.claims.paces.is_empty();
        let has_something_to_drop = self.turn.is_some() || self.feet.is_some();
        if self.drives.len() != 1 || !is_left_alone || has_something_to_drop {
            return None;
        }
        let mover = Mover { dt: timing.dt(world), ..Mover::new(world, id, f32::MAX) };
        let Mover { body, group, dt, .. } = mover;
        if group.solid || body.language.stance == Stance::Crossing || !is_clear_of_walls(&mover, mover.longest_move()) {
            return None;
        }
        let intent = forces::intent(&mover, Forces { flocking: Some(flocking), ..Forces::default() });
        let displacement = within_acceleration(&mover, intent.velocity) * dt;
        Some(Body {
            position: world.space().wrapped(self.displace(body.position, displacement)),
            velocity: displacement / dt,
            facing: intent.facing,
            language: BodyLanguage { wish: intent.wish, ..BodyLanguage::default() },
            sight_limit: f32::MAX,
            crouching: false,
            ..*body
        })
    }
}
