//! Whether an eye sees a target of each kind, and the reasons why it does not see an agent.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::eye::Eye;
use crate::base::{AgentId, DoorId};
use crate::geometry::angle_between;
use crate::world::{Heights, ItemState, Medium, Target};

/// A reason why a point cannot be seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NotSeen {
    /// It is on another floor.
    OnAnotherFloor {
        /// The name of that floor.
        floor: String,
    },
    /// Only walls that can be seen over are in the way, and the line from eye to eye is too low for them.
    BehindLowWall {
        /// The name of the nearest.
        wall: String,
        /// Whether the one that is not seen is crouching.
        crouching: bool,
        /// Whether the one that looks is crouching.
        looker_crouching: bool,
    },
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
        if !world.exists(target) || world.floor_of_target(target) != self.floor.id() {
            return false;
        }
        match target {
            Target::Point { .. } => self.sees_point(position),
            Target::Agent(agent) => self.sees_body(agent),
            // An agent sees the place that it stands in, whichever way it faces.
            Target::Place(_) => {
                self.sees_point(position) || (self.range > 0.0 && world.reached(self.owner, target, None))
            }
            Target::Wall(wall) => self.walls().contains(&wall),
            Target::Door(door) => self.sees_door(door, position),
            Target::Item(item) => match &world.item(item).state {
                ItemState::Carried(holder) => *holder == self.owner || self.sees_body(*holder),
                ItemState::Flying(flight) => self.sees_point_at(position, || flight.height_at(flight.flown)),
                ItemState::Lying | ItemState::Removed => self.sees_point_at(position, || world.kind_of(item).radius),
            },
        }
    }

    /// Like `sees_point`, except that a closed door does not hide itself.
    fn sees_door(&self, door: DoorId, position: Vec2) -> bool {
        let ray = self.world.ray(self.position, position, Heights::level(self.height()), Medium::Sight);
        let mut is_hidden = false;
        if self.covers(ray.line.vector()) {
            self.world.each_hit(self.floor, ray, |hit| is_hidden |= hit.what != Target::Door(door));
            return !is_hidden;
        }
        false
    }

    /// Every reason why an agent cannot be seen; none if it can. With partial sight, they are the reasons for whichever
    /// of its middle and its edges has the fewest.
    pub fn why_not_seen(&self, agent: AgentId) -> Vec<NotSeen> {
        let body = self.world.body(agent);
        if body.floor != self.floor.id() {
            return vec![NotSeen::OnAnotherFloor { floor: self.world.level.floor_name(body.floor).to_string() }];
        }
        let middle = body.position;
        let distance = self.world.space().distance(self.position, middle);
        let mut fewest = self.why_point_not_seen(agent, middle, distance);
        if self.partial {
            for edge in self.edges_of(middle, self.world.radius_of(agent)) {
                let reasons = self.why_point_not_seen(agent, edge, distance);
                if reasons.len() < fewest.len() && self.is_edge_beside(middle, edge) {
                    fewest = reasons;
                }
            }
        }
        fewest
    }

    /// For a point of an agent's body. `distance` is to its middle.
    fn why_point_not_seen(&self, agent: AgentId, point: Vec2, distance: f32) -> Vec<NotSeen> {
        let offset = self.world.space().offset(self.position, point);
        let mut reasons = Vec::from_iter(self.what_hides(agent, point));
        if distance > self.range {
            reasons.push(NotSeen::OutOfRange { range: self.range });
        }
        if !self.faces(offset) {
            let angle = angle_between(self.facing, offset).abs();
            reasons.push(NotSeen::OutsideCone { angle, half_fov: self.fov / 2.0 });
        }
        reasons
    }

    fn what_hides(&self, agent: AgentId, point: Vec2) -> Option<NotSeen> {
        let world = self.world;
        let heights = Heights { from: self.height(), to: world.eye_height_of(agent) };
        let mut hits = Vec::new();
        world.each_hit(self.floor, world.ray(self.position, point, heights, Medium::Sight), |hit| hits.push(hit));
        hits.sort_by(|a, b| a.along.total_cmp(&b.along));
        let wall_of =
            |what: Target| if let Target::Wall(wall) = what { Some(&world.level.walls[wall.index()]) } else { None };
        let walls = || hits.iter().filter_map(|hit| wall_of(hit.what));
        let tallest_eye = world.height_of(agent).max(world.height_of(self.owner));
        if walls().any(|wall| wall.barrier.height >= tallest_eye) {
            return Some(NotSeen::BehindWall);
        }
        if hits.iter().any(|hit| wall_of(hit.what).is_none()) {
            return Some(NotSeen::BehindDoor);
        }
        Some(NotSeen::BehindLowWall {
            wall: walls().next()?.name.to_string(),
            crouching: world.body(agent).crouching,
            looker_crouching: world.body(self.owner).crouching,
        })
    }
}
