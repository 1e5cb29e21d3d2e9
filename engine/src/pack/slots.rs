//! Keeping each wall, door, place, link and group in its slot across reloads. A script's handle is a slot's number, so a
//! slot keeps its name for the whole of a run, even after the thing has been taken out of the scenario.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::groups::GroupSpec;
use super::scenario::Scenario;
use crate::base::Name;
use crate::geometry::Segment;
use crate::mind::Library;
use crate::world::{Door, Fixture, Link};

/// A door that is gone blocks nothing, but it still needs a length in metres and a time to swing.
const ABSENT_DOOR_LENGTH: f32 = 0.1;
const ABSENT_DOOR_SWING_SECONDS: f32 = 1.0;

/// The name in each slot of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SlotNames {
    pub walls: Vec<Name>,
    pub doors: Vec<Name>,
    pub places: Vec<Name>,
    pub groups: Vec<Name>,
    pub links: Vec<Name>,
    /// A scenario is read with these in hand, since nearly everything in it is on a floor.
    pub floors: Vec<Name>,
}

impl Scenario {
    pub fn slot_names(&self) -> SlotNames {
        SlotNames {
            walls: self.level.walls.iter().map(|wall| wall.name.clone()).collect(),
            doors: self.level.doors.iter().map(|door| door.frame.name.clone()).collect(),
            places: self.level.places.iter().map(|place| place.name.clone()).collect(),
            links: self.level.links.iter().map(|link| link.name.clone()).collect(),
            floors: self.level.floors.iter().map(|floor| floor.name.clone()).collect(),
            groups: self.groups.iter().map(|spec| spec.group.name.clone()).collect(),
        }
    }

    /// `running` is the scenario that had these slots. There is none when they come from a save, and then what is gone
    /// is said to have been in the middle of the world.
    pub(super) fn put_into_slots(&mut self, slots: &SlotNames, running: Option<&Self>, library: &Library) {
        let centre = self.level.space.size / 2.0;
        let absent_wall = |slot: usize, name: &Name| {
            Fixture::absent(name.clone(), running.map_or(centre, |old| old.level.walls[slot].position))
        };
        let absent_place = |slot: usize, name: &Name| {
            Fixture::absent(name.clone(), running.map_or(centre, |old| old.level.places[slot].position))
        };
        let absent_door = |slot: usize, name: &Name| {
            absent_door(name, running.map_or(centre, |old| old.level.doors[slot].frame.position))
        };
        let absent_group = |slot: usize, name: &Name| match running {
            Some(old) => as_removed(old.groups[slot].clone(), library),
            None => as_removed(GroupSpec::with_defaults(name, slot), library),
        };
        arrange(&mut self.level.walls, &slots.walls, |wall| &wall.name, absent_wall);
        arrange(&mut self.level.places, &slots.places, |place| &place.name, absent_place);
        arrange(&mut self.level.doors, &slots.doors, |door| &door.frame.name, absent_door);
        arrange(&mut self.level.links, &slots.links, |link| &link.name, |_, name| Link::absent(name.clone()));
        arrange(&mut self.groups, &slots.groups, |spec| &spec.group.name, absent_group);
    }
}

fn absent_door(name: &Name, position: Vec2) -> Door {
    let frame = Fixture::absent(name.clone(), position);
    Door {
        line: Segment::new(frame.position, frame.position + Vec2::X * ABSENT_DOOR_LENGTH),
        frame,
        starts_open: true,
        starts_locked: false,
        swing_seconds: ABSENT_DOOR_SWING_SECONDS,
        limits: Default::default(),
    }
}

/// A group that is kept only for the agents still in it. It loses whatever could no longer be linked, since a mistake
/// there could not be mended in any file.
fn as_removed(mut spec: GroupSpec, library: &Library) -> GroupSpec {
    spec.removed = true;
    spec.root_call.call.take_if(|call| library.activity(call, "").is_err());
    spec.params = None;
    spec.prey.names.clear();
    spec
}

/// Puts `items` into the slots that their names had, and the new ones after those. `absent` makes what stands in a
/// slot whose item is gone.
fn arrange<T>(items: &mut Vec<T>, slots: &[Name], name_of: impl Fn(&T) -> &Name, absent: impl Fn(usize, &Name) -> T) {
    let slot_by_name: BTreeMap<&Name, usize> = slots.iter().zip(0..).collect();
    let mut arranged: Vec<Option<T>> = slots.iter().map(|_| None).collect();
    for item in items.drain(..) {
        match slot_by_name.get(name_of(&item)) {
            Some(&slot) => arranged[slot] = Some(item),
            None => arranged.push(Some(item)),
        }
    }
    for (slot, item) in arranged.into_iter().enumerate() {
        items.push(item.unwrap_or_else(|| absent(slot, &slots[slot])));
    }
}
