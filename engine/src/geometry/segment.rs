//! Line segments.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// The sides of a closed outline.
    pub fn around(points: &[Vec2]) -> impl Iterator<Item = Self> + '_ {
        points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| Self::new(a, b))
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self::new(self.a + by, self.b + by)
    }

    pub fn span(self) -> Vec2 {
        self.b - self.a
    }

    pub fn middle(self) -> Vec2 {
        self.a.midpoint(self.b)
    }

    /// The unit vector out of the solid, for a side of a normalised outline.
    pub fn outward(self) -> Vec2 {
        -self.span().perp().normalize_or_zero()
    }

    /// The vector from `point` to the nearest point of the segment. Working relative to `point` keeps it
    /// accurate far from the origin.
    #[inline]
    pub fn offset_from(self, point: Vec2) -> Vec2 {
        let (start, span) = (self.a - point, self.span());
        let along = -start.dot(span);
        if along <= 0.0 {
            start
        } else if along >= span.length_squared() {
            self.b - point
        } else {
            span.perp() * (span.perp_dot(start) / span.length_squared())
        }
    }

    pub fn distance_to(self, point: Vec2) -> f32 {
        self.offset_from(point).length()
    }

    /// How far along `self`, from 0 to 1, it meets `other`. Touching counts, so no ray slips between two
    /// sides that share a corner.
    #[inline]
    pub fn crossing(self, other: Self) -> Option<f32> {
        let span = self.span();
        let (first, second) = (span.perp_dot(other.a - self.a), span.perp_dot(other.b - self.a));
        if (first > 0.0 && second > 0.0) || (first < 0.0 && second < 0.0) || first == second {
            return None;
        }
        let along = (other.a - self.a).perp_dot(other.span()) / (second - first);
        (0.0..=1.0).contains(&along).then_some(along)
    }

    /// Whether the two come nearer than `distance` anywhere.
    #[inline]
    pub fn within(self, other: Self, distance: f32) -> bool {
        let gaps = (self.a.min(self.b) - other.a.max(other.b)).max(other.a.min(other.b) - self.a.max(self.b));
        if gaps.max_element() > distance {
            return false;
        }
        let close = |segment: Self, point: Vec2| segment.offset_from(point).length_squared() < distance * distance;
        self.crossing(other).is_some()
            || close(self, other.a)
            || close(self, other.b)
            || close(other, self.a)
            || close(other, self.b)
    }

    /// What this side adds to the winding number at `point`, and the x at which it passes on its right.
    pub fn winding(self, point: Vec2) -> Option<(i32, f32)> {
        if (self.a.y <= point.y) == (self.b.y <= point.y) {
            return None;
        }
        let x = self.a.x + (point.y - self.a.y) / self.span().y * self.span().x;
        (x > point.x).then_some((if self.b.y > self.a.y { 1 } else { -1 }, x))
    }
}
