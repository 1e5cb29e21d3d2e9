//! The `forces` gait: drives accelerate a body that has momentum.

use glam::Vec2;

use super::{Field, Intent, Mover};
use crate::geometry::turn_toward;

/// Seconds to close most of the gap between its velocity and the one it wants.
const RESPONSE: f32 = 0.2;

#[inline]
pub(super) fn intent(mover: &Mover, field: &Field) -> Intent {
    let Mover { body, group, speed, dt, .. } = *mover;
    let wanted = field.pull().clamp_length_max(1.0) * speed;
    // A flock with nowhere to go keeps its momentum; anything else brakes toward the velocity it wants.
    let coasting = field.flocking.is_some() && !field.has_destination();
    let gap = if coasting { wanted } else { wanted - body.velocity };
    let response = (dt / RESPONSE).min(1.0);
    let mut velocity = body.velocity + gap * response + field.flocking.unwrap_or_default() * dt;
    let (way, length) = velocity.normalize_and_length();
    if length < group.min_speed {
        velocity = if length > 1e-6 { way } else { body.facing } * group.min_speed.min(speed);
    } else if length > speed {
        velocity = way * speed;
    } else if length < 0.01 && wanted == Vec2::ZERO && !coasting {
        velocity = Vec2::ZERO;
    }

    let wish = if coasting || group.min_speed > 0.0 { velocity } else { wanted };
    // It looks where it is going, but not where it is merely being shoved, or it would spin in a crowd.
    let going =
        (wish.length_squared() > 0.01 * speed * speed).then(|| (velocity + wish * 0.25).normalize_or(body.facing));
    let facing = match (field.face.or(going), mover.world.constants(body.group).turn) {
        (Some(aim), None) => aim,
        (Some(aim), Some(most)) => turn_toward(body.facing, aim, most),
        (None, _) => body.facing,
    };
    Intent { velocity, facing, wish, bound_somewhere: !field.goals.is_empty(), response }
}
