//! The report of a scenario as it stands after merging, with where each part came from.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::toml_text::{toml_key, toml_of};
use crate::base::{Name, ROOT, plain};
use crate::config::{Data, Node};
use crate::mind::{InferredRemember, SourceLine};

/// A scenario, with all that it extends merged in and all that its map and scripts add.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResolvedScenario {
    /// In the order in which TOML would have them. A table that holds only other tables is left out.
    pub tables: Vec<ResolvedTable>,
    /// The names of the doors that the map adds.
    pub map_doors: Vec<String>,
    /// The names of the places that the map adds.
    pub map_places: Vec<String>,
    /// Every script that is not of the standard library.
    pub scripts: Vec<ResolvedScript>,
    /// What each group with no `remember` key records.
    pub inferred_remember: Vec<InferredRemember>,
}

/// One table of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResolvedTable {
    /// What goes between the brackets of its header. It is empty for the top of the file.
    pub header: String,
    /// What it holds, apart from other tables.
    pub values: Vec<ResolvedValue>,
}

/// One key of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResolvedValue {
    /// As TOML.
    pub key: String,
    /// As TOML.
    pub value: String,
    /// Where it is written. The line is 0 for an override, which is on none.
    pub origin: SourceLine,
}

/// One script that a scenario can use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResolvedScript {
    /// Its full name.
    pub name: String,
    /// Its file, as errors name it.
    pub file: String,
    /// Whether it is of a pack that this one depends on.
    pub inherited: bool,
    /// The full names of the scripts that it takes the place of.
    pub overrides: Vec<String>,
}

impl ResolvedScenario {
    /// Whether all of it can be seen by reading the one scenario file and listing the pack's folder.
    pub fn is_plain_to_see(&self) -> bool {
        let files: Vec<&str> =
            self.tables.iter().flat_map(|table| &table.values).map(|value| &*value.origin.file).collect();
        files.windows(2).all(|pair| pair[0] == pair[1])
            && self.map_doors.is_empty()
            && self.map_places.is_empty()
            && self.scripts.iter().all(|script| !script.inherited && script.overrides.is_empty())
    }
}

/// Adds a table, and then the tables inside it.
fn list_table(header: &str, node: &Node, tables: &mut Vec<ResolvedTable>) {
    let is_top = header.is_empty();
    // Merging has used these keys up.
    let is_spent = |key: &Name| key == "extends" || (is_top && key == "remove");
    let mut values = Vec::new();
    let mut inner_tables = Vec::new();
    for (key, node) in node.entries().iter().filter(|(key, _)| !is_spent(key)) {
        if matches!(node.data, Data::Table(_)) {
            inner_tables.push((key, node));
        } else {
            let origin = SourceLine { file: node.span.file.path.clone(), line: node.span.line };
            values.push(ResolvedValue { key: toml_key(key), value: toml_of(&node.to_value()), origin });
        }
    }
    if !values.is_empty() || inner_tables.is_empty() {
        tables.push(ResolvedTable { header: header.into(), values });
    }
    for (key, node) in inner_tables {
        let inner_header = if is_top { toml_key(key) } else { format!("{header}.{}", toml_key(key)) };
        list_table(&inner_header, node, tables);
    }
}

impl Inspector<'_> {
    /// Describes the scenario that is running.
    pub fn resolved_scenario(self) -> ResolvedScenario {
        let scenario = self.scenario();
        let mut tables = Vec::new();
        list_table("", &scenario.root, &mut tables);
        ResolvedScenario {
            tables,
            map_doors: scenario.map_names.doors.iter().map(Name::to_string).collect(),
            map_places: scenario.map_names.places.iter().map(Name::to_string).collect(),
            scripts: self.resolved_scripts(),
            inferred_remember: self.library().inferred_remember.clone(),
        }
    }

    fn resolved_scripts(self) -> Vec<ResolvedScript> {
        let scripts = &self.library().scripts;
        let mut resolved = Vec::new();
        for (name, file) in scripts.iter().filter(|(_, file)| !file.standard) {
            let overridden = scripts.keys().filter(|other| *other != name && plain(other) == name);
            resolved.push(ResolvedScript {
                name: name.to_string(),
                file: file.path.clone(),
                inherited: file.pack != ROOT,
                overrides: overridden.map(Name::to_string).collect(),
            });
        }
        resolved
    }
}
