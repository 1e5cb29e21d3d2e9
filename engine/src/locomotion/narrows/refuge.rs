//! Finding a spot for an agent that has to get out of a lane.

use std::f32::consts::TAU;

use glam::Vec2;

use super::cross_section::{CrossSection, passing_width};
use super::granting::Lanes;
use super::lane::{Lane, LanePoint};
use crate::base::AgentId;
use crate::geometry::{Segment, direction};
use crate::world::{FIRMNESS, Floor, Stance, World};

/// The spots that are tried lie in this many directions, at these distances. A distance is in the radii of the two
/// bodies together.
const DIRECTIONS: u32 = 16;
const DISTANCES: [f32; 7] = [0.3, 0.7, 1.1, 1.5, 2.1, 3.0, 4.2];
/// An agent is in a lane if it overlaps it by more than this many of its radii. Less only brushes the walker.
const BRUSHING_RADII: f32 = 0.08;
/// The room that it likes to leave beside a lane, in radii.
const SPARE_RADII: f32 = 0.6;
/// A spot costs the metres to it. Each metre of spare room that it lacks costs this much more.
const COST_OF_CLOSENESS: f32 = 4.0;
/// What a spot costs more, in radii, if another body is on it, and if it is in another walker's lane.
const COST_OF_CROWDING_RADII: f32 = 5.0;
const COST_OF_OTHER_LANE_RADII: f32 = 12.0;
/// The share of its radius that the straight way to a spot must keep from walls. The body slides along the rest.
const CLEAR_SHARE: f32 = 0.6;
/// In a corridor, a refuge lies no more than this many radii toward the walkers, or it would push them back.
const UPSTREAM_RADII: f32 = 1.5;
/// How far from the lane a bay must let a body go, in the radii of the two bodies together.
const BAY_DEPTH: f32 = 1.2;
/// An agent makes for a bay if it could walk this much further before the walker comes, in the same radii.
const BAY_MARGIN_RADII: f32 = 4.0;
/// There is no bay where the way is no wider than this many times its least width.
const WIDENING: f32 = 1.02;
/// How many of its radii ahead an agent aims when it backs out.
const BACKING_RADII: f32 = 5.0;

/// An agent that stands in a lane.
pub(super) struct RefugeSearch<'a> {
    pub world: &'a World,
    pub lanes: &'a Lanes,
    pub agent: AgentId,
    pub lane: &'a Lane,
    /// The point of the lane that it is nearest to.
    pub point: &'a LanePoint,
    /// Whether the lane's walker is already boxed in, so that there is no waiting for others to make room.
    pub is_urgent: bool,
    /// The spots that others have been sent to.
    pub taken: &'a [TakenSpot],
}

#[derive(Clone, Copy)]
pub(super) struct Bay {
    pub spot: Vec2,
    /// The next point to make for, on the way there.
    pub stage: Vec2,
}

pub(super) struct TakenSpot {
    pub position: Vec2,
    pub radius: f32,
}

/// Whether a body of this radius, overlapping a lane by so many metres, is in it.
pub(super) fn is_in_the_way(overlap: f32, radius: f32) -> bool {
    overlap > BRUSHING_RADII * radius
}

/// Whether a body of this radius can get along a leg, sliding where it must.
pub(super) fn can_walk(world: &World, floor: &Floor, radius: f32, leg: Segment) -> bool {
    let clearance = CLEAR_SHARE * radius;
    (world.space().wrap || world.space().contains(leg.b))
        && floor.level.is_walkable(leg, clearance)
        && floor.standing.along(leg, clearance).next().is_none()
        && !world.shut_leaves(floor, leg, clearance).any(|(leaf, _)| leg.within(leaf, clearance))
}

impl RefugeSearch<'_> {
    fn floor(&self) -> &Floor {
        self.world.floor_of(self.agent)
    }

    /// The best spot outside the lane that the agent can walk straight to. It keeps the `earlier` one if that will do.
    pub fn refuge(&self, earlier: Option<Vec2>) -> Option<Vec2> {
        let position = self.world.body(self.agent).position;
        let radius = self.world.radius_of(self.agent);
        if let Some(spot) = earlier.map(|spot| self.world.space().near(position, spot))
            && self.extra_cost(spot).is_some_and(|cost| cost < COST_OF_OTHER_LANE_RADII * radius)
        {
            return earlier;
        }
        let mut best = None;
        let mut least_cost = f32::MAX;
        for distance in DISTANCES.map(|distance| distance * (radius + self.lane.radius)) {
            if distance > least_cost {
                break;
            }
            for turn in 0..DIRECTIONS {
                // The first is to the walker's left, so that of equal spots it takes one on its own right.
                let way = direction(turn as f32 * TAU / DIRECTIONS as f32).rotate(-self.point.way.perp());
                let Some(spot) = self.clear_of_walls(position + way * distance) else { continue };
                let cost = self.extra_cost(spot).map_or(f32::MAX, |extra| extra + spot.distance(position));
                if cost < least_cost && self.fits_all_along(Segment::new(position, spot)) {
                    least_cost = cost;
                    best = Some(self.world.space().wrapped(spot));
                }
            }
        }
        best
    }

    /// A point further along the lane: beside a bay if there is one, so as not to hurry past it. Beyond the lane's end,
    /// it is straight on.
    pub fn way_back(&self) -> Vec2 {
        let world = self.world;
        let position = world.body(self.agent).position;
        let radius = world.radius_of(self.agent);
        let furthest = self.point.distance + BACKING_RADII * radius;
        let onward = self.lane.points.iter().filter(|it| it.distance > self.point.distance && it.distance <= furthest);
        let is_in_reach = |point: &&LanePoint| self.is_in_reach(point);
        let straight_on = || world.space().wrapped(position + self.point.way * BACKING_RADII * radius);
        let beside_bay = onward.clone().find(|point| self.bay_beside(point).is_some() && is_in_reach(point));
        beside_bay.or_else(|| onward.rev().find(is_in_reach)).map_or_else(straight_on, |point| point.position)
    }

    /// The nearest bay between the agent and the lane's walker, if the agent can be in it before the walker comes.
    pub fn bay_ahead(&self) -> Option<Bay> {
        let world = self.world;
        let radius = world.radius_of(self.agent);
        let seconds_for = |agent: AgentId, metres: f32| metres / world.speed_of(agent);
        let margin = BAY_MARGIN_RADII * (radius + self.lane.radius);
        let ahead = || self.lane.points.iter().rev().filter(|point| point.distance < self.point.distance);
        let first_oncoming = ahead().find(|point| self.has_walker_at(point)).map_or(0.0, |point| point.distance);
        let is_in_time = |point: &&LanePoint| {
            let own_seconds = seconds_for(self.agent, self.point.distance - point.distance + margin);
            own_seconds < seconds_for(self.lane.walker, point.distance - first_oncoming)
        };
        let (beside, spot) = ahead().take_while(is_in_time).find_map(|point| Some((point, self.bay_beside(point)?)))?;
        let stage_distance = beside.distance.max(self.point.distance - BACKING_RADII * radius);
        let stages = ahead().take_while(|point| point.distance >= stage_distance);
        let stage = stages.filter(|point| self.is_in_reach(point)).last().unwrap_or(beside);
        Some(Bay { spot, stage: stage.position })
    }

    /// Whether someone is walking along the lane at a point.
    fn has_walker_at(&self, point: &LanePoint) -> bool {
        let mut has_walker = false;
        self.floor().crowd.around(point.position, 2.0 * self.lane.radius, |other, _| {
            let language = &self.world.body(other.id).language;
            has_walker |= other.solid && language.stance == Stance::Walking && language.way.dot(point.way) > 0.0;
        });
        has_walker
    }

    /// A free spot just beside a point of the lane.
    fn bay_beside(&self, point: &LanePoint) -> Option<Vec2> {
        if point.width <= self.lane.tightest * WIDENING {
            return None;
        }
        let radius = self.world.radius_of(self.agent);
        let aside = point.way.perp() * (radius + self.lane.radius) * BAY_DEPTH;
        let is_free = |spot: &Vec2| self.can_walk(Segment::new(point.position, *spot)) && !self.is_taken(*spot, radius);
        [point.position + aside, point.position - aside].into_iter().find(is_free)
    }

    fn is_in_reach(&self, point: &LanePoint) -> bool {
        let position = self.world.body(self.agent).position;
        let leg = Segment::new(position, self.world.space().near(position, point.position));
        leg.vector().length() > self.world.radius_of(self.agent) && self.can_walk(leg)
    }

    /// A spot, moved out of the walls that the body would overlap there; `None` if the body does not fit.
    fn clear_of_walls(&self, mut spot: Vec2) -> Option<Vec2> {
        const TRIES: usize = 3;
        const FITTING_SHARE: f32 = 0.99;
        let radius = self.world.radius_of(self.agent);
        for _ in 0..TRIES {
            let offsets = self.floor().level.sides.around(spot, radius).map(|(side, _)| side.offset_from(spot));
            match offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) {
                Some(offset) if offset.length() < radius * FITTING_SHARE => {
                    spot += offset - offset.try_normalize()? * radius;
                }
                _ => return Some(spot),
            }
        }
        None
    }

    /// Whether no gap on a leg is too narrow for the body. `can_walk` lets it slide past each side, one at a time.
    fn fits_all_along(&self, leg: Segment) -> bool {
        let radius = self.world.radius_of(self.agent);
        let (way, length) = leg.vector().normalize_and_length();
        (1..=(2.0 * length / radius) as u32).all(|step| {
            let point = self.world.space().wrapped(leg.a + way * step as f32 * radius / 2.0);
            CrossSection::at(self.floor(), point, way, 2.0 * radius, None)
                .is_none_or(|gap| gap.width() > 2.0 * radius * FIRMNESS)
        })
    }

    fn can_walk(&self, leg: Segment) -> bool {
        can_walk(self.world, self.floor(), self.world.radius_of(self.agent), leg)
    }

    /// What a spot costs beyond the walk to it, in metres; `None` if it is no refuge.
    fn extra_cost(&self, spot: Vec2) -> Option<f32> {
        let world = self.world;
        let position = world.body(self.agent).position;
        let radius = world.radius_of(self.agent);
        let walk = Segment::new(position, spot);
        let walker = world.space().near(position, world.body(self.lane.walker).position);
        let passes_walker = walk.distance_to(walker) < (radius + self.lane.radius).min(walker.distance(position)) * 0.9;
        if passes_walker || !self.can_walk(walk) || self.floor().standing.around(spot, radius).next().is_some() {
            return None;
        }
        let spot = world.space().wrapped(spot);
        let spare = SPARE_RADII * radius;
        let mut into_lane = 0.0f32;
        let mut into_other_lanes = 0.0f32;
        self.lanes.touching(spot, radius + spare, |request, point, overlap| {
            if request.lane.walker == self.lane.walker {
                into_lane = into_lane.max(if request.is_granted_at(point) { overlap } else { 0.0 });
            } else if request.is_granted_at(point) && request.lane.is_too_narrow_for(radius) {
                into_other_lanes = into_other_lanes.max(overlap);
            }
        });
        if is_in_the_way(into_lane - spare, radius / 2.0) {
            return None;
        }
        let is_taken = self.is_taken(spot, radius);
        // In the open, those already there can make room. In a bay or a corridor they cannot.
        let is_confined = self.point.width < passing_width(radius, self.lane.radius) + 2.0 * radius;
        let is_upstream = walk.vector().dot(self.point.way) < -UPSTREAM_RADII * radius;
        if (is_taken && (is_confined || self.is_urgent)) || (is_confined && is_upstream) {
            return None;
        }
        let mut cost = COST_OF_CLOSENESS * into_lane.max(into_other_lanes).min(spare);
        if is_in_the_way(into_other_lanes - spare, radius) {
            cost += COST_OF_OTHER_LANE_RADII * radius;
        }
        if is_taken {
            cost += COST_OF_CROWDING_RADII * radius;
        }
        Some(cost)
    }

    fn is_taken(&self, spot: Vec2, radius: f32) -> bool {
        /// Bodies that would overlap by less than this share of their radii can shuffle apart.
        const SHUFFLING_SHARE: f32 = 0.15;
        let world = self.world;
        let overlaps = |distance: f32, other_radius: f32| distance < (radius + other_radius) * (1.0 - SHUFFLING_SHARE);
        let mut is_taken = self.taken.iter().any(|it| overlaps(world.space().distance(spot, it.position), it.radius));
        self.floor().bodies_near(spot, radius, |other, offset| {
            is_taken |= other.solid && other.id != self.agent && overlaps(offset.length(), other.radius);
        });
        is_taken
    }
}
