//! `zaroff check`.

use std::process::ExitCode;

use zaroff_engine::inspect::{ResolvedScenario, SourceLine};
use zaroff_engine::{Diagnostic, Severity, Sim};

use crate::Outcome;
use crate::console::{self, GOOD, count};
use crate::target::Target;

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    target: Target,
    /// Leave out the scenario, and where its values and scripts come from
    #[arg(long)]
    quiet: bool,
}

impl Check {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?;
        let scenarios = project.scenarios();
        let resolved =
            Sim::new(&project, 1).ok().filter(|_| !self.quiet).map(|sim| sim.inspector().resolved_scenario());
        if let Some(listing) = resolved.filter(|scenario| !scenario.is_plain_to_see()).as_ref().map(listing) {
            listing.lines().chain([""]).for_each(|line| console::out(console::tame(line)));
        }
        let mut found: Vec<Diagnostic> = Vec::new();
        for scenario in &scenarios {
            let problems = Sim::new(scenario, 1).map_or_else(
                |problems| problems.0,
                |sim| sim.problems().iter().cloned().map(Diagnostic::strict).collect(),
            );
            // Scenarios share scripts, and so their mistakes.
            let fresh: Vec<Diagnostic> = problems.into_iter().filter(|problem| !found.contains(problem)).collect();
            found.extend(fresh);
        }
        found.iter().for_each(console::problem);
        let errors = found.iter().filter(|problem| problem.severity == Severity::Error).count();
        let (checked, warnings) = (count(scenarios.len(), "scenario"), count(found.len() - errors, "warning"));
        console::out(match (errors, found.len()) {
            (0, 0) => format!("{GOOD}ok{GOOD:#}: no mistakes in {checked}"),
            (0, _) => format!("{GOOD}ok{GOOD:#}: {warnings} in {checked}"),
            _ => format!("{} and {warnings} in {checked}", count(errors, "error")),
        });
        Ok(ExitCode::from(if errors == 0 { 0 } else { 2 }))
    }
}

/// As TOML, with the origin of each value, and then what the map and the scripts add, as comments.
fn listing(scenario: &ResolvedScenario) -> String {
    /// Characters before a comment, unless the line is longer.
    const COLUMN: usize = 44;
    let mut lines = Vec::new();
    for table in &scenario.tables {
        if !table.header.is_empty() {
            lines.push(format!("[{}]", table.header));
        }
        for value in &table.values {
            let code = format!("{} = {}", value.key, value.value);
            let SourceLine { file, line } = &value.origin;
            let origin = if *line == 0 { file.clone() } else { format!("{file}:{line}") };
            lines.push(if origin.is_empty() { code } else { format!("{code:COLUMN$}  # {origin}") });
        }
    }
    for (kind, names) in [("doors", &scenario.map_doors), ("places", &scenario.map_places)] {
        if !names.is_empty() {
            lines.push(format!("# The map's {kind}: {}", names.join(", ")));
        }
    }
    for script in &scenario.scripts {
        let mut line = format!("# The script {} is {}", script.name, script.file);
        if !script.overrides.is_empty() {
            line += &format!(", and overrides {}", script.overrides.join(" and "));
        }
        lines.push(line);
    }
    lines.join("\n")
}
