//! Who uses each place, as one settling of the claims goes on.

use rustc_hash::FxHashMap;

use super::round::Filed;
use crate::base::{AgentId, PlaceId};
use crate::locomotion::Grant;
use crate::world::World;

#[derive(Clone, Copy)]
pub struct User {
    pub agent: AgentId,
    pub grant: Grant,
}

/// An agent counts once, however many of its activities have claimed a place.
pub struct Occupancy<'a> {
    world: &'a World,
    places: FxHashMap<PlaceId, PlaceInUse>,
}

struct PlaceInUse {
    users: Vec<User>,
    slots: Vec<SlotState>,
}

#[derive(Clone, Copy, PartialEq)]
enum SlotState {
    Free,
    Used,
    /// By a wall.
    Covered,
}

impl<'a> Occupancy<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, places: FxHashMap::default() }
    }

    /// This must come before anything is asked about a place.
    pub fn survey(&mut self, place: PlaceId) {
        self.places.entry(place).or_insert_with(|| {
            let fixture = &self.world.level.places[place.index()];
            let level = &self.world.floor(fixture.floor).level;
            let state = |position| if level.is_solid(position) { SlotState::Covered } else { SlotState::Free };
            let slots = fixture.seating.slots.iter().map(|slot| state(slot.position)).collect();
            PlaceInUse { users: Vec::new(), slots }
        });
    }

    fn place(&self, place: PlaceId) -> &PlaceInUse {
        &self.places[&place]
    }

    pub fn users(&self, place: PlaceId) -> &[User] {
        &self.place(place).users
    }

    /// What another of the same agent's claims has been given.
    pub fn earlier_grant(&self, filed: &Filed, place: PlaceId) -> Option<Grant> {
        let users = if filed.is_only_claim { &[] } else { self.users(place) };
        users.iter().find(|user| user.agent == filed.agent).map(|user| user.grant)
    }

    pub fn admit(&mut self, filed: &Filed, grant: Grant) {
        let Some(place) = grant.place().filter(|&place| self.earlier_grant(filed, place).is_none()) else { return };
        let in_use = self.places.get_mut(&place).expect("it has been surveyed");
        in_use.users.push(User { agent: filed.agent, grant });
        if let Grant::Slot { slot, .. } = grant {
            in_use.slots[slot as usize] = SlotState::Used;
        }
    }

    pub fn free_slots(&self, place: PlaceId) -> impl Iterator<Item = u32> {
        (0..).zip(&self.place(place).slots).filter(|(_, state)| **state == SlotState::Free).map(|(slot, _)| slot)
    }

    pub fn has_room(&self, place: PlaceId) -> bool {
        let seating = &self.world.level.places[place.index()].seating;
        let users = self.users(place).len();
        if seating.slots.is_empty() {
            seating.capacity.is_none_or(|capacity| users < capacity as usize)
        } else {
            users < seating.slots.len() && self.free_slots(place).next().is_some()
        }
    }

    /// Whether a grant still fits its place, which an edit or the rules may have changed.
    pub fn fits(&self, grant: Grant, place: PlaceId) -> bool {
        let slots = &self.place(place).slots;
        match grant {
            Grant::Slot { slot, .. } => slots.get(slot as usize).is_some_and(|&state| state != SlotState::Covered),
            _ => slots.is_empty(),
        }
    }
}
