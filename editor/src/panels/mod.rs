//! The panels, a file for each.

mod agents;
mod breaks;
mod console;
pub mod dialogs;
mod graph;
mod highlight;
mod log;
pub mod menus;
mod overlays;
mod packs;
mod plots;
mod profile;
pub mod source;
pub mod timeline;
mod tree;
mod tweak;
mod why;
mod widgets;
pub mod world;

use std::path::Path;

use eframe::egui::{ScrollArea, Ui};
use zaroff_engine::Project;

pub use dialogs::Dialog;

use crate::layout::Pane;
use crate::link::Link;
use crate::session::{Frame, Wants};

/// What every panel has to hand.
pub struct Desk<'a> {
    pub link: &'a Link,
    pub frame: &'a Frame,
    pub wants: &'a mut Wants,
    pub dialog: &'a mut Option<Dialog>,
    /// A panel to bring to the front.
    pub forward: Option<Pane>,
    /// Whether the scenario or a script has edits that are not saved.
    pub unsaved: bool,
}

/// What the panels keep from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub world: world::World,
    pub source: source::Source,
    pub timeline: timeline::Timeline,
    why: why::Why,
    tweak: tweak::Tweak,
    console: console::Console,
    packs: packs::Packs,
    plots: plots::Plots,
    log: log::Log,
    breaks: crate::session::Breaks,
}

impl Desk<'_> {
    /// Opens another scenario, after asking about anything unsaved.
    fn open(&mut self, project: Project) {
        if self.unsaved {
            *self.dialog = Some(Dialog::Leave(Some(Box::new(project))));
        } else {
            self.link.send(|session| session.open(project));
        }
    }
}

impl Panels {
    pub fn new(home: &Path) -> Self {
        Self { packs: packs::Packs::new(home), ..Self::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, pane: Pane, desk: &mut Desk) {
        let scrolling = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            ScrollArea::vertical().auto_shrink(false).show(ui, contents);
        };
        match (pane, &desk.frame.run) {
            (Pane::World, _) => self.world.show(ui, desk),
            (Pane::Log, _) => self.log.show(ui, desk, &mut self.source),
            (Pane::Source, _) => self.source.show(ui, desk),
            (Pane::Packs, _) => scrolling(ui, &mut |ui| self.packs.show(ui, desk)),
            (Pane::Overlays, _) => scrolling(ui, &mut |ui| overlays::show(ui, desk)),
            (Pane::Breaks, _) => scrolling(ui, &mut |ui| breaks::show(ui, desk, &mut self.breaks)),
            (_, None) => drop(ui.weak("Nothing is running yet.")),
            (Pane::Agents, Some(run)) => agents::show(ui, desk, run),
            (Pane::Why, Some(run)) => self.why.show(ui, desk, run, &mut self.world.camera),
            (Pane::Tweak, Some(run)) => self.tweak.show(ui, desk, run),
            (Pane::Console, Some(run)) => self.console.show(ui, desk, run),
            (Pane::Plots, Some(run)) => self.plots.show(ui, desk, run),
            (Pane::Profile, Some(run)) => scrolling(ui, &mut |ui| profile::show(ui, desk, run)),
        }
    }
}
