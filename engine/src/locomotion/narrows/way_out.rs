//! The way out of a dead end, for an agent that has no path of its own. It feels its way along the walls.

use glam::Vec2;

use super::refuge::can_walk;
use crate::geometry::{Polyline, Segment, direction};
use crate::locomotion::mover::Mover;

/// The way is found this many radii ahead, one radius at a time.
const LENGTH_RADII: usize = 60;
/// The turns that are tried at each step, in degrees.
const TURNS: [f32; 9] = [0.0, 20.0, -20.0, 45.0, -45.0, 70.0, -70.0, 90.0, -90.0];
/// A turn is taken if the way is clear for this many radii.
const PROBE_RADII: f32 = 1.5;

/// The way on from the agent that keeps as near as it can to `heading`, which is a unit vector.
pub(super) fn way_out(mover: &Mover, mut heading: Vec2) -> Polyline {
    let mut way = Polyline::new(mover.body.position, &[]);
    for _ in 0..LENGTH_RADII {
        let from = way.end();
        let is_clear = |turned: &Vec2| {
            let start = mover.world.space().wrapped(from);
            can_walk(
                mover.world,
                mover.floor,
                mover.radius,
                Segment::new(start, start + *turned * PROBE_RADII * mover.radius),
            )
        };
        let mut turns = TURNS.iter().map(|degrees| direction(degrees.to_radians()).rotate(heading));
        let Some(turned) = turns.find(is_clear) else { break };
        heading = turned.normalize();
        way.0.push(from + heading * mover.radius);
    }
    way
}
