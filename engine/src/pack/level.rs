//! A scenario's level: its floors, what their maps draw, and the walls, doors, places and links that are written beside
//! that.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::fixtures::{read_door, read_place, read_wall};
use super::floors::{Floors, edges_of_floors};
use super::links::{join_drawn_links, measure_links, read_link};
use super::seams::{DEFAULT_WELD, WIDEST_WELD, close_seams};
use crate::base::{Code, Name, nearest};
use crate::config::{Fields, NamedTable};
use crate::files::LevelFiles;
use crate::world::{Art, FloorDef, LevelDef};

/// A level as the scenario describes it, before any reload has put its parts into slots.
#[derive(Debug)]
pub struct ScenarioLevel {
    pub level: LevelDef,
    /// The pixel of the map that is at (0, 0).
    pub origin: DVec2,
    pub map_names: MapNames,
    /// From the bottom up.
    pub art: Arc<[Art]>,
    /// By group: the points that the selectors of its `at` chose in the map.
    pub starts: BTreeMap<Name, Vec<Vec2>>,
    /// Whether there is a map that could not be read. Nothing that may depend on the map is then complained of.
    pub map_is_unreadable: bool,
}

/// The names of what a map draws, which a designer cannot see in the scenario's text.
#[derive(Clone, Debug)]
pub struct MapNames {
    pub doors: Vec<Name>,
    pub places: Vec<Name>,
}

impl ScenarioLevel {
    /// `floor_slots` are the names of the floors that the run has had.
    pub fn read(scenario: &Fields, groups: &[NamedTable], floor_slots: &[Name], files: &mut dyn LevelFiles) -> Self {
        let Floors { mut level, origin, starts, links, art, map_is_unreadable } =
            Floors::read(scenario, groups, floor_slots, files);
        let map_names = MapNames {
            doors: level.doors.iter().map(|door| door.frame.name.clone()).collect(),
            places: level.places.iter().map(|place| place.name.clone()).collect(),
        };
        let weld = scenario.table("world").and_then(|world| world.float("weld", 0.0, WIDEST_WELD));
        if !map_is_unreadable {
            let floors = &level.floors;
            let place_tables = scenario.named_tables("places");
            level.walls = amend(level.walls, &scenario.named_tables("walls"), floors, |wall| &wall.name, read_wall);
            level.doors =
                amend(level.doors, &scenario.named_tables("doors"), floors, |door| &door.frame.name, read_door);
            level.places = amend(level.places, &place_tables, floors, |place| &place.name, read_place);
            let drawn_links = join_drawn_links(&links, floors, scenario);
            level.links = amend(drawn_links, &scenario.named_tables("links"), floors, |link| &link.name, read_link);
            number_layers(&mut level, &map_names.places);
            measure_links(&mut level);
            close_seams(&mut level, weld.unwrap_or(DEFAULT_WELD));
            level.walls.extend(edges_of_floors(&level));
        }
        level.costed_words = costed_words(groups);
        Self { level, origin, map_names, art: art.into(), starts, map_is_unreadable }
    }
}

/// What a map draws lies beneath what the scenario writes, and within each the last is on top.
fn number_layers(level: &mut LevelDef, drawn: &[Name]) {
    let drawn: BTreeMap<&Name, usize> = drawn.iter().zip(0..).collect();
    for (index, place) in level.places.iter_mut().enumerate() {
        place.going.layer = drawn.get(&place.name).copied().unwrap_or(drawn.len() + index) as u32;
    }
}

/// The keys of every group's `costs`.
pub fn costed_words(groups: &[NamedTable]) -> Vec<Name> {
    let mut words: Vec<Name> =
        groups.iter().flat_map(|group| group.fields.node.entries_of("costs")).map(|(word, _)| word.clone()).collect();
    words.sort();
    words.dedup();
    words
}

/// What the scenario's tables write, then what is left of what the map draws. A table amends the map's thing of the
/// same name.
fn amend<T>(
    mut drawn: Vec<T>,
    tables: &[NamedTable],
    floors: &[FloorDef],
    name_of: fn(&T) -> &Name,
    read: fn(&NamedTable, Option<T>, &[FloorDef]) -> Option<T>,
) -> Vec<T> {
    let mut all = Vec::new();
    for table in tables {
        let namesake = drawn.iter().position(|item| *name_of(item) == table.name).map(|index| drawn.remove(index));
        let is_new = namesake.is_none();
        let item = read(table, namesake, floors);
        if is_new
            && item.is_none()
            && let Some(meant) = nearest(&table.name, drawn.iter().map(name_of))
        {
            let message = format!("the map has no `{}` to amend; did you mean `{meant}`?", table.name);
            table.fields.complain_of_table(Code::UnknownName, message);
        }
        all.extend(item);
    }
    all.extend(drawn);
    all
}
