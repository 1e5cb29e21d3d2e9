//! A scenario's space, walls, doors and places. They are slow to read from a large map, so a reload keeps them if it can.

use std::sync::Arc;

use glam::Vec2;

use super::files::{Files, Receipt};
use super::fixtures;
use super::groups::selects_spots;
use super::scenario::WORLD_KEYS;
use super::seams::close_seams;
use crate::base::{Name, Value};
use crate::config::document::Node;
use crate::config::fields::{FURTHEST, Fields};
use crate::geometry::Space;
use crate::import::LevelDef;

#[derive(Debug)]
pub struct Ground {
    /// What the map draws, as the scenario amends it.
    pub chart: LevelDef,
    pub space: Space,
    /// False if its map could not be read. Nothing that may depend on that is then complained of.
    pub is_known: bool,
    /// The names of the doors, and of the places, that the map draws.
    pub drawn: [(&'static str, Vec<Name>); 2],
    /// What it was made from. `None` if there was anything to complain of, since that must be said again.
    sources: Option<(Settings, Vec<Receipt>)>,
}

#[derive(Debug, PartialEq)]
struct Settings {
    tables: [Option<Value>; 4],
    /// The pack that names the map, and whether it is the user who does.
    named_by: Option<(usize, bool)>,
    /// The groups that start where the map says.
    starts: Vec<(Name, Option<Value>)>,
}

impl Settings {
    fn of(scenario: &Fields, groups: &[(Name, Fields)]) -> Self {
        let starts = groups.iter().filter(|(_, group)| selects_spots(group));
        Self {
            tables: ["world", "walls", "doors", "places"].map(|key| scenario.node.get(key).map(Node::to_value)),
            named_by: scenario.table("world").map(|world| (world.span("map").file.pack, world.is_overridden("map"))),
            starts: starts.map(|(name, group)| (name.clone(), group.node.get("at").map(Node::to_value))).collect(),
        }
    }
}

impl Ground {
    pub fn read(
        fields: &Fields,
        groups: &[(Name, Fields)],
        files: &mut Files,
        earlier: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let settings = Settings::of(fields, groups);
        if let Some(earlier) = earlier
            && let Some((before, receipts)) = &earlier.sources
            && *before == settings
            && files.reopen(receipts)
        {
            return earlier.clone();
        }
        let (complaints, world, chart) = (fields.findings.count(), fields.table("world"), chart(fields, groups, files));
        let is_known = chart.is_some() || world.as_ref().is_none_or(|world| world.node.get("map").is_none());
        let all = |key: &str| if is_known { fields.named_tables(key) } else { Vec::new() };
        let chart = chart.unwrap_or(LevelDef { size: Vec2::splat(FURTHEST), ..LevelDef::default() });
        let space = Space { size: chart.size, wrap: world.and_then(|world| world.flag("wrap")).unwrap_or(false) };
        let drawn = [
            ("doors", chart.doors.iter().map(|door| door.frame.name.clone()).collect()),
            ("places", chart.places.iter().map(|place| place.name.clone()).collect()),
        ];
        let chart = LevelDef {
            walls: close_seams(merged(all("walls"), chart.walls, |wall| &wall.name, fixtures::wall), space),
            doors: merged(all("doors"), chart.doors, |door| &door.frame.name, fixtures::door),
            places: merged(all("places"), chart.places, |place| &place.name, fixtures::place),
            ..chart
        };
        let sources = (fields.findings.count() == complaints).then(|| (settings, std::mem::take(&mut files.opened)));
        Arc::new(Self { chart, space, is_known, drawn, sources })
    }
}

/// `[world]`: its size, and what its map draws.
fn chart(scenario: &Fields, groups: &[(Name, Fields)], files: &mut Files) -> Option<LevelDef> {
    let world = scenario.table("world");
    world.iter().for_each(|world| world.allow(WORLD_KEYS));
    match world.as_ref().and_then(|world| Some((world, world.one_of(&["size", "map"])?))) {
        Some((world, "map")) => crate::import::read(world, groups, files),
        Some((world, _)) => {
            let size = world.coordinates("size", "[width, height]").map(Vec2::from)?;
            if size.min_element() < 0.1 {
                world.complain("size", "the world must be at least 0.1 metres each way");
            }
            let is_moot = |key: &&str| world.node.get(key).is_some() && world.node.get("map").is_none();
            for key in ["solid", "doors", "places", "level"].into_iter().filter(is_moot) {
                world.complain(key, format!("`{key}` chooses from a `map`, and this world has a `size`; draw with [walls.name], [doors.name] and [places.name]"));
            }
            Some(LevelDef { size, ..LevelDef::default() })
        }
        None => {
            scenario.complain("world", "a scenario needs a [world] with `size = [width, height]` or a `map`");
            None
        }
    }
}

/// What the scenario writes, then what is left of what its map draws. A table amends the map's thing of its name.
fn merged<T>(
    tables: Vec<(Name, Fields)>,
    mut drawn: Vec<T>,
    name_of: fn(&T) -> &Name,
    read: fn(Name, &Fields, Option<T>) -> Option<T>,
) -> Vec<T> {
    let mut all = Vec::new();
    for (name, fields) in tables {
        let namesake = drawn.iter().position(|it| *name_of(it) == name).map(|at| drawn.remove(at));
        all.extend(read(name, &fields, namesake));
    }
    all.into_iter().chain(drawn).collect()
}
