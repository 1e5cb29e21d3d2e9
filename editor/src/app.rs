//! The window: its state, and one frame of it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{self, Ui, ViewportCommand};
use egui_tiles::Tree;
use zaroff_engine::{Overlay, Problems, Project};

use crate::layout::{self, Dock, Pane};
use crate::link::Link;
use crate::panels::{Desk, Dialog, Panels, dialogs, menus, timeline};
use crate::session::{Session, Wants};
use crate::theme;

/// How long a command goes unanswered before the window says that the run is busy.
const PATIENCE: Duration = Duration::from_millis(400);
const USUAL_OVERLAYS: [Overlay; 6] =
    [Overlay::Sight, Overlay::Trails, Overlay::Footprints, Overlay::Paths, Overlay::Names, Overlay::Debug];

/// The whole window.
pub struct Editor {
    pub(crate) link: Link,
    pub(crate) tree: Tree<Pane>,
    pub(crate) panels: Panels,
    pub(crate) wants: Wants,
    dialog: Option<Dialog>,
    title: String,
    /// Since when a command has been waiting.
    waiting: Option<Instant>,
}

impl Editor {
    /// `home` is where a built-in pack is copied to when it is first saved.
    pub fn new(project: Project, seed: u64, home: PathBuf) -> Result<Self, Problems> {
        let mut wants = Wants::default();
        wants.view.overlays = USUAL_OVERLAYS.into();
        let panels = Panels::new(&home);
        let link = Link::new(Session::new(project, seed, home)?);
        Ok(Self { link, tree: layout::usual(), panels, wants, dialog: None, title: String::new(), waiting: None })
    }

    /// Takes up the layout and the overlays of the last time.
    pub(crate) fn recall(&mut self, storage: &dyn eframe::Storage) {
        if let Some(tree) = eframe::get_value(storage, "layout").filter(layout::is_whole) {
            self.tree = tree;
        }
        if let Some(names) = eframe::get_value::<Vec<String>>(storage, "overlays") {
            self.wants.view.overlays = Overlay::ALL
                .iter()
                .copied()
                .filter(|overlay| names.iter().any(|name| name == overlay.words().0))
                .collect();
        }
    }

    /// Lays out and paints one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let (frame, context) = (self.link.frame(), ui.ctx().clone());
        self.panels.source.refresh(&frame);
        let unsaved = frame.unsaved || self.panels.source.has_unsaved();
        let title = format!("{}{} - Zaroff", frame.name, if unsaved { " *" } else { "" });
        if self.title != title {
            theme::apply(&context);
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if unsaved
            && ui.input(|input| input.viewport().close_requested())
            && !matches!(self.dialog, Some(Dialog::Closing))
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Leave(None));
        }
        self.waiting = (!self.link.is_answered_by(&frame)).then(|| self.waiting.unwrap_or_else(Instant::now));
        let busy = self.waiting.is_some_and(|since| since.elapsed() > PATIENCE);
        let mut desk = Desk {
            link: &self.link,
            frame: &frame,
            wants: &mut self.wants,
            dialog: &mut self.dialog,
            forward: None,
            unsaved,
        };
        let jump = self.link.record().jump.take();
        if let Some((file, line)) = jump {
            self.panels.source.go_to(&mut desk, &file, line);
        }

        egui::Panel::top("menus").show(ui, |ui| menus::show(ui, &mut desk, &mut self.panels, &mut self.tree, busy));
        egui::Panel::bottom("timeline").show(ui, |ui| timeline::show(ui, &mut desk, &mut self.panels.timeline));
        let ground = egui::Frame::NONE.fill(ui.visuals().panel_fill);
        egui::CentralPanel::default()
            .frame(ground)
            .show(ui, |ui| self.tree.ui(&mut Dock { panels: &mut self.panels, desk: &mut desk }, ui));
        dialogs::show(&context, &mut desk, &mut self.panels);

        desk.forward.into_iter().for_each(|pane| layout::bring_forward(&mut self.tree, pane));
        self.wants.view.light = !ui.visuals().dark_mode;
        self.link.want(&context, self.wants.clone());
        if !self.link.is_answered_by(&frame) {
            context.request_repaint_after(PATIENCE / 2);
        }
    }

    /// Pauses at a tick, and makes a frame of it as playing would. For measuring what a frame costs.
    pub fn redraw_at(&self, tick: u64) -> Duration {
        let ((sender, took), wants) = (std::sync::mpsc::channel(), self.wants.clone());
        self.link.send(move |session| {
            session.seek(tick);
            while session.playback.seeking.is_some() {
                session.work();
            }
            session.playback.playing = true;
            let began = Instant::now();
            std::hint::black_box(session.frame(&wants, 0));
            session.playback.playing = false;
            sender.send(began.elapsed()).expect("the caller waits");
        });
        took.recv().expect("the run's thread has not panicked")
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, "layout", &self.tree);
        // Opening on a view that hides agents would be a puzzle.
        let kept = self.wants.view.overlays.iter().filter(|overlay| **overlay != Overlay::Blinkers);
        eframe::set_value(storage, "overlays", &kept.map(|overlay| overlay.words().0).collect::<Vec<_>>());
    }
}
