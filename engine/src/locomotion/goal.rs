//! Somewhere that a drive draws an agent, and how fast.

use glam::Vec2;

use super::momentum::{braking_pace, cornering_pace, must_swing_out, with_lead};
use super::mover::{Errand, Mover};
use super::seek::Seek;
use super::sidestep::{Course, out_of_crowd, sidestep};
use crate::world::Target;

/// A goal counts as no more than this many strides away, where an `f32` can still tell one candidate from the next.
const FURTHEST_GOAL_STRIDES: f32 = 20.0;

/// The pace of a steer at full speed. It is just short of 1, so that rounding in the length of a unit vector cannot
/// decide how far off its goal is put.
const FULL_PACE: f32 = 1.0 - f32::EPSILON;

/// A target stays put if it is slower than this share of the agent's top speed.
const STAYING_SHARE: f32 = 0.3;

/// Somewhere that a seek or a steer draws the agent.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// A unit vector, or zero.
    pub direction: Vec2,
    /// How far off the agent must stop, in metres; infinite if it need not.
    pub distance: f32,
    /// The share of its top speed to go at.
    pub pace: f32,
    pub weight: f32,
}

impl Goal {
    /// Going along `vector`, whose length is a share of top speed.
    pub fn paced(vector: Vec2, weight: f32) -> Self {
        Self {
            direction: vector.normalize_or_zero(),
            distance: f32::INFINITY,
            pace: vector.length().min(FULL_PACE),
            weight,
        }
    }

    #[inline(always)]
    pub fn of_seek(mover: &Mover, seek: &Seek, weight: f32) -> Self {
        let position = mover.body.position;
        let offset = mover.world.space().offset(position, seek.aim(mover.world, position));
        if mover.errand != Errand::Own {
            // The goal is about to be put off, and only tells the agent which way to face.
            return Self::paced(offset, weight);
        }
        let ends_there = seek.is_on_last_leg();
        // An agent runs at another rather than up to it, or it would never catch one that flees.
        let stops_there =
            ends_there && seek.brake && weight > 0.0 && !seek.is_after_an_agent() && mover.group.min_speed == 0.0;
        let has_turning_circle = mover.group.min_speed > 0.0 && weight > 0.0 && stays_put(mover, seek.target);
        if has_turning_circle && must_swing_out(mover, offset) {
            return Self::paced(mover.body.velocity.normalize_or_zero(), weight);
        }
        let course = Course { offset, ends_there, target: seek.target, is_planned: !seek.path.is_empty() };
        let mut direction = out_of_crowd(mover, offset, sidestep(mover, course));
        if has_turning_circle {
            direction = with_lead(mover, offset, direction);
        }
        if stops_there {
            Self::stopping(mover, direction, offset.length(), weight)
        } else {
            let pace = if ends_there { 1.0 } else { cornering_pace(mover, offset.length()) };
            Self { direction, distance: f32::INFINITY, pace, weight }
        }
    }

    #[inline(always)]
    pub fn stopping(mover: &Mover, direction: Vec2, distance: f32, weight: f32) -> Self {
        Self { direction, distance, pace: braking_pace(mover, distance), weight }
    }

    #[inline]
    pub fn stress(&self, step: Vec2, stride: f32) -> f32 {
        // A goal that is to be gone to slowly is put where a step at that pace would land.
        let strides = if self.pace < 1.0 { self.pace } else { FURTHEST_GOAL_STRIDES };
        self.weight * step.distance(self.direction * self.distance.min(strides * stride))
    }
}

/// A quarry that is under way does not stay inside a turning circle.
fn stays_put(mover: &Mover, target: Target) -> bool {
    let Target::Agent(quarry) = target else { return true };
    mover.world.body(quarry).velocity.length() <= STAYING_SHARE * mover.top_speed
}
