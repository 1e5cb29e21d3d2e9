//! Noticing that a narrow way is shut by a crowd at its far end, which is waiting for something else.

use std::collections::BTreeSet;

use super::granting::{Lanes, Verdict};
use super::lane::Lane;
use crate::base::AgentId;
use crate::locomotion::motor::Motor;
use crate::world::{Stance, World};

/// Those within this many radii of a walker that is shut in make room.
const REACH_RADII: f32 = 24.0;
/// Another walker crosses a lane if the cosine between their ways is below this.
const CROSSING_COSINE: f32 = 0.3;

/// The agents around each walker that is shut in.
pub(super) fn near_gridlock<'a>(
    world: &World,
    lanes: &Lanes,
    motor_of: &impl Fn(AgentId) -> &'a Motor,
) -> BTreeSet<AgentId> {
    let mut agents = BTreeSet::new();
    for request in lanes.requests.iter().filter(|request| matches!(request.verdict, Verdict::Granted { .. })) {
        let lane = &request.lane;
        if lane.entry == 0.0 && motor_of(lane.walker).patience.is_held_up() && is_exit_crossed(world, lane) {
            world.floor_of(lane.walker).crowd.around(lane.points[0].position, REACH_RADII * lane.radius, |other, _| {
                agents.extend(other.solid.then_some(other.id));
            });
        }
    }
    agents
}

fn is_exit_crossed(world: &World, lane: &Lane) -> bool {
    let Some(exit) = lane.points.iter().find(|point| point.width >= lane.turn_taking_width(lane.radius)) else {
        return false;
    };
    let mut is_crossed = false;
    world.floor_of(lane.walker).crowd.around(
        exit.position + exit.way * lane.radius,
        lane.radius + world.largest_radius,
        |other, _| {
            let language = &world.body(other.id).language;
            is_crossed |=
                other.solid && language.stance == Stance::Walking && language.way.dot(exit.way) < CROSSING_COSINE;
        },
    );
    is_crossed
}
