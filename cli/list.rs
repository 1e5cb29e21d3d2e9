//! `zaroff list`.

use std::process::ExitCode;

use zaroff_engine::Project;

use crate::Outcome;
use crate::console::{self, STRONG};
use zaroff::builtins;

#[derive(clap::Args)]
pub struct List {
    /// A pack's folder, or a built-in name [default: every built-in pack]
    pack: Option<String>,
}

impl List {
    pub fn execute(self) -> Outcome {
        let builtins = builtins();
        let mut rows = Vec::new();
        for pack in self.pack.clone().map_or_else(|| builtins.packs(), |pack| vec![pack]) {
            let project = if self.pack.is_some() {
                Project::find(&pack, &builtins)?
            } else {
                Project::builtin(&pack, &builtins)?
            };
            rows.extend(
                project
                    .scenarios()
                    .iter()
                    .map(|scenario| (console::tame(&scenario.name()), console::tame(&scenario.summary()))),
            );
        }
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        rows.iter()
            .for_each(|(name, summary)| console::out(format!("{STRONG}{name:width$}{STRONG:#}  {summary}").trim_end()));
        Ok(ExitCode::SUCCESS)
    }
}
