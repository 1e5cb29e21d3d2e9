//! Adding, moving and removing walls, doors and places during a run.
//!
//! A change is only noted at first. `World::settle` builds the level that they come to, before anything next looks at
//! it, so a script that adds a thousand walls pays for one new level.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::changes::{Addable, Addition, Upheaval};
use super::fixture::{Fixture, FixtureId};
use super::fixture_list::FIRST_ADDED;
use super::floor_level::FloorLevel;
use super::placement::Placer;
use super::state::World;
use crate::base::{AgentId, Location, PlaceId, Table, WallId};
use crate::geometry::{Segment, Shape};

/// The walls and places that the rules can have added at once.
const MOST_ADDED: usize = 5000;
/// A body is moved out of a new wall that is nearer to its centre than this share of its radius.
const CRUSHED_SHARE: f32 = 0.9;

impl World {
    /// A fixture with no name is given one, such as `wall.3`. `seconds` is how long it lasts.
    pub fn add_fixture(
        &mut self,
        kind: Addable,
        mut fixture: Fixture,
        seconds: Option<f64>,
    ) -> Result<FixtureId, String> {
        let changes = &self.state.changes;
        let is_full = changes.added.len() >= MOST_ADDED && changes.present_additions().count() >= MOST_ADDED;
        if is_full || changes.additions as usize >= FIRST_ADDED - 1 {
            return Err("the rules can have added 5,000 walls and places at once; `world:remove` the old ones, or \
                        give them `seconds` to last"
                .into());
        }
        let index = FIRST_ADDED + changes.additions as usize;
        let (id, noun) = match kind {
            Addable::Wall => (FixtureId::Wall(WallId::at(index)), "wall"),
            Addable::Place => (FixtureId::Place(PlaceId::at(index)), "place"),
        };
        if fixture.name.is_empty() {
            fixture.name = format!("{noun}.{}", changes.additions + 1).into();
        } else if self.is_name_taken(kind, &fixture.name) {
            return Err(format!(
                "there is already a {noun} `{}`; remove it first, or choose another name",
                fixture.name
            ));
        }
        fixture.going.layer = index as u32;
        let until = seconds.map(|seconds| self.state.tick.saturating_add((seconds * self.tick_rate).round() as u64));
        self.state.changes.added.insert(id, Addition { fixture, until });
        self.state.changes.additions += 1;
        self.is_unsettled = true;
        Ok(id)
    }

    fn is_name_taken(&self, kind: Addable, name: &str) -> bool {
        let changes = &self.state.changes;
        let written = match kind {
            Addable::Wall => self.written_level.wall_named(name).map(FixtureId::Wall),
            Addable::Place => self.written_level.place_named(name).map(FixtureId::Place),
        };
        let is_of_kind = |id: &FixtureId| matches!(id, FixtureId::Wall(_)) == (kind == Addable::Wall);
        written.is_some_and(|id| !changes.removed.contains(&id))
            || changes.present_additions().any(|(id, added)| added.fixture.name == name && is_of_kind(id))
    }

    pub fn remove_fixture(&mut self, id: FixtureId) {
        let changes = &mut self.state.changes;
        if let Some(added) = changes.added.get_mut(&id).filter(|added| added.fixture.present) {
            added.fixture.present = false;
            added.fixture.shape = Shape::Point(added.fixture.position);
            added.until = Some(self.state.tick);
        } else if self.written_level.fixture(id).present {
            changes.removed.insert(id);
        }
        self.is_unsettled = true;
    }

    /// Puts a fixture's `position` at a location. One that is gone stays gone.
    pub fn move_fixture(&mut self, id: FixtureId, to: Location) {
        let changes = &mut self.state.changes;
        if let Some(added) = changes.added.get_mut(&id) {
            added.fixture.move_to(to);
        } else if self.written_level.fixture(id).present {
            changes.moved.insert(id, to);
        }
        self.is_unsettled = true;
    }

    /// It is right even before the level has settled.
    pub fn location_of_fixture(&self, id: FixtureId) -> Location {
        let changes = &self.state.changes;
        let added = changes.added.get(&id).map(|added| added.fixture.location());
        added.or_else(|| changes.moved.get(&id).copied()).unwrap_or_else(|| self.written_level.fixture(id).location())
    }

    pub fn public_of(&self, id: FixtureId) -> &Table {
        self.state.changes.publics.get(&id).unwrap_or_else(|| &self.level.fixture(id).attributes.public)
    }

    /// Takes away the additions whose time is up.
    pub fn expire_fixtures(&mut self) {
        let is_due = |added: &Addition| added.until.is_some_and(|until| until <= self.state.tick);
        let additions = self.state.changes.present_additions();
        let due: Vec<FixtureId> = additions.filter(|(_, added)| is_due(added)).map(|(&id, _)| id).collect();
        for id in due {
            self.remove_fixture(id);
        }
    }

    /// Brings the level up to date with the changes, and moves bodies out of any new wall.
    #[inline(always)]
    pub fn settle(&mut self) {
        if self.is_unsettled {
            self.rebuild_level();
        }
    }

    #[cold]
    fn rebuild_level(&mut self) {
        self.is_unsettled = false;
        self.state.changes.forget_long_gone();
        let before = self.level.clone();
        self.use_changed_level();
        self.upheavals.get_or_insert_default();
        for (old, new) in before.floor_levels.iter().zip(&self.level.clone().floor_levels) {
            if !Arc::ptr_eq(old, new) {
                self.note_upheavals(old, new);
                self.move_bodies_out(old, new);
            }
        }
        self.move_items_out_of_walls();
    }

    fn note_upheavals(&mut self, old: &FloorLevel, new: &FloorLevel) {
        let mut shapes: Vec<Shape> = new.solids_not_in(old).map(|solid| Shape::Area(solid.contours.clone())).collect();
        shapes.extend(new.doors_not_in(old).map(|door| Shape::Area(vec![vec![door.line.a, door.line.b]])));
        for (these, those) in [(old, new), (new, old)] {
            let changed = these.terrain.zones.iter().filter(|zone| !those.terrain.zones.contains(zone));
            shapes.extend(changed.map(|zone| zone.place.shape.clone()));
        }
        self.upheavals
            .get_or_insert_default()
            .extend(shapes.into_iter().map(|shape| Upheaval { floor: new.id, shape }));
    }

    fn move_bodies_out(&mut self, old: &FloorLevel, new: &FloorLevel) {
        self.index();
        let mut crushed = BTreeSet::<AgentId>::new();
        for solid in new.solids_not_in(old) {
            let reach = solid.bounds.size().length() / 2.0 + self.largest_radius;
            self.floor(new.id).crowd.around(solid.bounds.middle(), reach, |body, _| {
                if !new.has_room(body.position, body.radius * CRUSHED_SHARE) {
                    crushed.insert(body.id);
                }
            });
        }
        for agent in crushed {
            self.index_for_placing();
            let position = self.body(agent).position;
            let placer = Placer::new(self, new.id, Some(agent));
            // Of the ways out, it takes none through a wall that was there before.
            let is_on_its_side = |to| old.is_clear(Segment::new(position, self.space().near(position, to)));
            let (radius, solid) = (self.radius_of(agent), self.group_of(agent).solid);
            let free = placer.near_where(position, radius, solid, is_on_its_side);
            if let Some(free) = free.or_else(|| placer.near(position, radius, solid)) {
                self.body_mut(agent).position = free;
            }
        }
        self.index();
    }
}
