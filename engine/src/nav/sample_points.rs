//! The points of a region that a searcher must see, to have seen all of it.

use glam::Vec2;

use crate::geometry::Segment;

/// No region that is searched is larger than a square of this many metres.
pub(super) const SEARCH_TILE_SIZE: f32 = 3.0;
/// Metres between the sample points of a region, inside it and along its rim.
const INNER_SPACING: f32 = 0.75;
const RIM_SPACING: f32 = 0.6;
/// Sample points nearer to one another than this many metres count as one.
const LEAST_SPACING: f32 = 0.25;
/// Metres by which a sample point on the rim is moved toward the centre, so that it lies inside.
const SAMPLE_INSET: f32 = 0.03;
/// An agent's map has one bit of a `u64` for each sample point.
const MOST_SAMPLE_POINTS: usize = u64::BITS as usize;

/// The corners first, since that is where things are tucked away, then along the rim, then across the middle.
pub(super) fn sample_points(outline: &[Vec2], centre: Vec2) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    let mut offer = |point: Vec2| {
        if points.len() < MOST_SAMPLE_POINTS && points.iter().all(|other| other.distance(point) > LEAST_SPACING) {
            points.push(point);
        }
    };
    let inset = |point: Vec2| point + (centre - point).clamp_length_max(SAMPLE_INSET);
    for &corner in outline {
        offer(inset(corner));
    }
    for side in Segment::around(outline) {
        let pieces = (side.vector().length() / RIM_SPACING).ceil();
        for piece in 1..pieces as u32 {
            offer(inset(side.a.lerp(side.b, piece as f32 / pieces)));
        }
    }
    let tile_corner = (centre / SEARCH_TILE_SIZE).floor() * SEARCH_TILE_SIZE;
    let points_across = (SEARCH_TILE_SIZE / INNER_SPACING) as u32;
    for row in 0..points_across {
        for column in 0..points_across {
            let point = tile_corner + (Vec2::new(column as f32, row as f32) + 0.5) * INNER_SPACING;
            if Segment::around(outline).all(|side| side.vector().perp_dot(point - side.a) > 0.0) {
                offer(point);
            }
        }
    }
    points
}
