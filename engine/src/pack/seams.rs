//! Walls that were meant to meet, and miss by a hair. No body could pass there, but sight would.

use glam::Vec2;

use crate::geometry::{LATTICE, Segment, SegmentGrid, Shape, separate};
use crate::world::{Fixture, LevelDef};

/// The widest gap that is closed, in metres.
const WIDEST_SEAM: f32 = 0.01;
/// A corner that is nearer than this to a wall already touches it, in metres.
const NARROWEST_SEAM: f32 = 1e-4;

/// Moves each corner that is within a hair of another wall onto that wall.
pub fn close_seams(level: &mut LevelDef) {
    if level.walls.iter().all(is_made_of_cells) {
        return;
    }
    let sides = sides_by_wall(level);
    for (index, wall) in level.walls.iter_mut().enumerate().filter(|(_, wall)| !is_made_of_cells(wall)) {
        let Shape::Area(contours) = &mut wall.shape else { continue };
        let mut has_moved = false;
        for corner in contours.iter_mut().flatten() {
            if let Some(gap) = narrowest_gap(&sides, *corner, index) {
                // It goes one step of the lattice further, so that rounding cannot open the seam again.
                *corner = *corner + gap + gap.normalize() / LATTICE as f32;
                has_moved = true;
            }
        }
        if has_moved {
            *contours = separate(contours).concat();
        }
    }
}

/// A map's cells meet exactly, so the nameless walls that they make are left as they are.
fn is_made_of_cells(wall: &Fixture) -> bool {
    wall.name.starts_with("map.")
}

/// Every side of every wall, with the wall's index.
fn sides_by_wall(level: &LevelDef) -> SegmentGrid<usize> {
    let mut sides = Vec::new();
    for (index, wall) in level.walls.iter().enumerate() {
        for contour in &wall.shape.contours() {
            sides.extend(Segment::around(contour).map(|side| (side, index)));
        }
    }
    SegmentGrid::new(sides, level.space.extent())
}

/// The way from a corner to the nearest other wall that it is just outside of.
fn narrowest_gap(sides: &SegmentGrid<usize>, corner: Vec2, own_wall: usize) -> Option<Vec2> {
    let other_sides = sides.around(corner, WIDEST_SEAM).filter(|(_, wall)| *wall != own_wall);
    let gaps = other_sides.filter_map(|(side, _)| {
        let gap = side.offset_from(corner);
        let is_outside = gap.dot(side.outward()) < -NARROWEST_SEAM;
        (is_outside && gap.length() <= WIDEST_SEAM).then_some(gap)
    });
    gaps.min_by(|first, second| first.length().total_cmp(&second.length()))
}
