//! `zaroff open`, and plain `zaroff`.

use crate::console::{self, WARNING};
use crate::target::{Target, usual_threads};
use crate::{Outcome, terminal};

/// The scenario that plain `zaroff` opens.
const DEFAULT: &str = "hide-and-seek";

#[derive(clap::Args)]
#[command(mut_arg("name", |target| target.required(false).default_value(DEFAULT)))]
pub struct Open {
    #[command(flatten)]
    target: Target,
    /// The same seed gives the same run
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
}

impl Default for Open {
    fn default() -> Self {
        Self { target: Target { name: DEFAULT.into(), set: Vec::new() }, seed: 1 }
    }
}

impl Open {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?.threads(usual_threads());
        let Err(why) = window(&project, self.seed) else { return Ok(std::process::ExitCode::SUCCESS) };
        console::note(format!("{WARNING}note:{WARNING:#} {why}, so {} plays in the terminal", project.name()));
        terminal::play(project, self.seed)
    }
}

#[cfg(feature = "editor")]
fn window(project: &zaroff_engine::Project, seed: u64) -> Result<(), String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err("there is no display".into());
    }
    zaroff_editor::open(project.clone(), seed)
        .map_err(|error| format!("no window could be opened on this display ({error})"))
}

#[cfg(not(feature = "editor"))]
fn window(_: &zaroff_engine::Project, _: u64) -> Result<(), String> {
    Err("this build has no window to display it in".into())
}
