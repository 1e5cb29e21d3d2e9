//! A line of straight legs, and the points at distances along it.

use glam::Vec2;

use super::segment::Segment;

/// It has at least one point.
#[derive(Clone, Debug)]
pub struct Polyline(pub Vec<Vec2>);

impl Polyline {
    pub fn new(start: Vec2, rest: &[Vec2]) -> Self {
        Self(std::iter::once(start).chain(rest.iter().copied()).collect())
    }

    pub fn start(&self) -> Vec2 {
        self.0[0]
    }

    pub fn end(&self) -> Vec2 {
        self.0[self.0.len() - 1]
    }

    pub fn legs(&self) -> impl Iterator<Item = Segment> + '_ {
        Segment::legs(self.start(), &self.0[1..])
    }

    pub fn length(&self) -> f32 {
        self.legs().map(|leg| leg.vector().length()).sum()
    }

    /// The point that is `distance` metres along, or the nearer end.
    pub fn at(&self, distance: f32) -> Vec2 {
        let mut left = distance.max(0.0);
        for leg in self.legs() {
            let length = leg.vector().length();
            if left < length {
                return leg.a.lerp(leg.b, left / length);
            }
            left -= length;
        }
        self.end()
    }

    /// How many metres along lies the point that is nearest to `point`.
    pub fn distance_along(&self, point: Vec2) -> f32 {
        let mut walked = 0.0;
        let mut best = 0.0;
        let mut least_offset = f32::MAX;
        for leg in self.legs() {
            let offset = leg.offset_from(point);
            if offset.length() < least_offset {
                least_offset = offset.length();
                best = walked + leg.a.distance(point + offset);
            }
            walked += leg.vector().length();
        }
        best
    }

    /// The part between two distances along.
    pub fn between(&self, from: f32, to: f32) -> Self {
        let mut points = vec![self.at(from)];
        let mut walked = 0.0;
        for leg in self.legs() {
            walked += leg.vector().length();
            if from < walked && walked < to {
                points.push(leg.b);
            }
        }
        points.push(self.at(to));
        points.dedup();
        Self(points)
    }

    /// This line, and then another.
    pub fn followed_by(mut self, next: &Self) -> Self {
        self.0.extend_from_slice(&next.0);
        self.0.dedup();
        self
    }
}
