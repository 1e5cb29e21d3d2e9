//! Unions, differences and offsets of polygons. The unions and differences lie on the lattice.

use std::f32::consts::FRAC_PI_6;

use glam::Vec2;
use i_overlay::core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule};
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::shape::IntShapes;
use i_overlay::string::overlay::StringOverlay;
use i_overlay::string::rule::StringRule;

use super::angle::{angle_between, direction};
use super::bounds::Bounds;
use super::lattice::{LATTICE, to_lattice};
use super::segment::Segment;

/// The widest angle that one straight piece of a rounded corner stands for: 30°.
const ARC_PIECE: f32 = FRAC_PI_6;
/// The share of the margin by which the ends of such a piece stick out beyond the true arc.
pub const WEDGE_EXCESS: f32 = 0.036;
/// The same angle where that would close a gap: 3.75°.
const FINE_ARC_PIECE: f32 = ARC_PIECE / 8.0;
/// The share of a piece that is let off, so that rounding does not give a right angle a fourth piece.
const ARC_PIECE_TOLERANCE: f32 = 0.01;

/// A closed outline. Once normalised, a solid's has positive area and a hole's negative.
pub type Contour = Vec<Vec2>;

/// An area, cut in two by some solids. The two parts meet at exactly the same points.
#[derive(Default)]
pub struct SplitArea {
    pub outside: Vec<Contour>,
    pub inside: Vec<Contour>,
}

/// The connected pieces of a union, each an outline followed by its holes, normalised and free of crossings.
pub fn separate(contours: &[Contour]) -> Vec<Vec<Contour>> {
    overlay(contours, &[], OverlayRule::Subject).collect()
}

/// What is left of `area` outside the normalised `solids`.
pub fn subtract(area: &[Contour], solids: &[Contour]) -> Vec<Contour> {
    overlay(area, solids, OverlayRule::Difference).flatten().collect()
}

/// The part of `area` inside the normalised `solids`.
pub fn intersect(area: &[Contour], solids: &[Contour]) -> Vec<Contour> {
    overlay(area, solids, OverlayRule::Intersect).flatten().collect()
}

/// What `subtract` and `intersect` give, for little more than the cost of one.
pub fn split(area: &[Contour], solids: &[Contour]) -> SplitArea {
    if solids.is_empty() {
        return SplitArea { outside: area.to_vec(), inside: Vec::new() };
    }
    let mut overlay = snapped_overlay(area, solids);
    let Some(graph) = overlay.build_graph_view(FillRule::NonZero) else { return SplitArea::default() };
    let mut buffer = Default::default();
    let mut extract = |rule: OverlayRule| in_metres(graph.extract_shapes(rule, &mut buffer)).flatten().collect();
    SplitArea { outside: extract(OverlayRule::Difference), inside: extract(OverlayRule::Intersect) }
}

/// An area in pieces, cut along the sides of the `cuts`. The pieces meet at exactly the same points.
pub fn slice(area: &[Contour], cuts: &[Contour]) -> Vec<Contour> {
    let mut overlay = StringOverlay::from_shape(&snapped(area));
    overlay.add_string_contour_source(&snapped(cuts));
    let Some(graph) = overlay.build_graph_view(FillRule::NonZero) else { return Vec::new() };
    in_metres(graph.extract_shapes(StringRule::Slice)).flatten().collect()
}

/// The part of an outline that is within a box, by Sutherland and Hodgman's method. It is far cheaper than `intersect`.
/// The result may run to and fro along the box's sides, which covers no ground.
pub fn clip(contour: &[Vec2], bounds: Bounds) -> Contour {
    let mut points = contour.to_vec();
    for axis in 0..2 {
        for (limit, inward) in [(bounds.low[axis], 1.0), (bounds.high[axis], -1.0)] {
            let is_inside = |point: Vec2| (point[axis] - limit) * inward >= 0.0;
            let mut kept = Vec::new();
            for side in Segment::around(&points) {
                if is_inside(side.a) {
                    kept.push(side.a);
                }
                if is_inside(side.a) != is_inside(side.b) {
                    let mut crossing = side.a + side.vector() * ((limit - side.a[axis]) / side.vector()[axis]);
                    crossing[axis] = limit;
                    kept.push(crossing);
                }
            }
            points = kept;
        }
    }
    points
}

/// Overlapping pieces that together cover everything within `margin` of a normalised outline's sides: a strip along
/// each side, and a wedge at each outer corner. A wedge reaches up to `WEDGE_EXCESS` further than the margin, except
/// at a corner that `is_tight`.
pub fn inflate(contour: &[Vec2], margin: f32, is_tight: impl Fn(Segment, Segment) -> bool) -> Vec<Contour> {
    inflate_where(contour, margin, is_tight, |_| true)
}

/// The pieces of `inflate` for those sides that are wanted, and for the corners at their ends.
pub fn inflate_where(
    contour: &[Vec2],
    margin: f32,
    is_tight: impl Fn(Segment, Segment) -> bool,
    is_wanted: impl Fn(Segment) -> bool,
) -> Vec<Contour> {
    let sides: Vec<Segment> = Segment::around(contour).collect();
    let mut pieces = Vec::new();
    for (&side, &next) in sides.iter().zip(sides.iter().cycle().skip(1)).filter(|(side, _)| is_wanted(**side)) {
        let out = side.outward() * margin;
        pieces.push(vec![side.a + out, side.b + out, side.b, side.a]);
        pieces.extend(rounded_corner(side, next, margin, &is_tight));
    }
    pieces
}

/// The wedge between the strips of two successive sides, if they meet at an outer corner.
fn rounded_corner(
    side: Segment,
    next: Segment,
    margin: f32,
    is_tight: impl Fn(Segment, Segment) -> bool,
) -> Option<Contour> {
    let turn = angle_between(side.vector(), next.vector());
    (turn > 0.0).then(|| {
        let corner = side.b;
        let out = side.outward() * margin;
        let piece = if is_tight(side, next) { FINE_ARC_PIECE } else { ARC_PIECE };
        let pieces = (turn / piece - ARC_PIECE_TOLERANCE).ceil().max(1.0);
        // The pieces are drawn around the true arc, so the margin is never less than asked for.
        let spoke = out / direction(turn / pieces / 2.0).x;
        let mut wedge = vec![corner, corner + out];
        for piece in 0..pieces as u32 {
            wedge.push(corner + direction((piece as f32 + 0.5) * turn / pieces).rotate(spoke));
        }
        wedge.push(corner + next.outward() * margin);
        wedge
    })
}

fn overlay(subject: &[Contour], clip: &[Contour], rule: OverlayRule) -> impl Iterator<Item = Vec<Contour>> + use<> {
    in_metres(snapped_overlay(subject, clip).overlay(rule, FillRule::NonZero))
}

fn snapped_overlay(subject: &[Contour], clip: &[Contour]) -> Overlay<i32> {
    Overlay::from_subj_and_clip(&snapped(subject), &snapped(clip))
}

fn snapped(contours: &[Contour]) -> Vec<Vec<IntPoint<i32>>> {
    let snap = |&point: &Vec2| {
        let point = to_lattice(point);
        IntPoint::new(point.x as i32, point.y as i32)
    };
    contours.iter().map(|contour| contour.iter().map(snap).collect()).collect()
}

fn in_metres(shapes: IntShapes<i32>) -> impl Iterator<Item = Vec<Contour>> {
    shapes.into_iter().map(|shape| shape.into_iter().map(contour_in_metres).collect())
}

fn contour_in_metres(contour: Vec<IntPoint<i32>>) -> Contour {
    contour.into_iter().map(|point| Vec2::new(point.x as f32, point.y as f32) / LATTICE as f32).collect()
}
