//! `zaroff check`.

use zaroff_engine::{Diagnostic, Project, Severity, Sim};

use crate::console::{self, GOOD, count, escape};
use crate::listing::listing;
use crate::outcome::{Outcome, Status, add_new_problems};
use crate::target::{DEFAULT_SEED, Target};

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
        if !self.quiet {
            print_listing(&project);
        }
        let scenarios = project.scenarios();
        let mut found = Vec::new();
        for scenario in &scenarios {
            add_new_problems(&mut found, problems_of(scenario));
        }
        console::problems(&found);

        let errors = found.iter().filter(|problem| problem.severity == Severity::Error).count();
        let warnings = count(found.len() - errors, "warning");
        let checked = count(scenarios.len(), "scenario");
        if errors > 0 {
            console::out(format!("{} and {warnings} in {checked}", count(errors, "error")));
            return Ok(Status::BadInput);
        }
        let verdict = if found.is_empty() { "no mistakes" } else { &warnings };
        console::out(format!("{GOOD}ok{GOOD:#}: {verdict} in {checked}"));
        Ok(Status::Success)
    }
}

/// Prints nothing for a scenario that does not load, since its errors follow.
fn print_listing(project: &Project) {
    let Ok(sim) = Sim::new(project, DEFAULT_SEED) else { return };
    let lines = listing(&sim.inspector().resolved_scenario());
    if !lines.is_empty() {
        console::out(escape(&lines.join("\n")) + "\n");
    }
}

fn problems_of(scenario: &Project) -> Vec<Diagnostic> {
    match Sim::new(scenario, DEFAULT_SEED) {
        Ok(sim) => sim.problems().iter().cloned().map(Diagnostic::strict).collect(),
        Err(problems) => problems.0,
    }
}
