//! `zaroff list`.

use zaroff_engine::Project;

use crate::console::{self, FAINT, STRONG, count, escape};
use crate::outcome::{Outcome, Status};

#[derive(clap::Args)]
pub struct List {
    /// A pack's folder, or a built-in name [default: every built-in pack]
    pack: Option<String>,
}

impl List {
    pub fn execute(self) -> Outcome {
        let builtins = zaroff::builtins();
        let packs = match &self.pack {
            Some(pack) => vec![Project::find(pack, &builtins)?],
            None => builtins.packs().iter().map(|pack| Project::builtin(pack, &builtins)).collect::<Result<_, _>>()?,
        };
        let scenarios: Vec<Project> = packs.iter().flat_map(scenarios_without_tests).collect();
        let names: Vec<String> = scenarios.iter().map(|scenario| escape(&scenario.name())).collect();
        let width = names.iter().map(String::len).max().unwrap_or(0);
        for (name, scenario) in names.iter().zip(&scenarios) {
            let summary = escape(&scenario.summary());
            console::out(format!("{STRONG}{name:width$}{STRONG:#}  {summary}").trim_end());
        }
        if let Some(pack) = &self.pack
            && !packs[0].tests().is_empty()
        {
            let tests = count(packs[0].tests().len(), "test");
            console::note(format!("{FAINT}and {tests}, which `zaroff test {}` runs{FAINT:#}", escape(pack)));
        }
        Ok(Status::Success)
    }
}

/// A test that is named by itself is still listed.
fn scenarios_without_tests(pack: &Project) -> Vec<Project> {
    let tests: Vec<String> = pack.tests().iter().map(Project::name).collect();
    let mut scenarios = pack.scenarios();
    if scenarios.len() > 1 {
        scenarios.retain(|scenario| !tests.contains(&scenario.name()));
    }
    scenarios
}
