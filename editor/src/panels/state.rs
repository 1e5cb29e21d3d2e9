//! What the panels keep from frame to frame, and which file shows each.

use std::path::{Path, PathBuf};

use eframe::egui::{ScrollArea, Ui};

use super::context::PanelContext;
use super::{
    agents, breaks, chart, compare, console, gallery, help, learned, level, log, overlays, packs, plots, profile,
    properties, source, sweep, timeline, tune, tweak, verdicts, why, world,
};
use crate::layout::Pane;

#[derive(Default)]
pub struct Panels {
    /// The folder that the program was started in.
    pub home: PathBuf,
    pub world: world::World,
    pub source: source::Source,
    pub timeline: timeline::Timeline,
    pub gallery: gallery::Gallery,
    pub help: help::Help,
    why: why::Why,
    tweak: tweak::Tweak,
    properties: properties::Properties,
    console: console::Console,
    packs: packs::Packs,
    plots: plots::Plots,
    profile: profile::Profile,
    chart: chart::Chart,
    learned: learned::Learned,
    log: log::Log,
    verdicts: verdicts::Verdicts,
    sweep: sweep::Sweep,
    tune: tune::Tune,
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
            (Pane::Gallery, _) => scrolling(ui, |ui| self.gallery.show(ui, context)),
            (Pane::Log, _) => self.log.show(ui, context),
            (Pane::Source, _) => self.source.show(ui, context),
            (Pane::Packs, _) => scrolling(ui, |ui| self.packs.show(ui, context)),
            (Pane::Overlays, _) => scrolling(ui, |ui| overlays::show(ui, context)),
            (Pane::Tests, _) => self.verdicts.show(ui, context),
            (_, None) => {
                ui.weak("Nothing is running yet.");
            }
            (Pane::Breaks, Some(run)) => scrolling(ui, |ui| breaks::show(ui, context, run)),
            (Pane::Agents, Some(run)) => agents::show(ui, context, run),
            (Pane::Why, Some(run)) => self.why.show(ui, context, run, &mut self.world.camera),
            (Pane::Tweak, Some(run)) => self.tweak.show(ui, context, run),
            (Pane::Level, Some(run)) => level::show(ui, context, run),
            (Pane::Properties, Some(run)) => self.properties.show(ui, context, run),
            (Pane::Console, Some(run)) => self.console.show(ui, context, run),
            (Pane::Graph, Some(run)) => self.chart.show(ui, context, run),
            (Pane::Plots, Some(run)) => self.plots.show(ui, context, run),
            (Pane::Learned, Some(run)) => self.learned.show(ui, context, run),
            (Pane::Compare, Some(run)) => compare::show(ui, context, run),
            (Pane::Profile, Some(run)) => scrolling(ui, |ui| self.profile.show(ui, context, run)),
            (Pane::Tune, Some(run)) => scrolling(ui, |ui| self.tune.show(ui, context, run)),
            (Pane::Sweep, Some(run)) => self.sweep.show(ui, context, run),
        }
    }
}
