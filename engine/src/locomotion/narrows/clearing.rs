//! Who has to get out of a granted lane, and where each goes.

use std::collections::BTreeMap;

use super::granting::{Lanes, Request, Verdict};
use super::lane::LanePoint;
use super::refuge::{RefugeSearch, TakenSpot, is_in_the_way};
use crate::base::AgentId;
use crate::locomotion::motor::Motor;
use crate::locomotion::turn::GivingWay;
use crate::world::{Neighbor, Stance, World};

/// An agent that is not waiting for a turn gets out of the way when the walker is within this many of their two radii,
/// plus what the walker covers in `WARNING_SECONDS`.
const WARNING_RADII: f32 = 3.0;
const WARNING_SECONDS: f32 = 1.0;
/// An agent goes along with a lane if the cosine between their ways is above this.
const GOING_ALONG_COSINE: f32 = -0.3;
/// An agent that has stepped aside keeps to its spot while a lane is within this many of its radii.
const STILL_NEAR_RADII: f32 = 1.0;

/// An agent in a lane, or beside one that it has stepped out of.
struct Occupant<'a> {
    request: &'a Request,
    point: &'a LanePoint,
    /// Metres by which it is in the lane; negative if it is outside.
    overlap: f32,
}

/// What each agent that gives way is to do.
pub(super) fn clear_lanes<'a>(
    world: &World,
    lanes: &Lanes,
    motor_of: &impl Fn(AgentId) -> &'a Motor,
) -> BTreeMap<AgentId, GivingWay> {
    let mut orders = BTreeMap::new();
    for request in &lanes.requests {
        if let Verdict::Refused { for_walker, is_worth_it } = request.verdict {
            orders.insert(
                request.lane.walker,
                GivingWay { to: for_walker, spot: None, is_backing_out: false, is_worth_it },
            );
        }
    }
    let mut taken = Vec::new();
    let mut occupants: Vec<(AgentId, Occupant)> = occupants(world, lanes, motor_of).into_iter().collect();
    // Those who will be met soonest choose first.
    occupants.sort_by(|(_, a), (_, b)| a.point.distance.total_cmp(&b.point.distance));
    for (agent, Occupant { request, point, overlap }) in occupants {
        let radius = world.radius_of(agent);
        let earlier = motor_of(agent).turn.as_ref().and_then(|turn| turn.giving_way);
        let earlier_spot = earlier.filter(|earlier| !earlier.is_backing_out).and_then(|earlier| earlier.spot);
        let is_in_lane = is_in_the_way(overlap, radius);
        if !is_in_lane && earlier.is_none() {
            continue;
        }
        let is_stalled = motor_of(agent).patience.is_stalled();
        let is_urgent = motor_of(request.lane.walker).patience.is_boxed_in();
        let search = RefugeSearch { world, lanes, agent, lane: &request.lane, point, is_urgent, taken: &taken };
        // Once it is out of the lane, its spot is not worth pushing for.
        let keeps_spot = earlier_spot.is_some() && !is_stalled;
        let refuge = if is_in_lane || keeps_spot { search.refuge(earlier_spot.filter(|_| !is_stalled)) } else { None };
        let is_trapped = is_in_lane && refuge.is_none();
        let is_oncoming = orders.contains_key(&agent);
        let bay = if is_trapped && is_oncoming { search.bay_ahead() } else { None };
        let is_backing_out = is_trapped && bay.is_none();
        let spot = if is_backing_out { Some(search.way_back()) } else { refuge.or(bay.map(|bay| bay.stage)) };
        taken.extend(refuge.or(bay.map(|bay| bay.spot)).map(|position| TakenSpot { position, radius }));
        let is_worth_it = request.is_progressing || orders.get(&agent).is_some_and(|order| order.is_worth_it);
        orders.insert(agent, GivingWay { to: request.lane.walker, spot, is_backing_out, is_worth_it });
    }
    orders
}

/// Each agent that should keep out of a lane, with the first lane that it is in, or else one that it is beside.
fn occupants<'a, 'm>(
    world: &World,
    lanes: &'a Lanes,
    motor_of: &impl Fn(AgentId) -> &'m Motor,
) -> BTreeMap<AgentId, Occupant<'a>> {
    let verdicts: BTreeMap<AgentId, Verdict> = lanes.requests.iter().map(|it| (it.lane.walker, it.verdict)).collect();
    let mut occupants: BTreeMap<AgentId, Occupant> = BTreeMap::new();
    for request in &lanes.requests {
        let lane = &request.lane;
        for point in lane.points.iter().take_while(|point| request.is_granted_at(point)) {
            let reach = lane.radius + world.largest_radius * (1.0 + STILL_NEAR_RADII);
            world.floor_of(lane.walker).crowd.around(point.position, reach, |other, offset| {
                let overlap = lane.radius + other.radius - offset.length();
                if overlap < -STILL_NEAR_RADII * other.radius
                    || other.id == lane.walker
                    || !must_keep_out(world, request, point, other, verdicts.get(&other.id))
                    || !can_give_way(world, other, motor_of(other.id))
                {
                    return;
                }
                let gives_place = |known: &Occupant| {
                    let is_same_lane = known.request.lane.walker == lane.walker;
                    overlap > known.overlap && (is_same_lane || !is_in_the_way(known.overlap, other.radius))
                };
                if occupants.get(&other.id).is_none_or(gives_place) {
                    occupants.insert(other.id, Occupant { request, point, overlap });
                }
            });
        }
    }
    // Those who are behind a walker are not in its way.
    occupants.retain(|_, occupant| occupant.point.distance > 0.0);
    occupants
}

fn must_keep_out(
    world: &World,
    request: &Request,
    point: &LanePoint,
    other: &Neighbor,
    verdict: Option<&Verdict>,
) -> bool {
    let lane = &request.lane;
    let language = &world.body(other.id).language;
    let is_pursuit = lane.quarry == Some(other.id) || language.pursued.is(lane.walker);
    if is_pursuit || !lane.is_too_narrow_for(other.radius) {
        return false;
    }
    match verdict {
        Some(Verdict::Refused { .. }) => true,
        Some(_) => false,
        None => {
            let warning = WARNING_RADII * (lane.radius + other.radius) + world.speed_of(lane.walker) * WARNING_SECONDS;
            let is_narrow = point.width < lane.turn_taking_width(other.radius);
            let is_opposed = is_narrow && language.way.dot(point.way) < GOING_ALONG_COSINE;
            point.distance < warning && (language.stance != Stance::Walking || is_opposed)
        }
    }
}

fn can_give_way(world: &World, body: &Neighbor, motor: &Motor) -> bool {
    body.solid && !world.is_standing(body.id) && motor.held.is_none() && motor.pilot.is_none()
}
