//! Headings and the angles between vectors, in radians. They go through `libm`, so every machine gets the same bits.

use std::f32::consts::TAU;

use glam::Vec2;

/// A cone this wide goes all round. It is a little under a full turn, since a width typed in degrees is rounded.
const ALL_ROUND: f32 = TAU - 1e-4;

/// The unit vector of a heading.
pub fn direction(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading);
    Vec2::new(cos, sin)
}

/// The cosine of half a cone's width; exactly -1 for a cone that goes all round.
pub fn cone_edge(width: f32) -> f32 {
    if width >= ALL_ROUND { -1.0 } else { direction(width / 2.0).x }
}

pub fn heading_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The signed angle that turns `from` onto `to`; 0 if either is zero.
pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    if from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.perp_dot(to), from.dot(to)) }
}

/// Turns the unit vector `from` toward the unit vector `to`, by no more than a limit. The limit is given as the
/// `direction` of its angle, so that turning needs no trigonometry.
pub fn turn_toward(from: Vec2, to: Vec2, limit: Vec2) -> Vec2 {
    let cos = limit.x;
    if from.dot(to) >= cos {
        return to;
    }
    let sin = if from.perp_dot(to) < 0.0 { -limit.y } else { limit.y };
    Vec2::new(cos, sin).rotate(from).normalize()
}
