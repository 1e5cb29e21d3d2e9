//! The walls and closed doors around an agent that is moving.

use glam::Vec2;
use smallvec::SmallVec;

use super::fence::{Fence, Fences, nearest_allowed};
use super::mover::Mover;
use crate::geometry::Segment;
use crate::world::{FIRMNESS, Stance};

/// Two walls are on opposite sides of a body if the cosine between the directions to them is below this: over 120°.
const OPPOSITE_WALLS_COSINE: f32 = -0.5;
/// Metres that a body gives on each side, when it touches a wall on both. A path is laid on a lattice of about a
/// millimetre, and this lets a body through every gap that a path can take. It is the same for every size of body.
pub(super) const SQUEEZE: f32 = 0.003;
/// The room that a walker leaves for a door that is opening toward it, in its own radii.
const DOOR_ROOM_RADII: f32 = 0.5;

/// False unless it is certain that a move of `distance` metres could touch no wall or door.
#[inline(always)]
pub(super) fn is_clear_of_walls(mover: &Mover, distance: f32) -> bool {
    let position = mover.body.position;
    let reach = mover.radius + distance;
    let level = &mover.floor.level;
    let is_near_border = level.space.is_near_edge(position, reach);
    if level.has_cover() {
        !is_near_border && level.open_ground().is_clear_around(position, reach)
    } else {
        !is_near_border || level.space.wrap
    }
}

/// Visits, perhaps more than once, each side of a wall or closed door that a move of `distance` metres could touch.
#[inline]
pub(super) fn each_wall(mover: &Mover, distance: f32, mut visit: impl FnMut(Segment)) {
    if is_clear_of_walls(mover, distance) {
        return;
    }
    let Mover { world, floor, .. } = *mover;
    let position = mover.body.position;
    let reach = mover.radius + distance;
    let mut visit_if_in_reach = |side: Segment| {
        if side.offset_from(position).length_squared() < reach * reach {
            visit(side);
        }
    };
    // These iterators are nested, and `for_each` runs them as nested loops, which is faster than a `for`.
    floor.level.sides.around(position, reach).for_each(|(side, _)| visit_if_in_reach(side));
    if floor.level.longest_door > 0.0 {
        world.shut_leaves(floor, Segment::at(position), reach).for_each(|(leaf, _)| visit_if_in_reach(leaf));
    }
}

/// A side of a wall or a closed door, or a standing body.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Barrier {
    /// It is given relative to the agent, which keeps it accurate far from the origin.
    pub shape: Segment,
    /// The distance from `shape` at which the agent touches it.
    pub touching_distance: f32,
}

/// The barriers that a move of `distance` metres could touch, each once.
pub(super) fn barriers_within(mover: &Mover, distance: f32) -> SmallVec<[Barrier; 8]> {
    let position = mover.body.position;
    let mut barriers = SmallVec::new();
    each_wall(mover, distance, |side| {
        let barrier = Barrier { shape: side.shifted(-position), touching_distance: mover.radius };
        if !barriers.contains(&barrier) {
            barriers.push(barrier);
        }
    });
    barriers.extend(standing_barriers(mover, distance));
    barriers
}

/// The idle bodies that a move of `distance` metres could touch.
pub(super) fn idle_barriers(mover: &Mover, distance: f32) -> SmallVec<[Barrier; 8]> {
    let world = mover.world;
    let mut barriers = SmallVec::new();
    mover.floor.bodies_near(mover.body.position, mover.radius + distance, |other, offset| {
        if mover.group.solid
            && other.solid
            && other.id != mover.id
            && world.body(other.id).language.stance == Stance::Idle
        {
            barriers.push(Barrier { shape: Segment::at(offset), touching_distance: mover.radius + other.radius });
        }
    });
    barriers
}

/// A spot that is clear of a door which is opening against the body, if one is.
#[inline]
pub(super) fn spot_clear_of_door(mover: &Mover) -> Option<Vec2> {
    let world = mover.world;
    if mover.floor.level.longest_door == 0.0 {
        return None;
    }
    let position = mover.body.position;
    let reach = mover.radius * (1.0 + DOOR_ROOM_RADII);
    world.shut_leaves(mover.floor, Segment::at(position), reach).find_map(|(leaf, door)| {
        let state = &world.state.doors[door.index()];
        let (toward, distance) = leaf.offset_from(position).normalize_and_length();
        let swing = leaf.vector().perp() * (state.goal - state.angle);
        let is_in_its_way = state.goal != 0.0 && distance < reach && swing.dot(toward) < 0.0;
        is_in_its_way.then(|| world.space().wrapped(position - toward * 2.0 * reach))
    })
}

#[inline]
fn standing_barriers(mover: &Mover, distance: f32) -> impl Iterator<Item = Barrier> {
    let position = mover.body.position;
    let bodies = mover.floor.standing.around(position, mover.radius + distance);
    bodies.filter(|body| mover.group.solid && body.id != mover.id).map(move |body| Barrier {
        shape: Segment::at(body.position - position),
        touching_distance: (body.radius + mover.radius) * FIRMNESS,
    })
}

/// The fence that keeps the agent off one side of a wall. The whole side lies behind it, so no speed carries the body
/// through.
#[inline]
pub(super) fn wall_fence(mover: &Mover, side: Segment) -> Fence {
    let offset = side.offset_from(mover.body.position);
    let toward = offset.try_normalize().unwrap_or_else(|| -side.outward());
    Fence { toward, room: offset.length() - mover.radius }
}

/// Whether the body is between two walls, and within `room` metres of both.
#[inline(always)]
pub(super) fn is_between_walls(walls: &[Fence], room: f32) -> bool {
    let near = || walls.iter().filter(|wall| wall.room < room);
    near().any(|a| near().any(|b| a.toward.dot(b.toward) < OPPOSITE_WALLS_COSINE))
}

/// Moves the walls' fences back by `SQUEEZE`, if the body's path has led it into a gap that it only just fits.
#[inline]
pub(super) fn allow_for_squeezing(mover: &Mover, walls: &mut [Fence]) {
    if mover.has_path && is_between_walls(walls, SQUEEZE) {
        for wall in walls {
            wall.room += SQUEEZE;
        }
    }
}

/// The nearest move to `wanted` that walls and standing bodies allow, whoever else is in the way.
pub(super) fn slide_along_walls(mover: &Mover, wanted: Vec2) -> Vec2 {
    let mut fences = Fences::new();
    each_wall(mover, wanted.length(), |side| fences.push(wall_fence(mover, side)));
    allow_for_squeezing(mover, &mut fences);
    for barrier in standing_barriers(mover, wanted.length()) {
        let (toward, distance) = barrier.shape.a.normalize_and_length();
        fences.push(Fence { toward, room: distance - barrier.touching_distance });
    }
    nearest_allowed(wanted, &fences)
}
