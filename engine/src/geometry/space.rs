//! The plane that agents live on, flat or wrapped, and angles in it.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub size: Vec2,
    /// A torus: what leaves by one side comes back by the other.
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

    /// The copy of `point` that is nearest to `from`. It may lie outside the bounds.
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

    /// Whether part of a box lies on the far side of a torus.
    #[inline]
    pub fn crosses_seam(self, low: Vec2, high: Vec2) -> bool {
        self.wrap && !(self.contains(low) && self.contains(high))
    }

    /// Where to repeat fixed things so that queries across a seam meet them; the unshifted copy is first.
    pub fn copies(self) -> impl Iterator<Item = Vec2> + Clone {
        const SHIFTS: [f32; 3] = [0.0, -1.0, 1.0];
        (0..if self.wrap { 9 } else { 1 }).map(move |i| Vec2::new(SHIFTS[i % 3], SHIFTS[i / 3]) * self.size)
    }

    /// The corners of the area that `copies` covers.
    pub fn extent(self) -> (Vec2, Vec2) {
        if self.wrap { (-self.size, self.size * 2.0) } else { (Vec2::ZERO, self.size) }
    }
}

/// The unit vector of a heading.
pub fn direction(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading);
    Vec2::new(cos, sin)
}

/// The cosine of half a cone's width; exactly -1 for one that goes all round.
pub fn cone_edge(width: f32) -> f32 {
    if width >= std::f32::consts::TAU - 1e-4 { -1.0 } else { direction(width / 2.0).x }
}

pub fn heading_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The signed angle that turns `from` onto `to`; 0 if either is zero.
pub fn angle_between(from: Vec2, to: Vec2) -> f32 {
    if from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.perp_dot(to), from.dot(to)) }
}

/// Turns the unit vector `from` toward the unit vector `to`, by no more than the angle whose direction is `most`.
pub fn turn_toward(from: Vec2, to: Vec2, most: Vec2) -> Vec2 {
    if from.dot(to) >= most.x {
        return to;
    }
    let sin = if from.perp_dot(to) < 0.0 { -most.y } else { most.y };
    Vec2::new(most.x, sin).rotate(from).normalize()
}
