//! Places to hide and take cover.

use glam::Vec2;

use crate::base::{AgentId, DoorId, WallId};
use crate::geometry::Segment;
use crate::nav::{Navigator, PathQuery};
use crate::world::World;

/// The distance between the spots tried along a wall, in metres. Two spots on one wall that are nearer than half of
/// this count as one.
const SPOT_SPACING: f32 = 1.0;
/// The gap between a spot's wall and a body that stands on the spot, in metres.
const WALL_GAP: f32 = 0.2;
/// Metres to each side of the body that must be out of sight too, since an agent may stop short of its spot.
const SHOULDER_MARGIN: f32 = 0.1;
/// Path searches that one query may make: this many, or `SEARCHES_PER_SPOT` for each spot wanted if that is more.
const MOST_SEARCHES: usize = 200;
const SEARCHES_PER_SPOT: usize = 2;

pub struct SpotQuery {
    /// Points that must have no line of sight to the spot.
    pub hidden_from: Vec<Vec2>,
    /// The centre of the circle that is searched.
    pub near: Vec2,
    /// The radius of that circle, in metres.
    pub within: f32,
    /// The most spots wanted; at least 1.
    pub limit: usize,
}

pub struct HidingSpot {
    pub position: Vec2,
    /// Metres by path, from the agent.
    pub distance: f32,
    /// The wall that the spot is against.
    pub wall: WallId,
}

/// Spots against a wall that the agent can walk to, nearest by path first.
pub fn find_hiding_spots(world: &World, navigator: &Navigator, agent: AgentId, query: &SpotQuery) -> Vec<HidingSpot> {
    let from = world.body(agent).position;
    // A spot must be one that a path can end at.
    let radius = world.clearance_of(agent);
    let barred = |door: DoorId| world.is_barred(door);
    let most_searches = MOST_SEARCHES.max(query.limit * SEARCHES_PER_SPOT);
    let mut searches = 0;
    let mut found: Vec<HidingSpot> = Vec::new();
    for candidate in candidates(world, from, radius, query) {
        // No path is shorter than the straight line, so the search stops once that alone is too far to matter.
        let is_too_far = found.get(query.limit - 1).is_some_and(|last| last.distance <= candidate.distance);
        if searches >= most_searches || is_too_far {
            break;
        }
        let is_same_spot = |other: &HidingSpot| {
            other.wall == candidate.wall && other.position.distance(candidate.position) < SPOT_SPACING / 2.0
        };
        if found.iter().any(is_same_spot) {
            continue;
        }
        searches += 1;
        let path_query = PathQuery { barred: &barred, ..PathQuery::new(from, candidate.position, radius) };
        if let Some(path) = navigator.find_path(&path_query) {
            let distance = path.length as f32;
            let rank = found.partition_point(|other| other.distance <= distance);
            found.insert(rank, HidingSpot { distance, ..candidate });
        }
    }
    found.truncate(query.limit);
    found
}

/// The spots that would hide a body, whether or not it can get to them. Their distances are as the crow flies, and
/// they are sorted by those.
fn candidates(world: &World, from: Vec2, radius: f32, query: &SpotQuery) -> Vec<HidingSpot> {
    let space = world.space();
    let mut candidates = Vec::new();
    for (side, wall) in world.level.sides.distinct(query.near, query.within + radius) {
        let Some(wall) = wall else { continue };
        for spot in spots_along(side, radius + WALL_GAP) {
            if spot.distance(query.near) <= query.within
                && world.level.has_room(spot, radius)
                && !is_in_doorway(world, spot, radius)
                && query.hidden_from.iter().all(|&watcher| is_hidden(world, spot, radius, watcher))
            {
                let distance = space.distance(from, spot);
                candidates.push(HidingSpot { position: space.wrapped(spot), distance, wall });
            }
        }
    }
    candidates.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    candidates
}

/// Evenly spaced points, `standoff` metres out from a side of a wall.
fn spots_along(side: Segment, standoff: f32) -> impl Iterator<Item = Vec2> {
    let count = (side.vector().length() / SPOT_SPACING).ceil();
    (0..count as u32).map(move |spot| side.a.lerp(side.b, (spot as f32 + 0.5) / count) + side.outward() * standoff)
}

fn is_in_doorway(world: &World, spot: Vec2, radius: f32) -> bool {
    world.level.doorways.around(spot, radius).any(|(doorway, _)| doorway.distance_to(spot) < radius)
}

/// Whether the middle and both shoulders of a body on the spot are out of the watcher's line of sight.
fn is_hidden(world: &World, spot: Vec2, radius: f32, watcher: Vec2) -> bool {
    let shoulder = world.space().offset(watcher, spot).perp().normalize_or_zero() * (radius + SHOULDER_MARGIN);
    [spot, spot + shoulder, spot - shoulder].iter().all(|&point| !world.line_of_sight(watcher, point))
}
