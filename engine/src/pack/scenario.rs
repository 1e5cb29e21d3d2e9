//! A scenario file, with what it extends and what overrides it.

use std::collections::BTreeSet;

use glam::Vec2;

use super::document::{Data, Node};
use super::fields::{FURTHEST, Fields, Findings};
use super::folder::{Folder, LARGEST_LEVEL, LARGEST_TEXT, Reader};
use super::learned::{Lesson, read_lessons};
use super::project::{Entry, Project, scenario_files};
use super::roadmap::RoadmapSpec;
use super::{GroupSpec, TestSpec, fixtures, movingai};
use crate::base::{Color, Diagnostic, Name, Problems, SourceFile, Spot, Table, nearest, suggest};
use crate::geometry::{Shape, Space};
use crate::world::{Door, Fixture, Look, MOST_AGENTS};

const KEYS: &[&str] = &[
    "extends",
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
/// How long a chain of `extends` may be. Layers are numbered down from here, and `--set` up.
const LAYERS: usize = 32;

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
    pub roadmap: RoadmapSpec,
    pub lessons: Vec<Lesson>,
    pub test: TestSpec,
    pub warnings: Vec<Diagnostic>,
}

impl Scenario {
    pub fn load(project: &Project, reader: &mut Reader) -> Result<Self, Problems> {
        let mut root = match project.entry(reader)? {
            Entry::Scenario(file) => layered(&project.folder, &file, None, &mut Vec::new(), reader)?,
            Entry::Level(file) => Node::parse(
                &SourceFile::new(project.folder.show(&file), format!("world.map = {}", toml_edit::Value::from(file))),
                0,
            )?,
            Entry::Default => unreachable!("`entry` settles the default"),
        };
        for (index, assignment) in project.overrides.iter().enumerate() {
            let assignment = Node::assignment(assignment, LAYERS + 1 + index)?;
            check_names(&root, &assignment)?;
            root.merge(assignment);
        }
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

/// A scenario file merged over the ones it extends. `chain` holds the files that extend it.
fn layered(
    folder: &Folder,
    path: &str,
    named_at: Option<&Spot>,
    chain: &mut Vec<String>,
    reader: &mut Reader,
) -> Result<Node, Diagnostic> {
    let error = |message: String| {
        named_at
            .map_or_else(|| Diagnostic::in_file(folder.show(path), 0, &message), |spot| Diagnostic::at(spot, &message))
    };
    if chain.iter().any(|other| other == path) || chain.len() >= LAYERS {
        return Err(error(format!("scenarios extend each other in a circle: {} -> {path}", chain.join(" -> "))));
    }
    let Some(file) = reader.text(folder, path, LARGEST_TEXT)? else {
        let (name, files) = (path.trim_end_matches(".toml"), scenario_files(folder, ""));
        return Err(error(format!(
            "there is no scenario `{name}` in this pack; {}",
            suggest(name, files.iter().map(|file| file.trim_end_matches(".toml")), "create it")
        )));
    };
    chain.push(path.to_owned());
    let node = Node::parse(&file, LAYERS + 1 - chain.len())?;
    let Some(extends) = node.get("extends") else { return Ok(node) };
    let Data::Text(name) = &extends.data else {
        return Err(Diagnostic::at(
            &extends.spot,
            format!("`extends` must be the name of a scenario, not {}", extends.show()),
        ));
    };
    let mut base =
        layered(folder, &format!("{}.toml", name.trim_end_matches(".toml")), Some(&extends.spot), chain, reader)?;
    base.merge(node);
    Ok(base)
}

/// A scenario's file, and those that it extends as far as they can be read.
pub(super) fn lineage(folder: &Folder, path: &str) -> Vec<String> {
    let mut chain = Vec::new();
    // Whatever is wrong with them is reported when one is loaded.
    let _ = layered(folder, path, None, &mut chain, &mut Reader::default());
    chain
}

/// A slip in `--set groups.gaurds.speed=2` would otherwise quietly make a new group.
fn check_names<'a>(root: &'a Node, assignment: &'a Node) -> Result<(), Diagnostic> {
    if let Some(extends) = assignment.get("extends") {
        return Err(Diagnostic::at(&extends.spot, "`extends` can only be set in the scenario file"));
    }
    for noun in ["group", "door", "place", "wall"] {
        let entries = |node: &'a Node| node.get(&format!("{noun}s")).map_or(&[][..], Node::entries);
        let existing: Vec<&Name> = entries(root).iter().map(|(name, _)| name).collect();
        for (name, node) in entries(assignment).iter().filter(|(name, _)| !existing.contains(&name)) {
            if let Some(meant) = nearest(name, &existing) {
                return Err(Diagnostic::at(
                    &node.spot,
                    format!("there is no {noun} `{name}`; did you mean `{meant}`?"),
                ));
            }
        }
    }
    Ok(())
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
