//! The walls and closed doors around an agent that is moving.

use glam::Vec2;
use smallvec::SmallVec;

use super::fence::{Fence, Fences, nearest_allowed};
use super::mover::Mover;
use crate::geometry::Segment;

/// Visits, perhaps more than once, each side of a wall or closed door that a move of `distance` metres could touch.
#[inline]
pub(super) fn each_wall(mover: &Mover, distance: f32, mut visit: impl FnMut(Segment)) {
    let world = mover.world;
    let position = mover.body.position;
    let reach = mover.group.radius + distance;
    let mut visit_if_in_reach = |side: Segment| {
        if side.offset_from(position).length_squared() < reach * reach {
            visit(side);
        }
    };
    // These iterators are nested, and `for_each` runs them as nested loops, which is faster than a `for`.
    if !world.level.sides.is_empty() {
        world.level.sides.around(position, reach).for_each(|(side, _)| visit_if_in_reach(side));
    }
    if world.level.longest_door > 0.0 {
        world.shut_leaves(Segment::at(position), reach).for_each(|(leaf, _)| visit_if_in_reach(leaf));
    }
}

/// What `each_wall` visits, each side once.
pub(super) fn walls_within(mover: &Mover, distance: f32) -> SmallVec<[Segment; 8]> {
    let mut sides = SmallVec::new();
    each_wall(mover, distance, |side| {
        if !sides.contains(&side) {
            sides.push(side);
        }
    });
    sides
}

/// The fence that keeps the agent off one side of a wall. The whole side lies behind it, so no speed carries the body
/// through.
#[inline]
pub(super) fn wall_fence(mover: &Mover, side: Segment) -> Fence {
    let offset = side.offset_from(mover.body.position);
    let toward = offset.try_normalize().unwrap_or_else(|| -side.outward());
    Fence { toward, room: offset.length() - mover.group.radius }
}

/// The nearest move to `wanted` that walls allow, whatever bodies are in the way.
pub(super) fn slide_along_walls(mover: &Mover, wanted: Vec2) -> Vec2 {
    let mut fences = Fences::new();
    each_wall(mover, wanted.length(), |side| fences.push(wall_fence(mover, side)));
    nearest_allowed(wanted, &fences)
}
