//! What is asked of the path search, and what it answers.

use glam::Vec2;

use crate::base::DoorId;
use crate::geometry::Segment;
use crate::world::GroupCosts;

/// A request for the cheapest path between two points of a floor. Start from [`PathQuery::new`], and name what differs.
#[derive(Clone, Copy)]
pub struct PathQuery<'a> {
    pub from: Vec2,
    pub to: Vec2,
    /// Metres that the path keeps from every wall. An end that is nearer to a wall moves to the nearest free point.
    pub clearance: f32,
    /// How deep inside a wall an end may lie, in metres, and still be moved out.
    pub slack: f32,
    /// Whether a door may not be passed. A barred door can still be walked up to.
    pub barred: &'a dyn Fn(DoorId) -> bool,
    /// If given, the path keeps to doorways, the regions at its two ends, and the regions that this accepts. The
    /// numbers are those of the regions for this `clearance`.
    pub known_regions: Option<&'a dyn Fn(u32) -> bool>,
    /// In place of the places' own.
    pub costs: &'a GroupCosts,
}

impl PathQuery<'_> {
    /// A query with no slack, that may use every door and the whole level.
    pub fn new(from: Vec2, to: Vec2, clearance: f32) -> Self {
        Self { from, to, clearance, slack: 0.0, barred: &|_| false, known_regions: None, costs: GroupCosts::NONE }
    }
}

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
