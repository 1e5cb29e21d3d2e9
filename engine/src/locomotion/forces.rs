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
    let unlimited = body.velocity + gap * response + field.flocking.unwrap_or_default() * dt;
    let (length, least) = (unlimited.length(), group.min_speed.min(speed));
    let way = if length > 1e-6 { unlimited / length } else { body.facing };
    let comes_to_rest = length <= 1e-6 || (length < 0.01 && wanted == Vec2::ZERO && !coasting);
    let velocity = way * if comes_to_rest { least } else { length.max(least).min(speed) };

    let keeps_going = coasting || group.min_speed > 0.0;
    let wish = if keeps_going { velocity } else { wanted };
    // It looks where it is going, but not where it is merely being shoved, or it would spin in a crowd.
    let going = (wish.length_squared() > 0.01 * speed * speed)
        .then(|| if keeps_going { way } else { (velocity + wish * 0.25).normalize_or(body.facing) });
    let facing = match (field.face.or(going), mover.world.constants(body.group).turn) {
        (Some(aim), None) => aim,
        (Some(aim), Some(most)) => turn_toward(body.facing, aim, most),
        (None, _) => body.facing,
    };
    Intent { velocity, facing, wish, bound_somewhere: !field.goals.is_empty(), response }
}
