//! `zaroff open`, and plain `zaroff`.

use crate::outcome::{Outcome, Status};
use crate::target::{DEFAULT_SEED, Target, usual_threads};
use crate::{console, terminal};

/// The scenario that plain `zaroff` opens.
const DEFAULT_TARGET: &str = "hide-and-seek";

#[derive(clap::Args)]
#[command(mut_arg("name", |target| target.required(false).default_value(DEFAULT_TARGET)))]
pub struct Open {
    #[command(flatten)]
    target: Target,
    /// The same seed gives the same run
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    seed: u64,
    /// The view to start in; V changes it
    #[arg(long, value_enum, default_value_t = View::Map)]
    view: View,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Map,
    #[value(name = "3d")]
    Solid,
}

impl Default for Open {
    fn default() -> Self {
        Self { target: Target { name: DEFAULT_TARGET.into(), set: Vec::new() }, seed: DEFAULT_SEED, view: View::Solid }
    }
}

impl Open {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?.threads(usual_threads());
        let Err(why) = open_window(&project, self.seed, self.view) else { return Ok(Status::Success) };
        console::notice(format!("{why}, so {} plays in the terminal", project.name()));
        terminal::play(project, self.seed)
    }
}

/// Returns when the window is closed, or with the reason why there can be none.
#[cfg(feature = "editor")]
fn open_window(project: &zaroff_engine::Project, seed: u64, view: View) -> Result<(), String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display_server = cfg!(all(unix, not(target_os = "macos")));
    let has_display_server = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if needs_display_server && !has_display_server {
        return Err("there is no display".into());
    }
    let view = match view {
        View::Map => zaroff_editor::ViewKind::Map,
        View::Solid => zaroff_editor::ViewKind::Solid,
    };
    zaroff_editor::open_in(project.clone(), seed, view)
        .map_err(|error| format!("no window could be opened on this display ({error})"))
}

#[cfg(not(feature = "editor"))]
fn open_window(_: &zaroff_engine::Project, _: u64, _: View) -> Result<(), String> {
    Err("this build has no window to display it in".into())
}
