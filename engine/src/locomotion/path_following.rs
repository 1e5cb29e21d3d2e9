//! Following a seek's path: which of its points to make for, whether it still leads to the target, and the doors on it.
//!
//! The agent never has to touch a corner. It makes for the next point as soon as it could walk straight there. If it is
//! pushed to where a wall hides that point, it goes back one point. If that does not help, it has *strayed*, and the
//! script that bound the drive is expected to plan again. Only walls, barred doors, standing bodies and dear ground
//! count here.

use glam::Vec2;

use super::mover::Mover;
use super::path_widening::CORNER_ROOM;
use super::scale::size_of;
use super::seek::Seek;
use crate::base::{AgentId, DoorId};
use crate::geometry::Segment;
use crate::world::{StandingBody, Target, World};

/// Within this many metres of a corner, the agent has passed it, whatever lies beyond.
const AT_CORNER: f32 = 0.05;
/// An agent is approaching a corner while it closes on it at more than this share of its top speed.
const APPROACHING_SHARE: f32 = 0.5;
/// The share of its radius that a tight line keeps from walls. On such a line the body slides along the wall.
const TIGHT_LINE_SHARE: f32 = 0.7;
/// A line that keeps this share of its radius from a standing body only brushes it, and the agent slides past.
const BRUSHING_SHARE: f32 = 0.4;
/// A path to an agent is out of date once that agent has moved this many metres, plus `DRIFT_PER_METRE` for each metre
/// that it is away. So a distant quarry does not cause a new search at every step.
const LEAST_DRIFT: f32 = 1.0;
const DRIFT_PER_METRE: f32 = 0.2;
/// How far beyond its body an agent looks along its path for a door, in metres.
const DOOR_LOOKAHEAD: f32 = 1.0;
/// With no more than this many metres of that look left, the rest is only rounding.
const LOOKAHEAD_USED_UP: f32 = 1e-3;

/// Brings the seek's `next_point` and `strayed` up to date with where the agent is.
#[inline]
pub(super) fn pick_corner(seek: &mut Seek, mover: &Mover) {
    // With nothing to get in the way, the last leg cannot be lost.
    let is_open_ground = !mover.world.has_cover && mover.floor.standing.is_empty();
    let cannot_be_lost = is_open_ground && seek.is_on_last_leg() && !seek.strayed;
    if seek.path.is_empty() || cannot_be_lost {
        return;
    }
    let is_looking = mover.is_looking();
    let point_before = seek.next_point;
    while !seek.is_on_last_leg() && can_skip_corner(seek, mover, is_looking) {
        seek.next_point += 1;
    }
    if is_looking && seek.next_point == point_before {
        check_for_straying(seek, mover);
    }
}

/// Whether the agent can leave the corner that it is making for, and go straight to the point after it.
fn can_skip_corner(seek: &Seek, mover: &Mover, is_looking: bool) -> bool {
    let radius = mover.radius;
    let to_corner = leg_to(mover, seek.ahead()[0]).vector();
    let distance = to_corner.length();
    if distance <= AT_CORNER * mover.size {
        return true;
    }
    let corner_room = CORNER_ROOM * mover.size;
    // Close to the corner, the agent looks at every move, so as not to overshoot.
    let is_close = distance < radius + corner_room + mover.longest_move();
    if !is_looking && !is_close {
        return false;
    }
    // Held up at a corner, or already past it, the agent takes a tighter line, or a crowd would queue for one point.
    let is_approaching = mover.body.velocity.dot(to_corner) > APPROACHING_SHARE * mover.top_speed * distance;
    let clearance = if is_close && !is_approaching { radius * TIGHT_LINE_SHARE } else { radius + corner_room / 2.0 };
    can_walk_to(seek, mover, seek.ahead()[1], clearance) && (is_close || is_no_dearer_straight(seek, mover))
}

/// Whether the ground makes it no dearer to leave out the corner that the agent is making for.
fn is_no_dearer_straight(seek: &Seek, mover: &Mover) -> bool {
    let terrain = &mover.floor.level.terrain;
    terrain.costs_for(&mover.group.costs).is_none_or(|costs| {
        let to_corner = leg_to(mover, seek.ahead()[0]);
        let beyond = mover.world.space().near(to_corner.b, seek.ahead()[1]);
        terrain.is_no_dearer_straight([to_corner.a, to_corner.b, beyond], mover.radius, &costs)
    })
}

/// Goes back one point if the agent has lost sight of the next, and sets `strayed` if the path is no more use.
fn check_for_straying(seek: &mut Seek, mover: &Mover) {
    let space = mover.world.space();
    let position = mover.body.position;
    let target = mover.world.locate(seek.target, position);
    let drift = space.distance(target, seek.planned_for);
    let runs_at_quarry = seek.is_on_last_leg() && drift > 0.0 && seek.is_after_an_agent();
    let aim = if runs_at_quarry { target } else { seek.ahead()[0] };

    let is_lost = !can_walk_to(seek, mover, aim, 0.0);
    let can_go_back = is_lost
        && seek.next_point > 0
        && can_walk_to(seek, mover, seek.path[seek.next_point as usize - 1], 0.0)
        && drift == 0.0
        && !can_walk_to(seek, mover, aim, mover.radius * TIGHT_LINE_SHARE);
    let is_out_of_date = seek.is_after_an_agent()
        && !seek.is_on_last_leg()
        && drift > LEAST_DRIFT * mover.size + DRIFT_PER_METRE * space.distance(position, target);
    seek.strayed = (is_lost && !can_go_back) || is_out_of_date;
    if can_go_back {
        seek.next_point -= 1;
    }
}

#[inline]
fn leg_to(mover: &Mover, point: Vec2) -> Segment {
    let position = mover.body.position;
    Segment::new(position, mover.world.space().near(position, point))
}

/// Whether the straight way to a point keeps `clearance` from walls and standing bodies, and crosses no barred door.
/// The target itself is never in the way.
fn can_walk_to(seek: &Seek, mover: &Mover, point: Vec2, clearance: f32) -> bool {
    let world = mover.world;
    let leg = leg_to(mover, point);
    let bars_the_way = |(doorway, door): (Segment, DoorId)| {
        world.is_barred(door) && seek.target != Target::Door(door) && leg.crossing(doorway).is_some()
    };
    let has_doors = mover.floor.level.longest_door > 0.0;
    let stands_in_the_way = |body: StandingBody| body.id != mover.id && seek.target != Target::Agent(body.id);
    let minds_bodies = mover.group.solid && !mover.floor.standing.is_empty();
    let from_bodies = clearance.max(mover.radius * BRUSHING_SHARE);
    mover.floor.level.is_walkable(leg, clearance)
        && !(has_doors && mover.floor.level.doorways.along(leg, 0.0).any(bars_the_way))
        && !(minds_bodies && mover.floor.standing.along(leg, from_bodies).any(stands_in_the_way))
}

/// A door that is not open and lies across the next few steps, unless it is the target itself.
pub(super) fn door_ahead(seek: &Seek, world: &World, agent: AgentId) -> Option<DoorId> {
    let level = &world.floor_of(agent).level;
    if level.longest_door == 0.0 {
        return None;
    }
    let is_shut = |door: DoorId| !world.state.doors[door.index()].is_open() && seek.target != Target::Door(door);
    let mut from = world.body(agent).position;
    let radius = world.radius_of(agent);
    let mut metres_left = radius + DOOR_LOOKAHEAD * size_of(radius).min(1.0);
    let corners = seek.ahead().split_last().map_or(&[][..], |(_, corners)| corners);
    let target = world.locate(seek.target, from);
    for point in corners.iter().copied().chain([target]) {
        let leg = Segment::new(from, from + world.space().offset(from, point).clamp_length_max(metres_left));
        let mut doorways = level.doorways.along(leg, 0.0);
        if let Some((_, door)) = doorways.find(|&(doorway, door)| is_shut(door) && leg.crossing(doorway).is_some()) {
            return Some(door);
        }
        metres_left -= leg.vector().length();
        from = leg.b;
        if metres_left <= LOOKAHEAD_USED_UP {
            break;
        }
    }
    None
}
