//! Files of learned utilities.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use toml_edit::{Key, Value as Toml};

use super::sidecar::SidecarKind;
use crate::base::{Code, Diagnostic, FloorId, Name, NodeId, Span};
use crate::config::{Fields, Findings, NamedTable, Node};
use crate::files::LevelFiles;
use crate::learning::{Estimate, EstimateRow, Experience, LARGEST_UTILITY, Situation};
use crate::mind::{Library, Wanted};
use crate::world::{FloorDef, Level, floor_named};

const LEARNED_FILE: SidecarKind = SidecarKind { name: "learned", newest_format: 1 };
const ROW_KEYS: &[&str] = &["behavior", "node", "floor", "neighbors", "situation", "utility", "samples", "spread"];
/// How many episodes a row counts as, unless it says.
const DEFAULT_SAMPLES: u32 = 10;
/// Credit from later episodes can make a mean several times the largest utility.
const LARGEST_MEAN: f64 = 10.0 * LARGEST_UTILITY;

/// What one group had learned of one repertoire.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub group: Name,
    pub repertoire: Name,
    pub experience: Arc<Experience>,
    /// Where the repertoire is named.
    pub span: Span,
    /// Where each behavior is first named.
    behavior_spans: BTreeMap<Name, Span>,
}

/// One row of a file.
struct LearnedRow {
    /// `None` for what holds in any situation.
    situation: Option<Situation>,
    behavior: Name,
    estimate: Estimate,
}

/// Reads the file that a scenario's `learned` names.
pub fn read_lessons(scenario: &Fields, floors: &[FloorDef], files: &mut dyn LevelFiles) -> Vec<Lesson> {
    let Some(root) = LEARNED_FILE.open(scenario, "learned", files) else { return Vec::new() };
    let file = Fields::new(&root, "a file of learned utilities", scenario.findings);
    file.allow(&["kind", "format", "groups"]);
    let mut lessons = Vec::new();
    for group in file.named_tables("groups") {
        for repertoire in group.fields.node.keys() {
            lessons.push(Lesson::read(&group, repertoire, floors));
        }
    }
    lessons
}

impl Lesson {
    fn read(group: &NamedTable, repertoire: &Name, floors: &[FloorDef]) -> Self {
        let findings = group.fields.findings;
        let expected = || "a list of rows, each { behavior = \"...\", utility = ... }".to_owned();
        let tables = group.fields.read(repertoire, expected, as_list_of_tables).unwrap_or_default();
        let mut estimates = BTreeMap::new();
        let mut behavior_spans = BTreeMap::new();
        for table in tables {
            let Some(row) = LearnedRow::read(&Fields::new(table, "a row", findings), floors) else { continue };
            behavior_spans.entry(row.behavior.clone()).or_insert(table.span.clone());
            if estimates.insert((row.situation, row.behavior.clone()), row.estimate).is_some() {
                let message = format!("`{}` already has a row for this situation; keep one", row.behavior);
                findings.add_error(Code::AmbiguousName, &table.span, message);
            }
        }
        let rows = estimates.iter().map(|((situation, behavior), &estimate)| EstimateRow {
            situation: situation.clone(),
            behavior,
            estimate,
        });
        let mut experience = Experience::from_rows(rows);
        experience.situations.trim(None);
        Self {
            group: group.name.clone(),
            repertoire: repertoire.clone(),
            experience: Arc::new(experience),
            span: group.fields.span(repertoire).clone(),
            behavior_spans,
        }
    }

    /// A file knows inline definitions by their present order, and a run by the names that they have had from its start.
    pub fn adopt_names_of_run(&mut self, library: &Library) {
        self.repertoire = library.name_in_run(&self.repertoire);
        let names: BTreeMap<&Name, Name> = self.behavior_spans.keys().map(|it| (it, library.name_in_run(it))).collect();
        if names.iter().any(|(in_file, in_run)| *in_file != in_run) {
            self.experience = Arc::new(self.experience.renamed(|behavior| names.get(behavior)));
            self.behavior_spans = names.values().cloned().zip(self.behavior_spans.values().cloned()).collect();
        }
    }

    /// Scripts are renamed and deleted long after a file is written, so a name that means nothing is only a warning.
    pub fn check(&self, library: &Library, findings: &Findings) {
        let warn = |span: &Span, reason: String| {
            let message = format!("these utilities go unused: {reason}");
            findings.add(Diagnostic::at(Code::UnknownName, span, message).warning());
        };
        if let Err(reason) = library.resolve(&self.repertoire, "", Wanted::REPERTOIRE) {
            warn(&self.span, reason);
        }
        for (behavior, span) in &self.behavior_spans {
            if let Err(reason) = library.resolve(behavior, "", Wanted::ACTIVITY) {
                warn(span, reason);
            }
        }
    }
}

fn as_list_of_tables(node: &Node) -> Option<&[Node]> {
    node.as_list().filter(|items| items.iter().all(Node::is_table))
}

impl LearnedRow {
    fn read(fields: &Fields, floors: &[FloorDef]) -> Option<Self> {
        fields.allow(ROW_KEYS);
        if let Some(key) = ["behavior", "utility"].into_iter().find(|key| !fields.has(key)) {
            fields.complain_of_table(Code::MissingKey, format!("every row needs a `{key}`"));
        }
        let situation = match fields.one_of(&["node", "situation"]) {
            Some("node") => {
                let node =
                    NodeId::at(floor_of_row(fields, floors)?.point(Vec2::from(fields.coordinates("node", "[x, y]")?)));
                let neighbors = fields.whole("neighbors", 0, u32::MAX).unwrap_or(0);
                Some(Situation::at(node, neighbors as usize))
            }
            Some(_) => Some(Situation::named(fields.text("situation")?)),
            None => None,
        };
        let samples = fields.whole("samples", 1, u32::MAX).unwrap_or(DEFAULT_SAMPLES);
        let spread = fields.number("spread", 0.0, LARGEST_MEAN).unwrap_or(0.0);
        let mean = fields.number("utility", -LARGEST_MEAN, LARGEST_MEAN)?;
        Some(Self { situation, behavior: fields.text("behavior")?, estimate: Estimate::new(samples, mean, spread) })
    }
}

/// A floor may be taken out long after a file is written, so a row for one that is gone is left out with a warning.
fn floor_of_row(row: &Fields, floors: &[FloorDef]) -> Option<FloorId> {
    let Some(name) = row.text("floor") else { return Some(FloorId::GROUND) };
    let unused = |reason| {
        Diagnostic::at(Code::UnknownName, row.span("floor"), format!("this row goes unused: {reason}")).warning()
    };
    row.or_note(floor_named(floors, &name).map_err(unused))
}

/// The text of a file, from what each group has learned of each repertoire.
pub fn write_lessons(groups: &BTreeMap<&Name, BTreeMap<&Name, Experience>>, level: &Level) -> String {
    let mut text =
        LEARNED_FILE.heading("Learned utilities. A scenario loads them with `learned`, and you may edit them.");
    for (group, repertoires) in groups {
        text += &format!("[groups.{}]\n", Key::new(group.as_str()));
        for (repertoire, experience) in repertoires {
            text += &format!("{} = [\n", Key::new(repertoire.as_str()));
            for EstimateRow { situation, behavior, estimate } in experience.estimates() {
                text += &format!("  {},\n", write_row(situation.as_ref(), behavior, &estimate, level));
            }
            text += "]\n\n";
        }
    }
    text.trim_end().to_owned() + "\n"
}

fn write_row(situation: Option<&Situation>, behavior: &Name, estimate: &Estimate, level: &Level) -> String {
    let mut fields = Vec::new();
    match situation {
        Some(Situation::At(node, neighbors)) => {
            fields.push(format!("node = {node}"));
            if node.floor() != FloorId::GROUND {
                fields.push(format!("floor = {}", Toml::from(level.floor_name(node.floor()).as_str())));
            }
            fields.push(format!("neighbors = {neighbors}"));
        }
        Some(Situation::Named(name)) => fields.push(format!("situation = {}", Toml::from(name.as_str()))),
        None => {}
    }
    fields.push(format!("behavior = {}", Toml::from(behavior.as_str())));
    fields.push(format!("utility = {}", six_figures(estimate.mean)));
    fields.push(format!("samples = {}", estimate.samples));
    if situation.is_none() {
        fields.push(format!("spread = {}", six_figures(estimate.spread())));
    }
    format!("{{ {} }}", fields.join(", "))
}

fn six_figures(number: f64) -> Toml {
    Toml::from(format!("{number:.5e}").parse().unwrap_or(number))
}
