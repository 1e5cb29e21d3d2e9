//! What a scenario says.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::fixtures::read_floor;
use super::groups::{GroupSpec, Placement};
use super::host_level::put_in_level;
use super::items::ItemSpec;
use super::layers::merge_layers;
use super::learned::{Lesson, read_lessons};
use super::level::{MapNames, ScenarioLevel};
use super::level_cache::CachedLevel;
use super::looks::read_look;
use super::overrides::{AddedPublicKey, apply_overrides};
use super::pack_files::PackFiles;
use super::packs::Packs;
use super::project::Project;
use super::roadmap::RoadmapSpec;
use super::test_spec::TestSpec;
use crate::base::{Code, Diagnostic, FloorId, Name, Problems, Span, suggest};
use crate::config::{Fields, Findings, NamedTable, Node, group_keys};
use crate::files::FileReader;
use crate::geometry::Space;
use crate::world::{Art, Gait, Group, ItemKind, LevelDef, MOST_AGENTS, MOST_ITEMS};

const KEYS: &[&str] = &[
    "extends",
    "remove",
    "rules",
    "duration",
    "tick_rate",
    "path_budget",
    "think_budget",
    "world",
    "floors",
    "links",
    "walls",
    "doors",
    "places",
    "groups",
    "items",
    "params",
    "roadmap",
    "learned",
    "test",
];
const MOST_GROUPS: usize = 1000;
/// Seconds.
const DEFAULT_DURATION: f64 = 60.0;
const LONGEST_DURATION: f64 = 1e9;
/// Ticks a second.
const DEFAULT_TICK_RATE: f64 = 20.0;
const LOWEST_TICK_RATE: f64 = 0.1;
const HIGHEST_TICK_RATE: f64 = 1000.0;
const LEAST_BUDGET: f64 = 0.01;

/// The script that a scenario's `rules` names.
#[derive(Clone, Debug)]
pub struct RulesSpec {
    pub name: Name,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub rules: Option<RulesSpec>,
    /// Seconds.
    pub duration: f64,
    /// Ticks a second.
    pub tick_rate: f64,
    /// The work that a tick may spend on paths, as a multiple of the usual. It may be infinite.
    pub path_budget: f64,
    /// The work that a tick may spend on thinks. It is infinite unless the scenario sets it.
    pub think_budget: f64,
    /// Its walls, doors and places are in the slots that they have in the run.
    pub level: LevelDef,
    /// The pixel of its map that is at (0, 0).
    pub map_origin: DVec2,
    pub map_names: MapNames,
    pub art: Arc<[Art]>,
    /// The level as it was read, for the next reload to keep if it can.
    cached_level: Arc<CachedLevel>,
    pub groups: Vec<GroupSpec>,
    pub items: Vec<ItemSpec>,
    pub params: Option<Node>,
    /// Everything as it was written, after merging.
    pub root: Node,
    pub roadmap: RoadmapSpec,
    pub lessons: Vec<Lesson>,
    pub test: TestSpec,
    /// The keys that the overrides have added to `public` tables.
    pub added_public_keys: Vec<AddedPublicKey>,
    pub warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// `running` is the scenario that this one is to replace, and `floor_slots` are the floors that its run has had.
    pub fn load(
        project: &Project,
        packs: &Packs,
        reader: &mut FileReader,
        running: Option<&Self>,
        floor_slots: &[Name],
    ) -> Result<Self, Problems> {
        let mut root = merge_layers(project, packs, reader)?.root;
        let added_public_keys = apply_overrides(&mut root, &project.overrides)?;
        put_in_level(&mut root, project.level.as_deref())?;
        let findings = Findings::default();
        let fields = Fields::new(&root, "a scenario", &findings);
        let mut scenario = Self::read(&fields, &mut PackFiles::new(packs, reader), running, floor_slots);
        scenario.added_public_keys = added_public_keys;
        for GroupSpec { group, .. } in &mut scenario.groups {
            group.is_moved_by_host &= project.is_hosted;
            // Footsteps cannot be planned for a body that may end up anywhere.
            if group.is_moved_by_host {
                group.gait = Gait::Forces;
            }
        }
        scenario.warnings = findings.into_result()?;
        Ok(scenario)
    }

    fn read(fields: &Fields, files: &mut PackFiles, running: Option<&Self>, floor_slots: &[Name]) -> Self {
        fields.allow_advising(KEYS, |key| {
            group_keys().contains(&key).then(|| format!(", but a group has; write `groups.NAME.{key}`"))
        });
        let group_tables = read_group_tables(fields);
        let item_tables = fields.named_tables("items");
        let placed = [&group_tables[..], &item_tables].concat();
        let cached_level = CachedLevel::read(fields, &placed, floor_slots, files, running.map(|old| &old.cached_level));
        let level = &cached_level.contents;
        let scenario = Self {
            rules: fields.text("rules").map(|name| RulesSpec { name, span: fields.span("rules").clone() }),
            duration: fields.number("duration", 0.0, LONGEST_DURATION).unwrap_or(DEFAULT_DURATION),
            tick_rate: fields.number("tick_rate", LOWEST_TICK_RATE, HIGHEST_TICK_RATE).unwrap_or(DEFAULT_TICK_RATE),
            path_budget: fields.number("path_budget", LEAST_BUDGET, f64::INFINITY).unwrap_or(1.0),
            think_budget: fields.number("think_budget", LEAST_BUDGET, f64::INFINITY).unwrap_or(f64::INFINITY),
            level: level.level.clone(),
            map_origin: level.origin,
            map_names: level.map_names.clone(),
            art: level.art.clone(),
            cached_level: cached_level.clone(),
            groups: read_groups(&group_tables, level, files),
            items: read_items(&item_tables, &group_tables, level, files),
            params: fields.table("params").map(|params| params.node.clone()),
            root: fields.node.clone(),
            roadmap: RoadmapSpec::read(fields, &level.level, files),
            lessons: read_lessons(fields, &level.level.floors, files),
            test: TestSpec::read(fields),
            added_public_keys: Vec::new(),
            warnings: Vec::new(),
        };
        let of_groups = scenario.groups.iter().map(|spec| &spec.placement);
        let too_many = "the groups add up to more than 1,000,000 agents; lower a `count`";
        check_placements(fields, group_tables.iter().zip(of_groups), level, MOST_AGENTS, too_many);
        let of_items = scenario.items.iter().map(|spec| &spec.placement);
        let too_many = "there are more than 100,000 items; lower a `count`";
        check_placements(fields, item_tables.iter().zip(of_items), level, MOST_ITEMS, too_many);
        scenario
    }

    /// Whether the level, and so the meshes and the roadmap that are derived from it, are the same in both.
    pub fn has_level_of(&self, other: &Self) -> bool {
        self.level == other.level && self.roadmap.plan == other.roadmap.plan
    }

    pub fn item_kinds(&self) -> Arc<[ItemKind]> {
        self.items.iter().map(|spec| spec.kind.clone()).collect()
    }

    /// What the world needs to know of each group.
    pub fn world_groups(&self) -> Arc<[Group]> {
        self.groups.iter().map(|spec| spec.group.clone()).collect()
    }
}

fn read_group_tables<'a>(scenario: &Fields<'a>) -> Vec<NamedTable<'a>> {
    let mut tables = scenario.named_tables("groups");
    if let Some(first_surplus) = tables.get(MOST_GROUPS) {
        let message =
            format!("a scenario can have {MOST_GROUPS} groups; give agents that are alike one group, with a `count`");
        first_surplus.fields.complain_of_table(Code::Limit, message);
    }
    tables.truncate(MOST_GROUPS);
    tables
}

fn read_groups(tables: &[NamedTable], level: &ScenarioLevel, files: &mut PackFiles) -> Vec<GroupSpec> {
    let mut groups = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let mut spec = GroupSpec::read(table, index, starts_in_map(table, level));
        spec.group.home_floor = read_home_floor(&table.fields, &spec.placement, &level.level);
        spec.group.look = read_look(&table.fields, files).unwrap_or(spec.group.look);
        groups.push(spec);
    }
    groups
}

fn read_items(
    tables: &[NamedTable],
    groups: &[NamedTable],
    level: &ScenarioLevel,
    files: &mut PackFiles,
) -> Vec<ItemSpec> {
    let read = |table: &NamedTable| {
        let mut spec = ItemSpec::read(table, groups, starts_in_map(table, level));
        spec.kind.look = read_look(&table.fields, files);
        ItemSpec { floor: read_home_floor(&table.fields, &spec.placement, &level.level), ..spec }
    };
    tables.iter().map(read).collect()
}

/// An unreadable map counts as having chosen nothing, so that the selectors are not complained of as well.
fn starts_in_map(table: &NamedTable, level: &ScenarioLevel) -> Option<Vec<Vec2>> {
    if level.map_is_unreadable { Some(Vec::new()) } else { level.starts.get(&table.name).cloned() }
}

/// A group that is scattered in a place starts on that place's floor.
fn read_home_floor(group: &Fields, placement: &Placement, level: &LevelDef) -> FloorId {
    let written = read_floor(group, "floor", &level.floors);
    let spawn = level.places.iter().find(|place| placement.spawn.as_ref() == Some(&place.name));
    if let Some(place) = spawn.filter(|place| written.is_some_and(|floor| floor != place.floor)) {
        let floor = &level.floors[place.floor.index()].name;
        group.complain(
            "floor",
            format!("the place `{}` is on the floor `{floor}`; take `floor` out, or change `spawn`", place.name),
        );
    }
    spawn.map(|place| place.floor).or(written).unwrap_or_default()
}

/// Checks where agents or items start against the level, and how many they are together against the `most`.
fn check_placements<'a>(
    scenario: &Fields,
    placed: impl Iterator<Item = (&'a NamedTable<'a>, &'a Placement)>,
    level: &ScenarioLevel,
    most: usize,
    too_many: &str,
) {
    // A place whose table has a mistake is not in the level, but its name is still not a misspelling.
    let written_places = scenario.node.entries_of("places").iter().filter(|(_, node)| node.is_table());
    let places: BTreeSet<&Name> = written_places.map(|(name, _)| name).chain(&level.map_names.places).collect();
    let mut count = 0;
    for (table, placement) in placed {
        if !level.map_is_unreadable {
            check_spawn(&table.fields, placement, &places);
        }
        check_at(&table.fields, placement, level.level.space);
        count += placement.count;
        if count > most {
            table.fields.complain_as(Code::Limit, "count", too_many);
        }
    }
}

fn check_spawn(group: &Fields, placement: &Placement, places: &BTreeSet<&Name>) {
    let Some(name) = placement.spawn.as_ref().filter(|name| !places.contains(name)) else { return };
    let is_selector = name.contains(':');
    let message = if is_selector {
        format!("`spawn` is the name of a place; for things in the map, write `at = \"{name}\"`")
    } else {
        format!("there is no place `{name}`; {}", suggest(name, places, &format!("add [places.{name}]")))
    };
    group.complain_as(Code::UnknownName, "spawn", message);
}

fn check_at(group: &Fields, placement: &Placement, space: Space) {
    if let Some(point) = placement.at.iter().find(|&&point| !space.contains(point)) {
        let message = format!(
            "[{}, {}] is outside the world, which runs from [0, 0] to [{}, {}]",
            point.x, point.y, space.size.x, space.size.y
        );
        group.complain("at", message);
    }
}
