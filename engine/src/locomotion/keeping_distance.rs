//! How an agent slows, backs away or steps aside for a neighbour that goes first.

use glam::Vec2;

use super::mover::Mover;
use super::nearby::Contact;
use super::spacing::HEADWAY;
use super::walls::slide_along_walls;
use crate::world::Stance;

/// The gap that an agent opens when it is stalled near a gridlock, and over how many seconds. So the crowd loosens, and
/// others can get through.
const STANDSTILL_GAP: f32 = 0.3;
const LOOSENING_SECONDS: f32 = 0.7;
/// The seconds in which a gap that is too small is opened again.
const BACK_OFF_SECONDS: f32 = 0.1;
/// The share of a neighbour's speed that an agent counts on lasting. The rest is a margin, in case the neighbour stops.
const TRUSTED_SHARE_OF_SPEED: f32 = 0.8;
/// The sideways speed of an agent that steps aside, as a share of the closing speed that it gives up.
const STEP_ASIDE_SHARE: f32 = 0.7;
/// An agent steps to a neighbour's left unless the sine of its bearing to that neighbour's right is at least this.
const WELL_TO_THE_RIGHT_SINE: f32 = 0.3;

/// The seconds of movement over which a velocity is tried against the walls.
const WALL_PROBE_SECONDS: f32 = 0.05;
/// An agent has a wall at its back if walls leave less than this share of a move straight backward.
const OPEN_BEHIND_SHARE: f32 = 0.7;
/// If walls leave no more than this share, what is left is too short to have a direction.
const SQUARE_ON_SHARE: f32 = 1e-3;
/// A step aside must give at least this share of the retreat that is needed, once walls have turned it.
const LEAST_RETREAT_SHARE: f32 = 0.3;

/// A neighbour that goes first.
#[derive(Clone, Copy)]
pub(super) struct RightOfWay<'a> {
    pub contact: &'a Contact,
    /// Whether the agent gets out of that neighbour's way, rather than only staying behind it.
    pub steps_aside: bool,
}

/// Slows `velocity`, or turns it into a retreat, so as to leave `wanted_gap` metres to a neighbour that goes first.
/// An agent that `loosens` also eases back from one that is walking.
pub(super) fn keep_distance(
    mover: &Mover,
    velocity: Vec2,
    right_of_way: RightOfWay,
    wanted_gap: f32,
    loosens: bool,
) -> Vec2 {
    let RightOfWay { contact, steps_aside } = right_of_way;
    let other = mover.world.body(contact.id);
    let toward = contact.toward;
    // The fastest that the agent may go toward the neighbour. It is negative if the agent has to back away.
    let seconds = if contact.gap > wanted_gap { HEADWAY } else { BACK_OFF_SECONDS };
    let mut closing_speed = (contact.gap - wanted_gap) / mover.dt.max(seconds);
    if loosens && other.language.stance == Stance::Walking {
        closing_speed = closing_speed.min((contact.gap - STANDSTILL_GAP * mover.size) / LOOSENING_SECONDS);
    }
    let allowed_speed = closing_speed + TRUSTED_SHARE_OF_SPEED * other.velocity.dot(toward);
    let excess_speed = velocity.dot(toward) - allowed_speed;
    if excess_speed <= 0.0 {
        return velocity;
    }
    // The agent steps to the neighbour's left, which face to face is its own right, unless it is already well over to
    // the other side.
    let their_way = other.language.way;
    let side = their_way.perp() * if their_way.perp_dot(toward) > -WELL_TO_THE_RIGHT_SINE { -1.0 } else { 1.0 };
    let sideways = if steps_aside { side * excess_speed * STEP_ASIDE_SHARE } else { Vec2::ZERO };
    let yielding = velocity - toward * excess_speed + sideways;
    if allowed_speed < 0.0 { retreat(mover, yielding, right_of_way, -allowed_speed) } else { yielding }
}

/// Fits a velocity that backs away from a neighbour, at `retreat_speed`, to the walls behind the agent.
#[inline(always)]
fn retreat(mover: &Mover, yielding: Vec2, right_of_way: RightOfWay, retreat_speed: f32) -> Vec2 {
    let RightOfWay { contact, steps_aside } = right_of_way;
    let toward = contact.toward;
    let along_walls = |velocity: Vec2| slide_along_walls(mover, velocity * WALL_PROBE_SECONDS) / WALL_PROBE_SECONDS;
    let back_speed = mover.size;
    let straight_back = along_walls(-toward * back_speed) / back_speed;
    let aside = along_walls(yielding.clamp_length_max(mover.top_speed));
    let has_wall_behind = straight_back.length() < OPEN_BEHIND_SHARE;
    let wall_spoils_sidestep = steps_aside && aside.dot(toward) > LEAST_RETREAT_SHARE * -retreat_speed;
    if !has_wall_behind && !wall_spoils_sidestep {
        return if steps_aside { aside } else { yielding };
    }
    // The agent backs along the wall instead. If it is pinned square against the wall, it goes the neighbour's way.
    let escape = if straight_back.length() > SQUARE_ON_SHARE {
        straight_back.normalize()
    } else {
        let their_way = mover.world.body(contact.id).language.way;
        toward.perp() * toward.perp().dot(their_way).signum()
    };
    escape * retreat_speed
}
