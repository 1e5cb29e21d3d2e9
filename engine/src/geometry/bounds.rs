//! Boxes whose sides run along the axes.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least x and y.
    pub low: Vec2,
    /// The corner with the greatest x and y.
    pub high: Vec2,
}

impl Bounds {
    /// The square that just holds a circle.
    #[inline(always)]
    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { low: centre - radius, high: centre + radius }
    }

    /// The smallest box that holds the points. With no points, `low` is above `high`.
    pub fn of_points(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut bounds = Self { low: Vec2::MAX, high: Vec2::MIN };
        for point in points {
            bounds.low = bounds.low.min(point);
            bounds.high = bounds.high.max(point);
        }
        bounds
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    pub fn padded(self, metres: f32) -> Self {
        Self { low: self.low - metres, high: self.high + metres }
    }

    /// Touching counts.
    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && self.high.cmpge(other.low).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// If they do not overlap, `low` is above `high`.
    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The corners, as a normalised outline.
    pub fn outline(self) -> Vec<Vec2> {
        let Self { low, high } = self;
        vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
    }
}
