//! The few bodies that are far larger than the rest.
//!
//! A search for the bodies that touch a circle must reach as much further as the largest is wide. Keeping giants apart
//! means that only the searches near one pay for it.

use glam::Vec2;

use super::body::Body;
use super::group::Group;
use crate::base::FloorId;
use crate::geometry::Space;

/// There are giants only if the largest radius is this many times that of all the other bodies.
const LEAST_RATIO: f32 = 3.0;
/// There are no more than this many, and no more than one body in `RARITY`.
const MOST_GIANTS: usize = 32;
const RARITY: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Giant {
    position: Vec2,
    /// The greatest of its group.
    radius: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Giants {
    bodies: Vec<Giant>,
    /// The greatest radius that any other body can have.
    usual_radius: f32,
}

impl Giants {
    /// The greatest radius of a body that is not a giant. `largest` is the greatest of any group.
    pub(super) fn usual_radius(bodies: &[Body], groups: &[Group], largest: f32) -> f32 {
        let mut room = (bodies.len() / RARITY).min(MOST_GIANTS);
        if room == 0 || groups.iter().all(|group| LEAST_RATIO * group.radius > largest) {
            return largest;
        }
        let mut counts = vec![0; groups.len()];
        for body in bodies.iter().filter(|body| body.alive) {
            counts[body.group.index()] += 1;
        }
        let mut largest_first: Vec<(&Group, usize)> = groups.iter().zip(counts).collect();
        largest_first.sort_by(|(a, _), (b, _)| b.radius.total_cmp(&a.radius));
        for (group, count) in largest_first {
            let Some(left) = room.checked_sub(count) else {
                return if LEAST_RATIO * group.radius <= largest { group.radius } else { largest };
            };
            room = left;
        }
        largest
    }

    pub(super) fn none(largest: f32) -> Self {
        Self { bodies: Vec::new(), usual_radius: largest }
    }

    pub(super) fn on(floor: FloorId, bodies: &[Body], groups: &[Group], usual_radius: f32) -> Self {
        let here = bodies.iter().filter(|body| body.alive && body.floor == floor);
        let sized = here.map(|body| Giant { position: body.position, radius: groups[body.group.index()].radius });
        Self { bodies: sized.filter(|body| body.radius > usual_radius).collect(), usual_radius }
    }

    /// No body whose skin is within `reach` metres of a point has a greater radius than this.
    #[inline(always)]
    pub fn largest_radius_near(&self, space: Space, point: Vec2, reach: f32) -> f32 {
        let mut largest = self.usual_radius;
        for giant in &self.bodies {
            let within = reach + giant.radius;
            if space.offset(point, giant.position).length_squared() <= within * within {
                largest = largest.max(giant.radius);
            }
        }
        largest
    }
}
