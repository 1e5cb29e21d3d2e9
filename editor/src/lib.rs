//! The Zaroff window. It uses nothing but the engine's public API, and only paints what the engine describes.

mod app;
mod camera;
mod canvas;
mod inspector;
mod messages;
mod playback;
mod toolbar;

use eframe::egui;
use zaroff_engine::{Live, Project, Start};

/// Shows a project until its window is closed. Files that fail to load are reported in the window, so this fails
/// only if there can be no window, or no watch on the files.
pub fn open(project: Project, seed: u64) -> Result<(), Box<dyn std::error::Error>> {
    let viewport = egui::ViewportBuilder::default()
        .with_title(format!("{} - Zaroff", project.name()))
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([720.0, 480.0]);
    let editor = app::Editor::new(Live::new(project, Start::Seed(seed))?, seed);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Zaroff", options, Box::new(|_| Ok(Box::new(editor)))) // The windowing library starts its message with a path into its own source.
        .map_err(|error| error.to_string().rsplit(": ").next().unwrap_or_default().into())
}

#[cfg(test)]
mod tests;
