//! One agent's own map of the regions: which it knows of, and how much of each it has seen in this search.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use petgraph::algo::dijkstra;
use petgraph::graph::EdgeReference;
use petgraph::visit::{EdgeFiltered, EdgeRef};
use serde::{Deserialize, Serialize};

use super::Eye;
use crate::base::{AgentId, DoorId};
use crate::geometry::Segment;
use crate::nav::Regions;
use crate::world::World;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExploredMap {
    /// Of the regions that it is a map of.
    fingerprint: u64,
    /// For each region that it has ever seen into, a bit for each of its points seen in this search.
    seen: BTreeMap<u32, u64>,
    /// The doors that it has walked through in this search, and where it was when it last looked.
    passed: BTreeSet<DoorId>,
    position: Vec2,
}

/// Somewhere left to look.
pub struct Lead {
    pub region: u32,
    /// The nearest of its points that has not been seen.
    pub point: Vec2,
}

impl ExploredMap {
    /// Forgets where it has looked, and keeps what it knows of the layout.
    pub fn begin_search(&mut self) {
        self.seen.values_mut().for_each(|seen| *seen = 0);
        self.passed.clear();
    }

    pub fn is_of(&self, regions: &Regions) -> bool {
        self.fingerprint == regions.fingerprint
    }

    pub fn knows(&self, region: u32) -> bool {
        self.seen.contains_key(&region)
    }

    pub fn unseen<'a>(&self, regions: &'a Regions, region: u32) -> impl Iterator<Item = (usize, Vec2)> + use<'a> {
        let seen = self.seen.get(&region).copied().unwrap_or(0);
        regions.get(region).points.iter().copied().enumerate().filter(move |(bit, _)| seen & (1 << bit) == 0)
    }

    pub fn nearest_unseen(&self, regions: &Regions, region: u32, from: Vec2) -> Option<Vec2> {
        self.unseen(regions, region)
            .map(|(_, point)| point)
            .min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    }

    /// How many of the doors that it has already walked through lie on a route from where it is.
    pub fn doors_back(&self, world: &World, route: &[Vec2]) -> usize {
        let legs = std::iter::once(&self.position).chain(route).zip(route).map(|(&a, &b)| Segment::new(a, b));
        legs.flat_map(|leg| doors_on(world, leg)).collect::<BTreeSet<_>>().intersection(&self.passed).count()
    }

    pub fn cross_off(&mut self, region: u32) {
        self.seen.insert(region, u64::MAX);
    }

    /// Marks what is in sight now. A changed level, or a changed radius, starts a new map.
    pub fn look(&mut self, regions: &Regions, world: &World, agent: AgentId, eye: &Eye) {
        if self.fingerprint != regions.fingerprint {
            *self = Self { fingerprint: regions.fingerprint, position: eye.position, ..Self::default() };
        }
        self.passed.extend(doors_on(world, Segment::new(self.position, eye.position)));
        self.position = eye.position;
        let radius = world.group_of(agent).radius;
        if let Some(here) = regions.at(&world.level, eye.position, radius) {
            self.seen.entry(here).or_default();
        }
        for region in regions.around(eye.position, eye.range.max(radius)) {
            // Nothing can be hiding where its own body is.
            let noticed = |point: Vec2| point.distance(eye.position) < 1.5 * radius || eye.sees_point(point);
            let found = self
                .unseen(regions, region)
                .filter(|&(_, point)| noticed(point))
                .fold(0, |bits, (bit, _)| bits | 1 << bit);
            if found != 0 {
                *self.seen.entry(region).or_default() |= found;
            }
        }
    }

    /// The regions with something unseen that it can get to through those it knows, roughly nearest first. An
    /// unknown one counts if it borders on those, which is how a room behind a door comes to be tried.
    pub fn leads(&self, regions: &Regions, world: &World, agent: AgentId) -> Vec<Lead> {
        let from = world.body(agent).position;
        let Some(here) = regions.at(&world.level, from, world.group_of(agent).radius) else { return Vec::new() };
        let passable = |region: u32| match regions.get(region).door {
            Some(door) => !world.is_barred(door),
            None => region == here || self.knows(region),
        };
        let onward =
            EdgeFiltered::from_fn(&regions.graph, |edge: EdgeReference<f32>| passable(edge.source().index() as u32));
        let mut reached: Vec<(f32, u32)> = dijkstra(&onward, here.into(), None, |edge| *edge.weight())
            .into_iter()
            .map(|(node, far)| (far, node.index() as u32))
            .collect();
        // The search returns a hash map, so this order is the only one that may be seen.
        reached.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        reached
            .into_iter()
            .filter_map(|(_, region)| Some(Lead { region, point: self.nearest_unseen(regions, region, from)? }))
            .collect()
    }
}

fn doors_on(world: &World, leg: Segment) -> impl Iterator<Item = DoorId> {
    world.level.doorways.along(leg, 0.0).filter(move |(line, _)| leg.crossing(*line).is_some()).map(|(_, door)| door)
}
