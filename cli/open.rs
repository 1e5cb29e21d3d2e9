//! `zaroff open`, and plain `zaroff`.

use std::path::{Path, PathBuf};

use zaroff_engine::{Diagnostic, Problems, Project, Sim, Start};
use zaroff_host::replica::{self, Feed};
use zaroff_session::{project_for_save, read_save};

use crate::outcome::{Outcome, Status};
use crate::output::has_extension;
use crate::run::naming_the_save;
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
    /// Carry on from a save, whose seed replaces --seed. TARGET may also be the save itself
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Show a game that is running and listens: the one at this port, or else the one that was started last
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, conflicts_with_all = ["load", "set", "seed"])]
    attach: Option<Option<String>>,
    /// Whether nothing was named, so that the window starts with its gallery.
    #[arg(skip)]
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "only the window has a gallery"))]
    shows_gallery: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Map,
    #[value(name = "3d")]
    Solid,
}

impl Default for Open {
    fn default() -> Self {
        let target = Target { name: DEFAULT_TARGET.into(), set: Vec::new() };
        Self { target, seed: DEFAULT_SEED, view: View::Solid, load: None, attach: None, shows_gallery: true }
    }
}

impl Open {
    pub fn execute(mut self) -> Outcome {
        if let Some((feed, sim)) = self.find_game()? {
            let needs_window = |why| Diagnostic::error(format!("{why}, and only a window can show a game"));
            return Ok(follow_game(feed, sim, &self).map(|()| Status::Success).map_err(needs_window)?);
        }
        let project = self.find_project()?.threads(usual_threads());
        let start = match &self.load {
            Some(path) => Start::Save(checked_save(&project, path)?),
            None => Start::Seed(self.seed),
        };
        let Err(why) = open_window(&project, &self) else { return Ok(Status::Success) };
        console::notice(format!("{why}, so {} plays in the terminal", project.name()));
        terminal::play(project, start)
    }

    /// The game to attach to, or the recording that the target is.
    fn find_game(&self) -> Result<Option<(Feed, Sim)>, Problems> {
        let path = Path::new(&self.target.name);
        if let Some(address) = &self.attach {
            let folder = replica::usual_folder().map_err(|error| Diagnostic::error(error.to_string()))?;
            replica::attach(address.as_deref(), &folder, &zaroff::builtins()).map(Some)
        } else if replica::is_recording(path) {
            replica::open_recording(path, &zaroff::builtins()).map(Some)
        } else {
            Ok(None)
        }
    }

    /// If the target is a save, that becomes the one to load.
    fn find_project(&mut self) -> Result<Project, Problems> {
        let path = Path::new(&self.target.name);
        if self.load.is_some() || !has_extension(path, "save") || path.is_dir() {
            return self.target.project();
        }
        self.load = Some(path.to_owned());
        let project = project_for_save(path, None, &zaroff::builtins())?;
        Ok(self.target.set.iter().fold(project, Project::set))
    }
}

/// A save that does not fit its project is refused before there is a window, since no edit could mend it.
fn checked_save(project: &Project, path: &Path) -> Result<Vec<u8>, Problems> {
    let save = read_save(path)?;
    Sim::load(project, &save).map_err(|problems| naming_the_save(problems, path))?;
    Ok(save)
}

/// Returns when the window is closed, or with the reason why there can be none.
#[cfg(feature = "editor")]
fn open_window(project: &Project, open: &Open) -> Result<(), String> {
    zaroff_editor::open_with(project.clone(), window_options(open)?).map_err(no_window)
}

#[cfg(feature = "editor")]
fn follow_game(feed: Feed, sim: Sim, open: &Open) -> Result<(), String> {
    zaroff_editor::follow(feed, sim, window_options(open)?).map_err(no_window)
}

#[cfg(feature = "editor")]
fn no_window(error: Box<dyn std::error::Error>) -> String {
    format!("no window could be opened on this display ({error})")
}

/// It fails if there is plainly no display.
#[cfg(feature = "editor")]
fn window_options(open: &Open) -> Result<zaroff_editor::Options, String> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display_server = cfg!(all(unix, not(target_os = "macos")));
    let has_display_server = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if needs_display_server && !has_display_server {
        return Err("there is no display".into());
    }
    let view = match open.view {
        View::Map => zaroff_editor::ViewKind::Map,
        View::Solid => zaroff_editor::ViewKind::Solid,
    };
    let manual = crate::manual::pages();
    Ok(zaroff_editor::Options {
        seed: open.seed,
        view,
        save: open.load.clone(),
        shows_gallery: open.shows_gallery,
        manual,
    })
}

#[cfg(not(feature = "editor"))]
fn follow_game(_: Feed, _: Sim, _: &Open) -> Result<(), String> {
    Err("this build has no window".into())
}

#[cfg(not(feature = "editor"))]
fn open_window(_: &Project, _: &Open) -> Result<(), String> {
    Err("this build has no window to display it in".into())
}
