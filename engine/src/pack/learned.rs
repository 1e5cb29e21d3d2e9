//! Files of learned utilities.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use glam::Vec2;
use toml_edit::{Key, Value};

use super::files::Files;
use super::sidecar;
use crate::base::{Diagnostic, Name, NodeId, Span};
use crate::config::document::Data;
use crate::config::fields::{Fields, Findings};
use crate::learning::{Estimate, Experience, Situation};
use crate::mind::{Definition, LARGEST_UTILITY, Library};

const FORMAT: u32 = 1;
const ROW: &[&str] = &["behavior", "node", "neighbors", "situation", "utility", "samples", "spread"];

/// What one group had learned of one repertoire.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub group: Name,
    pub repertoire: Name,
    pub experience: Arc<Experience>,
    /// Where the repertoire is named, and each behavior first is.
    pub span: Span,
    behaviors: BTreeMap<Name, Span>,
}

/// Reads the file that a scenario's `learned` names.
pub fn read_lessons(scenario: &Fields, files: &mut Files) -> Vec<Lesson> {
    let Some(root) = sidecar::open(scenario, "learned", ("learned", FORMAT), files) else { return Vec::new() };
    let file = Fields::new(&root, "a file of learned utilities", scenario.findings);
    file.allow(&["kind", "format", "groups"]);
    let mut lessons = Vec::new();
    for (group, repertoires) in file.named_tables("groups") {
        for (repertoire, node) in repertoires.node.entries() {
            let (mut rows, mut behaviors) = (BTreeMap::new(), BTreeMap::new());
            let expected = || "a list of rows, each { behavior = \"...\", utility = ... }".to_owned();
            let tables = repertoires.read(repertoire, expected, |node| match &node.data {
                Data::List(rows) if rows.iter().all(|row| matches!(row.data, Data::Table(_))) => Some(rows),
                _ => None,
            });
            for node in tables.into_iter().flatten() {
                let Some((situation, behavior, estimate)) = row(&Fields::new(node, "a row", file.findings)) else {
                    continue;
                };
                behaviors.entry(behavior.clone()).or_insert(node.span.clone());
                if rows.insert((situation, behavior.clone()), estimate).is_some() {
                    file.findings
                        .error(&node.span, format!("`{behavior}` already has a row for this situation; keep one"));
                }
            }
            let mut experience = Experience::of(rows);
            experience.situations.trim(None);
            let (group, repertoire, span) = (group.clone(), repertoire.clone(), node.span.clone());
            lessons.push(Lesson { group, repertoire, experience: Arc::new(experience), span, behaviors });
        }
    }
    lessons
}

fn row(fields: &Fields) -> Option<(Option<Situation>, Name, Estimate)> {
    fields.allow(ROW);
    if let Some(key) = ["behavior", "utility"].into_iter().find(|key| fields.node.get(key).is_none()) {
        fields.complain(key, format!("every row needs a `{key}`"));
    }
    let situation = match fields.one_of(&["node", "situation"]) {
        Some("node") => {
            let node = NodeId::at(Vec2::from(fields.coordinates("node", "[x, y]")?));
            Some(Situation::at(node, fields.whole("neighbors", 0, u32::MAX).unwrap_or(0) as usize))
        }
        Some(_) => Some(Situation::named(fields.text("situation")?)),
        None => None,
    };
    // Credit from later episodes can make a mean several times the largest utility.
    let most = 10.0 * LARGEST_UTILITY;
    let (samples, spread) = (fields.whole("samples", 1, u32::MAX).unwrap_or(10), fields.number("spread", 0.0, most));
    let estimate = Estimate::new(samples, fields.number("utility", -most, most)?, spread.unwrap_or(0.0));
    Some((situation, fields.text("behavior")?, estimate))
}

impl Lesson {
    /// Scripts are renamed and deleted long after a file is written, so a name that means nothing is only a warning.
    pub fn check(&self, library: &Library, findings: &Findings) {
        let repertoire = library.resolve(&self.repertoire, "", ("a repertoire", |def| def.repertoire().is_some()));
        let activity = |name: &Name| library.resolve(name, "", ("an activity", Definition::is_activity));
        let behaviors = self.behaviors.iter().map(|(name, span)| (activity(name), span));
        for (found, span) in [(repertoire, &self.span)].into_iter().chain(behaviors) {
            if let Err(message) = found {
                findings.add(Diagnostic::at(span, format!("these utilities go unused: {message}")).warning());
            }
        }
    }
}

/// The text of a file, from what each group has learned of each repertoire.
pub fn write_lessons(groups: &BTreeMap<&Name, BTreeMap<&Name, Experience>>) -> String {
    let comment = "Learned utilities. A scenario loads them with `learned`, and you may edit them.";
    let mut text = sidecar::heading(comment, ("learned", FORMAT));
    let rounded = |number: f64| Value::from(format!("{number:.5e}").parse().unwrap_or(number));
    for (group, repertoires) in groups {
        writeln!(text, "[groups.{}]", Key::new(group.as_str())).expect("a string grows");
        for (repertoire, experience) in repertoires {
            writeln!(text, "{} = [", Key::new(repertoire.as_str())).expect("a string grows");
            for (situation, behavior, estimate) in experience.rows() {
                let spread = situation.is_none().then(|| format!(", spread = {}", rounded(estimate.spread())));
                let situation = match situation {
                    None => String::new(),
                    Some(Situation::At(node, neighbors)) => format!("node = {node}, neighbors = {neighbors}, "),
                    Some(Situation::Named(name)) => format!("situation = {}, ", Value::from(name.as_str())),
                };
                let (behavior, utility) = (Value::from(behavior.as_str()), rounded(estimate.mean));
                let (samples, spread) = (estimate.samples, spread.unwrap_or_default());
                writeln!(
                    text,
                    "  {{ {situation}behavior = {behavior}, utility = {utility}, samples = {samples}{spread} }},"
                )
                .expect("a string grows");
            }
            text += "]\n\n";
        }
    }
    text.trim_end().to_owned() + "\n"
}
