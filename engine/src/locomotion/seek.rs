//! The drive toward a target, straight or by way of a path's corners: when it has arrived, and when it is stuck.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::huddle::huddle_on;
use super::momentum::seconds_to_come_round;
use super::mover::Mover;
use super::path_widening::widen_path;
use super::scale::size_of;
use crate::base::{AgentId, Location};
use crate::geometry::{Polyline, Segment};
use crate::world::{Passage, Stance, Target, Upheaval, World};

/// Seconds without progress that count as stuck.
const STUCK_AFTER: f64 = 2.0;
/// Progress is a gain of this many metres or, for a slow agent, of what it walks in `PROGRESS_SECONDS`.
const PROGRESS_DISTANCE: f32 = 0.2;
const PROGRESS_SECONDS: f32 = 0.4;
/// The distance within which a body is at the end of its path, in metres. It is never less than a path's rounding.
const AT_END_OF_PATH: f32 = 0.02;
/// No way of arriving at a point reaches this many times as far as the usual one.
const CLEARLY_FAR: f32 = 2.0;
const ROUNDING_OF_PATH: f32 = 0.005;
/// How near to a point counts as arrived, in metres, for a body of the usual size or smaller.
const AT_POINT: f32 = 0.3;
/// How many of its radii an agent walks on into a place before it has arrived.
const THRESHOLD_RADII: f32 = 3.0;
/// An agent that is slower than this share of its top speed is no longer walking in, and arrives where it is.
const WALKING_IN_SHARE: f32 = 0.2;

/// An agent has got to a link when it is within this many of its radii of the near end.
const AT_LINK_RADII: f32 = 2.5;
/// Metres that a target beyond a link can move before the links to it are chosen again.
const FURTHEST_DRIFT_BEYOND_LINK: f32 = 5.0;

/// A stretch of a path is this many radii long, and as far again as a body goes in this many seconds. That is longer than
/// any lane through a narrow way, or any huddle.
const STRETCH_RADII: f32 = 410.0;
const STRETCH_SECONDS: f32 = 5.0;

/// What a script asks for when it binds a seek.
pub struct SeekRequest<'a> {
    pub target: Target,
    /// The corners to pass, ending at the target. Empty for a straight attraction.
    pub path: &'a [Vec2],
    /// How near counts as arrived, in metres; `None` for what is usual for that kind of target.
    pub within: Option<f32>,
    /// Whether to slow down so as to stop on the target.
    pub brake: bool,
    pub onward: Option<Onward>,
}

/// What lies beyond a seek whose own target is the near end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Onward {
    pub passage: Passage,
    pub target: Target,
    /// Where that was when the path was planned.
    pub planned_for: Location,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub target: Target,
    /// How near counts as arrived, in metres; `None` for what is usual for that kind of target.
    pub within: Option<f32>,
    /// Whether to slow down so as to stop on the target.
    pub brake: bool,
    /// Empty for a straight attraction. The last point is where the target was.
    pub path: Arc<[Vec2]>,
    /// The index in `path` of the point that the agent is making for. It is narrow, since every agent holds a seek inline.
    pub next_point: u32,
    /// Whether the path is empty, or its last point is the target itself. This saves fetching the path at every tick.
    pub ends_at_target: bool,
    /// Where the target was when the path was planned.
    pub planned_for: Vec2,
    /// Whether the path has stopped leading from where the agent is to the target.
    pub strayed: bool,
    /// Whether a body that does not stop at the target has passed through it since the agent last thought.
    pub passed_target: bool,
    /// Whether the level has changed across the path since it was planned.
    pub is_cut: bool,
    /// Boxed, since few paths take a link.
    pub onward: Option<Box<Onward>>,
    pub progress: SeekProgress,
}

/// How things stood when a seek last made progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeekProgress {
    pub tick: u64,
    pub position: Vec2,
    pub next_point: u32,
    /// Metres to the point that the agent was making for; `f32::MAX` until its first move.
    pub distance: f32,
}

impl Seek {
    /// A seek that sets out from where the agent is now.
    pub fn start(world: &World, agent: AgentId, request: SeekRequest) -> Self {
        let SeekRequest { target, path, within, brake, onward } = request;
        let position = world.body(agent).position;
        let path = widen_path(world, agent, path);
        Self {
            target,
            within,
            brake,
            ends_at_target: Self::is_end_of(&path, target),
            path,
            next_point: 0,
            planned_for: world.locate(target, position),
            strayed: false,
            passed_target: false,
            is_cut: false,
            onward: onward.map(Box::new),
            progress: SeekProgress { tick: world.state.tick, position, next_point: 0, distance: f32::MAX },
        }
    }

    /// The points still to pass, ending where the target was.
    pub fn ahead(&self) -> &[Vec2] {
        &self.path[self.next_point as usize..]
    }

    /// Whether the agent is making for the target itself, and not for a corner on the way.
    #[inline]
    pub(super) fn is_on_last_leg(&self) -> bool {
        self.next_point as usize + 1 >= self.path.len()
    }

    #[inline]
    pub(super) fn is_after_an_agent(&self) -> bool {
        matches!(self.target, Target::Agent(_))
    }

    /// The point that an agent at `from` is drawn to now. On the last leg, that follows the target as it moves.
    #[inline(always)]
    pub(super) fn aim(&self, world: &World, from: Vec2) -> Vec2 {
        if self.is_on_last_leg() { world.locate(self.target, from) } else { self.ahead()[0] }
    }

    #[inline(always)]
    pub fn arrived(&self, world: &World, agent: AgentId) -> bool {
        !self.is_far_from_point(world, agent) && self.onward.is_none() && self.has_arrived_nearby(world, agent)
    }

    /// What the agent is bound for in the end, by way of any links.
    #[inline]
    pub fn final_target(&self) -> Target {
        self.onward.as_ref().map_or(self.target, |onward| onward.target)
    }

    /// The link that the agent has got to, if its path takes one.
    #[inline]
    pub(super) fn link_reached(&self, world: &World, agent: AgentId) -> Option<Passage> {
        let passage = self.onward.as_ref()?.passage;
        let reach = AT_LINK_RADII * world.radius_of(agent);
        let is_near = || world.space().distance(world.body(agent).position, world.entry_of(passage).position) <= reach;
        let is_there = (is_near() || self.passed_target) && world.is_at_entry(agent, passage);
        (is_there && world.crossing_of(agent).is_none()).then_some(passage)
    }

    /// Whether the path is of no use however well it is followed: the level has changed across it, its link is shut,
    /// or it is for another floor than the agent or its target is now on.
    #[inline]
    pub(super) fn is_obsolete(&self, world: &World, agent: AgentId) -> bool {
        let has_links_or_floors = !world.level.links.is_empty() || world.floors.len() > 1;
        self.is_cut || (has_links_or_floors && !self.path.is_empty() && self.has_lost_its_floor(world, agent))
    }

    #[inline(never)]
    fn has_lost_its_floor(&self, world: &World, agent: AgentId) -> bool {
        let is_out_of_date = |onward: &Onward| {
            let now = world.location_of(onward.target, onward.planned_for.position);
            !world.is_open_to(onward.passage, Some(world.group_of(agent)))
                || now.floor != onward.planned_for.floor
                || world.space().distance(now.position, onward.planned_for.position) > FURTHEST_DRIFT_BEYOND_LINK
        };
        world.floor_of_target(self.target) != world.origin_of(agent).floor
            || self.onward.as_deref().is_some_and(is_out_of_date)
    }

    /// Whether any of the changes is on the path, or has moved what it leads to.
    pub(super) fn is_spoilt_by(&self, world: &World, agent: AgentId, upheavals: &[Upheaval]) -> bool {
        if self.path.is_empty() {
            return false;
        }
        let from = world.origin_of(agent);
        let has_moved = matches!(self.target, Target::Place(_) | Target::Door(_))
            && world.locate(self.target, from.position) != self.planned_for;
        let way = self.way_ahead(world, from.position);
        let radius = world.radius_of(agent);
        let mut here = upheavals.iter().filter(|upheaval| upheaval.floor == from.floor);
        has_moved || here.any(|upheaval| way.legs().any(|leg| upheaval.touches(leg, radius)))
    }

    /// Every sleeping walker is asked at every think whether it has arrived, and most are nowhere near.
    #[inline(always)]
    fn is_far_from_point(&self, world: &World, agent: AgentId) -> bool {
        let Target::Point { point, .. } = self.target else { return false };
        let body = world.body(agent);
        let far = CLEARLY_FAR * self.within.unwrap_or(0.0).max(AT_POINT).max(world.radius_of(agent));
        let is_far = |point: Vec2| world.space().offset(body.position, point).length_squared() > far * far;
        !self.passed_target
            && body.language.stance != Stance::Settled
            && is_far(point)
            && (self.ends_at_target || self.path.last().is_none_or(|&end| is_far(end)))
    }

    pub fn is_end_of(path: &[Vec2], target: Target) -> bool {
        path.last().is_none_or(|&end| matches!(target, Target::Point { point, .. } if point == end))
    }

    #[inline(never)]
    fn has_arrived_nearby(&self, world: &World, agent: AgentId) -> bool {
        if !world.exists(self.target) || world.floor_of_target(self.target) != world.body(agent).floor {
            return false;
        }
        if self.passed_target || (self.is_there(world, agent) && !self.is_on_threshold(world, agent)) {
            return true;
        }
        let Target::Point { .. } = self.target else { return false };
        let body = world.body(agent);
        if body.language.stance == Stance::Settled {
            return huddle_on(world, agent, &self.stretch_ahead(world, agent), true).is_some();
        }
        // A point tucked into a corner has been reached when the body is as near as it can get, where the path ends.
        let &[end] = self.ahead() else { return false };
        let at_end = (AT_END_OF_PATH * size_of(world.radius_of(agent))).max(ROUNDING_OF_PATH);
        world.space().offset(body.position, end).length_squared() < at_end * at_end
    }

    #[inline(always)]
    pub(super) fn is_there(&self, world: &World, agent: AgentId) -> bool {
        world.reached(agent, self.target, self.arrival_distance(world, agent))
    }

    /// A small body must come as near to a point, for its size, as one of the usual size.
    #[inline]
    fn arrival_distance(&self, world: &World, agent: AgentId) -> Option<f32> {
        let size = size_of(world.radius_of(agent));
        let is_small_at_point = size < 1.0 && matches!(self.target, Target::Point { .. });
        self.within.or(is_small_at_point.then_some(AT_POINT * size))
    }

    /// The way from `from` through the points still to pass, to where the target is now. On a torus it runs on beyond
    /// the seams.
    fn way_ahead(&self, world: &World, from: Vec2) -> Polyline {
        Polyline(self.points_ahead(world, from).collect())
    }

    /// As much of that as bears on how an agent gets on with those around it. A path may have thousands of corners.
    pub(super) fn stretch_ahead(&self, world: &World, agent: AgentId) -> Polyline {
        let from = world.body(agent).position;
        let mut metres_left = STRETCH_RADII * world.radius_of(agent) + STRETCH_SECONDS * world.top_speed;
        let mut stretch = Polyline::new(from, &[]);
        for point in self.points_ahead(world, from).skip(1) {
            metres_left -= point.distance(stretch.end());
            stretch.0.push(point);
            if metres_left < 0.0 {
                break;
            }
        }
        stretch
    }

    /// The length of the `way_ahead`.
    pub(super) fn metres_left(&self, world: &World, from: Vec2) -> f32 {
        let mut last = from;
        self.points_ahead(world, from).map(|point| point.distance(std::mem::replace(&mut last, point))).sum()
    }

    #[inline]
    fn points_ahead(&self, world: &World, from: Vec2) -> impl Iterator<Item = Vec2> {
        let corners = self.ahead().split_last().map_or(&[][..], |(_, corners)| corners);
        let points = corners.iter().copied().chain([world.locate(self.target, from)]);
        let unwrapped = points.scan(from, |last, point| {
            *last = world.space().near(*last, point);
            Some(*last)
        });
        std::iter::once(from).chain(unwrapped)
    }

    /// Notes whether this move takes a body that does not stop there through its target. It may be beyond the target
    /// again by the time that it thinks.
    #[inline(always)]
    pub(super) fn note_passing(&mut self, mover: &Mover, follows_think: bool) {
        let Mover { world, id, body, group, .. } = *mover;
        self.passed_target &= !follows_think;
        let stops_there = self.brake && group.min_speed == 0.0 && (group.solid || !self.is_after_an_agent());
        if stops_there || !self.is_on_last_leg() || !world.exists(self.target) {
            return;
        }
        self.passed_target |= match self.target {
            Target::Point { point, .. } => {
                let point = world.space().near(body.position, point);
                let coming_move = Segment::new(body.position, body.position + body.velocity * mover.dt);
                let within = self.arrival_distance(world, id).unwrap_or(AT_POINT.max(mover.radius));
                coming_move.distance_to(point) <= within && world.is_open_between(mover.floor, body.position, point)
            }
            _ => !follows_think && self.is_there(world, id) && !self.is_on_threshold(world, id),
        };
    }

    /// Whether the agent is still walking in over the edge of a place. Stopping there would block the way for the next.
    fn is_on_threshold(&self, world: &World, agent: AgentId) -> bool {
        let (Target::Place(place), None) = (self.target, self.within) else { return false };
        let place = &world.level.places[place.index()];
        let body = world.body(agent);
        let radius = world.radius_of(agent);
        let (way, speed) = body.velocity.normalize_and_length();
        let position = world.space().near(place.position, body.position);
        let is_inside = |radii_ahead: f32| place.shape.contains(position + way * radii_ahead * radius);
        speed > WALKING_IN_SHARE * world.speed_of(agent) && !is_inside(-THRESHOLD_RADII) && is_inside(THRESHOLD_RADII)
    }

    /// Seconds without progress, once they are enough to matter.
    pub(super) fn stuck_for(&self, world: &World, agent: AgentId) -> Option<f64> {
        let seconds = world.seconds_since(self.progress.tick);
        if seconds < STUCK_AFTER {
            return None;
        }
        let seconds = seconds - f64::from(seconds_to_come_round(world, agent));
        (seconds >= STUCK_AFTER).then_some(seconds)
    }

    /// Restarts the clock of `stuck_for`, and measures progress afresh from wherever the agent is next.
    pub(super) fn forget_progress(&mut self, mover: &Mover) {
        let tick = mover.world.state.tick;
        self.progress =
            SeekProgress { tick, position: mover.body.position, next_point: self.next_point, distance: f32::MAX };
    }

    /// Restarts the clock of `stuck_for` if the agent has passed a corner, or has got nearer to the next one.
    #[inline(always)]
    pub(super) fn note_progress(&mut self, mover: &Mover) {
        let world = mover.world;
        let position = mover.body.position;
        let distance = world.space().distance(position, self.aim(world, position));
        let enough = (mover.top_speed * PROGRESS_SECONDS).min(PROGRESS_DISTANCE * mover.size);
        let last = &self.progress;
        let has_progressed = if self.is_after_an_agent() {
            // Gaining on a moving target is not up to the pursuer, so there any movement is progress.
            world.space().distance(position, last.position) > enough
        } else if self.next_point == last.next_point {
            distance + enough < last.distance
        } else {
            self.next_point > last.next_point
        };
        if has_progressed {
            self.progress = SeekProgress { tick: world.state.tick, position, next_point: self.next_point, distance };
        }
    }
}
