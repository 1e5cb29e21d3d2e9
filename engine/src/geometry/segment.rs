//! Line segments.

use glam::Vec2;

use super::bounds::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

/// Where a side of an outline crosses a ray that runs from some point toward greater x.
#[derive(Clone, Copy, Debug)]
pub struct WindingCrossing {
    /// What the side adds to the winding number at the point: 1 or -1.
    pub turn: i32,
    pub x: f32,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// A segment of no length, for asking of a point what is usually asked of a segment.
    #[inline]
    pub fn at(point: Vec2) -> Self {
        Self::new(point, point)
    }

    /// The sides of a closed outline.
    pub fn around(points: &[Vec2]) -> impl Iterator<Item = Self> + '_ {
        let following = points.iter().cycle().skip(1);
        points.iter().zip(following).map(|(&a, &b)| Self::new(a, b))
    }

    /// The legs of a route that leads from `start` through each of the `points`.
    pub fn legs(start: Vec2, points: &[Vec2]) -> impl Iterator<Item = Self> + '_ {
        let preceding = std::iter::once(start).chain(points.iter().copied());
        preceding.zip(points).map(|(a, &b)| Self::new(a, b))
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self::new(self.a + by, self.b + by)
    }

    /// The vector from `a` to `b`.
    pub fn vector(self) -> Vec2 {
        self.b - self.a
    }

    pub fn bounds(self) -> Bounds {
        Bounds { low: self.a.min(self.b), high: self.a.max(self.b) }
    }

    pub fn middle(self) -> Vec2 {
        self.a.midpoint(self.b)
    }

    /// The unit vector out of the solid, for a side of a normalised outline.
    pub fn outward(self) -> Vec2 {
        -self.vector().perp().normalize_or_zero()
    }

    /// The vector from `point` to the nearest point of the segment. Working relative to `point` keeps it
    /// accurate far from the origin.
    #[inline]
    pub fn offset_from(self, point: Vec2) -> Vec2 {
        let to_start = self.a - point;
        let span = self.vector();
        let along = -to_start.dot(span);
        if along <= 0.0 {
            to_start
        } else if along >= span.length_squared() {
            self.b - point
        } else {
            span.perp() * (span.perp_dot(to_start) / span.length_squared())
        }
    }

    pub fn distance_to(self, point: Vec2) -> f32 {
        self.offset_from(point).length()
    }

    /// How far along `self`, from 0 to 1, it meets `other`. Touching counts, so no ray slips between two
    /// sides that share a corner.
    #[inline]
    pub fn crossing(self, other: Self) -> Option<f32> {
        let span = self.vector();
        let side_of_a = span.perp_dot(other.a - self.a);
        let side_of_b = span.perp_dot(other.b - self.a);
        let on_one_side = (side_of_a > 0.0 && side_of_b > 0.0) || (side_of_a < 0.0 && side_of_b < 0.0);
        let parallel = side_of_a == side_of_b;
        if on_one_side || parallel {
            return None;
        }
        let along = (other.a - self.a).perp_dot(other.vector()) / (side_of_b - side_of_a);
        (0.0..=1.0).contains(&along).then_some(along)
    }

    /// Whether the two segments come nearer than `distance` anywhere.
    #[inline]
    pub fn within(self, other: Self, distance: f32) -> bool {
        // Most pairs are told apart cheaply, by the gap between their bounding boxes.
        let gap_after_other = self.a.min(self.b) - other.a.max(other.b);
        let gap_before_other = other.a.min(other.b) - self.a.max(self.b);
        if gap_after_other.max(gap_before_other).max_element() > distance {
            return false;
        }
        let close = |segment: Self, point: Vec2| segment.offset_from(point).length_squared() < distance * distance;
        self.crossing(other).is_some()
            || close(self, other.a)
            || close(self, other.b)
            || close(other, self.a)
            || close(other, self.b)
    }

    /// Where this side crosses the ray from `point` toward greater x, if it does.
    pub fn winding(self, point: Vec2) -> Option<WindingCrossing> {
        if (self.a.y <= point.y) == (self.b.y <= point.y) {
            return None;
        }
        let x = self.a.x + (point.y - self.a.y) / self.vector().y * self.vector().x;
        let turn = if self.b.y > self.a.y { 1 } else { -1 };
        (x > point.x).then_some(WindingCrossing { turn, x })
    }
}
