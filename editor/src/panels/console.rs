//! Lines of Lua, run as the selected agent or as the rules.

use eframe::egui::{self, Key, Label, RichText, ScrollArea, Ui};
use zaroff_session::{Command, ConsoleLine, Run};

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;

const INTRODUCTION: &str = "Runs Lua with `agent` and the `self` of its root activity or, with nobody selected, as the \
                            rules. What it changes becomes part of the run.";

#[derive(Default)]
pub struct Console {
    line: String,
    entered: Vec<String>,
    /// How far back through `entered` the arrow keys have gone.
    lines_back: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        egui::Panel::bottom("prompt").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| self.prompt(ui, context, run));
        });
        let record = context.link.record();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            if record.console.is_empty() {
                ui.weak(INTRODUCTION);
            }
            for ConsoleLine { tone, text } in &record.console {
                ui.add(Label::new(RichText::new(text).monospace().color(tone.color(ui))).selectable(true));
            }
        });
    }

    fn prompt(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        ui.monospace(run.selected.as_ref().map_or("rules>".into(), |selected| format!("#{}>", selected.id.number())));
        let example = if run.selected.is_some() { "agent:visible()" } else { "#world:agents()" };
        let field = widgets::field(ui, &mut self.line, "Lua", example);
        let pressed = |key: Key| field.has_focus() && ui.input(|input| input.key_pressed(key));
        if widgets::was_entered(ui, &field) {
            field.request_focus();
            self.enter(context);
        } else if pressed(Key::ArrowUp) {
            self.recall(self.lines_back + 1);
        } else if pressed(Key::ArrowDown) {
            self.recall(self.lines_back.saturating_sub(1));
        }
    }

    fn enter(&mut self, context: &PanelContext) {
        let code = std::mem::take(&mut self.line);
        if !code.trim().is_empty() {
            self.entered.push(code.clone());
            self.lines_back = 0;
            context.link.send(Command::Evaluate(code));
        }
    }

    fn recall(&mut self, lines_back: usize) {
        self.lines_back = lines_back.min(self.entered.len());
        self.line = self.entered.get(self.entered.len() - self.lines_back).cloned().unwrap_or_default();
    }
}
