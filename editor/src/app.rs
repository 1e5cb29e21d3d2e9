//! The window's state, and its layout.

use std::time::Duration;

use eframe::egui::{self, Key, Ui};
use zaroff_engine::{Live, Start, View};

use crate::camera::Camera;
use crate::messages::Messages;
use crate::playback::Playback;
use crate::toolbar::{self, Action};
use crate::{canvas, inspector};

/// How soon a save is noticed while nothing is moving.
const IDLE_REPAINT: Duration = Duration::from_millis(100);

pub struct Editor {
    pub live: Live,
    pub playback: Playback,
    pub camera: Camera,
    pub view: View,
    pub seed: u64,
    messages: Messages,
    overview: inspector::Overview,
}

impl Editor {
    pub fn new(live: Live, seed: u64) -> Self {
        let (playback, camera, view) = (Playback::default(), Camera::default(), View::default());
        Self {
            live,
            playback,
            camera,
            view,
            seed,
            messages: Messages::default(),
            overview: inspector::Overview::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(update) = self.live.poll() {
            self.messages.updated(&update, self.live.sim().map_or(0.0, |sim| sim.time()));
            self.overview = inspector::Overview::default();
        }
        let pressed = egui::Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, self)).inner;
        if let Some(action) = pressed.or_else(|| shortcut(ui)) {
            self.act(action);
        }
        if let Some(sim) = self.live.sim_mut() {
            self.playback.advance(sim, ui.input(|input| input.unstable_dt));
            self.messages.collect(sim);
        }
        self.view.blend = self.playback.blend();

        egui::Panel::right("inspector").default_size(340.0).size_range(240.0..=640.0).show(ui, |ui| {
            inspector::show(ui, &mut self.live, &mut self.view.selected, &mut self.overview);
        });
        egui::Panel::bottom("messages")
            .resizable(true)
            .default_size(170.0)
            .size_range(60.0..=480.0)
            .show(ui, |ui| self.messages.show(ui, &self.live));
        egui::CentralPanel::no_frame()
            .show(ui, |ui| canvas::show(ui, self.live.sim(), &mut self.camera, &mut self.view));
        ui.ctx().request_repaint_after(if self.playback.playing && self.live.sim().is_some() {
            Duration::ZERO
        } else {
            IDLE_REPAINT
        });
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::PlayOrPause => self.playback.playing = !self.playback.playing,
            Action::Step => self.live.sim_mut().into_iter().for_each(|sim| self.playback.step(sim)),
            Action::Fit => self.camera = Camera::default(),
            Action::Deselect => self.view.selected = None,
            Action::Restart => {
                let restarted = self.live.restart(Start::Seed(self.seed));
                self.messages.restarted(restarted, self.seed);
                self.playback.restarted();
                self.overview = inspector::Overview::default();
            }
        }
    }
}

fn shortcut(ui: &Ui) -> Option<Action> {
    let keys = [
        (Key::Space, Action::PlayOrPause),
        (Key::Period, Action::Step),
        (Key::R, Action::Restart),
        (Key::F, Action::Fit),
        (Key::Escape, Action::Deselect),
    ];
    let typing = ui.ctx().egui_wants_keyboard_input();
    keys.into_iter()
        .find(|(key, _)| !typing && ui.input(|input| input.key_pressed(*key) && input.modifiers.is_none()))
        .map(|(_, action)| action)
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
