//! Unions, differences and offsets of polygons.
//!
//! Results lie on a fine lattice, where every orientation test that the path search makes is exact.

use std::f32::consts::FRAC_PI_6;

use glam::{DVec2, Vec2};
use i_overlay::core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule};
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::shape::IntShapes;

use super::{Segment, angle_between, direction};

/// A closed outline. Once normalised, a solid's has positive area and a hole's negative.
pub type Contour = Vec<Vec2>;

/// Lattice points a metre. An `f32` holds them exactly out to 16 km.
pub const LATTICE: f64 = 1024.0;

/// The nearest lattice point, in lattice units.
pub fn to_lattice(point: Vec2) -> DVec2 {
    (point.as_dvec2() * LATTICE).round()
}

fn snapped(subject: &[Contour], clip: &[Contour]) -> Overlay<i32> {
    let snap = |contours: &[Contour]| -> Vec<Vec<IntPoint<i32>>> {
        let point = |&point: &Vec2| IntPoint::new(to_lattice(point).x as i32, to_lattice(point).y as i32);
        contours.iter().map(|contour| contour.iter().map(point).collect()).collect()
    };
    Overlay::from_subj_and_clip(&snap(subject), &snap(clip))
}

fn in_metres(shapes: IntShapes<i32>) -> impl Iterator<Item = Vec<Contour>> {
    let metres = |point: IntPoint<i32>| Vec2::new(point.x as f32, point.y as f32) / LATTICE as f32;
    shapes.into_iter().map(move |shape| shape.into_iter().map(|c| c.into_iter().map(metres).collect()).collect())
}

fn overlay(subject: &[Contour], clip: &[Contour], rule: OverlayRule) -> impl Iterator<Item = Vec<Contour>> + use<> {
    in_metres(snapped(subject, clip).overlay(rule, FillRule::NonZero))
}

/// The connected pieces of a union, each an outline followed by its holes, normalised and free of crossings.
pub fn separate(contours: &[Contour]) -> Vec<Vec<Contour>> {
    overlay(contours, &[], OverlayRule::Subject).collect()
}

/// What is left of `area` outside the normalised `solids`.
pub fn subtract(area: &[Contour], solids: &[Contour]) -> Vec<Contour> {
    overlay(area, solids, OverlayRule::Difference).flatten().collect()
}

/// What `subtract` takes away.
pub fn intersect(area: &[Contour], solids: &[Contour]) -> Vec<Contour> {
    overlay(area, solids, OverlayRule::Intersect).flatten().collect()
}

/// What `subtract` and `intersect` give, for little more than the cost of one. The two meet at exactly the same points.
pub fn split(area: &[Contour], solids: &[Contour]) -> [Vec<Contour>; 2] {
    if solids.is_empty() {
        return [area.to_vec(), Vec::new()];
    }
    let (mut overlay, mut buffer) = (snapped(area, solids), Default::default());
    let Some(graph) = overlay.build_graph_view(FillRule::NonZero) else { return Default::default() };
    [OverlayRule::Difference, OverlayRule::Intersect]
        .map(|rule| in_metres(graph.extract_shapes(rule, &mut buffer)).flatten().collect())
}

/// Overlapping pieces that together cover everything within `margin` of a normalised outline's sides.
pub fn inflate(contour: &[Vec2], margin: f32) -> Vec<Contour> {
    let sides: Vec<Segment> = Segment::around(contour).collect();
    let mut pieces = Vec::with_capacity(sides.len() * 2);
    for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
        let out = side.outward() * margin;
        pieces.push(vec![side.a + out, side.b + out, side.b, side.a]);
        let turn = angle_between(side.span(), next.span());
        if turn > 0.0 {
            // The rounded corner is drawn around the true arc, so the margin is never less than asked for.
            let steps = (turn / FRAC_PI_6 - 0.01).ceil().max(1.0);
            let reach = out / direction(turn / steps / 2.0).x;
            let arc = (0..steps as u32).map(|i| side.b + direction((i as f32 + 0.5) * turn / steps).rotate(reach));
            pieces.push(
                [side.b, side.b + out].into_iter().chain(arc).chain([side.b + next.outward() * margin]).collect(),
            );
        }
    }
    pieces
}
