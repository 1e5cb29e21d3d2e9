//! The `forces` gait: drives accelerate a body that has momentum.

use glam::Vec2;

use super::field::StressField;
use super::intent::Intent;
use super::momentum::{RESPONSE_SECONDS, turning_round};
use super::mover::Mover;
use crate::geometry::turn_toward;

/// A velocity of no more than this many metres a second has no direction worth keeping.
const DIRECTIONLESS_SPEED: f32 = 1e-6;
/// The agent turns to look where it is going only if it wishes for more than a tenth of its top speed. This is the
/// square of that share.
const GOING_SHARE_SQUARED: f32 = 0.01;
/// How much of its wish is added to its velocity to give the way that it looks. So a body that is held up still faces
/// its goal.
const WISH_SHARE_IN_FACING: f32 = 0.25;

/// All that this gait reads of a stress field.
#[derive(Default)]
pub(super) struct Forces {
    /// As a share of top speed.
    pub pull: Vec2,
    /// An acceleration.
    pub flocking: Option<Vec2>,
    pub face: Option<Vec2>,
    pub has_goal: bool,
    pub has_destination: bool,
}

impl Forces {
    #[inline(always)]
    pub fn of(field: &StressField) -> Self {
        Self {
            pull: field.pull(),
            flocking: field.flocking,
            face: field.face,
            has_goal: !field.goals.is_empty(),
            has_destination: field.has_destination(),
        }
    }
}

#[inline(always)]
pub(super) fn intent(mover: &Mover, forces: Forces) -> Intent {
    let Mover { body, group, top_speed, dt, .. } = *mover;
    let pulled = forces.pull.clamp_length_max(1.0) * top_speed;
    let wanted = if forces.has_goal { turning_round(mover, pulled) } else { pulled };
    // A flock with nowhere to go keeps its momentum; anything else brakes toward the velocity it wants.
    let is_coasting = forces.flocking.is_some() && !forces.has_destination;
    let change = if is_coasting { wanted } else { wanted - body.velocity };
    let response = (dt / RESPONSE_SECONDS).min(1.0);
    let unlimited = body.velocity + change * response + forces.flocking.unwrap_or_default() * dt;

    let unlimited_speed = unlimited.length();
    let least_speed = mover.least_speed();
    let way = if unlimited_speed > DIRECTIONLESS_SPEED { unlimited / unlimited_speed } else { body.facing };
    let comes_to_rest = unlimited_speed <= DIRECTIONLESS_SPEED
        || (unlimited_speed < mover.resting_speed() && wanted == Vec2::ZERO && !is_coasting);
    let speed = if comes_to_rest { least_speed } else { unlimited_speed.max(least_speed).min(top_speed) };
    let velocity = way * speed;

    let keeps_going = is_coasting || group.min_speed > 0.0;
    let wish = if keeps_going { velocity } else { wanted };
    // The agent looks where it is going, but not where it is merely being shoved, or it would spin in a crowd.
    let is_going = wish.length_squared() > GOING_SHARE_SQUARED * top_speed * top_speed;
    let facing = match forces.face {
        Some(aim) => turned_toward(mover, aim),
        None if !is_going => body.facing,
        None if keeps_going => turned_toward(mover, way),
        None => turned_toward(mover, (velocity + wish * WISH_SHARE_IN_FACING).normalize_or(body.facing)),
    };
    Intent { velocity, facing, wish, bound_somewhere: forces.has_goal, response }
}

/// The way that the body faces after turning toward `aim` for one move, at its group's turn rate.
#[inline(always)]
fn turned_toward(mover: &Mover, aim: Vec2) -> Vec2 {
    let constants = mover.world.constants(mover.body.group);
    match if mover.dt > mover.world.move_dt() { constants.furthest_turn_in_tick } else { constants.furthest_turn } {
        Some(limit) => turn_toward(mover.body.facing, aim, limit),
        None => aim,
    }
}
