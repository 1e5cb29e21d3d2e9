//! Telling an agent that waits in a crowd from one that is stuck alone, and a queue that moves from a jam.

use smallvec::SmallVec;

use super::scale::size_of;
use super::spacing::PERSONAL_SPACE;
use crate::base::AgentId;
use crate::geometry::Polyline;
use crate::world::{BodyLanguage, Stance, World};

/// Bodies with a gap of less than this between them, in metres, are shoulder to shoulder.
const SHOULDER_TO_SHOULDER: f32 = 5.0 * PERSONAL_SPACE;
/// How far along its way an agent looks for a flow, and how far to each side.
const LOOKAHEAD_RADII: f32 = 120.0;
const BESIDE_WAY_RADII: f32 = 4.0;
/// An agent is getting along if it goes at more than this share of its top speed.
const FLOWING_SHARE: f32 = 0.5;

/// The solid agents that are shoulder to shoulder with an agent, are trying to move, and are able to.
pub fn queue_around(world: &World, agent: AgentId) -> SmallVec<[AgentId; 8]> {
    let radius = world.radius_of(agent);
    let reach = radius + SHOULDER_TO_SHOULDER * size_of(radius);
    let mut queue = SmallVec::new();
    world.floor_of(agent).bodies_near(world.body(agent).position, reach, |other, offset| {
        let is_queueing = other.id != agent
            && other.solid
            && offset.length() < reach + other.radius
            && wants_to_move(&world.body(other.id).language)
            && world.speed_of(other.id) > 0.0;
        if is_queueing {
            queue.push(other.id);
        }
    });
    queue
}

/// Whether anyone on the next stretch of an agent's way is getting along it. If so, a queue there is moving.
pub(super) fn is_flowing(world: &World, agent: AgentId, way: &Polyline) -> bool {
    let radius = world.radius_of(agent);
    let reach = BESIDE_WAY_RADII * radius;
    let mut is_flowing = false;
    for leg in way.between(0.0, LOOKAHEAD_RADII * radius).legs() {
        let (direction, length) = leg.vector().normalize_and_length();
        for step in 1..=(length / reach).ceil() as u32 {
            let spot = world.space().wrapped(leg.a + direction * length.min(step as f32 * reach));
            world.floor_of(agent).crowd.around(spot, reach, |other, _| {
                let gets_along = other.velocity.dot(direction) > FLOWING_SHARE * world.speed_of(other.id);
                is_flowing |= other.solid && other.id != agent && gets_along;
            });
        }
    }
    is_flowing
}

/// Whether the agent is up against another that is bound the opposite way.
pub(super) fn is_face_to_face(world: &World, agent: AgentId) -> bool {
    let body = world.body(agent);
    queue_around(world, agent).iter().any(|&other| {
        let other = world.body(other);
        let is_ahead = world.space().offset(body.position, other.position).dot(body.language.way) > 0.0;
        is_ahead && other.language.way.dot(body.language.way) < 0.0
    })
}

fn wants_to_move(language: &BodyLanguage) -> bool {
    language.right_of_way > 0.0 || language.stance == Stance::GivingWay
}
