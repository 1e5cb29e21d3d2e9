//! The ground of one floor: what a metre of it costs a path, and how fast a body goes over it.

use glam::Vec2;
use smallvec::SmallVec;

use super::fixture::Fixture;
use crate::base::{Name, PlaceId};
use crate::geometry::{Segment, SegmentGrid, Space};

/// When two ways are compared, a metre of ground that no path crosses counts as this many.
const FORBIDDING: f32 = 1e6;

/// A group's own `costs`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupCosts {
    pub given: Vec<GroupCost>,
    /// Whether all ground counts alike, whatever the places say.
    pub ignores_ground: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupCost {
    /// The name or a tag of a place.
    pub word: Name,
    pub cost: f32,
}

impl GroupCosts {
    pub const NONE: &Self = &Self { given: Vec::new(), ignores_ground: false };
    pub const IGNORED: &Self = &Self { given: Vec::new(), ignores_ground: true };

    /// The place's name counts first, then the dearest of its tags, and then its own `cost`.
    pub fn of(&self, place: &Fixture) -> Option<f32> {
        let by_name = self.given.iter().find(|given| given.word == place.name).map(|given| given.cost);
        let by_tags = self.given.iter().filter(|given| place.attributes.tags.contains(&given.word));
        by_name.or_else(|| by_tags.map(|given| given.cost).reduce(f32::max)).or(place.going.cost)
    }
}

/// A place that has a cost for somebody, or a speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub id: PlaceId,
    pub place: Fixture,
}

/// The cost of each zone for one walker; `None` where the zone leaves the ground as it is.
pub type ZoneCosts = SmallVec<[Option<f32>; 8]>;

#[derive(Debug)]
pub struct Terrain {
    /// Where they overlap, the last wins.
    pub zones: Vec<Zone>,
    /// Each with the index of its zone.
    pub sides: SegmentGrid<u32>,
    /// The greatest share of its top speed that a body has anywhere; `None` if no zone has a speed.
    pub greatest_speed: Option<f32>,
    space: Space,
}

impl Terrain {
    pub fn new(zones: Vec<Zone>, space: Space) -> Self {
        let mut sides = Vec::new();
        for (zone, index) in zones.iter().zip(0..) {
            for side in zone.place.shape.contours().iter().flat_map(|contour| Segment::around(contour)) {
                sides.extend(space.copies().map(|shift| (side.shifted(shift), index)));
            }
        }
        let greatest_speed = zones.iter().filter_map(|zone| zone.place.going.speed).reduce(f32::max);
        Self { sides: SegmentGrid::new(sides, space.extent()), greatest_speed, zones, space }
    }

    /// `None` if a metre costs the walker the same everywhere.
    pub fn costs_for(&self, group: &GroupCosts) -> Option<ZoneCosts> {
        if self.zones.is_empty() || group.ignores_ground {
            return None;
        }
        let costs: ZoneCosts = self.zones.iter().map(|zone| group.of(&zone.place)).collect();
        costs.iter().flatten().any(|&cost| cost != 1.0).then_some(costs)
    }

    #[inline(always)]
    pub fn speed_at(&self, point: Vec2) -> f32 {
        if self.greatest_speed.is_none() {
            return 1.0;
        }
        self.topmost(point, |zone| self.zones[zone].place.going.speed)
    }

    pub fn cost_at(&self, point: Vec2, costs: &[Option<f32>]) -> f32 {
        self.topmost(point, |zone| costs[zone])
    }

    /// The value of the last zone at a point that has one, or else 1.
    #[inline(never)]
    fn topmost(&self, point: Vec2, value_of: impl Fn(usize) -> Option<f32>) -> f32 {
        struct Winding {
            zone: u32,
            turns: i32,
        }
        let mut windings = SmallVec::<[Winding; 16]>::new();
        self.sides.each_turn(self.space.wrapped(point), |zone, turn| {
            match windings.iter().position(|winding| winding.zone == zone) {
                Some(at) if windings[at].turns + turn == 0 => drop(windings.swap_remove(at)),
                Some(at) => windings[at].turns += turn,
                None => windings.push(Winding { zone, turns: turn }),
            }
        });
        let zones = windings.iter().map(|winding| winding.zone as usize);
        zones.filter(|&zone| value_of(zone).is_some()).max().and_then(value_of).unwrap_or(1.0)
    }

    /// What it costs to go along a leg.
    pub fn cost_along(&self, leg: Segment, costs: &[Option<f32>]) -> f32 {
        let sides = self.sides.along(leg, 0.0).filter(|(_, zone)| costs[*zone as usize].is_some());
        let mut stops: SmallVec<[f32; 16]> = sides.filter_map(|(side, _)| leg.crossing(side)).collect();
        stops.extend([0.0, 1.0]);
        stops.sort_by(f32::total_cmp);
        stops.dedup();
        let cost_of_stretch = |ends: &[f32]| {
            let middle = leg.a.lerp(leg.b, ends[0].midpoint(ends[1]));
            self.cost_at(middle, costs).min(FORBIDDING) * (ends[1] - ends[0])
        };
        stops.windows(2).map(cost_of_stretch).sum::<f32>() * leg.vector().length()
    }

    /// The same for a body: the greatest of what it costs its middle and each of its shoulders.
    pub fn cost_for_body(&self, leg: Segment, radius: f32, costs: &[Option<f32>]) -> f32 {
        /// A little less than the whole, so that a body which keeps its radius clear is not charged for rounding.
        const SHOULDER_SHARE: f32 = 0.9;
        let aside = leg.outward() * radius * SHOULDER_SHARE;
        let lines = [leg, leg.shifted(aside), leg.shifted(-aside)];
        lines.into_iter().map(|line| self.cost_along(line, costs)).fold(0.0, f32::max)
    }

    /// Whether a body that goes straight from the first corner to the last pays no more than by way of the second.
    pub fn is_no_dearer_straight(&self, [from, by, to]: [Vec2; 3], radius: f32, costs: &[Option<f32>]) -> bool {
        const ROUNDING: f32 = 1.0001;
        let cost = |from: Vec2, to: Vec2| self.cost_for_body(Segment::new(from, to), radius, costs);
        cost(from, to) <= (cost(from, by) + cost(by, to)) * ROUNDING
    }

    /// Whether any of a leg is on ground that costs more than plain ground does.
    pub fn meets_dear_ground(&self, leg: Segment, costs: &[Option<f32>]) -> bool {
        const ROUNDING: f32 = 1.001;
        let never_cheap: ZoneCosts = costs.iter().map(|cost| cost.map(|cost| cost.max(1.0))).collect();
        self.cost_along(leg, &never_cheap) > ROUNDING * leg.vector().length()
    }

    /// Whether a leg that starts on ground which may be crossed meets some that may not.
    pub fn leads_onto_forbidden(&self, leg: Segment, costs: &[Option<f32>]) -> bool {
        let only_forbidden: ZoneCosts =
            costs.iter().map(|cost| cost.map(|it| if it.is_finite() { 1.0 } else { it })).collect();
        self.cost_at(leg.a, costs).is_finite() && self.cost_along(leg, &only_forbidden) > 2.0 * leg.vector().length()
    }
}
