//! One agent's own map of the regions: which it knows of, and how much of each it has seen in this search.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use super::eye::Eye;
use super::sight_lines::SightLines;
use crate::base::{AgentId, DoorId, FloorId, GroupId, Location, prefetch, set_bits};
use crate::geometry::{Bounds, Segment};
use crate::nav::{FloorRegions, KnownRegions, Navigator, Region, RegionNumber, floor_of_region};
use crate::world::{Floor, World};

/// A point within this many radii of the agent counts as seen, since nothing can be hiding where its own body is.
const OWN_BODY_RADII: f32 = 1.5;
/// Room for the regions around a searcher.
const USUALLY_AROUND: usize = 128;
const POINTS_IN_CACHE_LINE: usize = 8;
/// The bits of a region whose every point has been seen.
const ALL_POINTS: u64 = u64::MAX;
/// Metres above the floor at which a sample point must be seen. Whatever lies behind a low wall is then found.
pub const SEARCHED_HEIGHT: f32 = 0.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExploredMap {
    /// For each floor that the agent has looked at, the fingerprint of the regions that this is a map of.
    pub fingerprints: BTreeMap<FloorId, u64>,
    /// For each region that the agent has ever seen into, a bit for each of its sample points seen in this search.
    /// Its order depends on its history, so nothing may go by that.
    #[serde(serialize_with = "serialize_in_order")]
    pub seen_points: FxHashMap<RegionNumber, u64>,
    /// The doors that the agent has walked through in this search.
    pub doors_passed: BTreeSet<DoorId>,
    /// Where the agent was when it last looked.
    pub last_location: Location,
    /// Looking again with the same eye in the same tick would show nothing new.
    #[serde(skip)]
    pub last_look: Option<LastLook>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastLook {
    tick: u64,
    at: Location,
    facing: Vec2,
    range: f32,
    group: GroupId,
}

fn serialize_in_order<S: Serializer>(map: &FxHashMap<RegionNumber, u64>, serializer: S) -> Result<S::Ok, S::Error> {
    BTreeMap::from_iter(map).serialize(serializer)
}

impl KnownRegions for ExploredMap {
    #[inline]
    fn knows(&self, region: RegionNumber) -> bool {
        self.seen_points.contains_key(&region)
    }

    fn all(&self) -> Vec<RegionNumber> {
        let mut regions: Vec<RegionNumber> = self.seen_points.keys().copied().collect();
        regions.sort_unstable();
        regions
    }
}

impl ExploredMap {
    /// Forgets where the agent has looked, and keeps what it knows of the layout.
    pub fn begin_search(&mut self) {
        for seen in self.seen_points.values_mut() {
            *seen = 0;
        }
        self.doors_passed.clear();
        self.last_look = None;
    }

    pub fn is_of(&self, floor: FloorId, regions: &FloorRegions) -> bool {
        self.fingerprints.get(&floor) == Some(&regions.fingerprint())
    }

    /// Counts a whole region as seen.
    pub fn cross_off(&mut self, region: RegionNumber) {
        self.seen_points.insert(region, ALL_POINTS);
    }

    /// The sample points of a region that have not been seen in this search.
    pub fn unseen_points<'a>(&self, region: &'a Region) -> impl Iterator<Item = Vec2> + use<'a> {
        set_bits(self.unseen_bits(region)).map(|index| region.points[index])
    }

    #[inline]
    fn unseen_bits(&self, region: &Region) -> u64 {
        let all = ALL_POINTS.checked_shr(u64::BITS - region.points.len() as u32).unwrap_or(0);
        all & !self.seen_points.get(&region.number).copied().unwrap_or(0)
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
    pub(super) fn keep_to(&mut self, floor: FloorId, regions: &FloorRegions) {
        if !self.is_of(floor, regions) {
            self.seen_points.retain(|&region, _| floor_of_region(region) != floor);
            if self.fingerprints.insert(floor, regions.fingerprint()).is_some() {
                self.doors_passed.clear();
            }
        } else if regions.count().is_some_and(|count| self.seen_points.len() > 2 * self.fingerprints.len() * count) {
            self.seen_points
                .retain(|&region, _| floor_of_region(region) != floor || regions.with_region(region, |_| ()).is_some());
        }
    }

    /// Records what is in sight now.
    pub fn look(&mut self, navigator: &Navigator, world: &World, agent: AgentId, eye: &Eye) {
        let floor = eye.floor;
        let at = floor.id().point(eye.position);
        let look =
            LastLook { tick: world.state.tick, at, facing: eye.facing, range: eye.range, group: eye.owner_group };
        if self.last_look.replace(look) == Some(look) {
            return;
        }
        let regions = navigator.regions(floor, world.clearance_of(agent));
        if self.is_of(floor.id(), &regions) && self.last_location.floor == floor.id() {
            self.doors_passed.extend(doors_on(floor, Segment::new(self.last_location.position, eye.position)));
        }
        self.keep_to(floor.id(), &regions);
        self.last_location = at;
        let radius = world.radius_of(agent);
        if let Some(here) = regions.at(&floor.level, eye.position, world.clearance_of(agent)) {
            self.seen_points.entry(here).or_default();
        }
        let underfoot = OWN_BODY_RADII * radius;
        let lines = SightLines::new(eye);
        let around = Bounds::around(eye.position, eye.range.max(radius));
        let bounds = lines.bounds().union(Bounds::around(eye.position, underfoot)).intersection(around);
        // A look is spent waiting for memory, unless all that it reads is asked for first.
        let mut unseen_bits = SmallVec::<[u64; USUALLY_AROUND]>::new();
        regions.each_within(bounds, |region| prefetch(&region.centre));
        regions.each_within(bounds, |region| {
            let may_show = lines.may_cover(region.centre, region.reach + underfoot);
            let unseen = if may_show { self.unseen_bits(region) } else { 0 };
            if unseen != 0 {
                region.points.iter().step_by(POINTS_IN_CACHE_LINE).for_each(prefetch);
            }
            unseen_bits.push(unseen);
        });
        let mut unseen_bits = unseen_bits.into_iter();
        regions.each_within(bounds, |region| {
            let Some(unseen) = unseen_bits.next().filter(|&unseen| unseen != 0) else { return };
            let mut newly_seen = lines.seen_among(&region.points, unseen, SEARCHED_HEIGHT);
            if region.centre.distance(eye.position) < region.reach + 2.0 * underfoot {
                let is_underfoot = |&index: &usize| region.points[index].distance(eye.position) < underfoot;
                newly_seen |= set_bits(unseen).filter(is_underfoot).map(|index| 1u64 << index).sum::<u64>();
            }
            if newly_seen != 0 {
                *self.seen_points.entry(region.number).or_default() |= newly_seen;
            }
        });
    }
}

fn doors_on(floor: &Floor, leg: Segment) -> impl Iterator<Item = DoorId> {
    let doorways = floor.level.doorways.along(leg, 0.0);
    doorways.filter(move |&(doorway, _)| leg.crossing(doorway).is_some()).map(|(_, door)| door)
}
