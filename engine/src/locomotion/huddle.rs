//! Whether resting bodies fill all the way from an agent to its target, so that there is no nearer spot to stand on.

use glam::Vec2;

use crate::base::AgentId;
use crate::geometry::Polyline;
use crate::world::{Stance, World};

/// A huddle is at most this many of the agent's radii deep.
const DEEPEST_RADII: f32 = 80.0;
/// A spot is taken if the agent would have less than this many of its radii to spare there. An agent that has already
/// settled needs a roomier spot before it moves up, or a heap would never be still.
const SPARE_RADII: f32 = 0.5;
const SPARE_RADII_ONCE_TRIED: f32 = 1.1;

/// The bodies between an agent and its target.
#[derive(Clone, Copy)]
pub(super) struct Huddle {
    /// Whether any of them has nowhere to be, and so could step aside.
    pub has_idlers: bool,
}

pub(super) fn is_resting(stance: Stance) -> bool {
    matches!(stance, Stance::Idle | Stance::Settled | Stance::Fixed)
}

/// Whether a resting body stands on a target that is near enough for a huddle to reach the agent. It is a quick first
/// test.
#[inline]
pub(super) fn is_taken(world: &World, agent: AgentId, target: Vec2) -> bool {
    let radius = world.radius_of(agent);
    world.space().distance(world.body(agent).position, target) <= DEEPEST_RADII * radius
        && stance_at(world, agent, target, radius * (1.0 + SPARE_RADII_ONCE_TRIED)).is_some()
}

/// The huddle that fills the `way` from an agent to its target, if one does. Small gaps are overlooked for an agent
/// that `has_tried` to get in.
pub(super) fn huddle_on(world: &World, agent: AgentId, way: &Polyline, has_tried: bool) -> Option<Huddle> {
    let radius = world.radius_of(agent);
    let length = way.length();
    if length > DEEPEST_RADII * radius || !way.legs().all(|leg| world.floor_of(agent).level.is_clear(leg)) {
        return None;
    }
    let spare = radius * if has_tried { SPARE_RADII_ONCE_TRIED } else { SPARE_RADII };
    let mut has_idlers = false;
    for step in 1..=(length / radius).ceil() as u32 {
        let spot = world.space().wrapped(way.at(step as f32 * radius));
        has_idlers |= stance_at(world, agent, spot, radius + spare)? == Stance::Idle;
    }
    Some(Huddle { has_idlers })
}

/// The stance of a resting body whose skin is within `reach` of a spot; of several, one that is not idle.
fn stance_at(world: &World, agent: AgentId, spot: Vec2, reach: f32) -> Option<Stance> {
    let mut found = None;
    world.floor_of(agent).bodies_near(spot, reach, |other, offset| {
        if other.solid && other.id != agent && offset.length() < reach + other.radius {
            let stance = world.body(other.id).language.stance;
            if is_resting(stance) && found.is_none_or(|found| found == Stance::Idle) {
                found = Some(stance);
            }
        }
    });
    found
}
