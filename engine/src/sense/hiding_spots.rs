//! Places to hide and take cover.

use glam::Vec2;

use super::walking_distance::walking_distance;
use crate::base::{AgentId, FloorId, Location, WallId};
use crate::geometry::Segment;
use crate::nav::Navigator;
use crate::world::{CROUCHING_SHARE, Floor, Heights, LastCover, Medium, World};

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

/// An eye that a spot must be hidden from.
pub struct Viewpoint {
    pub at: Location,
    /// Metres above its floor.
    pub height: f32,
}

pub struct SpotQuery {
    pub hidden_from: Vec<Viewpoint>,
    /// The centre of the circle that is searched.
    pub near: Vec2,
    /// The floor that is searched; `None` for every floor.
    pub floor: Option<FloorId>,
    /// The radius of that circle, in metres.
    pub within: f32,
    /// The most spots wanted; at least 1.
    pub limit: usize,
}

pub struct HidingSpot {
    pub at: Location,
    /// Whether the agent is hidden there only if it crouches.
    pub must_crouch: bool,
    /// Metres by path, from the agent.
    pub distance: f32,
    /// The wall that the spot is against.
    pub wall: WallId,
}

/// Spots against a wall that the agent can walk to, nearest by path first.
pub fn find_hiding_spots(world: &World, navigator: &Navigator, agent: AgentId, query: &SpotQuery) -> Vec<HidingSpot> {
    let most_searches = MOST_SEARCHES.max(query.limit * SEARCHES_PER_SPOT);
    let mut searches = 0;
    let mut found: Vec<HidingSpot> = Vec::new();
    for candidate in candidates(world, agent, query) {
        // No path is shorter than the straight line, so the search stops once that alone is too far to matter.
        let is_too_far = found.get(query.limit - 1).is_some_and(|last| last.distance <= candidate.distance);
        if searches >= most_searches || is_too_far {
            break;
        }
        let is_same_spot = |other: &HidingSpot| {
            other.wall == candidate.wall && other.at.position.distance(candidate.at.position) < SPOT_SPACING / 2.0
        };
        if found.iter().any(is_same_spot) {
            continue;
        }
        searches += 1;
        if let Some(distance) = walking_distance(world, navigator, agent, candidate.at, 0.0) {
            let rank = found.partition_point(|other| other.distance <= distance);
            found.insert(rank, HidingSpot { distance, ..candidate });
        }
    }
    found.truncate(query.limit);
    found
}

/// The spots that would hide a body, whether or not it can get to them. Their distances are as the crow flies, and
/// they are sorted by those.
fn candidates(world: &World, agent: AgentId, query: &SpotQuery) -> Vec<HidingSpot> {
    let space = world.space();
    let from = world.origin_of(agent).position;
    let radius = world.clearance_of(agent);
    let standing = world.height_of(agent);
    let mut candidates = Vec::new();
    for floor in world.floors.iter().filter(|floor| query.floor.is_none_or(|wanted| wanted == floor.id())) {
        let watchers = || query.hidden_from.iter().filter(|watcher| watcher.at.floor == floor.id());
        let cover = LastCover::default();
        let hides =
            |spot: Vec2, height: f32| watchers().all(|watcher| is_hidden(world, &cover, spot, radius, height, watcher));
        for (spot, wall) in spots_by_walls(world, floor, agent, query.near, query.within) {
            if spot.distance(query.near) > query.within
                || !floor.level.has_room(spot, radius)
                || is_in_doorway(floor, spot, radius)
                || !hides(spot, standing * CROUCHING_SHARE)
            {
                continue;
            }
            let is_low = world.level.walls[wall.index()].barrier.height < standing;
            let must_crouch = is_low || (floor.level.screens.is_some() && !hides(spot, standing));
            let at = floor.id().point(space.wrapped(spot));
            candidates.push(HidingSpot { at, must_crouch, distance: space.distance(from, spot), wall });
        }
    }
    candidates.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    candidates
}

/// Points along the walls near a point that could hide an agent, each with its wall.
pub(super) fn spots_by_walls(
    world: &World,
    floor: &Floor,
    agent: AgentId,
    near: Vec2,
    within: f32,
) -> impl Iterator<Item = (Vec2, WallId)> + use<> {
    let radius = world.clearance_of(agent);
    let sides = sides_that_hide(floor, near, within + radius, world.height_of(agent) * CROUCHING_SHARE);
    sides.into_iter().flat_map(move |(side, wall)| spots_along(side, radius + WALL_GAP).map(move |spot| (spot, wall)))
}

/// The sides near a point of the walls that block sight at some height.
fn sides_that_hide(floor: &Floor, point: Vec2, range: f32, height: f32) -> Vec<(Segment, WallId)> {
    let Some(screens) = &floor.level.screens else {
        return floor
            .level
            .sides
            .distinct(point, range)
            .into_iter()
            .filter_map(|(side, wall)| Some((side, wall?)))
            .collect();
    };
    let opaque =
        screens.sides.distinct(point, range).into_iter().filter(|(_, it)| it.barrier.stops(Medium::Sight, height));
    opaque.map(|(side, screen)| (side, screen.wall)).collect()
}

/// Evenly spaced points, `standoff` metres out from a side of a wall.
fn spots_along(side: Segment, standoff: f32) -> impl Iterator<Item = Vec2> {
    let count = (side.vector().length() / SPOT_SPACING).ceil();
    (0..count as u32).map(move |spot| side.a.lerp(side.b, (spot as f32 + 0.5) / count) + side.outward() * standoff)
}

pub(super) fn is_in_doorway(floor: &Floor, spot: Vec2, radius: f32) -> bool {
    floor.level.doorways.around(spot, radius).any(|(doorway, _)| doorway.distance_to(spot) < radius)
}

/// Whether the middle and both shoulders of a body on the spot are out of the watcher's line of sight.
pub(super) fn is_hidden(
    world: &World,
    cover: &LastCover,
    spot: Vec2,
    radius: f32,
    height: f32,
    watcher: &Viewpoint,
) -> bool {
    let Location { position, floor } = watcher.at;
    let shoulder = world.space().offset(position, spot).perp().normalize_or_zero() * (radius + SHOULDER_MARGIN);
    let is_seen = |point: Vec2| {
        world.line_of_sight_past(cover, world.floor(floor), Segment::new(position, point), || Heights {
            from: watcher.height,
            to: height,
        })
    };
    ![spot, spot + shoulder, spot - shoulder].into_iter().any(is_seen)
}
