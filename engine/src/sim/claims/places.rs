//! Giving out the slots of places.

use std::collections::BTreeMap;

use glam::Vec2;

use super::choosing::{Candidate, crow_distance};
use super::round::{Filed, Round};
use crate::base::{AgentId, Name, PlaceId};
use crate::locomotion::{ClaimStatus, Claimed, Grant, Refusal, Stand};
use crate::world::{ELBOW_ROOM, Fixture, Placer, Target, World};

/// With more users than this in a place that has no slots, a newcomer is sent to the middle and settles where it can.
const MOST_KEPT_APART: usize = 64;
/// The users of a place with a capacity stand apart by this share of what would fill it evenly.
const SPREAD: f32 = 0.7;

/// Who uses each place. An agent counts once, however many of its activities have claimed the place.
#[derive(Default)]
struct Users(BTreeMap<PlaceId, Vec<User>>);

#[derive(Clone, Copy)]
struct User {
    agent: AgentId,
    grant: Grant,
}

impl Users {
    fn of(&self, place: PlaceId) -> &[User] {
        self.0.get(&place).map_or(&[], Vec::as_slice)
    }

    fn grant_to(&self, agent: AgentId, place: PlaceId) -> Option<Grant> {
        self.of(place).iter().find(|user| user.agent == agent).map(|user| user.grant)
    }

    fn admit(&mut self, agent: AgentId, grant: Grant) {
        if let Some(place) = grant.place().filter(|&place| self.grant_to(agent, place).is_none()) {
            self.0.entry(place).or_default().push(User { agent, grant });
        }
    }

    /// A slot that a wall covers is never free.
    fn free_slots<'a>(&'a self, world: &'a World, place: PlaceId) -> impl Iterator<Item = u32> + 'a {
        let count = world.level.places[place.index()].seating.slots.len() as u32;
        let is_used = move |slot: u32| self.of(place).iter().any(|user| user.grant == Grant::Slot { place, slot });
        (0..count).filter(move |&slot| !is_used(slot) && is_usable(world, Grant::Slot { place, slot }))
    }

    fn has_room(&self, world: &World, place: PlaceId) -> bool {
        let seating = &world.level.places[place.index()].seating;
        if seating.slots.is_empty() {
            seating.capacity.is_none_or(|capacity| self.of(place).len() < capacity as usize)
        } else {
            self.of(place).len() < seating.slots.len() && self.free_slots(world, place).next().is_some()
        }
    }
}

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

/// Those who have a slot keep it. Then each of the others, in turn, gets one or waits.
pub fn settle_places(round: Round, claims: &mut [Filed]) {
    let world = round.world;
    let mut users = Users::default();
    for filed in claims.iter_mut() {
        let Some(grant) = filed.claim.grant() else { continue };
        let Some(place) = grant.place() else { continue };
        let is_over_capacity = || users.grant_to(filed.agent, place).is_none() && !users.has_room(world, place);
        if !world.exists(Target::Place(place)) {
            filed.claim.status = ClaimStatus::Refused(Refusal::Gone);
        } else if !is_usable(world, grant) || is_over_capacity() {
            filed.claim.status = ClaimStatus::Asking;
        } else {
            users.admit(filed.agent, grant);
        }
    }
    let mut by_word = BTreeMap::<Name, Vec<PlaceId>>::new();
    for filed in claims.iter_mut().filter(|filed| filed.claim.grant().is_none() && filed.claim.refusal().is_none()) {
        let what = &filed.claim.what;
        filed.claim.status = match what {
            Claimed::Place(_) => ask(round, filed, &places_wanted(world, what), &users),
            Claimed::AnyPlace(word) => {
                let places = by_word.entry(word.clone()).or_insert_with(|| places_wanted(world, what));
                ask(round, filed, places, &users)
            }
            _ => continue,
        };
        if let Some(grant) = filed.claim.grant() {
            users.admit(filed.agent, grant);
        }
    }
}

/// Whether a grant still fits its place, which an edit or the rules may have changed.
fn is_usable(world: &World, grant: Grant) -> bool {
    let Some(place) = grant.place() else { return true };
    let has_slots = !world.level.places[place.index()].seating.slots.is_empty();
    let is_clear = |stand: Stand| !world.floor(stand.at.floor).level.is_solid(stand.at.position);
    match grant {
        Grant::Slot { .. } => stand_in_place(world, grant).is_some_and(is_clear),
        _ => !has_slots,
    }
}

fn ask(round: Round, filed: &mut Filed, places: &[PlaceId], users: &Users) -> ClaimStatus {
    let world = round.world;
    let agent = filed.agent;
    let fixture = |place: PlaceId| &world.level.places[place.index()];
    if places.is_empty() {
        let has_been_there = matches!(filed.claim.what, Claimed::Place(_)) || filed.claim.is_waiting();
        return ClaimStatus::Refused(if has_been_there { Refusal::Gone } else { Refusal::Nothing });
    }
    if let Some(own) = places.iter().find_map(|&place| users.grant_to(agent, place)) {
        return ClaimStatus::Granted(own);
    }
    let may_reach = |filed: &Filed, place: PlaceId| !filed.claim.unreachable.contains(&Target::Place(place));
    let with_room = places.iter().copied().filter(|&place| may_reach(filed, place) && users.has_room(world, place));
    let free: Vec<PlaceId> = with_room.collect();
    let candidate = |&place: &PlaceId| {
        let slot = nearest_slot(world, agent, place, users).and_then(|grant| stand_in_place(world, grant));
        Candidate { target: Target::Place(place), at: slot.map_or(fixture(place).location(), |slot| slot.at) }
    };
    let mut candidates: Vec<Candidate> = free.iter().map(candidate).collect();
    // With one place there is nothing to choose, and the walk to it can say why there is no way.
    let chosen = if places.len() == 1 { candidates.pop() } else { round.nearest_on_foot(filed, candidates) };
    if let Some(Candidate { target: Target::Place(place), .. }) = chosen {
        let in_room = || Grant::Room { place, offset: standing_room(world, agent, fixture(place), users.of(place)) };
        return ClaimStatus::Granted(nearest_slot(world, agent, place, users).unwrap_or_else(in_room));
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

fn nearest_slot(world: &World, agent: AgentId, place: PlaceId, users: &Users) -> Option<Grant> {
    let slots = &world.level.places[place.index()].seating.slots;
    let distance = |slot: &u32| world.space().distance(world.body(agent).position, slots[*slot as usize].position);
    let slot = users.free_slots(world, place).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    Some(Grant::Slot { place, slot })
}

/// The offset from the middle of a place to the nearest point that is clear of walls and of its other users. In a place
/// with a capacity, they spread out. The point is outside the place only if that is too small for them all.
fn standing_room(world: &World, agent: AgentId, place: &Fixture, others: &[User]) -> Vec2 {
    let others = if others.len() > MOST_KEPT_APART { &[] } else { others };
    let radius = world.radius_of(agent);
    let is_apart = |point: Vec2, spacing: f32| {
        others.iter().all(|user| {
            let Grant::Room { offset, .. } = user.grant else { return true };
            let least = spacing.max(radius + world.radius_of(user.agent) + ELBOW_ROOM);
            world.space().distance(point, place.position + offset) >= least
        })
    };
    let placer = Placer::new(world, place.floor, None);
    let Some(middle) = placer.near(place.position, radius, false) else { return Vec2::ZERO };
    let is_with_place =
        |point: Vec2| place.shape.contains(point) || world.is_open_between(world.floor(place.floor), middle, point);
    let nearest = |spacing: f32| {
        placer.near_where(middle, radius, false, |point| is_apart(point, spacing) && is_with_place(point))
    };
    let area = place.shape.bounding_box().size().element_product();
    let roomy = place.seating.capacity.and_then(|capacity| nearest(SPREAD * (area / capacity as f32).sqrt()));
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
