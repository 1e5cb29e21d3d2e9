//! The `steps` gait: before each footstep, take the least stressful of a fan of candidates, and keep to it until the
//! foot lands.
//!
//! An agent that stops brings its trailing foot up beside the other. One that turns where it stands does so in cycles
//! of two steps: the first turns the body, and the second brings the feet together again.

use glam::Vec2;

use super::drive::{Drive, DriveKind};
use super::feet::{Feet, FootSide, Footstep};
use super::field::StressField;
use super::goal::Goal;
use super::intent::Intent;
use super::mover::{Errand, Mover};
use super::step_fan::least_stressful_step;
use crate::geometry::{angle_between, direction, turn_toward};

/// A step at top speed is this many radii long, unless that would make it briefer or longer than the seconds below.
const STRIDE_RADII: f32 = 2.4;
const BRIEFEST_STEP_SECONDS: f32 = 0.2;
const LONGEST_STEP_SECONDS: f32 = 0.5;
/// The seconds that a step takes if it only turns the body, or brings the feet together.
const STANDING_STEP_SECONDS: f32 = 0.22;
/// The seconds in which the body eases from one step's velocity into the next.
const RESPONSE_SECONDS: f32 = 0.09;
/// The seconds for which an agent stands with its feet apart, in case it is about to walk on.
const PAUSE_SECONDS: f32 = 0.2;
/// The `direction` of the furthest that one step can turn the body: a quarter turn.
const GREATEST_TURN: Vec2 = Vec2::Y;
/// A turn of fewer radians than this is not worth a step.
const LEAST_TURN: f32 = 0.01;
/// A body that is more than this many radii from the middle of its feet has been shoved, and steps to catch up.
const SHOVED_RADII: f32 = 0.6;

pub(super) fn intent(mover: &Mover, feet: &mut Feet, drives: &[Drive]) -> Intent {
    let Mover { body, top_speed, dt, .. } = *mover;
    if feet.step.is_none() {
        feet.step = begin_step(mover, feet, StressField::new(mover).fill(drives));
    }
    let wish = feet.step.map_or(Vec2::ZERO, |step| step.velocity).clamp_length_max(top_speed);
    let turn = feet.step.map_or(0.0, |step| step.turn_per_move);
    let response = (dt / RESPONSE_SECONDS).min(1.0);
    let eased = body.velocity.lerp(wish, response).clamp_length_max(top_speed);
    let velocity = if wish == Vec2::ZERO && eased.length() < mover.resting_speed() { Vec2::ZERO } else { eased };
    let facing = if turn == 0.0 { body.facing } else { direction(turn).rotate(body.facing).normalize() };
    let bound_somewhere = mover.errand != Errand::Own
        || drives.iter().any(|drive| matches!(drive.kind, DriveKind::Seek(_) | DriveKind::Steer(_)));
    Intent { velocity, facing, wish, bound_somewhere, response }
}

/// How long a walking step takes, before it is rounded to whole moves.
pub(super) fn step_seconds(mover: &Mover) -> f32 {
    (STRIDE_RADII * mover.radius / mover.top_speed).clamp(BRIEFEST_STEP_SECONDS, LONGEST_STEP_SECONDS)
}

/// The next step, or `None` if the agent stands still. It sets which foot swings, and whether the two end together.
fn begin_step(mover: &Mover, feet: &mut Feet, field: &mut StressField) -> Option<Footstep> {
    let Mover { body, top_speed, dt, .. } = *mover;
    let moves_in = |seconds: f32| (seconds / dt).round().max(1.0) as u32;
    let walking_moves = moves_in(step_seconds(mover));
    let walking_seconds = walking_moves as f32 * dt;
    // Flocking gives an acceleration, not a stress. It becomes a goal: the velocity that it would lead to in one step.
    if let Some(acceleration) = field.flocking
        && top_speed > 0.0
    {
        field.goals.push(Goal::paced((body.velocity + acceleration * walking_seconds) / top_speed, 1.0));
    }
    let displacement = least_stressful_step(mover, field, top_speed * walking_seconds);
    let is_walking = displacement != Vec2::ZERO;
    let aim = field.face.unwrap_or_else(|| displacement.normalize_or(body.facing));
    let mut turn = angle_between(body.facing, turn_toward(body.facing, aim, GREATEST_TURN));

    if !is_walking {
        let was_shoved = was_shoved(mover, feet);
        if feet.together {
            if turn.abs() < LEAST_TURN && !was_shoved {
                return None;
            }
        } else {
            if field.face.is_none() && feet.seconds_standing < PAUSE_SECONDS && !was_shoved {
                return None;
            }
            // The trailing foot comes up beside the other before any more turning.
            turn = 0.0;
        }
    }
    // From a standstill, the foot on the side of the turn leads.
    if feet.together && turn.abs() > LEAST_TURN {
        feet.swinging = if turn > 0.0 { FootSide::Right } else { FootSide::Left };
    }
    feet.together = !is_walking && !feet.together;
    let moves = if is_walking { walking_moves } else { moves_in(STANDING_STEP_SECONDS) };
    Some(Footstep {
        velocity: displacement / walking_seconds,
        turn_per_move: turn / moves as f32,
        moves,
        moves_left: moves,
        lifted: feet.foot(feet.swinging),
    })
}

fn was_shoved(mover: &Mover, feet: &Feet) -> bool {
    let space = mover.world.space();
    let left = feet.foot(FootSide::Left).position;
    let right = feet.foot(FootSide::Right).position;
    let middle = left + space.offset(left, right) / 2.0;
    space.distance(middle, mover.body.position) > mover.radius * SHOVED_RADII
}
