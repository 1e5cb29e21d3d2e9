//! The Zaroff window. The run lives on a thread of its own, in `zaroff_session`; the `panels` paint its frames and send
//! it commands. They only show what the engine describes, and `words` puts that into English.
//!
//! Only [`open`] is promised. The rest is there for the `zaroff` program and its benchmarks, and may change in any
//! release.

mod app;
mod camera;
mod code;
mod dock;
mod external;
mod gl;
mod layout;
mod options;
mod paint;
mod panels;
mod safekeeping;
mod theme;
mod words;

use eframe::egui;
use zaroff_engine::{Project, Sim};
use zaroff_host::replica::Feed;
use zaroff_session::Session;

pub use app::Editor;
pub use camera::ViewKind;
pub use options::{Options, Page};

/// It names the folder that the window keeps its settings and unsaved work in.
const APP_ID: &str = "zaroff";

/// Shows a project until its window is closed. Files that fail to load are reported in the window, so this fails
/// only if there can be no window, or no watch on the files.
pub fn open(project: Project, seed: u64) -> Result<(), Box<dyn std::error::Error>> {
    open_with(project, Options { seed, ..Options::default() })
}

/// Like [`open`], with more to say of how it starts.
pub fn open_with(project: Project, options: Options) -> Result<(), Box<dyn std::error::Error>> {
    let home = std::env::current_dir().unwrap_or_default();
    show(Session::new(project, options.seed, home)?, options)
}

/// Like [`open_with`], for a game that is running or for its recording. `sim` is the run as the feed begins.
pub fn follow(feed: Feed, sim: Sim, options: Options) -> Result<(), Box<dyn std::error::Error>> {
    show(Session::following(feed, sim, std::env::current_dir().unwrap_or_default()), options)
}

fn show(session: Session, options: Options) -> Result<(), Box<dyn std::error::Error>> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title(format!("{} - Zaroff", session.project().name()))
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 520.0]);
    let mut editor = Editor::of(session, &std::env::current_dir().unwrap_or_default());
    editor.start_with(options);
    if let Some(folder) = eframe::storage_dir(APP_ID) {
        editor.keep_unsaved_work_in(folder.join("unsaved"));
    }
    let create = |creation: &eframe::CreationContext| {
        if let Some(storage) = creation.storage {
            editor.recall(storage);
        }
        if let Some(gl) = &creation.gl {
            editor.panels.world.screen = gl::Screen::new(gl.clone());
        }
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    };
    // The windowing library starts its message with a path into its own source.
    eframe::run_native("Zaroff", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
        .map_err(|error| error.to_string().rsplit(": ").next().unwrap_or_default().into())
}

#[cfg(test)]
mod tests;
