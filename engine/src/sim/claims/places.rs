//! Giving out the slots of places.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::choosing::{Candidate, crow_distance};
use super::occupancy::{Occupancy, User};
use super::round::{Filed, Round};
use crate::base::{AgentId, Name, PlaceId, fuel};
use crate::locomotion::{ClaimStatus, Claimed, Grant, Refusal, Stand};
use crate::world::{ELBOW_ROOM, Fixture, Placer, Target, World};

/// With more users than this in a place that has no slots, a newcomer tries some points that are scattered over it. If none
/// has room, it is sent to the middle and settles where it can.
const MOST_PACKED: usize = 64;
const SCATTERED_TRIES: usize = 24;
/// Steps by which points fill a square evenly: the first two powers of the inverse of the plastic number.
const SCATTER: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
/// The users of a place with a capacity stand apart by this share of what would fill it evenly.
const SPREAD: f32 = 0.7;
/// What a grant takes of the tick's budget besides its searches, and what each place that it could have been adds.
const GRANT_FUEL: usize = 500;
const FUEL_PER_PLACE: usize = 15;

/// The places that a claim is for. It is empty for any other kind of claim.
pub fn places_wanted(world: &World, what: &Claimed) -> Vec<PlaceId> {
    match what {
        Claimed::Place(place) if world.exists(Target::Place(*place)) => vec![*place],
        Claimed::AnyPlace(word) => {
            let called = world.level.places.numbered().filter(|(_, place)| place.is_called(word));
            called.map(|(index, _)| PlaceId::at(index)).collect()
        }
        _ => Vec::new(),
    }
}

/// Those who have a slot keep it. Then each of the others, in turn, gets one or waits. Once the tick's budget
/// has gone, the rest stay as they are.
pub fn settle_places(round: Round, claims: &mut [Filed]) {
    let world = round.world;
    let mut users = Occupancy::new(world);
    for filed in claims.iter_mut() {
        let Some(grant) = filed.claim.grant() else { continue };
        let Some(place) = grant.place() else { continue };
        if !world.exists(Target::Place(place)) {
            filed.claim.status = ClaimStatus::Refused(Refusal::Gone);
            continue;
        }
        users.survey(place);
        let is_over_capacity = users.earlier_grant(filed, place).is_none() && !users.has_room(place);
        if !users.fits(grant, place) || is_over_capacity {
            filed.claim.status = ClaimStatus::Asking;
        } else {
            users.admit(filed, grant);
        }
    }
    let mut by_word = BTreeMap::<Name, Vec<PlaceId>>::new();
    for filed in claims.iter_mut().filter(|filed| filed.claim.grant().is_none() && filed.claim.refusal().is_none()) {
        if round.choosing_fuel.get() > round.most_choosing_fuel {
            return;
        }
        let mut surveyed = |what: &Claimed| {
            let places = places_wanted(world, what);
            places.iter().for_each(|&place| users.survey(place));
            places
        };
        filed.claim.status = match &filed.claim.what {
            what @ Claimed::Place(_) => {
                let places = surveyed(what);
                ask(round, filed, &places, &users)
            }
            what @ Claimed::AnyPlace(word) => {
                let places = by_word.entry(word.clone()).or_insert_with(|| surveyed(what));
                ask(round, filed, places, &users)
            }
            _ => continue,
        };
        if let Some(grant) = filed.claim.grant() {
            users.admit(filed, grant);
        }
    }
}

fn ask(round: Round, filed: &mut Filed, places: &[PlaceId], users: &Occupancy) -> ClaimStatus {
    let world = round.world;
    let agent = filed.agent;
    let fixture = |place: PlaceId| &world.level.places[place.index()];
    if places.is_empty() {
        let has_been_there = matches!(filed.claim.what, Claimed::Place(_)) || filed.claim.is_waiting();
        return ClaimStatus::Refused(if has_been_there { Refusal::Gone } else { Refusal::Nothing });
    }
    if let Some(own) = places.iter().find_map(|&place| users.earlier_grant(filed, place)) {
        return ClaimStatus::Granted(own);
    }
    let may_reach = |filed: &Filed, place: PlaceId| !filed.claim.unreachable.contains(&Target::Place(place));
    let with_room = places.iter().copied().filter(|&place| may_reach(filed, place) && users.has_room(place));
    let free: Vec<PlaceId> = with_room.collect();
    if !free.is_empty() {
        let (grant, work) = fuel::measure(|| choose(round, filed, &free, places.len() > 1, users));
        round.choosing_fuel.update(|spent| spent + work + GRANT_FUEL + FUEL_PER_PLACE * free.len());
        if let Some(grant) = grant {
            return ClaimStatus::Granted(grant);
        }
    }
    if let ClaimStatus::Waiting { place: Some(place), .. } = filed.claim.status
        && places.contains(&place)
        && may_reach(filed, place)
    {
        return filed.claim.status;
    }
    let distance = |place: &PlaceId| crow_distance(world, agent, fixture(*place).location());
    let reachable = places.iter().copied().filter(|&place| may_reach(filed, place));
    match reachable.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        None => ClaimStatus::Refused(Refusal::NoPath),
        Some(_) if !filed.claim.waits => ClaimStatus::Refused(Refusal::Full),
        place => ClaimStatus::Waiting { place, ahead: 0 },
    }
}

/// With one place there is no choice, and the walk to it can say why there is no way.
fn choose(round: Round, filed: &mut Filed, free: &[PlaceId], has_choice: bool, users: &Occupancy) -> Option<Grant> {
    let world = round.world;
    let agent = filed.agent;
    let fixture = |place: PlaceId| &world.level.places[place.index()];
    let candidate = |&place: &PlaceId| {
        let slot = nearest_slot(world, agent, place, users).and_then(|grant| stand_in_place(world, grant));
        Candidate { target: Target::Place(place), at: slot.map_or(fixture(place).location(), |slot| slot.at) }
    };
    let mut candidates: Vec<Candidate> = free.iter().map(candidate).collect();
    let chosen = if has_choice { round.nearest_on_foot(filed, candidates) } else { candidates.pop() };
    let Target::Place(place) = chosen?.target else { return None };
    let in_room = || Grant::Room { place, offset: standing_room(world, agent, fixture(place), users.users(place)) };
    Some(nearest_slot(world, agent, place, users).unwrap_or_else(in_room))
}

fn nearest_slot(world: &World, agent: AgentId, place: PlaceId, users: &Occupancy) -> Option<Grant> {
    let slots = &world.level.places[place.index()].seating.slots;
    let distance = |slot: &u32| world.space().distance(world.body(agent).position, slots[*slot as usize].position);
    let slot = users.free_slots(place).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    Some(Grant::Slot { place, slot })
}

/// The offset from the middle of a place to the nearest point that is clear of walls and of its other users. In a place
/// with a capacity, they spread out. The point is outside the place only if that is too small for them all.
fn standing_room(world: &World, agent: AgentId, place: &Fixture, others: &[User]) -> Vec2 {
    let radius = world.radius_of(agent);
    let is_apart = |point: Vec2, spacing: f32| {
        fuel::spend(others.len() / 2);
        others.iter().all(|user| {
            let Grant::Room { offset, .. } = user.grant else { return true };
            let least = spacing.max(radius + world.radius_of(user.agent) + ELBOW_ROOM);
            world.space().distance(point, place.position + offset) >= least
        })
    };
    let placer = Placer::new(world, place.floor, None);
    let Some(middle) = placer.near(place.position, radius, false) else { return Vec2::ZERO };
    let bounds = place.shape.bounding_box();
    let roomy_spacing = place.seating.capacity.map(|it| SPREAD * (bounds.size().element_product() / it as f32).sqrt());
    if others.len() > MOST_PACKED {
        let first = agent.0 as usize * SCATTERED_TRIES;
        let scattered = |at: usize| bounds.low + (SCATTER * at as f64).fract().as_vec2() * bounds.size();
        let level = &world.floor(place.floor).level;
        let has_room = |&point: &Vec2| {
            place.shape.contains(point)
                && is_apart(point, roomy_spacing.unwrap_or(0.0))
                && level.has_room(point, radius)
        };
        let point = (first..first + SCATTERED_TRIES).map(scattered).find(has_room);
        return world.space().offset(place.position, point.unwrap_or(middle));
    }
    let is_with_place =
        |point: Vec2| place.shape.contains(point) || world.is_open_between(world.floor(place.floor), middle, point);
    let nearest = |spacing: f32| {
        placer.near_where(middle, radius, false, |point| is_apart(point, spacing) && is_with_place(point))
    };
    let roomy = roomy_spacing.and_then(nearest);
    let point = roomy.filter(|&point| place.shape.contains(point)).or_else(|| nearest(0.0));
    world.space().offset(place.position, point.unwrap_or(middle))
}

/// `None` unless the grant is of a place, and of a slot that the place has.
pub fn stand_in_place(world: &World, grant: Grant) -> Option<Stand> {
    let place = &world.level.places[grant.place()?.index()];
    let stand = |position: Vec2, heading: Option<f32>| Stand { at: place.floor.point(position), heading, within: None };
    match grant {
        Grant::Slot { slot, .. } => place.seating.slots.get(slot as usize).map(|it| stand(it.position, it.heading)),
        Grant::Room { offset, .. } => Some(stand(world.space().wrapped(place.position + offset), None)),
        _ => None,
    }
}
