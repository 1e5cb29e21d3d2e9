//! What is built on every floor, as the scenario writes it or as the rules have left it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::changes::LevelChanges;
use super::door::Door;
use super::fixture::{Fixture, FixtureId};
use super::fixture_list::FixtureList;
use super::floor_building::FloorPlan;
use super::floor_level::FloorLevel;
use super::level_def::{FloorDef, LevelDef};
use super::link::Link;
use crate::base::{DoorId, FloorId, LinkId, Name, PlaceId, WallId, suggest};
use crate::geometry::Space;

#[derive(Clone, Debug)]
pub struct Level {
    pub space: Space,
    pub floors: Vec<FloorDef>,
    pub walls: FixtureList,
    pub doors: Vec<Door>,
    pub places: FixtureList,
    pub links: Vec<Link>,
    costed_words: Vec<Name>,
    /// By floor.
    pub floor_levels: Vec<Arc<FloorLevel>>,
}

impl LevelDef {
    /// Works out the grids that a run looks things up in, and how far each door can swing.
    pub fn build(&self) -> Level {
        let Self { space, floors, walls, doors, places, links, costed_words } = self.clone();
        let walls = FixtureList::new(walls);
        let places = FixtureList::new(places);
        let mut level = Level { space, floors, walls, doors, places, links, costed_words, floor_levels: Vec::new() };
        for floor in level.floor_ids() {
            level.floor_levels.push(Arc::new(level.plan_of(floor).build(None)));
            level.find_room_for_doors(floor);
        }
        level
    }
}

impl Level {
    fn plan_of(&self, floor: FloorId) -> FloorPlan<'_> {
        let Self { space, walls, doors, places, costed_words, .. } = self;
        let outlines = &self.floors[floor.index()].outlines;
        FloorPlan { floor, space: *space, outlines, walls, doors, places, costed_words }
    }

    /// This level, which must be as it is written, after the rules' changes. A floor that they leave alone is shared.
    pub(super) fn changed(&self, changes: &LevelChanges) -> Self {
        let mut level = self.clone();
        for (id, added) in &changes.added {
            match id {
                FixtureId::Wall(id) => level.walls.added.insert(id.index(), added.fixture.clone()),
                FixtureId::Place(id) => level.places.added.insert(id.index(), added.fixture.clone()),
                FixtureId::Door(_) => None,
            };
        }
        let present_additions = changes.added.values().filter(|added| added.fixture.present);
        let mut floors: BTreeSet<FloorId> = present_additions.map(|added| added.fixture.floor).collect();
        for (&id, &to) in &changes.moved {
            floors.extend([level.fixture(id).floor, to.floor]);
            if let FixtureId::Door(door) = id {
                let door = &mut level.doors[door.index()];
                door.line = door.line.shifted(to.position - door.frame.position);
            }
            if let Some(fixture) = level.fixture_mut(id) {
                fixture.move_to(to);
            }
        }
        for &id in &changes.removed {
            if let Some(fixture) = level.fixture_mut(id) {
                fixture.present = false;
                floors.insert(fixture.floor);
            }
        }
        for floor in floors {
            let written = &self.floor_levels[floor.index()];
            let changed = level.plan_of(floor).build(Some(written.clone()));
            if !changed.is_like(written) {
                level.floor_levels[floor.index()] = Arc::new(changed);
                level.find_room_for_doors(floor);
            }
        }
        level
    }

    fn find_room_for_doors(&mut self, floor: FloorId) {
        let floor_level = &self.floor_levels[floor.index()];
        for door in self.doors.iter_mut().filter(|door| door.frame.floor == floor) {
            door.limits = door.room_to_swing(|point| floor_level.is_solid(point));
        }
    }

    /// With those that a reload has taken away.
    pub fn floor_ids(&self) -> impl Iterator<Item = FloorId> + use<> {
        (0..self.floors.len()).map(FloorId::at)
    }

    /// Whether the scenario has any floor but the ground.
    pub fn has_floors(&self) -> bool {
        self.floors[1..].iter().any(|floor| floor.present)
    }

    pub fn floor_name(&self, floor: FloorId) -> &Name {
        &self.floors[floor.index()].name
    }

    pub fn floor_named(&self, name: &str) -> Result<FloorId, String> {
        floor_named(&self.floors, name)
    }

    pub fn fixture(&self, id: FixtureId) -> &Fixture {
        match id {
            FixtureId::Wall(id) => &self.walls[id.index()],
            FixtureId::Door(id) => &self.doors[id.index()].frame,
            FixtureId::Place(id) => &self.places[id.index()],
        }
    }

    fn fixture_mut(&mut self, id: FixtureId) -> Option<&mut Fixture> {
        match id {
            FixtureId::Wall(id) => self.walls.get_mut(id.index()),
            FixtureId::Door(id) => self.doors.get_mut(id.index()).map(|door| &mut door.frame),
            FixtureId::Place(id) => self.places.get_mut(id.index()),
        }
    }

    pub fn place_named(&self, name: &str) -> Option<PlaceId> {
        self.places.index_of(name).map(PlaceId::at)
    }

    pub fn door_named(&self, name: &str) -> Option<DoorId> {
        self.doors.iter().position(|door| door.frame.present && door.frame.name == name).map(DoorId::at)
    }

    pub fn wall_named(&self, name: &str) -> Option<WallId> {
        self.walls.index_of(name).map(WallId::at)
    }

    pub fn link_named(&self, name: &str) -> Option<LinkId> {
        self.links.iter().position(|link| link.present && link.name == name).map(LinkId::at)
    }
}

/// The error says what to write instead.
pub fn floor_named(floors: &[FloorDef], name: &str) -> Result<FloorId, String> {
    floors.iter().position(|floor| floor.present && floor.name == name).map(FloorId::at).ok_or_else(|| {
        let known = floors.iter().filter(|floor| floor.present).map(|floor| &floor.name);
        format!("there is no floor `{name}`; {}", suggest(name, known, &format!("add [floors.{name}] to the scenario")))
    })
}
