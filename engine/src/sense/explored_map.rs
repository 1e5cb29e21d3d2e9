//! One agent's own map of the regions: which it knows of, and how much of each it has seen in this search.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use petgraph::algo::dijkstra;
use petgraph::graph::EdgeReference;
use petgraph::visit::{EdgeFiltered, EdgeRef};
use serde::{Deserialize, Serialize};

use super::eye::Eye;
use crate::base::{AgentId, DoorId};
use crate::geometry::Segment;
use crate::nav::Regions;
use crate::world::World;

/// A point within this many radii of the agent counts as seen, since nothing can be hiding where its own body is.
const OWN_BODY_RADII: f32 = 1.5;
/// The bits of a region whose every point has been seen.
const ALL_POINTS: u64 = u64::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExploredMap {
    /// The fingerprint of the regions that this is a map of.
    pub fingerprint: u64,
    /// For each region that the agent has ever seen into, a bit for each of its sample points seen in this search.
    pub seen_points: BTreeMap<u32, u64>,
    /// The doors that the agent has walked through in this search.
    pub doors_passed: BTreeSet<DoorId>,
    /// Where the agent was when it last looked.
    pub last_position: Vec2,
}

/// Somewhere left to look.
pub struct Lead {
    pub region: u32,
    /// The nearest of the region's sample points that has not been seen.
    pub point: Vec2,
}

struct SamplePoint {
    /// The bit that stands for this point in `seen_points`.
    bit: u64,
    position: Vec2,
}

impl ExploredMap {
    /// Forgets where the agent has looked, and keeps what it knows of the layout.
    pub fn begin_search(&mut self) {
        for seen in self.seen_points.values_mut() {
            *seen = 0;
        }
        self.doors_passed.clear();
    }

    pub fn is_of(&self, regions: &Regions) -> bool {
        self.fingerprint == regions.fingerprint
    }

    pub fn knows(&self, region: u32) -> bool {
        self.seen_points.contains_key(&region)
    }

    /// Counts a whole region as seen.
    pub fn cross_off(&mut self, region: u32) {
        self.seen_points.insert(region, ALL_POINTS);
    }

    /// The sample points of a region that have not been seen in this search.
    pub fn unseen_points<'a>(&self, regions: &'a Regions, region: u32) -> impl Iterator<Item = Vec2> + use<'a> {
        self.unseen_samples(regions, region).map(|sample| sample.position)
    }

    fn unseen_samples<'a>(&self, regions: &'a Regions, region: u32) -> impl Iterator<Item = SamplePoint> + use<'a> {
        let seen = self.seen_points.get(&region).copied().unwrap_or(0);
        let points = regions.get(region).points.iter().enumerate();
        let samples = points.map(|(index, &position)| SamplePoint { bit: 1 << index, position });
        samples.filter(move |sample| seen & sample.bit == 0)
    }

    pub fn nearest_unseen(&self, regions: &Regions, region: u32, from: Vec2) -> Option<Vec2> {
        self.unseen_points(regions, region).min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    }

    /// How many of the doors that the agent has already walked through lie on a route from where it is.
    pub fn doors_back(&self, world: &World, route: &[Vec2]) -> usize {
        let legs = Segment::legs(self.last_position, route);
        let on_route: BTreeSet<DoorId> = legs.flat_map(|leg| doors_on(world, leg)).collect();
        on_route.intersection(&self.doors_passed).count()
    }

    /// Records what is in sight now. A changed level, or a changed radius, starts a new map.
    pub fn look(&mut self, regions: &Regions, world: &World, agent: AgentId, eye: &Eye) {
        if !self.is_of(regions) {
            *self = Self { fingerprint: regions.fingerprint, last_position: eye.position, ..Self::default() };
        }
        self.doors_passed.extend(doors_on(world, Segment::new(self.last_position, eye.position)));
        self.last_position = eye.position;
        let radius = world.radius_of(agent);
        if let Some(here) = regions.at(&world.level, eye.position, world.clearance_of(agent)) {
            self.seen_points.entry(here).or_default();
        }
        for region in regions.around(eye.position, eye.range.max(radius)) {
            let mut newly_seen = 0;
            for SamplePoint { bit, position } in self.unseen_samples(regions, region) {
                if position.distance(eye.position) < OWN_BODY_RADII * radius || eye.sees_point(position) {
                    newly_seen |= bit;
                }
            }
            if newly_seen != 0 {
                *self.seen_points.entry(region).or_default() |= newly_seen;
            }
        }
    }

    /// The regions with something unseen that the agent can get to through those it knows, roughly nearest first. An
    /// unknown region counts if it borders on those, which is how a room behind a door comes to be tried.
    pub fn leads(&self, regions: &Regions, world: &World, agent: AgentId) -> Vec<Lead> {
        struct ReachedRegion {
            region: u32,
            distance: f32,
        }
        let from = world.body(agent).position;
        let Some(here) = regions.at(&world.level, from, world.clearance_of(agent)) else { return Vec::new() };
        let is_passable = |region: u32| match regions.get(region).door {
            Some(door) => !world.is_barred(door),
            None => region == here || self.knows(region),
        };
        let leaves_passable_region = |edge: EdgeReference<f32>| is_passable(edge.source().index() as u32);
        let usable = EdgeFiltered::from_fn(&regions.graph, leaves_passable_region);
        let distances = dijkstra(&usable, here.into(), None, |edge| *edge.weight()).into_iter();
        let mut reached: Vec<ReachedRegion> =
            distances.map(|(node, distance)| ReachedRegion { region: node.index() as u32, distance }).collect();
        // The distances come in a hash map, whose order differs between runs, so ties must be broken too.
        reached.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.region.cmp(&b.region)));
        let lead_in = |region: u32| Some(Lead { region, point: self.nearest_unseen(regions, region, from)? });
        reached.into_iter().filter_map(|reached| lead_in(reached.region)).collect()
    }
}

fn doors_on(world: &World, leg: Segment) -> impl Iterator<Item = DoorId> {
    let doorways = world.level.doorways.along(leg, 0.0);
    doorways.filter(move |&(doorway, _)| leg.crossing(doorway).is_some()).map(|(_, door)| door)
}
