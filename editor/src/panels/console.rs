//! Lines of Lua, run as the selected agent or as the rules.

use eframe::egui::{self, Key, RichText, ScrollArea, Ui};

use super::{Desk, widgets};
use crate::session::Run;

/// Lines shown.
const SHOWN: usize = 300;

#[derive(Default)]
pub struct Console {
    line: String,
    /// What has been entered, and how far back the arrow keys have gone.
    entered: Vec<String>,
    back: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, run: &Run) {
        egui::Panel::bottom("prompt").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| self.prompt(ui, desk, run));
        });
        let record = desk.link.record();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            if record.console.is_empty() {
                ui.weak("Runs Lua with `agent` and the `self` of its root activity or, with nobody selected, as the rules. What it changes becomes part of the run.");
            }
            for (tone, text) in &record.console[record.console.len().saturating_sub(SHOWN)..] {
                ui.add(egui::Label::new(RichText::new(text).monospace().color(tone.color(ui))).selectable(true));
            }
        });
    }

    fn prompt(&mut self, ui: &mut Ui, desk: &Desk, run: &Run) {
        ui.monospace(run.selected.as_ref().map_or("rules>".into(), |selected| format!("#{}>", selected.id.number())));
        let field = widgets::field(
            ui,
            &mut self.line,
            "Lua",
            if run.selected.is_some() { "agent:visible()" } else { "#world:agents()" },
        );
        let pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        if field.lost_focus() && pressed(Key::Enter) {
            field.request_focus();
            let code = std::mem::take(&mut self.line);
            if !code.trim().is_empty() {
                self.entered.push(code.clone());
                self.back = 0;
                desk.link.send(|session| session.evaluate(code));
            }
        } else if field.has_focus() && (pressed(Key::ArrowUp) || pressed(Key::ArrowDown)) {
            self.back =
                self.back.saturating_add_signed(if pressed(Key::ArrowUp) { 1 } else { -1 }).min(self.entered.len());
            self.line = self.entered.get(self.entered.len() - self.back).cloned().unwrap_or_default();
        }
    }
}
