//! What the panels keep from frame to frame, and which file shows each.

use std::path::{Path, PathBuf};

use eframe::egui::{ScrollArea, Ui};
use zaroff_session::Breaks;

use super::context::PanelContext;
use super::{agents, breaks, console, log, overlays, packs, plots, profile, source, timeline, tweak, why, world};
use crate::layout::Pane;

#[derive(Default)]
pub struct Panels {
    /// The folder that the program was started in.
    pub home: PathBuf,
    pub world: world::World,
    pub source: source::Source,
    pub timeline: timeline::Timeline,
    why: why::Why,
    tweak: tweak::Tweak,
    console: console::Console,
    packs: packs::Packs,
    plots: plots::Plots,
    log: log::Log,
    breaks: Breaks,
}

fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

impl Panels {
    pub fn new(home: &Path) -> Self {
        Self { home: home.to_owned(), packs: packs::Packs::new(home), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, pane: Pane, context: &mut PanelContext) {
        match (pane, &context.frame.run) {
            (Pane::World, _) => self.world.show(ui, context),
            (Pane::Log, _) => self.log.show(ui, context, &mut self.source),
            (Pane::Source, _) => self.source.show(ui, context),
            (Pane::Packs, _) => scrolling(ui, |ui| self.packs.show(ui, context)),
            (Pane::Overlays, _) => scrolling(ui, |ui| overlays::show(ui, context)),
            (Pane::Breaks, _) => scrolling(ui, |ui| breaks::show(ui, context, &mut self.breaks)),
            (_, None) => {
                ui.weak("Nothing is running yet.");
            }
            (Pane::Agents, Some(run)) => agents::show(ui, context, run),
            (Pane::Why, Some(run)) => self.why.show(ui, context, run, &mut self.world.camera),
            (Pane::Tweak, Some(run)) => self.tweak.show(ui, context, run),
            (Pane::Console, Some(run)) => self.console.show(ui, context, run),
            (Pane::Plots, Some(run)) => self.plots.show(ui, context, run),
            (Pane::Profile, Some(run)) => scrolling(ui, |ui| profile::show(ui, context, run)),
        }
    }
}
