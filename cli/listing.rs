//! What `zaroff check` says about a scenario that cannot be seen in the scenario's own file.

use zaroff_engine::inspect::{
    InferredRemember, RememberReason, ResolvedScenario, ResolvedScript, ResolvedValue, SourceLine,
};

/// Characters before the comment on a value, unless its line is longer.
const COMMENT_COLUMN: usize = 44;

/// The scenario as TOML, with the origin of each value. What the map and the scripts add follows as comments,
/// and then what each group was inferred to remember.
pub fn listing(scenario: &ResolvedScenario) -> Vec<String> {
    let mut lines = Vec::new();
    if !scenario.is_plain_to_see() {
        for table in &scenario.tables {
            if !table.header.is_empty() {
                lines.push(format!("[{}]", table.header));
            }
            lines.extend(table.values.iter().map(value_line));
        }
        for (kind, names) in [("doors", &scenario.map_doors), ("places", &scenario.map_places)] {
            if !names.is_empty() {
                lines.push(format!("# The map's {kind}: {}", names.join(", ")));
            }
        }
        lines.extend(scenario.scripts.iter().map(script_line));
    }
    // In most scenarios no script asks for either record, and then there is nothing to tell.
    if scenario.inferred_remember.iter().any(|group| group.sightings.is_some() || group.visits.is_some()) {
        lines.extend(scenario.inferred_remember.iter().map(remember_line));
    }
    lines
}

fn value_line(value: &ResolvedValue) -> String {
    let assignment = format!("{} = {}", value.key, value.value);
    let origin = location(&value.origin);
    if origin.is_empty() { assignment } else { format!("{assignment:COMMENT_COLUMN$}  # {origin}") }
}

fn location(SourceLine { file, line }: &SourceLine) -> String {
    if *line == 0 { file.clone() } else { format!("{file}:{line}") }
}

fn script_line(script: &ResolvedScript) -> String {
    let mut line = format!("# The script {} is {}", script.name, script.file);
    if !script.overrides.is_empty() {
        line += &format!(", and overrides {}", script.overrides.join(" and "));
    }
    line
}

fn remember_line(inferred: &InferredRemember) -> String {
    let mut records = Vec::new();
    for (record, reason) in [("sightings", &inferred.sightings), ("visits", &inferred.visits)] {
        if let Some(reason) = reason {
            records.push(format!("{record} ({})", reason_text(reason)));
        }
    }
    let records = if records.is_empty() { "nothing".into() } else { records.join(" and ") };
    format!("# The group {} is inferred to remember {records}", inferred.group)
}

fn reason_text(reason: &RememberReason) -> String {
    let mut text = format!("`{}` at {}:{}", reason.method, reason.file, reason.line);
    if let Some(computed_name) = &reason.computed_name {
        text += &format!(", which the name computed at {} might run", location(computed_name));
    }
    text
}
