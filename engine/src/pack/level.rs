//! A scenario's level: `[world]`, what its map draws, and the walls, doors and places that are written beside that.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::fixtures::{read_door, read_place, read_wall};
use super::groups::groups_placed_by_map;
use super::seams::close_seams;
use crate::base::{Code, Name};
use crate::config::limits::{FURTHEST, SMALLEST_WORLD};
use crate::config::{Fields, NamedTable};
use crate::files::LevelFiles;
use crate::import::{self, ImportedLevel};
use crate::world::LevelDef;

const WORLD_KEYS: &[&str] = &["size", "wrap", "map", "cell", "level", "solid", "doors", "places"];
/// The keys of `[world]` that choose from a map, and so mean nothing without one.
const MAP_KEYS: [&str; 4] = ["solid", "doors", "places", "level"];

/// A level as the scenario describes it, before any reload has put its parts into slots.
#[derive(Debug)]
pub struct ScenarioLevel {
    pub level: LevelDef,
    /// The pixel of the map that is at (0, 0).
    pub origin: DVec2,
    pub map_names: MapNames,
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
    pub fn read(scenario: &Fields, groups: &[NamedTable], files: &mut dyn LevelFiles) -> Self {
        let world = scenario.table("world");
        let drawn = read_world(scenario, groups, files);
        let map_is_unreadable = drawn.is_none() && world.as_ref().is_some_and(|world| world.has("map"));
        // The largest world stands in for one that is wrong, so that nothing is also reported as being outside it.
        let ImportedLevel { mut level, origin, starts } = drawn.unwrap_or_else(|| blank(Vec2::splat(FURTHEST)));
        level.space.wrap = world.and_then(|world| world.flag("wrap")).unwrap_or(false);
        let map_names = MapNames {
            doors: level.doors.iter().map(|door| door.frame.name.clone()).collect(),
            places: level.places.iter().map(|place| place.name.clone()).collect(),
        };
        if !map_is_unreadable {
            level.walls = amend(level.walls, &scenario.named_tables("walls"), |wall| &wall.name, read_wall);
            level.doors = amend(level.doors, &scenario.named_tables("doors"), |door| &door.frame.name, read_door);
            level.places = amend(level.places, &scenario.named_tables("places"), |place| &place.name, read_place);
            close_seams(&mut level);
        }
        Self { level, origin, map_names, starts, map_is_unreadable }
    }
}

fn blank(size: Vec2) -> ImportedLevel {
    ImportedLevel { level: LevelDef::empty(size), origin: DVec2::ZERO, starts: BTreeMap::new() }
}

/// What the map of `[world]` draws or, if it has a size instead, a blank level.
fn read_world(scenario: &Fields, groups: &[NamedTable], files: &mut dyn LevelFiles) -> Option<ImportedLevel> {
    if let Some(world) = scenario.table("world") {
        world.allow(WORLD_KEYS);
        match world.one_of(&["size", "map"]) {
            Some("map") => return import::read(&world, &groups_placed_by_map(groups), files),
            Some(_) => return read_size(&world).map(blank),
            None => {}
        }
    }
    let message = "a scenario needs a [world] with `size = [width, height]` or a `map`";
    scenario.complain_as(Code::MissingKey, "world", message);
    None
}

fn read_size(world: &Fields) -> Option<Vec2> {
    let size = Vec2::from(world.coordinates("size", "[width, height]")?);
    if size.min_element() < SMALLEST_WORLD {
        world.complain("size", format!("the world must be at least {SMALLEST_WORLD} metres each way"));
    }
    // A `size` that overrides an inherited `map` may leave that map's keys where they are.
    if !world.has("map") {
        for key in MAP_KEYS.into_iter().filter(|key| world.has(key)) {
            let advice = "draw with [walls.name], [doors.name] and [places.name]";
            let message = format!("`{key}` chooses from a `map`, and this world has a `size`; {advice}");
            world.complain_as(Code::UnknownKey, key, message);
        }
    }
    Some(size)
}

/// What the scenario's tables write, then what is left of what the map draws. A table amends the map's thing of the
/// same name.
fn amend<T>(
    mut drawn: Vec<T>,
    tables: &[NamedTable],
    name_of: fn(&T) -> &Name,
    read: fn(&NamedTable, Option<T>) -> Option<T>,
) -> Vec<T> {
    let mut all = Vec::new();
    for table in tables {
        let namesake = drawn.iter().position(|item| *name_of(item) == table.name).map(|index| drawn.remove(index));
        all.extend(read(table, namesake));
    }
    all.extend(drawn);
    all
}
