//! Attraction to a goal, straight or by way of a path's successive corners.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mover;
use crate::base::{AgentId, DoorId};
use crate::geometry::Segment;
use crate::world::{Target, World};

/// Seconds without progress that count as stuck.
const STUCK_AFTER: f64 = 2.0;
/// The room it likes to leave at a corner, beyond its radius, in metres.
const ELBOW_ROOM: f32 = 0.2;
/// Ticks between checks of the way ahead.
const LOOK_EVERY: u64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub target: Target,
    pub within: Option<f32>,
    /// Whether to slow down so as to stop on the target.
    pub brake: bool,
    /// Empty for a straight attraction. The last point is where the target was.
    path: Arc<[Vec2]>,
    next: usize,
    /// Where the target was when the path was planned.
    planned_for: Vec2,
    /// The path has stopped leading from here to the target.
    pub strayed: bool,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    tick: u64,
    position: Vec2,
    next: usize,
    distance: f32,
}

impl Seek {
    pub fn new(world: &World, agent: AgentId, target: Target, path: &[Vec2], within: Option<f32>, brake: bool) -> Self {
        let position = world.body(agent).position;
        let progress = Progress { tick: world.state.tick, position, next: 0, distance: f32::MAX };
        let (path, planned_for) =
            (widen(world, position, path, world.group_of(agent).radius), world.locate(target, position));
        Self { target, within, brake, path, next: 0, planned_for, strayed: false, progress }
    }

    /// The points still to pass, ending where the target was.
    pub fn ahead(&self) -> &[Vec2] {
        &self.path[self.next..]
    }

    fn on_last_leg(&self) -> bool {
        self.next + 1 >= self.path.len()
    }

    /// The point it is drawn to now, and whether that is the target itself.
    #[inline]
    pub fn aim(&self, world: &World, from: Vec2) -> (Vec2, bool) {
        if self.on_last_leg() { (world.locate(self.target, from), true) } else { (self.path[self.next], false) }
    }

    #[inline]
    pub fn arrived(&self, world: &World, agent: AgentId) -> bool {
        // A point tucked into a corner has been reached when the body is as near as it can get.
        let as_near_as_it_gets = || match (self.target, self.ahead()) {
            (Target::Point(_), [end]) => world.space().offset(world.body(agent).position, *end).length_squared() < 4e-4,
            _ => false,
        };
        let reached = || world.reached(agent, self.target, self.within) && !self.on_threshold(world, agent);
        world.exists(self.target) && (reached() || as_near_as_it_gets())
    }

    /// Whether it is still walking in over the edge of a place. Stopping there would block the way for the next.
    fn on_threshold(&self, world: &World, agent: AgentId) -> bool {
        let (Target::Place(id), None) = (self.target, self.within) else { return false };
        let (body, group, place) = (world.body(agent), world.group_of(agent), &world.level.places[id.index()]);
        let (way, speed) = body.velocity.normalize_and_length();
        let at = world.space().near(place.position, body.position);
        let inside = |ahead: f32| place.shape.contains(at + way * ahead * group.radius);
        speed > 0.2 * group.speed && !inside(-3.0) && inside(3.0)
    }

    /// Seconds without progress, once they are enough to matter.
    pub fn stuck_for(&self, world: &World) -> Option<f64> {
        Some(world.seconds_since(self.progress.tick)).filter(|&seconds| seconds >= STUCK_AFTER)
    }

    /// A door that is not open and lies across the next few steps.
    pub fn door_ahead(&self, world: &World, agent: AgentId) -> Option<DoorId> {
        if world.level.longest_door == 0.0 {
            return None;
        }
        let (mut from, mut left) = (world.body(agent).position, world.group_of(agent).radius + 1.0);
        let corners = self.ahead().split_last().map_or(&[][..], |(_, corners)| corners);
        for point in corners.iter().copied().chain([world.locate(self.target, from)]) {
            let leg = Segment::new(from, from + world.space().offset(from, point).clamp_length_max(left));
            let shut = |door: DoorId| !world.state.doors[door.index()].is_open() && self.target != Target::Door(door);
            let mut doors = world.level.doorways.along(leg, 0.0);
            if let Some((_, door)) = doors.find(|&(doorway, door)| shut(door) && leg.crossing(doorway).is_some()) {
                return Some(door);
            }
            left -= leg.span().length();
            from = leg.b;
            if left <= 1e-3 {
                break;
            }
        }
        None
    }

    pub(super) fn advance(&mut self, mover: &Mover) {
        let (world, from) = (mover.world, mover.body.position);
        // With no walls and no doors, the last leg cannot be lost.
        let plain = !world.has_cover() && self.on_last_leg() && !self.strayed;
        if !self.path.is_empty() && !plain {
            self.pick_corner(mover);
        }
        // Gaining on a moving target is not up to the pursuer, so there any movement is progress.
        let distance = world.space().distance(from, self.aim(world, from).0);
        let enough = (mover.speed * 0.4).min(0.2);
        let progressed = match self.target {
            Target::Agent(_) => world.space().distance(from, self.progress.position) > enough,
            _ => (self.progress.next, distance + enough) < (self.next, self.progress.distance),
        };
        if progressed {
            self.progress = Progress { tick: world.state.tick, position: from, next: self.next, distance };
        }
    }

    /// Moves on to the next corner as soon as there is a clear way to it, and back if it has been pushed aside.
    fn pick_corner(&mut self, mover: &Mover) {
        let (world, from, radius) = (mover.world, mover.body.position, mover.group.radius);
        let leg = |point: Vec2| Segment::new(from, world.space().near(from, point));
        let clear = |point: Vec2, room: f32| {
            let barred = |(doorway, door): (Segment, DoorId)| {
                world.is_barred(door) && self.target != Target::Door(door) && leg(point).crossing(doorway).is_some()
            };
            world.level.is_walkable(leg(point), room)
                && !(world.level.longest_door > 0.0 && world.level.doorways.along(leg(point), 0.0).any(barred))
        };
        let looking = (world.state.tick + u64::from(mover.id.0)).is_multiple_of(LOOK_EVERY);
        let close = radius + ELBOW_ROOM + mover.speed * mover.dt;
        let mut next = self.next;
        while next + 1 < self.path.len() {
            let distance = leg(self.path[next]).span().length();
            // Held up at a corner, or already past it, it takes a tighter line, or a crowd would queue for one spot.
            let approaching = mover.body.velocity.dot(leg(self.path[next]).span()) > 0.5 * mover.speed * distance;
            let room = if distance < close && !approaching { radius * 0.7 } else { radius + ELBOW_ROOM / 2.0 };
            if distance > 0.05 && !((looking || distance < close) && clear(self.path[next + 1], room)) {
                break;
            }
            next += 1;
        }
        if looking && next == self.next {
            let target = world.locate(self.target, from);
            let drift = world.space().distance(target, self.planned_for);
            let last_leg = next + 1 == self.path.len();
            let aim = if last_leg && drift > 0.0 && matches!(self.target, Target::Agent(_)) {
                target
            } else {
                self.path[next]
            };
            let lost = !clear(aim, 0.0);
            let can_return =
                lost && next > 0 && clear(self.path[next - 1], 0.0) && drift == 0.0 && !clear(aim, radius * 0.7);
            let outdated = matches!(self.target, Target::Agent(_))
                && !last_leg
                && drift > 1.0 + 0.2 * world.space().distance(from, target);
            self.strayed = (lost && !can_return) || outdated;
            next -= usize::from(can_return);
        }
        self.next = next;
    }
}

/// A shortest path grazes every corner. Where there is room, this moves its points out for a more natural line.
fn widen(world: &World, start: Vec2, path: &[Vec2], radius: f32) -> Arc<[Vec2]> {
    let space = world.space();
    let widened = |i: usize| {
        let (point, before) = (path[i], if i == 0 { start } else { path[i - 1] });
        let Some(&after) = path.get(i + 1) else { return point };
        let outward =
            -(space.offset(point, before).normalize_or_zero() + space.offset(point, after).normalize_or_zero());
        let mut tries = [ELBOW_ROOM, ELBOW_ROOM / 2.0, ELBOW_ROOM / 4.0].into_iter();
        let roomy = tries.find_map(|room| {
            let moved = point + outward.try_normalize()? * room;
            (!world
                .level
                .sides
                .around(moved, radius + room)
                .any(|(side, _)| side.distance_to(moved) < radius + room * 0.8))
            .then_some(moved)
        });
        roomy.map_or(point, |moved| space.wrapped(moved))
    };
    (0..path.len()).map(widened).collect()
}
