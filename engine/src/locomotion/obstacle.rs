//! Something that an `avoid` drive has sensed, and the stress that it causes.

use glam::Vec2;

use super::goal::Goal;
use super::mover::Mover;
use crate::geometry::Segment;

/// An agent closes on the range of an `avoid` that outranks its goal over this many seconds.
const KEEPING_OUT_SECONDS: f32 = 0.7;

pub(super) struct Obstacle {
    /// A side of a wall or a door, or the centre of a body.
    pub shape: Segment,
    /// The distance from `shape` at which the agent touches it.
    pub touching_distance: f32,
    pub range: f32,
    pub weight: f32,
    /// Whether its drive outranks the agent's goals.
    pub outranks_goals: bool,
}

impl Obstacle {
    /// 0 at the edge of the drive's range and 1 on contact.
    fn closeness(&self, distance: f32) -> f32 {
        (1.0 - (distance - self.touching_distance) / self.range).max(0.0)
    }

    #[inline]
    pub fn stress(&self, step: Vec2) -> f32 {
        let closeness = self.closeness(self.shape.distance_to(step));
        self.weight * self.range * closeness * closeness
    }

    /// Takes from a goal whatever would carry the agent into range. It would be turned back at once, and would go in
    /// and out for ever.
    pub fn keep_out(&self, goal: &mut Goal, mover: &Mover) {
        let (toward, distance) = self.shape.offset_from(Vec2::ZERO).normalize_and_length();
        let room = (distance - self.touching_distance - self.range).max(0.0);
        let greatest_pace = room / (mover.top_speed * KEEPING_OUT_SECONDS).max(f32::MIN_POSITIVE);
        let going = goal.direction * goal.pace;
        let excess = going.dot(toward) - greatest_pace;
        if excess > 0.0 && goal.weight > 0.0 && goal.distance > room {
            let going = going - toward * excess;
            *goal = Goal { distance: goal.distance, ..Goal::paced(going, goal.weight) };
        }
    }

    /// The gradient of `stress` where the agent stands.
    #[inline(always)]
    pub fn slope(&self) -> Vec2 {
        let (toward, distance) = self.shape.offset_from(Vec2::ZERO).normalize_and_length();
        toward * (2.0 * self.weight * self.closeness(distance))
    }
}
