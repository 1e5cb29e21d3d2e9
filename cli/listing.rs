//! What `zaroff check` says about a scenario that cannot be seen in the scenario's own file.

use zaroff_engine::inspect::{ResolvedScenario, ResolvedScript, ResolvedValue, SourceLine};

/// Characters before the comment on a value, unless its line is longer.
const COMMENT_COLUMN: usize = 44;

/// The scenario as TOML, with the origin of each value. What the map and the scripts add follows as comments.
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
