//! What is in an agent's way.

use glam::Vec2;

use super::motor::Motor;
use crate::base::AgentId;
use crate::geometry::Segment;
use crate::world::{Target, World};

/// Something is in the way if it is within this many of the agent's radii of its skin.
const REACH_RADII: f32 = 2.0;
/// It must also lie ahead: the cosine of its bearing from the way is above this.
const AHEAD_COSINE: f32 = 0.1;

impl Motor {
    /// The agent, door or wall that most stands between an agent and where it is going. It is the agent itself
    /// if that is not free to move.
    pub fn obstruction(&self, world: &World, agent: AgentId) -> Option<Target> {
        if let Some(giving_way) = self.turn.as_ref().and_then(|turn| turn.giving_way) {
            return Some(Target::Agent(giving_way.to));
        }
        if self.mover(world, agent).top_speed == 0.0 {
            return Some(Target::Agent(agent));
        }
        let body = world.body(agent);
        let floor = world.floor(body.floor);
        let position = body.position;
        let radius = world.radius_of(agent);
        let to_aim = self.only_seek(world, agent).map(|seek| world.space().offset(position, seek.aim(world, position)));
        let way = to_aim.unwrap_or(body.language.wish).normalize_or(body.facing);
        let reach = radius * (1.0 + REACH_RADII);

        let mut found = None;
        let mut greatest_hindrance = 0.0;
        let mut consider = |target: Target, offset: Vec2, thickness: f32| {
            let (toward, distance) = offset.normalize_and_length();
            let hindrance = (toward.dot(way) - AHEAD_COSINE) * (reach + thickness - distance).max(0.0);
            if hindrance > greatest_hindrance {
                greatest_hindrance = hindrance;
                found = Some(target);
            }
        };
        if world.group_of(agent).solid {
            floor.bodies_near(position, reach, |other, offset| {
                if other.solid && other.id != agent {
                    consider(Target::Agent(other.id), offset, other.radius);
                }
            });
        }
        for (leaf, door) in world.shut_leaves(floor, Segment::at(position), reach) {
            consider(Target::Door(door), leaf.offset_from(position), 0.0);
        }
        for (side, wall) in floor.level.sides.around(position, reach) {
            if let Some(wall) = wall {
                consider(Target::Wall(wall), side.offset_from(position), 0.0);
            }
        }
        found
    }
}
