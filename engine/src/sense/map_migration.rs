//! A save of format 1 numbers the regions of a vast floor as those of any other. This carries such a map over to the
//! floor's blocks.

use std::sync::Arc;

use std::collections::BTreeMap;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::explored_map::ExploredMap;
use crate::base::AgentId;
use crate::geometry::Bounds;
use crate::nav::{FloorRegions, KnownRegions, Navigator, Region, Regions, block_of_region};
use crate::world::World;

/// In square metres. The regions of a larger floor never fitted in memory, so no map of them was ever saved.
const LARGEST_WHOLE_FLOOR: f32 = 5e7;
/// A new sample point has been seen if an old one within this many metres has.
const SAME_POINT: f32 = 0.4;

/// Format 1 has no floor but the ground.
pub fn move_onto_blocks<'a>(
    maps: impl Iterator<Item = (AgentId, &'a mut ExploredMap)>,
    world: &World,
    navigator: &Navigator,
) {
    let ground = world.ground();
    let mut whole_by_clearance = BTreeMap::<u32, Arc<Regions>>::new();
    for (agent, map) in maps.filter(|_| world.space().size.element_product() <= LARGEST_WHOLE_FLOOR) {
        let clearance = world.clearance_of(agent);
        let is_numbered_whole = map.seen_points.keys().all(|&region| block_of_region(region).is_none());
        let blocks = navigator.regions(ground, clearance);
        if !blocks.is_in_blocks() || !is_numbered_whole || map.seen_points.is_empty() {
            continue;
        }
        let whole = whole_by_clearance.entry(clearance.to_bits());
        let whole = whole.or_insert_with(|| navigator.whole_regions(ground, clearance));
        if map.fingerprints.get(&ground.id()) == Some(&whole.fingerprint) {
            map.seen_points = renumbered(map, whole, &blocks);
            map.fingerprints.insert(ground.id(), blocks.fingerprint());
        }
    }
}

fn renumbered(map: &ExploredMap, whole: &Regions, blocks: &FloorRegions) -> FxHashMap<u64, u64> {
    let mut seen_points = FxHashMap::default();
    for old in map.all().into_iter().filter_map(|number| whole.get(number)) {
        let unseen: Vec<Vec2> = map.unseen_points(old).collect();
        let was_seen = |point: &Vec2| {
            old.points.iter().any(|old_point| old_point.distance(*point) < SAME_POINT && !unseen.contains(old_point))
                && !unseen.contains(point)
        };
        blocks.each_within(Bounds::around(old.centre, 0.0), |new: &Region| {
            if new.centre.distance(old.centre) <= old.reach.min(new.reach) {
                let bits = (0..).zip(&new.points).filter(|(_, point)| was_seen(point)).map(|(index, _)| 1u64 << index);
                *seen_points.entry(new.number).or_default() |= bits.sum::<u64>();
            }
        });
    }
    seen_points
}
