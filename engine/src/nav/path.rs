//! What the path search answers.

use glam::Vec2;

use crate::geometry::Segment;

#[derive(Clone, Debug)]
pub struct Path {
    /// The corners after the start, ending with the goal or the nearest free point to it.
    pub points: Vec<Vec2>,
    /// In metres.
    pub length: f64,
    /// The metres that it counts as.
    pub cost: f64,
}

impl Path {
    /// A path over ground that costs 1.
    pub(super) fn through(from: Vec2, points: Vec<Vec2>) -> Self {
        let length = Segment::legs(from, &points).map(|leg| leg.a.as_dvec2().distance(leg.b.as_dvec2())).sum();
        Self { points, length, cost: length }
    }
}
