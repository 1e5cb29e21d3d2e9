//! Walls that were meant to meet, and miss by a hair. No body could pass there, but sight would.
//!
//! A hairline is closed by moving a corner. A wider gap, which `weld` asks for, is bridged, so that no wall is bent.

use glam::Vec2;

use crate::base::FloorId;
use crate::geometry::{LATTICE, Segment, SegmentGrid, Shape, separate};
use crate::world::{Fixture, LevelDef};

/// The widest gap that is closed, in metres: by default, and the most that `weld` can ask for.
pub const DEFAULT_WELD: f32 = 0.01;
pub const WIDEST_WELD: f32 = 10.0;
/// Metres by which a gap may be over `weld`, from rounding.
const ROUNDING: f32 = 0.002;
/// In metres.
const BRIDGE_THICKNESS: f32 = 0.02;
/// A corner that is nearer than this to a wall already touches it, in metres.
const NARROWEST_SEAM: f32 = 1e-4;

pub fn close_seams(level: &mut LevelDef, weld: f32) {
    if !level.walls.iter().all(is_made_of_cells) {
        move_corners(level, weld.min(DEFAULT_WELD));
    }
    if weld > DEFAULT_WELD {
        bridge_gaps(level, weld + ROUNDING);
    }
}

/// Moves each corner that is within a hair of another wall onto that wall.
fn move_corners(level: &mut LevelDef, widest: f32) {
    let sides = sides_by_wall(level);
    for (index, wall) in level.walls.iter_mut().enumerate().filter(|(_, wall)| !is_made_of_cells(wall)) {
        let Shape::Area(contours) = &mut wall.shape else { continue };
        let is_other = |other: SideOwner| other.wall != index && other.floor == wall.floor;
        let mut has_moved = false;
        for corner in contours.iter_mut().flatten() {
            if let Some(gap) = gaps(&sides, *corner, widest, is_other).min_by(|a, b| a.length().total_cmp(&b.length()))
            {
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

/// Adds to each wall a thin piece from each of its corners to any wall that is near, and lies beyond that corner.
fn bridge_gaps(level: &mut LevelDef, widest: f32) {
    let sides = sides_by_wall(level);
    for wall in &mut level.walls {
        let mut contours = wall.shape.contours();
        let mut bridges = Vec::new();
        for contour in &contours {
            for (side, next) in
                Segment::around(contour).zip(Segment::around(contour).skip(1).chain(Segment::around(contour)))
            {
                let corner = side.b;
                let is_outer_corner = side.vector().perp_dot(next.vector()) > 0.0;
                let leads_away = |gap: &Vec2| {
                    gap.dot(side.vector().normalize()) > -ROUNDING && gap.dot(next.vector().normalize()) < ROUNDING
                };
                let near = gaps(&sides, corner, widest, |other| other.floor == wall.floor).filter(leads_away);
                if let Some(gap) = near.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|_| is_outer_corner) {
                    let overlap = gap.normalize() * ROUNDING;
                    bridges
                        .extend(Shape::line(&[corner - overlap, corner + gap + overlap], BRIDGE_THICKNESS).contours());
                }
            }
        }
        if !bridges.is_empty() {
            contours.extend(bridges);
            wall.shape = Shape::Area(separate(&contours).concat());
        }
    }
}

/// A map's cells meet exactly, so the nameless walls that they make have no hairlines.
fn is_made_of_cells(wall: &Fixture) -> bool {
    wall.name.starts_with("map.") || (wall.floor != FloorId::GROUND && wall.name.contains(".map."))
}

#[derive(Clone, Copy)]
struct SideOwner {
    /// Its index.
    wall: usize,
    floor: FloorId,
}

fn sides_by_wall(level: &LevelDef) -> SegmentGrid<SideOwner> {
    let mut sides = Vec::new();
    for (index, wall) in level.walls.iter().enumerate() {
        for contour in &wall.shape.contours() {
            sides.extend(Segment::around(contour).map(|side| (side, SideOwner { wall: index, floor: wall.floor })));
        }
    }
    SegmentGrid::new(sides, level.space.extent())
}

/// The ways from a corner to the sides that it is just outside of.
fn gaps(
    sides: &SegmentGrid<SideOwner>,
    corner: Vec2,
    widest: f32,
    counts: impl Fn(SideOwner) -> bool,
) -> impl Iterator<Item = Vec2> {
    sides.around(corner, widest).filter(move |(_, owner)| counts(*owner)).filter_map(move |(side, _)| {
        let gap = side.offset_from(corner);
        let is_outside = gap.dot(side.outward()) < -NARROWEST_SEAM;
        (is_outside && gap.length() <= widest).then_some(gap)
    })
}
