//! A level is slow to read from a large map, so a reload keeps the one that it has if nothing behind it has changed.

use std::sync::Arc;

use super::groups::groups_placed_by_map;
use super::level::{ScenarioLevel, costed_words};
use super::pack_files::{FileLookup, PackFiles};
use crate::base::{Name, Value};
use crate::config::{Fields, NamedTable, Node};
use crate::files::NamedBy;

/// The tables of a scenario that its level is made from.
pub const LEVEL_TABLES: [&str; 6] = ["world", "floors", "walls", "doors", "places", "links"];

#[derive(Debug)]
pub struct CachedLevel {
    pub contents: ScenarioLevel,
    settings: LevelSettings,
    files: Vec<FileLookup>,
    /// A level that gave an error or a warning is never kept, since that must be said again.
    had_findings: bool,
}

impl CachedLevel {
    /// Reads a scenario's level, or gives `earlier` if reading would come to the same.
    pub fn read(
        scenario: &Fields,
        groups: &[NamedTable],
        floor_slots: &[Name],
        files: &mut PackFiles,
        earlier: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let settings = LevelSettings::of(scenario, groups);
        if let Some(earlier) = earlier
            && !earlier.had_findings
            && earlier.settings == settings
            && earlier.contents.level.floors.iter().map(|floor| &floor.name).eq(floor_slots)
            && files.reread_if_unchanged(&earlier.files)
        {
            return earlier.clone();
        }
        let findings_before = scenario.findings.count();
        let contents = ScenarioLevel::read(scenario, groups, floor_slots, files);
        let had_findings = scenario.findings.count() != findings_before;
        Arc::new(Self { contents, settings, files: files.take_lookups(), had_findings })
    }
}

/// All that a scenario says which bears on its level.
#[derive(Debug, PartialEq)]
struct LevelSettings {
    /// The value of each of `LEVEL_TABLES`.
    tables: Vec<Option<Value>>,
    /// In the order in which they are written, which decides what lies on top.
    place_names: Vec<Name>,
    costed_words: Vec<Name>,
    /// The pack that names the map, since the map's path starts from there.
    map_pack: Option<usize>,
    map_named_by: Option<NamedBy>,
    /// Each group that starts where the map says, with its selectors and its floor.
    start_selectors: Vec<(Name, [Option<Value>; 2])>,
}

impl LevelSettings {
    fn of(scenario: &Fields, groups: &[NamedTable]) -> Self {
        let value = |table: &Fields, key: &str| table.node.get(key).map(Node::to_value);
        let world = scenario.table("world");
        let placed_by_map = groups_placed_by_map(groups);
        Self {
            tables: LEVEL_TABLES.iter().map(|key| value(scenario, key)).collect(),
            place_names: scenario.node.entries_of("places").iter().map(|(name, _)| name.clone()).collect(),
            costed_words: costed_words(groups),
            map_pack: world.as_ref().map(|world| world.span("map").file.pack),
            map_named_by: world.as_ref().map(|world| world.named_by("map")),
            start_selectors: placed_by_map
                .iter()
                .map(|group| (group.name.clone(), ["at", "floor"].map(|key| value(&group.fields, key))))
                .collect(),
        }
    }
}
