//! What a scenario says.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};

use super::document::Node;
use super::fields::{FURTHEST, Fields, Findings};
use super::files::Files;
use super::learned::{Lesson, read_lessons};
use super::maps::{self, Chart};
use super::packs::Packs;
use super::project::Project;
use super::roadmap::RoadmapSpec;
use super::seams::close_seams;
use super::{GroupSpec, Reader, TestSpec, fixtures, layers};
use crate::base::{Diagnostic, Name, Problems, Spot, suggest};
use crate::geometry::Space;
use crate::world::{Door, Fixture, MOST_AGENTS};

const MOST_GROUPS: usize = 1000;
pub const WORLD_KEYS: &[&str] = &["size", "wrap", "map", "cell", "level", "solid", "doors", "places"];
pub const KEYS: &[&str] = &[
    "extends",
    "remove",
    "rules",
    "duration",
    "tick_rate",
    "world",
    "walls",
    "doors",
    "places",
    "groups",
    "params",
    "roadmap",
    "learned",
    "test",
];

#[derive(Clone, Debug)]
pub struct Scenario {
    pub rules: Option<(Name, Spot)>,
    /// Seconds.
    pub duration: f64,
    pub tick_rate: f64,
    pub space: Space,
    /// The pixel of its map that is at (0, 0).
    pub origin: DVec2,
    /// The names of the doors, and of the places, that its map draws.
    pub drawn: [(&'static str, Vec<Name>); 2],
    pub walls: Vec<Fixture>,
    pub doors: Vec<Door>,
    pub places: Vec<Fixture>,
    pub groups: Vec<GroupSpec>,
    pub params: Option<Node>,
    /// Everything as it was written, after merging.
    pub root: Node,
    pub roadmap: RoadmapSpec,
    pub lessons: Vec<Lesson>,
    pub test: TestSpec,
    pub warnings: Vec<Diagnostic>,
}

impl Scenario {
    pub fn load(project: &Project, packs: &Packs, reader: &mut Reader) -> Result<Self, Problems> {
        let root = layers::resolve(project, packs, reader)?;
        let findings = Findings::default();
        let scenario = Self::read(&Fields::new(&root, "a scenario", &findings), &mut Files { packs, reader });
        findings.into_result().map(|warnings| Self { warnings, ..scenario })
    }

    fn read(fields: &Fields, files: &mut Files) -> Self {
        fields.allow(KEYS);
        let (mut groups, world) = (fields.named_tables("groups"), fields.table("world"));
        if let Some((_, surplus)) = groups.drain(MOST_GROUPS.min(groups.len())..).next() {
            let message = format!(
                "a scenario can have {MOST_GROUPS} groups; give agents that are alike one group, with a `count`"
            );
            fields.findings.error(&surplus.node.spot, message);
        }
        let chart = chart(fields, &groups, files);
        // What an unread map would have drawn is unknown, so nothing that may depend on that is complained of.
        let is_known = chart.is_some() || world.as_ref().is_none_or(|world| world.node.get("map").is_none());
        let all = |key: &str| if is_known { fields.named_tables(key) } else { Vec::new() };
        let mut chart = chart.unwrap_or(Chart { size: Vec2::splat(FURTHEST), ..Chart::default() });
        let space = Space { size: chart.size, wrap: world.and_then(|world| world.flag("wrap")).unwrap_or(false) };
        let drawn = [
            ("doors", chart.doors.iter().map(|door| door.frame.name.clone()).collect()),
            ("places", chart.places.iter().map(|place| place.name.clone()).collect()),
        ];
        let group = |(index, (name, group)): (usize, &(Name, Fields))| {
            GroupSpec::parse(name.clone(), index, group, chart.spots.remove(name).or((!is_known).then(Vec::new)))
        };
        let scenario = Self {
            rules: fields.text("rules").map(|name| (name, fields.spot("rules").clone())),
            duration: fields.number("duration", 0.0, 1e9).unwrap_or(60.0),
            tick_rate: fields.number("tick_rate", 0.1, 1000.0).unwrap_or(20.0),
            space,
            origin: chart.origin,
            drawn,
            walls: close_seams(merged(all("walls"), chart.walls, |wall| &wall.name, fixtures::wall), space),
            doors: merged(all("doors"), chart.doors, |door| &door.frame.name, fixtures::door),
            places: merged(all("places"), chart.places, |place| &place.name, fixtures::place),
            groups: groups.iter().enumerate().map(group).collect(),
            params: fields.table("params").map(|params| params.node.clone()),
            roadmap: RoadmapSpec::parse(fields, space, files),
            lessons: read_lessons(fields, files),
            test: TestSpec::parse(fields),
            root: fields.node.clone(),
            warnings: Vec::new(),
        };
        let places: BTreeSet<Name> =
            all("places").into_iter().map(|(name, _)| name).chain(scenario.drawn[1].1.iter().cloned()).collect();
        let mut total = 0;
        for ((_, group), spec) in groups.iter().zip(&scenario.groups) {
            if let Some(name) = spec.entrance.spawn.as_ref().filter(|name| is_known && !places.contains(*name)) {
                group.complain(
                    "spawn",
                    match name.contains(':') {
                        true => {
                            format!("`spawn` is the name of a place; for things in the map, write `at = \"{name}\"`")
                        }
                        false => format!(
                            "there is no place `{name}`; {}",
                            suggest(name, &places, &format!("add [places.{name}]"))
                        ),
                    },
                );
            }
            if let Some(point) = spec.entrance.at.iter().find(|&&point| !space.contains(point)) {
                group.complain(
                    "at",
                    format!(
                        "[{}, {}] is outside the world, which runs from [0, 0] to [{}, {}]",
                        point.x, point.y, space.size.x, space.size.y
                    ),
                );
            }
            total += spec.entrance.count;
            if total > MOST_AGENTS {
                group.complain("count", "the groups add up to more than 1,000,000 agents; lower a `count`");
            }
        }
        scenario
    }
}

/// `[world]`: its size, and what its map draws.
fn chart(scenario: &Fields, groups: &[(Name, Fields)], files: &mut Files) -> Option<Chart> {
    let world = scenario.table("world");
    world.iter().for_each(|world| world.allow(WORLD_KEYS));
    match world.as_ref().and_then(|world| Some((world, world.one_of(&["size", "map"])?))) {
        Some((world, "map")) => maps::read(world, groups, files),
        Some((world, _)) => {
            let size = world.coordinates("size", "[width, height]").map(Vec2::from)?;
            if size.min_element() < 0.1 {
                world.complain("size", "the world must be at least 0.1 metres each way");
            }
            let is_moot = |key: &&str| world.node.get(key).is_some() && world.node.get("map").is_none();
            for key in ["solid", "doors", "places", "level"].into_iter().filter(is_moot) {
                world.complain(key, format!("`{key}` chooses from a `map`, and this world has a `size`; draw with [walls.name], [doors.name] and [places.name]"));
            }
            Some(Chart { size, ..Chart::default() })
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
