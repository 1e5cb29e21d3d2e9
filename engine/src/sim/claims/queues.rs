//! Where those who wait for a place stand.

use std::collections::BTreeMap;

use super::round::Filed;
use crate::base::{AgentId, PlaceId};
use crate::geometry::{Polyline, heading_of};
use crate::locomotion::{ClaimStatus, Stand};
use crate::world::{ELBOW_ROOM, Fixture, World};

/// Those for whom no line has room wait anywhere within this many metres of its tail, or of the place.
const LOITERING_DISTANCE: f32 = 2.0;

/// The agents that have been lined up at one place so far.
#[derive(Default)]
struct Line {
    agents: Vec<AgentId>,
    /// From the head of the line to the middle of the last of them.
    metres: f32,
}

/// Gives each claim that waits at a place its stand, and the number that are ahead of it.
pub fn line_up(world: &World, claims: &mut [Filed]) {
    let mut lines = BTreeMap::<PlaceId, Line>::new();
    for Filed { agent, claim, .. } in claims {
        let ClaimStatus::Waiting { place: Some(place), ahead } = &mut claim.status else { continue };
        let line = lines.entry(*place).or_default();
        if line.agents.last() != Some(agent) {
            if let Some(&last) = line.agents.last() {
                line.metres += world.radius_of(last) + ELBOW_ROOM + world.radius_of(*agent);
            }
            line.agents.push(*agent);
        }
        *ahead = line.agents.len() as u32 - 1;
        claim.stand = Some(stand_in_line(&world.level.places[place.index()], line.metres));
    }
}

fn stand_in_line(place: &Fixture, metres: f32) -> Stand {
    /// An agent in a line faces the point that is this many metres nearer its head.
    const LOOK_AHEAD: f32 = 0.5;
    let Some((&head, rest)) = place.seating.queue.split_first() else {
        let half_diagonal = place.shape.bounding_box().size().length() / 2.0;
        return Stand { at: place.location(), heading: None, within: Some(half_diagonal + LOITERING_DISTANCE) };
    };
    let line = Polyline::new(head, rest);
    if metres > line.length() {
        return Stand { at: place.floor.point(line.end()), heading: None, within: Some(LOITERING_DISTANCE) };
    }
    let position = line.at(metres);
    let faced = if metres == 0.0 { place.position } else { line.at((metres - LOOK_AHEAD).max(0.0)) };
    Stand { at: place.floor.point(position), heading: Some(heading_of(faced - position)), within: None }
}
