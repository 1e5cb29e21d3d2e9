//! The shapes that walls and places are made of.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Contour, Segment, direction, separate};

/// How near to a point counts as being at it, in metres.
const POINT_RADIUS: f32 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Point(Vec2),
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
        let sides: Vec<Segment> = Segment::around(points).collect();
        let pairs = sides
            .iter()
            .enumerate()
            .flat_map(|(at, side)| sides[..at.saturating_sub(1)].iter().map(move |other| (side, other)));
        points.len() > 10_000 || pairs.filter(|(side, other)| side.crossing(**other).is_some()).nth(1000).is_some()
    }

    pub fn rectangle(low: Vec2, high: Vec2) -> Contour {
        vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
    }

    /// A run of straight pieces. It stops at its end points, so the gap between two lines is as wide as typed.
    pub fn line(points: &[Vec2], thickness: f32) -> Self {
        let mut sides: Vec<Segment> = points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect();
        sides.retain(|side| side.a != side.b);
        let closed = points.len() > 2 && points.first() == points.last();
        let half = thickness / 2.0;
        let pieces = sides.iter().enumerate().map(|(i, side)| {
            // Pieces run on a little at a bend, to fill its outer corner.
            let overhang = |bend: bool| if bend || closed { side.span().normalize() * half } else { Vec2::ZERO };
            let (a, b, out) = (side.a - overhang(i > 0), side.b + overhang(i + 1 < sides.len()), side.outward() * half);
            vec![a + out, b + out, b - out, a - out]
        });
        Self::Area(separate(&pieces.collect::<Vec<_>>()).concat())
    }

    pub fn contours(&self) -> Vec<Contour> {
        match self {
            Self::Point(at) => Self::Circle(*at, POINT_RADIUS).contours(),
            Self::Circle(centre, radius) => {
                // Enough sides to stay within a centimetre of the circle.
                let sides = (((radius * 500.0).sqrt() / 4.0).ceil() * 4.0).clamp(12.0, 128.0);
                vec![(0..sides as u32).map(|i| *centre + direction(i as f32 * TAU / sides) * *radius).collect()]
            }
            Self::Area(contours) => contours.clone(),
        }
    }

    pub fn bounds(&self) -> (Vec2, Vec2) {
        match self {
            Self::Point(at) => (*at, *at),
            Self::Circle(centre, radius) => (*centre - *radius, *centre + *radius),
            Self::Area(contours) => {
                contours.iter().flatten().fold((Vec2::MAX, Vec2::MIN), |(low, high), &p| (low.min(p), high.max(p)))
            }
        }
    }

    /// A point inside it: the middle of its bounds or, for an L or a ring, of its widest part at that height.
    pub fn centre(&self) -> Vec2 {
        let (low, high) = self.bounds();
        let middle = low.midpoint(high);
        let Self::Area(contours) = self else { return middle };
        let far_left = Vec2::new(low.x - 1.0, middle.y);
        let sides = contours.iter().flat_map(|contour| Segment::around(contour));
        let mut crossings: Vec<f32> = sides.filter_map(|side| Some(side.winding(far_left)?.1)).collect();
        crossings.sort_by(f32::total_cmp);
        let widest = crossings.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        widest.map_or(middle, |span| Vec2::new(span[0].midpoint(span[1]), middle.y))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.distance_to(point) == 0.0
    }

    /// Zero inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        match self {
            Self::Point(at) => (at.distance(point) - POINT_RADIUS).max(0.0),
            Self::Circle(centre, radius) => (centre.distance(point) - radius).max(0.0),
            Self::Area(contours) => {
                let sides = || contours.iter().flat_map(|contour| Segment::around(contour));
                let winding: i32 = sides().filter_map(|side| Some(side.winding(point)?.0)).sum();
                if winding != 0 { 0.0 } else { sides().map(|side| side.distance_to(point)).fold(f32::MAX, f32::min) }
            }
        }
    }
}
