//! What follows from a body's being unable to stop or turn at once.

use glam::Vec2;

use super::mover::Mover;
use crate::base::AgentId;
use crate::world::{Gait, World};

/// Seconds in which a body in the `forces` gait closes most of the gap between its velocity and the one that it wants.
pub(super) const RESPONSE_SECONDS: f32 = 0.2;
/// The share of its acceleration that an agent plans to brake with. The rest makes up for braking late.
const BRAKING_SHARE: f32 = 0.6;
/// The turning circle is taken to be this much wider than it is at best, since a body does not turn at its best at
/// once.
const TURNING_MARGIN: f32 = 1.2;
/// A quick body sheds its speed over this many seconds before a corner, and before a stop.
const CORNERING_SECONDS: f32 = 0.3;
const STOPPING_SECONDS: f32 = 0.5;
/// The radius of the turn that a body with a limited acceleration plans for at a corner, in its own radii.
const CORNERING_RADII: f32 = 3.0;
/// A body carries on until a point behind it is this many turning radii off. If it turned as soon as it could, it would
/// only orbit at that distance.
const SWING_OUT_TURNING_RADII: f32 = 3.0;
/// Swinging out and coming back takes as long as turning by this many radians.
const SWING_RADIANS: f32 = 12.0;
/// A direction is astern if the cosine of its bearing is below this: more than 150°.
const ASTERN_COSINE: f32 = -0.866;

/// The velocity nearest to `wanted` that the body's acceleration can reach in this move.
#[inline(always)]
pub(super) fn within_acceleration(mover: &Mover, wanted: Vec2) -> Vec2 {
    if mover.group.acceleration == f32::INFINITY {
        return wanted;
    }
    let velocity = mover.body.velocity;
    let reached =
        velocity + (turning_round(mover, wanted) - velocity).clamp_length_max(mover.group.acceleration * mover.dt);
    let least_speed = mover.least_speed().min(velocity.length());
    if reached.length() < least_speed { reached.normalize_or(mover.body.facing) * least_speed } else { reached }
}

/// The way to steer for a point at `offset`, given the `way` to it. A body in the `forces` gait turns less as it comes
/// round, so one that cannot stop would miss a near point unless it steered inside it.
#[inline(always)]
pub(super) fn with_lead(mover: &Mover, offset: Vec2, way: Vec2) -> Vec2 {
    if mover.group.gait != Gait::Forces {
        return way;
    }
    let (heading, speed) = mover.body.velocity.normalize_and_length();
    let curvature = TURNING_MARGIN * 2.0 * heading.perp_dot(offset) / offset.length_squared();
    let sine = (curvature * speed * speed * RESPONSE_SECONDS / mover.top_speed).clamp(-1.0, 1.0);
    let is_sharper = heading.dot(way) > 0.0 && sine.abs() > heading.perp_dot(way).abs();
    if is_sharper { heading * (1.0 - sine * sine).sqrt() + heading.perp() * sine } else { way }
}

/// The share of its top speed at which the agent can come up to a corner that is `distance` metres off.
#[inline(always)]
pub(super) fn cornering_pace(mover: &Mover, distance: f32) -> f32 {
    if needs_no_warning(mover) {
        return 1.0;
    }
    let mut speed = mover.nimble_speed() + distance / CORNERING_SECONDS;
    let acceleration = mover.group.acceleration;
    if acceleration != f32::INFINITY {
        speed = speed.min((acceleration * (CORNERING_RADII * mover.radius + 2.0 * BRAKING_SHARE * distance)).sqrt());
    }
    (speed / mover.top_speed).min(1.0)
}

/// A body that cannot stop cannot reverse either. If it wants to go astern, it wants to go to that side instead.
#[inline(always)]
pub(super) fn turning_round(mover: &Mover, wanted: Vec2) -> Vec2 {
    if mover.group.min_speed == 0.0 {
        return wanted;
    }
    let way = mover.body.velocity.normalize_or_zero();
    let speed = wanted.length();
    if way.dot(wanted) < ASTERN_COSINE * speed { way.perp() * way.perp_dot(wanted).signum() * speed } else { wanted }
}

/// Whether the body can stop or turn from its top speed without slowing first.
#[inline(always)]
fn needs_no_warning(mover: &Mover) -> bool {
    mover.nimble_speed() == mover.top_speed && mover.group.acceleration == f32::INFINITY
}

/// The share of its top speed from which the agent can stop in `distance` metres.
#[inline(always)]
pub(super) fn braking_pace(mover: &Mover, distance: f32) -> f32 {
    if needs_no_warning(mover) {
        return 1.0;
    }
    let mut speed = mover.nimble_speed().max(distance / STOPPING_SECONDS);
    if mover.group.acceleration != f32::INFINITY {
        speed = speed.min((2.0 * BRAKING_SHARE * mover.group.acceleration * distance).sqrt());
    }
    (speed / mover.top_speed).min(1.0)
}

/// The seconds for which an agent may rightly get no nearer to its goal, because it cannot turn round at once.
#[inline(always)]
pub(super) fn seconds_to_come_round(world: &World, agent: AgentId) -> f32 {
    let group = world.group_of(agent);
    if group.min_speed == 0.0 && group.acceleration == f32::INFINITY {
        return 0.0;
    }
    let seconds_to_stop = world.speed_of(agent) / group.acceleration;
    if group.min_speed == 0.0 { 2.0 * seconds_to_stop } else { SWING_RADIANS * seconds_to_stop.max(RESPONSE_SECONDS) }
}

/// Whether a point at `offset` lies inside the tightest circle that a body which cannot stop can turn in. Turning
/// toward it would only orbit it, so the body must carry straight on until it has room.
#[inline(always)]
pub(super) fn must_swing_out(mover: &Mover, offset: Vec2) -> bool {
    let by_gait = if mover.group.gait == Gait::Forces { mover.top_speed / RESPONSE_SECONDS } else { f32::INFINITY };
    let (way, speed) = mover.body.velocity.normalize_and_length();
    let turning_radius = TURNING_MARGIN * speed * speed / by_gait.min(mover.group.acceleration);
    let is_inside_circle = offset.length_squared() < 2.0 * turning_radius * way.perp_dot(offset).abs();
    is_inside_circle || (way.dot(offset) < 0.0 && offset.length() < SWING_OUT_TURNING_RADII * turning_radius)
}
