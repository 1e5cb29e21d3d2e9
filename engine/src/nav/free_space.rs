//! The outlines that a mesh is made from.

use glam::{IVec2, Vec2};

use super::disc::Disc;
use crate::geometry::{Bounds, Contour, LATTICE, Segment, Shape, WEDGE_EXCESS, clip, inflate, inflate_where, subtract};
use crate::world::FloorLevel;

/// Half the depth of the strip that stands for a doorway, in metres.
const SILL_HALF_DEPTH: f32 = 0.008;
/// Across a gap that is square to one of a corner's sides, to within this cosine, the margin is already exact.
const SQUARE_ON_COSINE: f32 = 1e-3;
/// Metres beyond a box that its walls are cut off at, so that rounding leaves no sliver along its sides.
const BOX_OVERLAP: f32 = 0.25;

/// The shapes that a mesh is cut from.
pub(super) struct Outlines {
    pub free: Vec<Contour>,
    /// Empty unless the mesh is cut into tiles.
    pub dark_tiles: Vec<Contour>,
    pub sills: Vec<Contour>,
    /// Holds all the free space.
    pub extent: Bounds,
}

impl Outlines {
    /// With a `tile_size`, no triangle crosses the lines of a grid that fine. The `plugs` are cut out, as walls are.
    pub fn of_floor(level: &FloorLevel, clearance: f32, tile_size: Option<f32>, plugs: &[Disc]) -> Self {
        let extent = level.space.extent();
        Self {
            free: free_space(level, clearance, plugs),
            dark_tiles: tile_size.map_or(Vec::new(), |size| dark_tiles(level, size, extent)),
            sills: door_sills(level, clearance),
            extent,
        }
    }

    /// The same for some boxes of a floor. They are made of whole tiles, and do not overlap.
    pub fn of_boxes(level: &FloorLevel, clearance: f32, tile_size: f32, plugs: &[Disc], boxes: &[Bounds]) -> Self {
        let within_border = level.space.extent().padded(-margin_for(clearance));
        let inside = boxes.iter().map(|bounds| bounds.intersection(within_border));
        let ground: Vec<Contour> = inside.filter(|it| it.size().min_element() > 0.0).map(Bounds::outline).collect();
        let mut denied: Vec<Contour> = plugs.iter().map(Disc::outline).collect();
        for bounds in boxes.iter().map(|bounds| bounds.padded(BOX_OVERLAP)) {
            for shift in level.space.copies() {
                let pieces =
                    denied_within(level, clearance, Bounds { low: bounds.low - shift, high: bounds.high - shift });
                denied.extend(pieces.iter().map(|piece| piece.iter().map(|&point| point + shift).collect()));
            }
        }
        let extent = Bounds::of_points(boxes.iter().flat_map(|bounds| [bounds.low, bounds.high]));
        let mut sills = door_sills(level, clearance);
        sills.retain(|sill| Bounds::of_points(sill.iter().copied()).overlaps(extent));
        Self {
            free: subtract(&ground, &denied),
            dark_tiles: boxes.iter().flat_map(|&bounds| dark_tiles(level, tile_size, bounds)).collect(),
            sills,
            extent,
        }
    }
}

/// Everywhere that the centre of a body can be and keep `clearance` from the walls and the border. On a torus it
/// covers all the copies of the level. The `plugs` are cut out, as walls are.
fn free_space(level: &FloorLevel, clearance: f32, plugs: &[Disc]) -> Vec<Contour> {
    let margin = margin_for(clearance);
    let mut solids: Vec<Contour> = level.solids.iter().flat_map(|solid| solid.contours.iter().cloned()).collect();
    if margin > 0.0 {
        let is_tight = |side: Segment, next: Segment| is_tight_corner(level, plugs, margin, side, next);
        let margins: Vec<Contour> = solids.iter().flat_map(|contour| inflate(contour, margin, is_tight)).collect();
        solids.extend(margins);
    }
    if level.space.wrap {
        let shifted = |shift: Vec2| solids.iter().map(move |solid| solid.iter().map(|&point| point + shift).collect());
        solids = level.space.copies().flat_map(shifted).collect();
    }
    solids.extend(plugs.iter().map(Disc::outline));
    let extent = level.space.extent();
    if extent.size().min_element() <= 2.0 * margin {
        return Vec::new();
    }
    let Bounds { low, high } = extent;
    subtract(&[Shape::rectangle(low + margin, high - margin)], &solids)
}

/// One lattice step less than asked for, so that a gap exactly as wide as a body lets it through.
pub(super) fn margin_for(clearance: f32) -> f32 {
    (clearance - 1.0 / LATTICE as f32).max(0.0)
}

/// Overlapping pieces that together cover what the walls deny to the centre of a body, within a box.
pub(super) fn denied_within(level: &FloorLevel, clearance: f32, bounds: Bounds) -> Vec<Contour> {
    let margin = margin_for(clearance);
    let reach = bounds.padded(margin * (1.0 + WEDGE_EXCESS));
    let is_tight = |side: Segment, next: Segment| is_tight_corner(level, &[], margin, side, next);
    let mut pieces = Vec::new();
    for contour in level.solids.iter().filter(|solid| solid.bounds.overlaps(reach)).flat_map(|solid| &solid.contours) {
        pieces.push(clip(contour, bounds));
        if margin > 0.0 {
            let margins = inflate_where(contour, margin, is_tight, |side| side.bounds().overlaps(reach));
            pieces.extend(margins.iter().map(|piece| clip(piece, bounds)));
        }
    }
    pieces.retain(|piece| piece.len() > 2);
    pieces
}

/// Whether the corner between two sides faces something across a gap that a body only just fits.
fn is_tight_corner(level: &FloorLevel, plugs: &[Disc], margin: f32, side: Segment, next: Segment) -> bool {
    let corner = side.b;
    let excess = 2.0 * WEDGE_EXCESS * margin + 2.0 / LATTICE as f32;
    let is_tight = |offset: Vec2, needed: f32| {
        let (toward, distance) = offset.normalize_and_length();
        let is_beyond = |side: Vec2| toward.dot(side.normalize_or_zero()) > SQUARE_ON_COSINE;
        (needed..needed + excess).contains(&distance) && is_beyond(side.vector()) && is_beyond(-next.vector())
    };
    let mut sides = level.sides.around(corner, 2.0 * margin + excess);
    sides.any(|(other, _)| is_tight(other.offset_from(corner), 2.0 * margin))
        || plugs.iter().any(|plug| is_tight(plug.centre - corner, margin + plug.radius))
}

/// The `sill` of each door.
pub(super) fn door_sills(level: &FloorLevel, clearance: f32) -> Vec<Contour> {
    let lines = level.door_lines.iter().flat_map(|door| level.space.copies().map(|shift| door.line.shifted(shift)));
    lines.map(|line| sill(line, clearance)).collect()
}

/// A thin strip along a doorway, long enough that a body cannot squeeze round its ends.
pub(super) fn sill(line: Segment, clearance: f32) -> Contour {
    let along = line.vector().normalize() * (clearance + SILL_HALF_DEPTH);
    let out = line.outward() * SILL_HALF_DEPTH;
    vec![line.a - along + out, line.b + along + out, line.b + along - out, line.a - along - out]
}

/// The dark squares of a chessboard laid over the level, within a box. Cutting by these cuts along every line of its
/// grid.
pub(super) fn dark_tiles(level: &FloorLevel, tile_size: f32, within: Bounds) -> Vec<Contour> {
    let first = (within.low / tile_size).floor().as_ivec2().max(IVec2::ZERO);
    let end = (within.high.min(level.space.size) / tile_size).ceil().as_ivec2();
    let mut tiles = Vec::new();
    for row in first.y..end.y {
        for column in (first.x..end.x).filter(|column| (row + column) % 2 == 0) {
            let tile = Vec2::new(column as f32, row as f32);
            tiles.push(Shape::rectangle(tile * tile_size, ((tile + 1.0) * tile_size).min(level.space.size)));
        }
    }
    tiles
}
