//! The drive toward a target, straight or by way of a path's corners: when it has arrived, and when it is stuck.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::mover::Mover;
use super::path_widening::widen_path;
use crate::base::AgentId;
use crate::world::{Target, World};

/// Seconds without progress that count as stuck.
const STUCK_AFTER: f64 = 2.0;
/// Progress is a gain of this many metres or, for a slow agent, of what it walks in `PROGRESS_SECONDS`.
const PROGRESS_DISTANCE: f32 = 0.2;
const PROGRESS_SECONDS: f32 = 0.4;
/// The square of the distance within which a body is at the end of its path: 2 cm.
const AT_END_OF_PATH_SQUARED: f32 = 4e-4;
/// How many of its radii an agent walks on into a place before it has arrived.
const THRESHOLD_RADII: f32 = 3.0;
/// An agent that is slower than this share of its group's speed is no longer walking in, and arrives where it is.
const WALKING_IN_SHARE: f32 = 0.2;

/// What a script asks for when it binds a seek.
pub struct SeekRequest<'a> {
    pub target: Target,
    /// The corners to pass, ending at the target. Empty for a straight attraction.
    pub path: &'a [Vec2],
    /// How near counts as arrived, in metres; `None` for what is usual for that kind of target.
    pub within: Option<f32>,
    /// Whether to slow down so as to stop on the target.
    pub brake: bool,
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
    /// The index in `path` of the point that the agent is making for.
    pub next_point: usize,
    /// Where the target was when the path was planned.
    pub planned_for: Vec2,
    /// Whether the path has stopped leading from where the agent is to the target.
    pub strayed: bool,
    pub progress: SeekProgress,
}

/// How things stood when a seek last made progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeekProgress {
    pub tick: u64,
    pub position: Vec2,
    pub next_point: usize,
    /// Metres to the point that the agent was making for; `f32::MAX` until its first move.
    pub distance: f32,
}

impl Seek {
    /// A seek that sets out from where the agent is now.
    pub fn start(world: &World, agent: AgentId, request: SeekRequest) -> Self {
        let SeekRequest { target, path, within, brake } = request;
        let position = world.body(agent).position;
        Self {
            target,
            within,
            brake,
            path: widen_path(world, position, path, world.radius_of(agent)),
            next_point: 0,
            planned_for: world.locate(target, position),
            strayed: false,
            progress: SeekProgress { tick: world.state.tick, position, next_point: 0, distance: f32::MAX },
        }
    }

    /// The points still to pass, ending where the target was.
    pub fn ahead(&self) -> &[Vec2] {
        &self.path[self.next_point..]
    }

    /// Whether the agent is making for the target itself, and not for a corner on the way.
    #[inline]
    pub(super) fn is_on_last_leg(&self) -> bool {
        self.next_point + 1 >= self.path.len()
    }

    #[inline]
    pub(super) fn is_after_an_agent(&self) -> bool {
        matches!(self.target, Target::Agent(_))
    }

    /// The point that an agent at `from` is drawn to now. On the last leg, that follows the target as it moves.
    #[inline]
    pub(super) fn aim(&self, world: &World, from: Vec2) -> Vec2 {
        if self.is_on_last_leg() { world.locate(self.target, from) } else { self.path[self.next_point] }
    }

    #[inline]
    pub fn arrived(&self, world: &World, agent: AgentId) -> bool {
        if !world.exists(self.target) {
            return false;
        }
        if world.reached(agent, self.target, self.within) && !self.is_on_threshold(world, agent) {
            return true;
        }
        // A point tucked into a corner has been reached when the body is as near as it can get, where the path ends.
        let (Target::Point(_), &[end]) = (self.target, self.ahead()) else { return false };
        world.space().offset(world.body(agent).position, end).length_squared() < AT_END_OF_PATH_SQUARED
    }

    /// Whether the agent is still walking in over the edge of a place. Stopping there would block the way for the next.
    fn is_on_threshold(&self, world: &World, agent: AgentId) -> bool {
        let (Target::Place(place), None) = (self.target, self.within) else { return false };
        let place = &world.level.places[place.index()];
        let body = world.body(agent);
        let group = world.group_of(agent);
        let (way, speed) = body.velocity.normalize_and_length();
        let position = world.space().near(place.position, body.position);
        let is_inside = |radii_ahead: f32| place.shape.contains(position + way * radii_ahead * group.radius);
        speed > WALKING_IN_SHARE * group.speed && !is_inside(-THRESHOLD_RADII) && is_inside(THRESHOLD_RADII)
    }

    /// Seconds without progress, once they are enough to matter.
    pub(super) fn stuck_for(&self, world: &World) -> Option<f64> {
        let seconds = world.seconds_since(self.progress.tick);
        (seconds >= STUCK_AFTER).then_some(seconds)
    }

    /// Restarts the clock of `stuck_for` if the agent has passed a corner, or has got nearer to the next one.
    pub(super) fn note_progress(&mut self, mover: &Mover) {
        let world = mover.world;
        let position = mover.body.position;
        let distance = world.space().distance(position, self.aim(world, position));
        let enough = (mover.top_speed * PROGRESS_SECONDS).min(PROGRESS_DISTANCE);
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
