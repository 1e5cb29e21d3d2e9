//! The fan of steps that an agent in the `steps` gait chooses among, and the choice.
//!
//! A step here is a move of the body, and a *stride* is the length of a step at top speed. Steps that would meet a wall
//! or a standing body are left out. Other bodies are not looked at: they count only through the drives.

use std::f32::consts::PI;

use glam::Vec2;
use smallvec::SmallVec;

use super::field::StressField;
use super::mover::Mover;
use super::walls::{Barrier, SQUEEZE, barriers_within, idle_barriers, slide_along_walls};
use crate::geometry::{Segment, direction};

/// The fan's directions to each side of straight ahead, in degrees. They are closest where most steps go.
const TURNS: [f32; 9] = [0.0, 12.0, 25.0, 40.0, 60.0, 85.0, 115.0, 150.0, 180.0];
/// The lengths that are tried in each direction, in strides.
const LENGTHS: [f32; 3] = [1.0, 0.6, 0.3];
/// A step may be a full stride if the cosine of its turn is above this: within about 53° of straight ahead.
const FULL_STRIDE_COSINE: f32 = 0.6;
/// The longest step with a sharper turn than that, and the longest step backward, in strides.
const SIDEWAYS_STRIDES: f32 = 0.6;
const BACKWARD_STRIDES: f32 = 0.3;
/// A candidate must be longer than this many strides to have a direction.
const SHORTEST_CANDIDATE: f32 = 2e-3;
/// Metres by which a step may graze a wall. Collision turns that into a slide.
const GRAZE: f32 = 0.01;
/// Metres by which a step may get nearer to a wall that the body is already up against, so that it can walk along it.
const CREEP: f32 = 0.002;

/// The share of the slope of a designer's own stress that a step must gain to be worth taking. Without a price on
/// walking, an agent would stride round a ring of equal stress for ever, for a hair's gain a step.
const EFFORT: f32 = 0.3;
/// The share of the best gain that turning right round forfeits, which keeps the agent from dithering.
const REVERSAL_PENALTY: f32 = 0.3;
/// The agent stands still unless some step gains this share of what a full stride straight to its goals would gain.
const LEAST_GAIN_SHARE: f32 = 0.02;
/// A gain in stress of no more than this is only rounding.
const LEAST_GAIN: f32 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub struct StepCandidate {
    /// The move of the body.
    pub step: Vec2,
    /// The stress where it ends, and the price of walking there.
    pub stress: f32,
}

/// The moves that the next footstep could make without meeting a wall. The direct ways come first, and then the fan,
/// from straight ahead round to straight back.
pub(super) fn step_candidates(mover: &Mover, field: &StressField, stride: f32) -> SmallVec<[StepCandidate; 64]> {
    let Mover { body, group, top_speed, .. } = *mover;
    let shortest = (group.min_speed / top_speed).min(1.0) * stride;
    // The sharper the turn, the shorter the step, unless the agent is walking sideways on purpose.
    let longest = |way: Vec2| {
        let turn_cosine = way.dot(body.facing);
        if turn_cosine > FULL_STRIDE_COSINE || field.face.is_some() {
            return stride;
        }
        let strides = if turn_cosine > 0.0 { SIDEWAYS_STRIDES } else { BACKWARD_STRIDES };
        (stride * strides).max(shortest)
    };

    // Beside the fan, the very ways that the agent is pulled are tried, so that it neither zigzags nor overshoots.
    let to_goals = field.goals.iter().map(|goal| goal.direction * goal.distance.min(goal.pace * stride));
    let downhill = field.pull().normalize_or_zero() * stride;
    let direct = to_goals.chain([downhill]).flat_map(|step| [step, slide_along_walls(mover, step)]);
    // Straight ahead is the same to both sides, so the first of that pair is skipped.
    let turns = TURNS.iter().flat_map(|&degrees| [degrees, -degrees]).skip(1);
    let ways = turns.map(|degrees| direction(degrees * PI / 180.0).rotate(body.facing));
    let fan = ways.flat_map(|way| LENGTHS.map(|strides| way * strides * stride));

    let mut walls = barriers_within(mover, stride);
    // Two who are settling would otherwise shoulder each other off their spots for ever.
    if field.is_settling() {
        walls.extend(idle_barriers(mover, stride));
    }
    let effort_per_metre = EFFORT * field.custom_steepness();
    let mut candidates = SmallVec::new();
    for step in direct.chain(fan).filter(|step| step.length() > SHORTEST_CANDIDATE * stride) {
        let way = step.normalize();
        let step = step.clamp_length(shortest, longest(way));
        if !walls.iter().any(|&wall| meets_wall(mover, step, wall)) {
            let stress = field.stress(step, field.face.unwrap_or(way), stride) + effort_per_metre * step.length();
            candidates.push(StepCandidate { step, stress });
        }
    }
    candidates
}

#[inline(always)]
fn meets_wall(mover: &Mover, step: Vec2, wall: Barrier) -> bool {
    let graze = (GRAZE * mover.size).max(2.0 * SQUEEZE);
    let least_distance = (wall.shape.distance_to(Vec2::ZERO) - CREEP * mover.size).min(wall.touching_distance - graze);
    Segment::new(Vec2::ZERO, step).within(wall.shape, least_distance)
}

/// The move that the next footstep should make; zero to stand still.
pub(super) fn least_stressful_step(mover: &Mover, field: &StressField, stride: f32) -> Vec2 {
    let facing = mover.body.facing;
    let may_stand = mover.group.min_speed == 0.0;
    if stride <= 0.0 || (field.is_calm() && may_stand) {
        return Vec2::ZERO;
    }
    let candidates = step_candidates(mover, field, stride);
    let least_stress = candidates.iter().map(|candidate| candidate.stress).fold(f32::MAX, f32::min);
    let best_gain = field.stress(Vec2::ZERO, facing, stride) - least_stress;
    let weight_of_goals: f32 = field.goals.iter().map(|goal| goal.weight.abs()).sum();
    if may_stand && best_gain <= LEAST_GAIN_SHARE * stride * weight_of_goals + LEAST_GAIN * mover.size {
        return Vec2::ZERO;
    }
    // An agent that faces something does not turn to walk, so no step is a reversal.
    let penalty = |step: Vec2| match field.face {
        Some(_) => 0.0,
        None => REVERSAL_PENALTY * best_gain.abs() * (1.0 - step.normalize().dot(facing)) / 2.0,
    };
    let cost = |candidate: &StepCandidate| candidate.stress + penalty(candidate.step);
    // The first of equals wins: the direct way, then the straightest.
    let best = candidates.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.map_or(Vec2::ZERO, |candidate| candidate.step)
}
