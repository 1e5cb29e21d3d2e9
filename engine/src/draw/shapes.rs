//! Figures made from outlines.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec2;

use super::figure::Figure;
use crate::base::Rgba;
use crate::geometry::{Contour, Triangulation, direction};

const CIRCLE_CORNERS: usize = 28;

/// Any area, with its holes.
pub fn area(outlines: Vec<Contour>, color: Rgba) -> Figure {
    Figure::Area { triangles: Triangulation::triangles_inside(&outlines), outlines, color }
}

/// An area that can all be seen from its first point. Its edges are hard, so no seam shows between it and the next.
pub fn fan_area(points: Vec<Vec2>, color: Rgba) -> Figure {
    let triangles = points[1..].windows(2).map(|pair| [points[0], pair[0], pair[1]]).collect();
    Figure::Area { outlines: vec![points], triangles, color }
}

pub fn closed_line(mut points: Vec<Vec2>, width: f32, color: Rgba) -> Figure {
    points.extend(points.first().copied());
    Figure::Stroke { points, width, color }
}

/// `radii` are along `facing` and across it.
pub fn ellipse(centre: Vec2, facing: Vec2, radii: Vec2) -> Vec<Vec2> {
    static UNIT_CIRCLE: LazyLock<[Vec2; CIRCLE_CORNERS]> =
        LazyLock::new(|| std::array::from_fn(|corner| direction(corner as f32 * TAU / CIRCLE_CORNERS as f32)));
    UNIT_CIRCLE.iter().map(|&point| centre + facing.rotate(point * radii)).collect()
}

pub fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    ellipse(centre, Vec2::X, Vec2::splat(radius))
}
