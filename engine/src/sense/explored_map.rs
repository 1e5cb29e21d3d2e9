//! One agent's own map of the regions: which it knows of, and how much of each it has seen in this search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::eye::Eye;
use crate::base::{AgentId, DoorId, FloorId, Location};
use crate::geometry::Segment;
use crate::nav::{Navigator, Region, Regions, floor_of_region};
use crate::world::{Floor, World};

/// A point within this many radii of the agent counts as seen, since nothing can be hiding where its own body is.
const OWN_BODY_RADII: f32 = 1.5;
/// The bits of a region whose every point has been seen.
const ALL_POINTS: u64 = u64::MAX;
/// Metres above the floor at which a sample point must be seen. Whatever lies behind a low wall is then found.
pub const SEARCHED_HEIGHT: f32 = 0.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExploredMap {
    /// For each floor that the agent has looked at, the fingerprint of the regions that this is a map of.
    pub fingerprints: BTreeMap<FloorId, u64>,
    /// For each region that the agent has ever seen into, a bit for each of its sample points seen in this search.
    pub seen_points: BTreeMap<u32, u64>,
    /// The doors that the agent has walked through in this search.
    pub doors_passed: BTreeSet<DoorId>,
    /// Where the agent was when it last looked.
    pub last_location: Location,
}

/// Somewhere left to look.
pub struct Lead {
    pub region: u32,
    /// The nearest of the region's sample points that has not been seen.
    pub point: Location,
    /// How many of them have not been seen.
    pub unseen: usize,
}

struct SamplePoint {
    /// The bit that stands for this point in `seen_points`.
    bit: u64,
    position: Vec2,
}

/// A link, as a way from one region to another.
struct RegionLink {
    from: u32,
    to: u32,
    metres: f32,
}

impl ExploredMap {
    /// Forgets where the agent has looked, and keeps what it knows of the layout.
    pub fn begin_search(&mut self) {
        for seen in self.seen_points.values_mut() {
            *seen = 0;
        }
        self.doors_passed.clear();
    }

    pub fn is_of(&self, floor: FloorId, regions: &Regions) -> bool {
        self.fingerprints.get(&floor) == Some(&regions.fingerprint)
    }

    pub fn knows(&self, region: u32) -> bool {
        self.seen_points.contains_key(&region)
    }

    /// Counts a whole region as seen.
    pub fn cross_off(&mut self, region: u32) {
        self.seen_points.insert(region, ALL_POINTS);
    }

    /// The sample points of a region that have not been seen in this search.
    pub fn unseen_points<'a>(&self, region: &'a Region) -> impl Iterator<Item = Vec2> + use<'a> {
        self.unseen_samples(region).map(|sample| sample.position)
    }

    fn unseen_samples<'a>(&self, region: &'a Region) -> impl Iterator<Item = SamplePoint> + use<'a> {
        let seen = self.seen_points.get(&region.number).copied().unwrap_or(0);
        let samples =
            region.points.iter().enumerate().map(|(index, &position)| SamplePoint { bit: 1 << index, position });
        samples.filter(move |sample| seen & sample.bit == 0)
    }

    /// How many of the doors that the agent has already walked through lie on a route from where it is.
    pub fn doors_back(&self, world: &World, route: &[Vec2]) -> usize {
        let legs = Segment::legs(self.last_location.position, route);
        let on_route: BTreeSet<DoorId> =
            legs.flat_map(|leg| doors_on(world.floor(self.last_location.floor), leg)).collect();
        on_route.intersection(&self.doors_passed).count()
    }

    /// Starts the map of a floor afresh if a reload has changed the floor, or the agent's radius has changed. It drops
    /// the regions that are no more, once passing walls have made many of those.
    fn keep_to(&mut self, floor: FloorId, regions: &Regions) {
        if !self.is_of(floor, regions) {
            self.seen_points.retain(|&region, _| floor_of_region(region) != floor);
            if self.fingerprints.insert(floor, regions.fingerprint).is_some() {
                self.doors_passed.clear();
            }
        } else if self.seen_points.len() > 2 * self.fingerprints.len() * regions.count() {
            self.seen_points.retain(|&region, _| floor_of_region(region) != floor || regions.get(region).is_some());
        }
    }

    /// Records what is in sight now.
    pub fn look(&mut self, navigator: &Navigator, world: &World, agent: AgentId, eye: &Eye) {
        let floor = eye.floor;
        let regions = navigator.regions(floor, world.clearance_of(agent));
        if self.is_of(floor.id(), &regions) && self.last_location.floor == floor.id() {
            self.doors_passed.extend(doors_on(floor, Segment::new(self.last_location.position, eye.position)));
        }
        self.keep_to(floor.id(), &regions);
        self.last_location = floor.id().point(eye.position);
        let radius = world.radius_of(agent);
        if let Some(here) = regions.at(&floor.level, eye.position, world.clearance_of(agent)) {
            self.seen_points.entry(here).or_default();
        }
        for region in regions.around(eye.position, eye.range.max(radius)) {
            let mut newly_seen = 0;
            for SamplePoint { bit, position } in self.unseen_samples(region) {
                let is_underfoot = position.distance(eye.position) < OWN_BODY_RADII * radius;
                if is_underfoot || eye.sees_point_at(position, || SEARCHED_HEIGHT) {
                    newly_seen |= bit;
                }
            }
            if newly_seen != 0 {
                *self.seen_points.entry(region.number).or_default() |= newly_seen;
            }
        }
    }

    /// The regions with something unseen that the agent can get to through those it knows, roughly nearest first. An
    /// unknown region counts if it borders on those, which is how a room behind a door, or up a ladder, comes to be tried.
    pub fn leads(&mut self, navigator: &Navigator, world: &World, agent: AgentId) -> Vec<Lead> {
        let clearance = world.clearance_of(agent);
        let floors: Vec<Arc<Regions>> = world.floors.iter().map(|floor| navigator.regions(floor, clearance)).collect();
        for (floor, regions) in world.level.floor_ids().zip(&floors) {
            self.keep_to(floor, regions);
        }
        let region_at =
            |at: Location| floors[at.floor.index()].at(&world.floor(at.floor).level, at.position, clearance);
        let from = world.origin_of(agent);
        let Some(here) = region_at(from) else { return Vec::new() };
        let passages = world.passages().filter(|&passage| world.is_open_to(passage, Some(world.group_of(agent))));
        let links: Vec<RegionLink> = passages
            .filter_map(|passage| {
                let metres = world.link(passage.link).cost(world.speed_of(agent));
                Some(RegionLink {
                    from: region_at(world.entry_of(passage))?,
                    to: region_at(world.exit_of(passage))?,
                    metres,
                })
            })
            .collect();

        let mut leads = Vec::new();
        let mut reached = BTreeSet::new();
        // The bits of a distance sort as the distance does, and a tie goes to the lower number.
        let mut open = BinaryHeap::from([Reverse((0, here))]);
        while let Some(Reverse((distance_bits, number))) = open.pop() {
            let floor = floor_of_region(number);
            let regions = &floors[floor.index()];
            let Some(region) = regions.get(number).filter(|_| reached.insert(number)) else { continue };
            let by_distance =
                |a: &Vec2, b: &Vec2| a.distance_squared(from.position).total_cmp(&b.distance_squared(from.position));
            if let Some(point) = self.unseen_points(region).min_by(by_distance) {
                leads.push(Lead {
                    region: number,
                    point: floor.point(point),
                    unseen: self.unseen_points(region).count(),
                });
            }
            let is_passable = match region.door {
                Some(door) => !world.is_barred(door),
                None => number == here || self.knows(number) || regions.is_thoroughfare(number),
            };
            if is_passable {
                let beside = regions.neighbors(number).map(|(neighbor, metres)| (neighbor.number, metres));
                let linked = links.iter().filter(|link| link.from == number).map(|link| (link.to, link.metres));
                for (next, metres) in beside.chain(linked).filter(|(next, _)| !reached.contains(next)) {
                    open.push(Reverse(((f32::from_bits(distance_bits) + metres).to_bits(), next)));
                }
            }
        }
        leads
    }
}

fn doors_on(floor: &Floor, leg: Segment) -> impl Iterator<Item = DoorId> {
    let doorways = floor.level.doorways.along(leg, 0.0);
    doorways.filter(move |&(doorway, _)| leg.crossing(doorway).is_some()).map(|(_, door)| door)
}
