//! Lines of Lua, run as the selected agent or as the rules.

use eframe::egui::{self, Id, Key, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use zaroff_session::{Command, ConsoleLine, Run};

use super::code_field::{self, CodeField};
use super::context::PanelContext;
use super::widgets;
use crate::code::Language;
use crate::code::lines::Editable;
use crate::theme::Colored;

const INTRODUCTION: &str = "Runs Lua with `agent` and the `self` of its root activity or, with nobody selected, as the \
                            rules. What it changes becomes part of the run.";

#[derive(Default)]
pub struct Console {
    line: String,
    entered: Vec<String>,
    /// How far back through `entered` the arrow keys have gone.
    lines_back: usize,
    field: CodeField,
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
        let id = Id::unique("console");
        let selection = code_field::selection(ui, id, &self.line);
        let mut code = Editable { text: &mut self.line, selection: selection.clone(), language: Language::Lua };
        let pressed = self.field.take_key(ui, id, &mut code, &[Key::Enter, Key::Tab, Key::ArrowUp, Key::ArrowDown]);
        if code.selection != selection {
            code_field::select(ui, id, code.text, code.selection);
        }
        match pressed.map(|pressed| pressed.logical_key) {
            Some(Key::Enter) => self.enter(context),
            Some(Key::ArrowUp) => self.recall(ui, id, self.lines_back + 1),
            Some(Key::ArrowDown) => self.recall(ui, id, self.lines_back.saturating_sub(1)),
            _ => {}
        }
        let field = TextEdit::singleline(&mut self.line).id(id).font(TextStyle::Monospace).hint_text(example);
        let output = field.event_filter(self.field.event_filter()).desired_width(f32::INFINITY).show(ui);
        widgets::named((*output.response).clone(), "Lua");
        self.field.offer(ui, &output, &self.line, Language::Lua, Some(&run.loaded));
    }

    fn enter(&mut self, context: &PanelContext) {
        let code = std::mem::take(&mut self.line);
        if !code.trim().is_empty() {
            self.entered.push(code.clone());
            self.lines_back = 0;
            context.link.send(Command::Evaluate(code));
        }
    }

    fn recall(&mut self, ui: &Ui, id: Id, lines_back: usize) {
        self.lines_back = lines_back.min(self.entered.len());
        self.line = self.entered.get(self.entered.len() - self.lines_back).cloned().unwrap_or_default();
        code_field::select(ui, id, &self.line, self.line.len()..self.line.len());
    }
}
