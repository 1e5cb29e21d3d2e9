//! `[groups.*]`. The keys, with their ranges and defaults, are the rows of `GROUP_SETTINGS`.

use glam::Vec2;

use crate::base::{Code, FloorId, Name, SourceFile, Span};
use crate::config::{Fields, Findings, GroupReader, NamedTable, Node};
use crate::mind::{Call, RootCall};
use crate::world::{Gait, Group, GroupCost, GroupCosts, Look, Minimums, Remember};

/// The colours that groups are given in turn, unless they name their own.
const PALETTE: [&str; 8] =
    ["dodgerblue", "tomato", "gold", "mediumorchid", "turquoise", "hotpink", "yellowgreen", "darkorange"];
/// A group says where it starts with one of these keys.
const START_KEYS: [&str; 2] = ["at", "spawn"];

/// All that a scenario says of a group.
#[derive(Clone, Debug)]
pub struct GroupSpec {
    /// Its floor is filled in from the level, its look from the files, and its prey once every group has a number.
    pub group: Group,
    pub prey: PreySpec,
    pub placement: Placement,
    pub root_call: RootCall,
    /// `None` if it is to be inferred from the scripts that the group can run.
    pub remember: Option<Remember>,
    pub params: Option<Node>,
    pub span: Span,
    /// Whether it is gone from the file, and kept only for the agents that are still in it.
    pub removed: bool,
}

/// A group's `prey` as it is written, before its names are sorted into groups and tags.
#[derive(Clone, Debug)]
pub struct PreySpec {
    pub names: Vec<Name>,
    pub span: Span,
}

/// How a group's agents, or some items, are put into the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub count: usize,
    /// Empty if the agents are scattered instead.
    pub at: Vec<Vec2>,
    /// The place to scatter them in.
    pub spawn: Option<Name>,
    /// Radians.
    pub heading: Option<f32>,
}

impl GroupSpec {
    /// `index` picks the group's colour if it names none. `starts_in_map` are the points that the selectors of its `at`
    /// chose, or `None` if there is no map to choose from.
    pub fn read(table: &NamedTable, index: usize, starts_in_map: Option<Vec<Vec2>>) -> Self {
        let fields = &table.fields;
        let settings = GroupReader::new(fields);
        check_name(table);
        let group = read_group(table, &settings, PALETTE[index % PALETTE.len()]);
        let args = fields.data("args");
        Self {
            group,
            prey: PreySpec { names: fields.names("prey"), span: fields.span("prey").clone() },
            placement: Placement {
                heading: settings.optional_number("heading_deg").map(|degrees| (degrees as f32).to_radians()),
                ..read_placement(fields, settings.optional_whole("count"), starts_in_map)
            },
            root_call: RootCall {
                call: settings.text("run").map(|name| Call { name, args }),
                span: fields.span("run").clone(),
                args: fields.span("args").clone(),
            },
            remember: settings
                .words("remember")
                .map(|words| Remember { sightings: words.contains(&"sightings"), visits: words.contains(&"visits") }),
            params: fields.table("params").map(|params| params.node.clone()),
            span: fields.node.span.clone(),
            removed: false,
        }
    }

    /// A group with every setting at its default.
    pub fn with_defaults(name: &Name, index: usize) -> Self {
        let empty = Node::parse(&SourceFile::new("", ""), 0).expect("an empty file is valid TOML");
        let findings = Findings::default();
        Self::read(&NamedTable { name: name.clone(), fields: Fields::new(&empty, "", &findings) }, index, None)
    }
}

fn check_name(NamedTable { name, fields }: &NamedTable) {
    if name == "walls" || name == "doors" {
        let message = format!("`{name}` already means something as a selector; give this group another name");
        fields.complain_of_table(Code::AmbiguousName, message);
    }
}

fn read_group(table: &NamedTable, settings: &GroupReader, default_color: &str) -> Group {
    let speed = settings.range("speed");
    let radius = settings.range("radius");
    let height = settings.range("height");
    let minimums = Minimums { speed: speed.min as f32, radius: radius.min as f32, height: height.min as f32 };
    let min_speed = settings.float("min_speed");
    if min_speed > minimums.speed {
        let key = if speed.min < speed.max { "speed.min" } else { "speed" };
        let top_speed = minimums.speed;
        let message =
            format!("`min_speed` is {min_speed}, above the top `{key}` of {top_speed}; lower it or raise `{key}`");
        table.fields.complain("min_speed", message);
    }
    let gait = if settings.word("gait") == "steps" { Gait::Steps } else { Gait::Forces };
    let solid = settings.flag("solid");
    Group {
        name: table.name.clone(),
        attributes: table.fields.attributes(default_color),
        gait,
        is_moved_by_host: settings.word("body") == "host",
        look: if solid || gait == Gait::Steps { Look::Person } else { Look::Disc },
        radius: radius.max as f32,
        height: height.max as f32,
        solid,
        speed: speed.max as f32,
        minimums,
        min_speed,
        acceleration: settings.float("acceleration"),
        turn_rate: settings.float("turn_rate_deg").to_radians(),
        sight_range: settings.float("sight.range"),
        fov: settings.float("sight.fov_deg").to_radians(),
        partial_sight: settings.flag("sight.partial"),
        hearing_range: settings.float("hearing.range"),
        costs: read_costs(&table.fields),
        home_floor: FloorId::GROUND,
        prey_groups: Vec::new(),
        prey_tags: Vec::new(),
        knows_roadmap: settings.word("roadmap") == "whole",
        think_rate: settings.number("think_rate"),
    }
}

fn read_costs(group: &Fields) -> GroupCosts {
    let Some(costs) = group.table("costs") else { return GroupCosts::default() };
    let given = costs.node.keys().filter_map(|word| Some(GroupCost { word: word.clone(), cost: costs.cost(word)? }));
    GroupCosts { given: given.collect(), ignores_ground: false }
}

/// Of a group or of items. It has no heading.
pub fn read_placement(fields: &Fields, count: Option<u32>, starts_in_map: Option<Vec<Vec2>>) -> Placement {
    let uses_at = fields.one_of(&START_KEYS) == Some("at");
    let at = if uses_at { read_at(fields, starts_in_map) } else { None };
    let spawn = if uses_at { None } else { fields.text("spawn") };
    let default_count = at.as_ref().map_or(1, Vec::len);
    Placement {
        count: count.map_or(default_count, |count| count as usize),
        at: at.unwrap_or_default(),
        spawn,
        heading: None,
    }
}

fn read_at(fields: &Fields, starts_in_map: Option<Vec<Vec2>>) -> Option<Vec<Vec2>> {
    if !is_placed_by_map(fields) {
        return fields.points("at", 0);
    }
    if starts_in_map.is_none() {
        let message =
            "`at` is points, [[x, y], ...], or selectors for a Tiled or LDtk `map`; for a place, write `spawn`";
        fields.complain("at", message);
    }
    starts_in_map
}

/// Whether a group's `at` is selectors for things in the map, rather than points.
fn is_placed_by_map(group: &Fields) -> bool {
    let first_item = group.node.get("at").and_then(|at| at.items_or_self().first());
    group.one_of(&START_KEYS) == Some("at") && first_item.is_some_and(|item| item.as_text().is_some())
}

/// The groups whose `at` is selectors for things in the map.
pub fn groups_placed_by_map<'a>(groups: &[NamedTable<'a>]) -> Vec<NamedTable<'a>> {
    groups.iter().filter(|group| is_placed_by_map(&group.fields)).cloned().collect()
}
