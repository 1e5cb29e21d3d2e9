//! Choosing the nearest of several places or items, on foot.

use super::round::{Filed, Round};
use crate::base::{AgentId, Location, fuel};
use crate::geometry::Segment;
use crate::sense::walking_distance;
use crate::world::{Target, World};

/// So many of the nearest as the crow flies are measured on foot.
const MOST_MEASURED: usize = 4;
/// Once a claim has used one part in this many of the budget for choosing, it makes do with those that it has measured.
const PART_FOR_ONE_CLAIM: usize = 4;
/// A claim that has found no way to this many stops looking for paths.
const MOST_UNREACHABLE: usize = 16;
/// How far inside a wall a thing may seem to be, in metres.
const SLACK: f32 = 0.5;
/// Metres that are added for being on another floor, where no path is measured.
const ANOTHER_FLOOR: f32 = 20.0;

/// A place or an item that a claim could have, and where the agent would go for it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub target: Target,
    pub at: Location,
}

pub fn crow_distance(world: &World, agent: AgentId, to: Location) -> f32 {
    let from = world.origin_of(agent);
    world.space().distance(from.position, to.position) + if from.floor == to.floor { 0.0 } else { ANOTHER_FLOOR }
}

impl Round<'_> {
    /// Those to which there is no way are added to the claim's `unreachable`. It is `None` if that is all of them.
    pub fn nearest_on_foot(self, filed: &mut Filed, mut candidates: Vec<Candidate>) -> Option<Candidate> {
        let world = self.world;
        let from = world.origin_of(filed.agent);
        let straight = |candidate: &Candidate| world.space().distance(from.position, candidate.at.position);
        // The bits of a distance sort as the distance does.
        candidates.sort_by_cached_key(|candidate| straight(candidate).to_bits());
        let mut best = None;
        let mut shortest = f32::INFINITY;
        let mut measured = 0;
        let fuel_at_start = fuel::spent();
        for candidate in candidates {
            let is_too_dear = fuel::spent().wrapping_sub(fuel_at_start) > self.most_choosing_fuel / PART_FOR_ONE_CLAIM;
            if measured == MOST_MEASURED || (measured > 0 && is_too_dear) || straight(&candidate) >= shortest {
                break;
            }
            if filed.claim.unreachable.len() >= MOST_UNREACHABLE {
                return best.or(Some(candidate));
            }
            let Some(distance) = self.distance_on_foot(filed.agent, candidate.at) else {
                filed.claim.unreachable.push(candidate.target);
                continue;
            };
            measured += 1;
            if distance < shortest {
                shortest = distance;
                best = Some(candidate);
            }
        }
        best
    }

    fn distance_on_foot(self, agent: AgentId, to: Location) -> Option<f32> {
        let world = self.world;
        let from = world.origin_of(agent);
        let floor = world.floor(from.floor);
        let way = Segment::new(from.position, world.space().near(from.position, to.position));
        let is_straight = from.floor == to.floor
            && floor.level.terrain.zones.is_empty()
            && floor.level.is_walkable(way, world.radius_of(agent))
            && world.is_open_between(floor, from.position, to.position);
        if is_straight {
            Some(way.vector().length())
        } else {
            walking_distance(world, self.navigator, agent, to, SLACK)
        }
    }
}
