//! `zaroff check`.

use std::process::ExitCode;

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
        if let Some(listing) = Sim::new(&project, 1).ok().filter(|_| !self.quiet).and_then(|sim| sim.resolved()) {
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
