//! Telling an agent that waits in a crowd from one that is stuck alone.

use super::spacing::PERSONAL_SPACE;
use crate::base::AgentId;
use crate::world::World;

/// Bodies with a gap of less than this between them, in metres, are shoulder to shoulder.
const SHOULDER_TO_SHOULDER: f32 = 3.0 * PERSONAL_SPACE;

/// Whether an agent is shoulder to shoulder with another solid agent that is trying to move, and is able to.
pub fn is_queueing(world: &World, agent: AgentId) -> bool {
    let reach = world.radius_of(agent) + SHOULDER_TO_SHOULDER;
    let mut queueing = false;
    world.crowd.around(world.body(agent).position, reach + world.largest_radius, |other, offset| {
        queueing |= other.id != agent
            && other.solid
            && offset.length() < reach + other.radius
            && world.body(other.id).language.right_of_way > 0.0
            && world.speed_of(other.id) > 0.0;
    });
    queueing
}
