//! Whether an eye sees a target of each kind, and the reasons why it does not see an agent.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::eye::Eye;
use crate::base::{AgentId, DoorId};
use crate::geometry::{Segment, angle_between};
use crate::world::Target;

/// A reason why a point cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NotSeen {
    /// A wall is in the way. A closed door may be too.
    BehindWall,
    /// A closed door is in the way, and no wall is.
    BehindDoor,
    /// The point is further off than the eye sees.
    OutOfRange {
        /// How far the eye sees, in metres.
        range: f32,
    },
    /// The point is too far to one side.
    OutsideCone {
        /// How far the point is from straight ahead, in radians.
        angle: f32,
        /// How far to each side the eye sees, in radians.
        half_fov: f32,
    },
}

impl Eye<'_> {
    pub fn sees(&self, target: Target) -> bool {
        let world = self.world;
        let position = world.locate(target, self.position);
        if !world.exists(target) {
            return false;
        }
        match target {
            Target::Point(_) => self.sees_point(position),
            Target::Agent(agent) => self.sees_body(position, world.radius_of(agent)),
            // An agent sees the place that it stands in, whichever way it faces.
            Target::Place(_) => {
                self.sees_point(position) || (self.range > 0.0 && world.reached(self.owner, target, None))
            }
            Target::Wall(wall) => self.walls().contains(&wall),
            Target::Door(door) => self.sees_door(door, world.space().near(self.position, position)),
        }
    }

    /// Like `sees_point`, except that a closed door does not hide itself.
    fn sees_door(&self, door: DoorId, position: Vec2) -> bool {
        let ray = Segment::new(self.position, position);
        let hides_it = |(leaf, other): (Segment, DoorId)| other != door && ray.crossing(leaf).is_some();
        self.covers(ray.vector()) && self.world.level.is_clear(ray) && !self.world.shut_leaves(ray, 0.0).any(hides_it)
    }

    /// Every reason why an agent cannot be seen; none if it can. With partial sight, they are the reasons for whichever
    /// of its middle and its edges has the fewest.
    pub fn why_not_seen(&self, agent: AgentId) -> Vec<NotSeen> {
        let middle = self.world.body(agent).position;
        let distance = self.world.space().distance(self.position, middle);
        let mut fewest = self.why_point_not_seen(middle, distance);
        if self.partial {
            for edge in self.edges_of(middle, self.world.radius_of(agent)) {
                let reasons = self.why_point_not_seen(edge, distance);
                if reasons.len() < fewest.len() && self.is_edge_beside(middle, edge) {
                    fewest = reasons;
                }
            }
        }
        fewest
    }

    /// `distance` is to the middle of the body that the point is on.
    fn why_point_not_seen(&self, point: Vec2, distance: f32) -> Vec<NotSeen> {
        let offset = self.world.space().offset(self.position, point);
        let mut reasons = Vec::new();
        if !self.world.line_of_sight(self.position, point) {
            let clear_of_walls = self.world.level.is_clear(Segment::new(self.position, self.position + offset));
            reasons.push(if clear_of_walls { NotSeen::BehindDoor } else { NotSeen::BehindWall });
        }
        if distance > self.range {
            reasons.push(NotSeen::OutOfRange { range: self.range });
        }
        if !self.faces(offset) {
            let angle = angle_between(self.facing, offset).abs();
            reasons.push(NotSeen::OutsideCone { angle, half_fov: self.fov / 2.0 });
        }
        reasons
    }
}
