//! Places to hide and take cover.

use glam::Vec2;

use crate::base::{AgentId, DoorId, WallId};
use crate::geometry::Segment;
use crate::nav::Navigator;
use crate::world::World;

/// The distance between the spots tried along a wall, in metres.
const SPACING: f32 = 1.0;
/// Path searches that one query may make.
const SEARCHES: usize = 200;

pub struct SpotQuery {
    /// Points that must have no line of sight to the spot.
    pub hidden_from: Vec<Vec2>,
    pub near: Vec2,
    pub within: f32,
    pub limit: usize,
}

pub struct HidingSpot {
    pub position: Vec2,
    /// By path, from the agent.
    pub distance: f32,
    /// The wall it stands against.
    pub wall: WallId,
}

/// Spots against a wall that the agent can walk to, nearest by path first.
pub fn spots(world: &World, navigator: &Navigator, agent: AgentId, query: &SpotQuery) -> Vec<HidingSpot> {
    let (space, from, radius) = (world.space(), world.body(agent).position, world.group_of(agent).radius);
    let hidden = |spot: Vec2| {
        query.hidden_from.iter().all(|&eye| {
            // The whole body must be out of sight, with some to spare for stopping short of the spot.
            let shoulder = space.offset(eye, spot).perp().normalize_or_zero() * (radius + 0.1);
            [spot, spot + shoulder, spot - shoulder].iter().all(|&point| !world.line_of_sight(eye, point))
        })
    };
    let in_doorway =
        |spot: Vec2| world.level.doorways.around(spot, radius).any(|(door, _)| door.distance_to(spot) < radius);
    let mut candidates: Vec<HidingSpot> = Vec::new();
    for (side, wall) in world.level.sides.distinct(query.near, query.within + radius) {
        let Some(wall) = wall else { continue };
        let usable = |&spot: &Vec2| {
            spot.distance(query.near) <= query.within
                && world.level.has_room(spot, radius)
                && !in_doorway(spot)
                && hidden(spot)
        };
        let spot = |position: Vec2| HidingSpot {
            position: space.wrapped(position),
            distance: space.distance(from, position),
            wall,
        };
        candidates.extend(along(side, radius + 0.2).filter(usable).map(spot));
    }

    // No path is shorter than the straight line, so the search stops once that alone is too far to matter.
    candidates.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let barred = |door: DoorId| world.is_barred(door);
    let (mut found, mut searches): (Vec<HidingSpot>, usize) = (Vec::new(), 0);
    for spot in candidates {
        if searches >= SEARCHES.max(query.limit * 2)
            || found.get(query.limit - 1).is_some_and(|last| last.distance <= spot.distance)
        {
            break;
        }
        if found.iter().any(|other| other.wall == spot.wall && other.position.distance(spot.position) < SPACING / 2.0) {
            continue;
        }
        searches += 1;
        if let Some(path) = navigator.path(from, spot.position, radius, 0.0, &barred) {
            let distance = path.length as f32;
            found.insert(found.partition_point(|other| other.distance <= distance), HidingSpot { distance, ..spot });
        }
    }
    found.truncate(query.limit);
    found
}

fn along(side: Segment, standoff: f32) -> impl Iterator<Item = Vec2> {
    let count = (side.span().length() / SPACING).ceil();
    (0..count as u32).map(move |i| side.a.lerp(side.b, (i as f32 + 0.5) / count) + side.outward() * standoff)
}
