//! The Zaroff window. The run lives on a thread of its own, in `zaroff_session`; the `panels` paint its frames and send
//! it commands. They only show what the engine describes, and `words` puts that into English.
//!
//! Only [`open`] is promised. The rest is there for the `zaroff` program and its benchmarks, and may change in any
//! release.

mod app;
mod camera;
mod dock;
mod external;
mod gl;
mod layout;
mod paint;
mod panels;
mod theme;
mod words;

use eframe::egui;
use zaroff_engine::Project;

pub use app::Editor;
pub use camera::ViewKind;

/// Shows a project until its window is closed. Files that fail to load are reported in the window, so this fails
/// only if there can be no window, or no watch on the files.
pub fn open(project: Project, seed: u64) -> Result<(), Box<dyn std::error::Error>> {
    open_in(project, seed, ViewKind::Map)
}

/// Like [`open`], with the view to start in.
pub fn open_in(project: Project, seed: u64, view: ViewKind) -> Result<(), Box<dyn std::error::Error>> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("zaroff")
        .with_title(format!("{} - Zaroff", project.name()))
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 520.0]);
    let mut editor = Editor::new(project, seed, std::env::current_dir().unwrap_or_default())?;
    editor.panels.world.view = view;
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
