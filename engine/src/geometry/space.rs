//! The plane that agents live on, flat or wrapped.

use glam::Vec2;

use super::bounds::Bounds;

/// The rectangle from the origin to `size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub size: Vec2,
    /// Whether the space is a torus: what leaves by one side comes back by the other. Those sides are its *seams*.
    pub wrap: bool,
}

impl Space {
    /// The shortest vector from one point to another.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let offset = to - from;
        if !self.wrap || offset.abs().cmple(self.size * 0.5).all() {
            return offset;
        }
        offset - (offset / self.size).round() * self.size
    }

    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.offset(from, to).length()
    }

    /// The copy of `point` that is nearest to `from`. On a torus it may lie outside the bounds.
    #[inline]
    pub fn near(self, from: Vec2, point: Vec2) -> Vec2 {
        if self.wrap { from + self.offset(from, point) } else { point }
    }

    /// The copy of `point` that lies within the bounds.
    #[inline]
    pub fn wrapped(self, point: Vec2) -> Vec2 {
        if !self.wrap || self.contains(point) { point } else { point - (point / self.size).floor() * self.size }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmple(self.size).all()
    }

    /// Whether a point is nearer than `distance` to the border or, on a torus, to a seam.
    #[inline(always)]
    pub fn is_near_edge(self, point: Vec2, distance: f32) -> bool {
        point.min(self.size - point).min_element() < distance
    }

    /// Whether part of a box lies on the far side of a torus.
    #[inline]
    pub fn crosses_seam(self, bounds: Bounds) -> bool {
        self.wrap && !(self.contains(bounds.low) && self.contains(bounds.high))
    }

    /// The shifts at which to repeat fixed things, so that queries across a seam meet them. The first is zero, and a
    /// flat space has no other.
    pub fn copies(self) -> impl Iterator<Item = Vec2> + Clone {
        const SHIFTS: [f32; 3] = [0.0, -1.0, 1.0];
        const ACROSS: usize = SHIFTS.len();
        let count = if self.wrap { ACROSS * ACROSS } else { 1 };
        (0..count).map(move |copy| Vec2::new(SHIFTS[copy % ACROSS], SHIFTS[copy / ACROSS]) * self.size)
    }

    /// The area that the `copies` cover.
    pub fn extent(self) -> Bounds {
        if self.wrap {
            Bounds { low: -self.size, high: self.size * 2.0 }
        } else {
            Bounds { low: Vec2::ZERO, high: self.size }
        }
    }
}
