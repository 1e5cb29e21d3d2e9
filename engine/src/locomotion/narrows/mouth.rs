//! Keeping an agent from being jostled into a narrow way that it does not mean to take. It would have to come back
//! against the stream, and a few such agents can bring a row of one-way gates to a halt.

use glam::Vec2;

use super::cross_section::{CrossSection, passing_width};
use crate::locomotion::mover::Mover;

/// An agent means to enter if the cosine between its wish and the way in is above this.
const ENTERING_COSINE: f32 = 0.8;

/// `velocity`, without any part of it that leads into a narrow way against the agent's `wish`.
#[inline(never)]
pub(in crate::locomotion) fn past_mouths(mover: &Mover, velocity: Vec2, wish: Vec2) -> Vec2 {
    let Mover { world, body, radius, .. } = *mover;
    let narrow = passing_width(radius, radius);
    let narrow_at = |point: Vec2, way: Vec2| {
        CrossSection::at(mover.floor, point, way, narrow - radius, None).filter(|section| section.width() < narrow)
    };
    let Some(way) = velocity.try_normalize() else { return velocity };
    let ahead = body.position + way * radius;
    let Some(mouth) = narrow_at(world.space().wrapped(ahead), way) else { return velocity };

    let across = (mouth.right - mouth.left).normalize_or_zero();
    let inward = across.perp() * across.perp().dot(way).signum();
    let is_inside = narrow_at(world.space().wrapped(body.position - inward * radius), inward).is_some();
    if is_inside || wish.normalize_or_zero().dot(inward) > ENTERING_COSINE {
        return velocity;
    }
    velocity.reject_from_normalized(inward)
}
