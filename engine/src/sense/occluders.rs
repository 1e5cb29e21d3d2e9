//! The few walls that a batch of eyes is near.
//!
//! A circle round each wall shows, for eight rays at once, that most of them miss it. Only the rest are tested against
//! its sides, and by the very test that an eye uses alone.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use crate::base::WallId;
use crate::geometry::{Bounds, Segment};
use crate::world::FloorLevel;

/// With more than these, it is cheaper for each eye to look alone.
const MOST_WALLS: usize = 6;
const MOST_SIDES: usize = 160;
/// Metres by which a circle is widened, so that rounding cannot lose a ray that grazes it.
const ROUNDING: f32 = 0.05;

/// The near sides of one wall, or of one of its copies on a torus.
pub(super) struct Occluder {
    pub centre: Vec2,
    pub radius: f32,
    sides: Range<usize>,
}

#[derive(Default)]
pub(super) struct Occluders {
    pub walls: SmallVec<[Occluder; MOST_WALLS]>,
    sides: Vec<(Segment, Option<WallId>)>,
}

impl Occluders {
    /// Takes the walls that reach into a box. False if they are too many, or anything but a plain wall may hide a body.
    pub fn gather(&mut self, level: &FloorLevel, bounds: Bounds) -> bool {
        self.walls.clear();
        self.sides.clear();
        if level.screens.is_some() || level.doorways.within(bounds.padded(level.longest_door)).next().is_some() {
            return false;
        }
        if !level.sides.collect_within(bounds, MOST_SIDES, &mut self.sides) {
            return false;
        }
        self.sides.retain(|(side, wall)| wall.is_some() && side.bounds().overlaps(bounds));
        let mut first = 0;
        for sides in self.sides.chunk_by(|(_, a), (_, b)| a == b) {
            let ends = || sides.iter().flat_map(|(side, _)| [side.a, side.b]);
            let centre = Bounds::of_points(ends()).middle();
            let radius = ends().map(|end| end.distance_squared(centre)).fold(0.0, f32::max).sqrt() + ROUNDING;
            self.walls.push(Occluder { centre, radius, sides: first..first + sides.len() });
            first += sides.len();
        }
        self.walls.len() <= MOST_WALLS
    }

    #[inline]
    pub fn blocks(&self, wall: &Occluder, ray: Segment) -> bool {
        self.sides[wall.sides.clone()].iter().any(|&(side, _)| ray.crossing(side).is_some())
    }
}
