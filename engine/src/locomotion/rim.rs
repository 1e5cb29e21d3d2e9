//! The rim of a heap. Newcomers spread along it, so that a crowd which comes from one side still ends up round its
//! target.

use std::f32::consts::FRAC_PI_8;

use glam::Vec2;

use super::huddle::is_resting;
use super::mover::Mover;
use super::nearby::Contact;
use super::spacing::PERSONAL_SPACE;
use crate::geometry::{Segment, direction};

/// The bearings at which the rim is measured, in steps of 22.5° from the agent's own. The nearest come first.
const BEARINGS: [f32; 10] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 5.0, -5.0];
/// A spot is worth going round for if it is this many radii nearer to the target.
const WORTHWHILE_RADII: f32 = 2.0;
/// An agent goes round by the first of these turns from the way to its target that is free, in degrees.
const TURNS_FROM_TARGET: [f32; 4] = [60.0, 85.0, 110.0, 135.0];
/// A resting body blocks a way if the cosine of its bearing is above this.
const BLOCKING_COSINE: f32 = 0.3;

/// The unit vector along the rim toward a spot that is nearer to the target, if there is one.
#[inline(never)]
pub(super) fn way_round(mover: &Mover, to_target: Vec2, contacts: &[Contact]) -> Option<Vec2> {
    let Mover { world, radius, .. } = *mover;
    let (inward, distance) = to_target.normalize_and_length();
    let target = world.space().wrapped(mover.body.position + to_target);
    let rays = BEARINGS.map(|bearing| direction(bearing * FRAC_PI_8).rotate(-inward));
    let mut rim = [0.0f32; BEARINGS.len()];
    mover.floor.bodies_near(target, distance, |other, offset| {
        if !other.solid || other.id == mover.id || !is_resting(world.body(other.id).language.stance) {
            return;
        }
        let touching = radius + other.radius;
        for (ray, reach) in rays.iter().zip(&mut rim) {
            let aside = ray.perp_dot(offset);
            if aside.abs() < touching {
                *reach = reach.max(ray.dot(offset) + (touching * touching - aside * aside).sqrt());
            }
        }
    });
    let is_better = |&index: &usize| {
        let spot = target + rays[index] * rim[index];
        let from = world.space().near(target, mover.body.position);
        rim[index] < distance - WORTHWHILE_RADII * radius
            && (world.space().wrap || world.space().contains(spot))
            && mover.floor.level.is_walkable(Segment::new(from, spot), radius / 2.0)
    };
    let side = BEARINGS[(0..BEARINGS.len()).find(is_better)?].signum();
    let is_blocked_by = |way: Vec2, contact: &Contact| {
        let is_close = contact.gap < PERSONAL_SPACE * mover.size;
        is_close && contact.toward.dot(way) > BLOCKING_COSINE && is_resting(world.body(contact.id).language.stance)
    };
    let mut ways = TURNS_FROM_TARGET.iter().map(|degrees| direction(-side * degrees.to_radians()).rotate(inward));
    ways.find(|&way| !contacts.iter().any(|contact| is_blocked_by(way, contact)))
}
