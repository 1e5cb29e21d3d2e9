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
}
