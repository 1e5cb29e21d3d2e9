//! The shapes that walls and places are made of.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::angle::direction;
use super::bounds::Bounds;
use super::polygons::{Contour, separate};
use super::segment::Segment;

/// How near to a point counts as being at it, in metres.
const POINT_RADIUS: f32 = 0.3;
/// An outline with more points or more crossings than these is refused as tangled.
const MOST_POINTS: usize = 10_000;
const MOST_CROSSINGS: usize = 1000;
/// A polygon of `sqrt(radius * this)` sides stays within a centimetre of its circle.
const SIDES_SQUARED_PER_METRE: f32 = 500.0;
const FEWEST_CIRCLE_SIDES: f32 = 12.0;
const MOST_CIRCLE_SIDES: f32 = 128.0;
/// Metres. A smaller circle counts as covering no ground.
const LEAST_RADIUS: f32 = 0.005;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Point(Vec2),
    /// A centre and a radius.
    Circle(Vec2, f32),
    /// Normalised outlines and holes.
    Area(Vec<Contour>),
}

impl Shape {
    /// Any outline: either way round, and crossing itself or not.
    pub fn polygon(points: Contour) -> Self {
        Self::Area(separate(&[points]).concat())
    }

    /// Whether a run of points is too long, or crosses itself too often, to be made into a shape in good time.
    pub fn is_tangled(points: &[Vec2]) -> bool {
        if points.len() > MOST_POINTS {
            return true;
        }
        let sides: Vec<Segment> = Segment::around(points).collect();
        let mut crossings = 0;
        for (index, side) in sides.iter().enumerate() {
            // The side just before this one touches it, which is no tangle.
            let earlier = &sides[..index.saturating_sub(1)];
            crossings += earlier.iter().filter(|&&other| side.crossing(other).is_some()).count();
            if crossings > MOST_CROSSINGS {
                return true;
            }
        }
        false
    }

    pub fn rectangle(low: Vec2, high: Vec2) -> Contour {
        Bounds { low, high }.outline()
    }

    /// A run of straight pieces. It stops at its end points, so the gap between two lines is as wide as typed.
    pub fn line(points: &[Vec2], thickness: f32) -> Self {
        let mut legs: Vec<Segment> = points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect();
        legs.retain(|leg| leg.a != leg.b);
        let closed = points.len() > 2 && points.first() == points.last();
        let half_thickness = thickness / 2.0;
        let mut pieces = Vec::with_capacity(legs.len());
        for (index, leg) in legs.iter().enumerate() {
            // A piece runs on a little at a bend, to fill the bend's outer corner.
            let overhang =
                |at_bend: bool| if at_bend || closed { leg.vector().normalize() * half_thickness } else { Vec2::ZERO };
            let start = leg.a - overhang(index > 0);
            let end = leg.b + overhang(index + 1 < legs.len());
            let out = leg.outward() * half_thickness;
            pieces.push(vec![start + out, end + out, end - out, start - out]);
        }
        Self::Area(separate(&pieces).concat())
    }

    /// A rectangle as a scenario writes it. A size below zero counts as zero.
    pub fn rect([x, y, width, height]: [f32; 4]) -> Self {
        Self::polygon(Self::rectangle(Vec2::new(x, y), Vec2::new(x + width.max(0.0), y + height.max(0.0))))
    }

    pub fn covers_no_ground(&self) -> bool {
        match self {
            Self::Area(contours) => contours.is_empty(),
            Self::Circle(_, radius) => *radius < LEAST_RADIUS,
            Self::Point(_) => false,
        }
    }

    pub fn shifted(&self, by: Vec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(*point + by),
            Self::Circle(centre, radius) => Self::Circle(*centre + by, *radius),
            Self::Area(contours) => {
                Self::Area(contours.iter().map(|contour| contour.iter().map(|&point| point + by).collect()).collect())
            }
        }
    }

    pub fn contours(&self) -> Vec<Contour> {
        match self {
            Self::Point(point) => vec![circle_outline(*point, POINT_RADIUS)],
            Self::Circle(centre, radius) => vec![circle_outline(*centre, *radius)],
            Self::Area(contours) => contours.clone(),
        }
    }

    pub fn bounding_box(&self) -> Bounds {
        match self {
            Self::Point(point) => Bounds { low: *point, high: *point },
            Self::Circle(centre, radius) => Bounds::around(*centre, *radius),
            Self::Area(contours) => Bounds::of_points(contours.iter().flatten().copied()),
        }
    }

    /// A point inside the shape: the middle of its bounds or, for an L or a ring, of its widest part at that height.
    pub fn centre(&self) -> Vec2 {
        let bounds = self.bounding_box();
        let middle = bounds.middle();
        let Self::Area(contours) = self else { return middle };
        let outside = Vec2::new(bounds.low.x - 1.0, middle.y);
        let mut crossings: Vec<f32> = sides_of(contours).filter_map(|side| Some(side.winding(outside)?.x)).collect();
        crossings.sort_by(f32::total_cmp);
        // A ray from outside enters and leaves the shape by turns.
        let (stretches, _) = crossings.as_chunks::<2>();
        let width = |[enters, leaves]: &[f32; 2]| leaves - enters;
        match stretches.iter().max_by(|a, b| width(a).total_cmp(&width(b))) {
            Some(&[enters, leaves]) => Vec2::new(enters.midpoint(leaves), middle.y),
            None => middle,
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.distance_to(point) == 0.0
    }

    /// The distance from the shape to a point, which is zero for a point inside it.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        match self {
            Self::Point(centre) => (centre.distance(point) - POINT_RADIUS).max(0.0),
            Self::Circle(centre, radius) => (centre.distance(point) - radius).max(0.0),
            Self::Area(contours) => {
                let winding: i32 = sides_of(contours).filter_map(|side| Some(side.winding(point)?.turn)).sum();
                if winding != 0 {
                    return 0.0;
                }
                sides_of(contours).map(|side| side.distance_to(point)).fold(f32::MAX, f32::min)
            }
        }
    }
}

fn sides_of(contours: &[Contour]) -> impl Iterator<Item = Segment> {
    contours.iter().flat_map(|contour| Segment::around(contour))
}

fn circle_outline(centre: Vec2, radius: f32) -> Contour {
    // With a multiple of four sides, the outline touches the circle's bounding box on every side.
    let sides_per_quarter = ((radius * SIDES_SQUARED_PER_METRE).sqrt() / 4.0).ceil();
    let sides = (sides_per_quarter * 4.0).clamp(FEWEST_CIRCLE_SIDES, MOST_CIRCLE_SIDES);
    (0..sides as u32).map(|corner| centre + direction(corner as f32 * TAU / sides) * radius).collect()
}
