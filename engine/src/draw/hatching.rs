//! Lines across an area, and dashes round one.

use glam::Vec2;

use super::canvas::THIN_LINE;
use super::figure::Figure;
use crate::base::Rgba;
use crate::geometry::{Bounds, Contour, Segment};

/// Over a larger area the lines are further apart, and round one the dashes are longer.
const MOST_LINES: f32 = 200.0;
/// Metres from the start of one dash to the start of the next.
const DASH_PERIOD: f32 = 0.5;

fn stroke(from: Vec2, to: Vec2, color: Rgba) -> Figure {
    Figure::Stroke { points: vec![from, to], width: THIN_LINE, color }
}

/// Lines along `direction`, `spacing` metres apart, across an area with its holes.
pub fn hatching(outlines: &[Contour], direction: Vec2, spacing: f32, color: Rgba) -> Vec<Figure> {
    let along = direction.normalize();
    // The area is turned so that the lines are level.
    let turn = |point: &Vec2| Vec2::new(point.dot(along), along.perp_dot(*point));
    let turned: Vec<Contour> = outlines.iter().map(|outline| outline.iter().map(turn).collect()).collect();
    let bounds = Bounds::of_points(turned.iter().flatten().copied());
    let spacing = spacing.max(bounds.size().y / MOST_LINES);
    let mut figures = Vec::new();
    for line in (bounds.low.y / spacing).ceil() as i32..=(bounds.high.y / spacing).floor() as i32 {
        let outside = Vec2::new(bounds.low.x - 1.0, line as f32 * spacing);
        let sides = turned.iter().flat_map(|outline| Segment::around(outline));
        let mut crossings: Vec<f32> = sides.filter_map(|side| Some(side.winding(outside)?.x)).collect();
        crossings.sort_by(f32::total_cmp);
        for ends in crossings.as_chunks::<2>().0 {
            let [from, to] = ends.map(|x| along.rotate(Vec2::new(x, outside.y)));
            figures.push(stroke(from, to, color));
        }
    }
    figures
}

pub fn dashes(outline: &[Vec2], color: Rgba) -> Vec<Figure> {
    Segment::around(outline).flat_map(|side| dashes_along(side, color)).collect()
}

pub fn dashes_along(line: Segment, color: Rgba) -> impl Iterator<Item = Figure> {
    let count = (line.vector().length() / DASH_PERIOD).ceil().clamp(1.0, MOST_LINES);
    let at = move |dashes: f32| line.a.lerp(line.b, dashes / count);
    (0..count as u32).map(move |dash| stroke(at(dash as f32), at(dash as f32 + 0.6), color))
}
