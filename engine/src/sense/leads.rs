//! Where a searcher has yet to look.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::explored_map::ExploredMap;
use crate::base::{AgentId, Location, fuel};
use crate::nav::{FloorRegions, KnownRegions, Navigator, Region, RegionNumber, floor_of_region};
use crate::world::World;

/// On a vast floor, the ground between the search regions that a scenario draws is crossed for only so many regions,
/// which is about 250 m. Otherwise all of the floor's would be made.
const MOST_THOROUGHFARES: usize = 20_000;
/// Room for so many regions, so that the set of them seldom has to grow.
const USUALLY_REACHED: usize = 100;
const FUEL_PER_REGION: usize = 100;

pub struct Lead {
    pub region: RegionNumber,
    /// The nearest of the region's sample points that has not been seen.
    pub point: Location,
    /// How many of them have not been seen.
    pub unseen: usize,
}

/// A link, as a way from one region to another.
struct RegionLink {
    from: RegionNumber,
    to: RegionNumber,
    metres: f32,
}

/// The regions with something unseen that an agent can get to through those it knows, roughly nearest first. An unknown
/// region counts if it borders on those, which is how a room behind a door, or up a ladder, comes to be tried.
pub struct Leads<'a> {
    map: &'a ExploredMap,
    world: &'a World,
    floors: Vec<FloorRegions>,
    links: Vec<RegionLink>,
    from: Vec2,
    here: Option<RegionNumber>,
    reached: FxHashSet<RegionNumber>,
    /// The bits of a distance sort as the distance does, and a tie goes to the lower number.
    open: BinaryHeap<Reverse<(u32, RegionNumber)>>,
    thoroughfares_left: usize,
}

impl ExploredMap {
    /// Drops what is out of date on every floor, and not only on the one that the agent is on.
    pub fn keep_to_level(&mut self, navigator: &Navigator, world: &World, agent: AgentId) {
        for floor in &world.floors {
            self.keep_to(floor.id(), &navigator.regions(floor, world.clearance_of(agent)));
        }
    }

    /// It must have been kept to the level.
    pub fn leads<'a>(&'a self, navigator: &Navigator, world: &'a World, agent: AgentId) -> Leads<'a> {
        let clearance = world.clearance_of(agent);
        let floors: Vec<FloorRegions> = world.floors.iter().map(|floor| navigator.regions(floor, clearance)).collect();
        let region_at =
            |at: Location| floors[at.floor.index()].at(&world.floor(at.floor).level, at.position, clearance);
        let from = world.origin_of(agent);
        let here = region_at(from);
        let passages = world.passages().filter(|&passage| world.is_open_to(passage, Some(world.group_of(agent))));
        let links = passages.filter_map(|passage| {
            let metres = world.link(passage.link).cost(world.speed_of(agent));
            Some(RegionLink {
                from: region_at(world.entry_of(passage))?,
                to: region_at(world.exit_of(passage))?,
                metres,
            })
        });
        let is_vast = floors.iter().any(FloorRegions::is_in_blocks);
        Leads {
            map: self,
            world,
            links: links.collect(),
            floors,
            from: from.position,
            here,
            reached: FxHashSet::with_capacity_and_hasher(USUALLY_REACHED, Default::default()),
            open: here.into_iter().map(|here| Reverse((0, here))).collect(),
            thoroughfares_left: if is_vast { MOST_THOROUGHFARES } else { usize::MAX },
        }
    }
}

impl Iterator for Leads<'_> {
    type Item = Lead;

    fn next(&mut self) -> Option<Lead> {
        while let Some(Reverse((distance_bits, number))) = self.open.pop() {
            if !self.reached.insert(number) {
                continue;
            }
            fuel::spend(FUEL_PER_REGION);
            let regions = self.floors[floor_of_region(number).index()].clone();
            let lead = regions.with_region(number, |region| {
                self.go_on_from(&regions, region, f32::from_bits(distance_bits));
                self.lead_in(region)
            });
            if let Some(lead) = lead.flatten() {
                return Some(lead);
            }
        }
        None
    }
}

impl Leads<'_> {
    fn lead_in(&self, region: &Region) -> Option<Lead> {
        let by_distance = |a: &Vec2, b: &Vec2| a.distance_squared(self.from).total_cmp(&b.distance_squared(self.from));
        let point = self.map.unseen_points(region).min_by(by_distance)?;
        let unseen = self.map.unseen_points(region).count();
        Some(Lead { region: region.number, point: floor_of_region(region.number).point(point), unseen })
    }

    fn go_on_from(&mut self, regions: &FloorRegions, region: &Region, distance: f32) {
        let number = region.number;
        let is_passable = match region.door {
            Some(door) => !self.world.is_barred(door),
            None if Some(number) == self.here || self.map.knows(number) => true,
            None if self.thoroughfares_left > 0 && regions.is_thoroughfare(number) => {
                self.thoroughfares_left -= 1;
                true
            }
            None => false,
        };
        if !is_passable {
            return;
        }
        let mut offer = |next: RegionNumber, metres: f32| {
            if !self.reached.contains(&next) {
                self.open.push(Reverse(((distance + metres).to_bits(), next)));
            }
        };
        regions.each_neighbor(region, &mut offer);
        for link in self.links.iter().filter(|link| link.from == number) {
            offer(link.to, link.metres);
        }
    }
}
