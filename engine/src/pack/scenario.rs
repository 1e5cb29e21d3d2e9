//! What a scenario says.

use std::collections::BTreeSet;

use glam::Vec2;

use super::document::Node;
use super::fields::{FURTHEST, Fields, Findings};
use super::folder::{Folder, LARGEST_LEVEL, Reader};
use super::learned::{Lesson, read_lessons};
use super::project::Project;
use super::roadmap::RoadmapSpec;
use super::{GroupSpec, TestSpec, fixtures, layers, movingai};
use crate::base::{Color, Diagnostic, Name, Problems, Spot, Table, suggest};
use crate::geometry::{Shape, Space};
use crate::world::{Door, Fixture, Look, MOST_AGENTS};

const KEYS: &[&str] = &[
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
    pub fn load(project: &Project, reader: &mut Reader) -> Result<Self, Problems> {
        let root = layers::resolve(project, reader)?;
        let findings = Findings::default();
        let scenario = Self::read(&Fields::new(&root, "a scenario", &findings), &project.folder, reader);
        findings.into_result().map(|warnings| Self { warnings, ..scenario })
    }

    fn read(fields: &Fields, folder: &Folder, reader: &mut Reader) -> Self {
        fields.allow(KEYS);
        let (space, blocks) = world(fields, folder, reader);
        let look = Look { color: Color::named(fixtures::WALL_COLOR), tags: Vec::new(), public: Table::default() };
        let blocks = blocks
            .into_iter()
            .zip(1..)
            .map(|(shape, number)| Fixture::new(format!("map.{number}").into(), look.clone(), shape));
        let all = |key: &str| fields.named_tables(key).into_iter();
        let scenario = Self {
            rules: fields.text("rules").map(|name| (name, fields.spot("rules").clone())),
            duration: fields.number("duration", 0.0, 1e9).unwrap_or(60.0),
            tick_rate: fields.number("tick_rate", 0.1, 1000.0).unwrap_or(20.0),
            space,
            walls: all("walls").filter_map(|(name, wall)| fixtures::wall(name, &wall)).chain(blocks).collect(),
            doors: all("doors").filter_map(|(name, door)| fixtures::door(name, &door)).collect(),
            places: all("places").filter_map(|(name, place)| fixtures::place(name, &place)).collect(),
            groups: all("groups")
                .enumerate()
                .map(|(index, (name, group))| GroupSpec::parse(name, index, &group))
                .collect(),
            params: fields.table("params").map(|params| params.node.clone()),
            roadmap: RoadmapSpec::parse(fields, space, folder, reader),
            lessons: read_lessons(fields, folder, reader),
            test: TestSpec::parse(fields),
            root: fields.node.clone(),
            warnings: Vec::new(),
        };
        let places: BTreeSet<Name> = all("places").map(|(name, _)| name).collect();
        let mut total = 0;
        for ((_, group), spec) in all("groups").zip(&scenario.groups) {
            if let Some(name) = spec.entrance.spawn.as_ref().filter(|name| !places.contains(*name)) {
                group.complain(
                    "spawn",
                    format!("there is no place `{name}`; {}", suggest(name, &places, &format!("add [places.{name}]"))),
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

/// `[world]`: the space, and the walls of its map.
fn world(scenario: &Fields, folder: &Folder, reader: &mut Reader) -> (Space, Vec<Shape>) {
    // Large enough to add no complaints of its own, when the real size could not be read.
    let unknown = (Vec2::splat(FURTHEST), Vec::new());
    let world = scenario.table("world");
    world.iter().for_each(|world| world.allow(&["size", "wrap", "map", "cell"]));
    let (size, blocks) = match world.as_ref().and_then(|world| Some((world, world.one_of(&["size", "map"])?))) {
        Some((world, "map")) => map(world, folder, reader).unwrap_or(unknown),
        Some((world, _)) => {
            let size = world.coordinates("size", "[width, height]").map(Vec2::from);
            if size.is_some_and(|size| size.min_element() < 0.1) {
                world.complain("size", "the world must be at least 0.1 metres each way");
            }
            size.map_or(unknown, |size| (size, Vec::new()))
        }
        None => {
            scenario.complain("world", "a scenario needs a [world] with `size = [width, height]` or a `map`");
            unknown
        }
    };
    (Space { size, wrap: world.and_then(|world| world.flag("wrap")).unwrap_or(false) }, blocks)
}

fn map(world: &Fields, folder: &Folder, reader: &mut Reader) -> Option<(Vec2, Vec<Shape>)> {
    let (path, cell) = (world.text("map")?.replace('\\', "/"), world.float("cell", 0.01, 1000.0).unwrap_or(1.0));
    let parsed = match reader.text(folder, &path, LARGEST_LEVEL) {
        _ if !path.to_ascii_lowercase().ends_with(".map") => Err(Diagnostic::at(
            world.spot("map"),
            format!("`{path}` is not a level that Zaroff reads; it reads Moving AI `.map` files"),
        )),
        Ok(Some(file)) => movingai::parse(&file, cell),
        Ok(None) => {
            let within = path.rfind('/').map_or("", |end| &path[..=end]);
            let maps = folder
                .entries(within)
                .into_iter()
                .map(|(name, _)| format!("{within}{name}"))
                .filter(|name| name.ends_with(".map"));
            Err(Diagnostic::at(
                world.spot("map"),
                format!(
                    "there is no file `{path}`; {}",
                    suggest(&path, maps, "the path starts from the pack's folder")
                ),
            ))
        }
        Err(problem) => Err(problem),
    };
    parsed.map_err(|problem| world.findings.add(problem)).ok()
}
