//! Walls that were meant to meet, and miss by a hair. No body could pass there, but sight would.

use glam::Vec2;

use crate::geometry::{LATTICE, Segment, SegmentGrid, Shape, Space, separate};
use crate::world::Fixture;

/// The widest gap that is closed, in metres.
const HAIR: f32 = 0.01;

/// Moves each corner that is within a hair of another wall onto that. Walls made of cells meet exactly, and are left.
pub fn close_seams(mut walls: Vec<Fixture>, space: Space) -> Vec<Fixture> {
    let is_drawn = |wall: &Fixture| !wall.name.starts_with("map.");
    if !walls.iter().any(is_drawn) {
        return walls;
    }
    let mut sides = Vec::new();
    for (index, wall) in walls.iter().enumerate() {
        wall.shape
            .contours()
            .iter()
            .for_each(|contour| sides.extend(Segment::around(contour).map(|side| (side, index))));
    }
    let sides = SegmentGrid::new(sides, space.extent());
    for (index, wall) in walls.iter_mut().enumerate().filter(|(_, wall)| is_drawn(wall)) {
        let Shape::Area(contours) = &mut wall.shape else { continue };
        let mut moved = false;
        for corner in contours.iter_mut().flatten() {
            let near = sides.around(*corner, HAIR).filter(|(_, other)| *other != index);
            let gaps = near
                .map(|(side, _)| (side.offset_from(*corner), side.outward()))
                .filter(|(gap, _)| gap.length() <= HAIR);
            // From outside that wall, and not already touching it.
            let gap: Option<Vec2> = gaps
                .filter(|(gap, out)| gap.dot(*out) < -1e-4)
                .map(|(gap, _)| gap)
                .min_by(|a, b| a.length().total_cmp(&b.length()));
            if let Some(gap) = gap {
                (*corner, moved) = (*corner + gap + gap.normalize() / LATTICE as f32, true);
            }
        }
        if moved {
            *contours = separate(contours).concat();
        }
    }
    walls
}
