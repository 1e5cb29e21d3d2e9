//! A shortest path grazes every corner. Where there is room, its points are moved out for a more natural line.

use std::sync::Arc;

use glam::Vec2;

use crate::world::World;

/// The room that an agent likes to leave at a corner, beyond its radius, in metres.
pub(super) const CORNER_ROOM: f32 = 0.2;
/// How far a point is moved out: the first of these for which there is room.
const ROOMS_TO_TRY: [f32; 3] = [CORNER_ROOM, CORNER_ROOM / 2.0, CORNER_ROOM / 4.0];
/// The share of that distance which the moved point must keep from every wall. It is less than the whole, since a point
/// seldom moves square away from its own corner.
const SHARE_KEPT_CLEAR: f32 = 0.8;

/// The path from `start` for a body of this radius, with its corners moved out. Its last point stays where it is.
pub(super) fn widen_path(world: &World, start: Vec2, path: &[Vec2], radius: f32) -> Arc<[Vec2]> {
    let widened = |index: usize| {
        let point = path[index];
        let before = if index == 0 { start } else { path[index - 1] };
        let Some(&after) = path.get(index + 1) else { return point };
        let back = world.space().offset(point, before).normalize_or_zero();
        let onward = world.space().offset(point, after).normalize_or_zero();
        let outward = (-(back + onward)).try_normalize();
        outward.and_then(|outward| moved_out(world, point, outward, radius)).unwrap_or(point)
    };
    (0..path.len()).map(widened).collect()
}

fn moved_out(world: &World, corner: Vec2, outward: Vec2, radius: f32) -> Option<Vec2> {
    for room in ROOMS_TO_TRY {
        let moved = corner + outward * room;
        let mut sides = world.level.sides.around(moved, radius + room);
        if !sides.any(|(side, _)| side.distance_to(moved) < radius + room * SHARE_KEPT_CLEAR) {
            return Some(world.space().wrapped(moved));
        }
    }
    None
}
