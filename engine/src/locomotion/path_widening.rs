//! A shortest path grazes every corner. Where there is room, its points are moved out for a more natural line.

use std::sync::Arc;

use glam::Vec2;

use super::scale::size_of;
use crate::base::AgentId;
use crate::world::World;

/// The room that an agent likes to leave at a corner, beyond its radius, in metres.
pub(super) const CORNER_ROOM: f32 = 0.2;
/// How far a point is moved out: the first of these for which there is room.
const ROOMS_TO_TRY: [f32; 3] = [CORNER_ROOM, CORNER_ROOM / 2.0, CORNER_ROOM / 4.0];
/// The share of that distance which the moved point must keep from every wall. It is less than the whole, since a point
/// seldom moves square away from its own corner.
const SHARE_KEPT_CLEAR: f32 = 0.8;
/// A point at which the path turns by fewer radians than this is no corner.
const LEAST_BEND: f32 = 1e-3;

/// An agent's path from where it is, with its corners moved out. Its last point stays where it is.
pub(super) fn widen_path(world: &World, agent: AgentId, path: &[Vec2]) -> Arc<[Vec2]> {
    let start = world.origin_of(agent).position;
    let widened = |index: usize| {
        let point = path[index];
        let before = if index == 0 { start } else { path[index - 1] };
        let Some(&after) = path.get(index + 1) else { return point };
        let back = world.space().offset(point, before).normalize_or_zero();
        let onward = world.space().offset(point, after).normalize_or_zero();
        let (outward, bend) = (-(back + onward)).normalize_and_length();
        if bend < LEAST_BEND { point } else { moved_out(world, agent, point, outward).unwrap_or(point) }
    };
    (0..path.len()).map(widened).collect()
}

fn moved_out(world: &World, agent: AgentId, corner: Vec2, outward: Vec2) -> Option<Vec2> {
    let radius = world.radius_of(agent);
    let floor = world.floor(world.origin_of(agent).floor);
    let terrain = &floor.level.terrain;
    let costs = terrain.costs_for(&world.group_of(agent).costs);
    for room in ROOMS_TO_TRY.map(|room| room * size_of(radius)) {
        let moved = corner + outward * room;
        let mut sides = floor.level.sides.around(moved, radius + room);
        let kept_clear = radius + room * SHARE_KEPT_CLEAR;
        let is_by_wall = sides.any(|(side, _)| side.distance_to(moved) < kept_clear);
        let is_by_body =
            world.group_of(agent).solid && floor.standing.around(moved, kept_clear).any(|body| body.id != agent);
        let is_on_dearer_ground = costs
            .as_ref()
            .is_some_and(|costs| terrain.cost_at(moved + outward * radius, costs) > terrain.cost_at(corner, costs));
        if !is_by_wall && !is_by_body && !is_on_dearer_ground {
            return Some(world.space().wrapped(moved));
        }
    }
    None
}
