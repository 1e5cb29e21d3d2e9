//! What is asked of the path search.

use glam::Vec2;

use super::allowance::PathAllowance;
use crate::base::DoorId;
use crate::world::GroupCosts;

/// See `regions.rs` for what it is made of.
pub type RegionNumber = u64;

/// The regions that a searcher has seen into.
pub trait KnownRegions {
    fn knows(&self, region: RegionNumber) -> bool;

    fn all(&self) -> Vec<RegionNumber>;
}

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
    /// If given, the path keeps to doorways, the regions at its two ends, and these. The
    /// numbers are those of the regions for this `clearance`.
    pub known_regions: Option<&'a dyn KnownRegions>,
    /// In place of the places' own.
    pub costs: &'a GroupCosts,
    /// A search may give up once it knows that the path is longer than this many metres.
    pub longest: f32,
    /// With none, the searches take as long as they need.
    pub allowance: Option<&'a PathAllowance<'a>>,
}

impl PathQuery<'_> {
    /// A query with no slack, that may use every door and the whole level.
    pub fn new(from: Vec2, to: Vec2, clearance: f32) -> Self {
        Self {
            from,
            to,
            clearance,
            slack: 0.0,
            barred: &|_| false,
            known_regions: None,
            costs: GroupCosts::NONE,
            longest: f32::INFINITY,
            allowance: None,
        }
    }

    /// Whether some work that cannot be stopped half way may be done. If so, it is charged for.
    pub(super) fn takes(&self, work: usize) -> bool {
        self.allowance.is_none_or(|allowance| allowance.take(work))
    }

    pub fn is_overrun(&self) -> bool {
        self.allowance.is_some_and(PathAllowance::is_overrun)
    }
}
