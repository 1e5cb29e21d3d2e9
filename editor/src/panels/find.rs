//! The bars that find and replace, and that go to a line.

use std::ops::Range;

use eframe::egui::{Button, Key, Modifiers, Response, TextEdit, Ui};

use super::source_text::SourceText;
use super::widgets;

const FIELD_WIDTH: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bar {
    Find,
    GoToLine,
}

#[derive(Default)]
pub struct Find {
    bar: Option<Bar>,
    must_take_focus: bool,
    wanted: String,
    replacement: String,
    matches_case: bool,
    line: String,
}

fn field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    widgets::named(ui.add(TextEdit::singleline(text).hint_text(name.to_owned()).desired_width(FIELD_WIDTH)), name)
}

impl Find {
    /// It looks for what is selected, if that is within one line.
    pub fn open(&mut self, bar: Bar, selected: &str) {
        self.bar = Some(bar);
        self.must_take_focus = true;
        if bar == Bar::Find && !selected.is_empty() && !selected.contains('\n') {
            self.wanted = selected.into();
        }
    }

    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        if self.bar != Some(Bar::Find) || self.wanted.is_empty() {
            return Vec::new();
        }
        // Only ASCII is folded, since that keeps every position as it is.
        let folded = |text: &str| if self.matches_case { text.to_owned() } else { text.to_ascii_lowercase() };
        folded(text).match_indices(&folded(&self.wanted)).map(|(start, found)| start..start + found.len()).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut SourceText, text: &mut String, can_change: bool) {
        let Some(bar) = self.bar else { return };
        ui.horizontal_wrapped(|ui| {
            let first_field = match bar {
                Bar::Find => self.find_controls(ui, view, text),
                Bar::GoToLine => self.line_field(ui, view),
            };
            if std::mem::take(&mut self.must_take_focus) {
                first_field.request_focus();
                super::code_field::select(ui, first_field.id, &self.wanted, 0..self.wanted.len());
            }
            let has_escaped = first_field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            if ui.button("Close").clicked() || has_escaped {
                self.bar = None;
                view.must_take_focus = true;
            }
        });
        if bar == Bar::Find && can_change {
            ui.horizontal_wrapped(|ui| self.replace_controls(ui, view, text));
        }
    }

    fn line_field(&mut self, ui: &mut Ui, view: &mut SourceText) -> Response {
        let field = field(ui, &mut self.line, "Line number");
        if widgets::was_entered(ui, &field)
            && let Ok(line) = std::mem::take(&mut self.line).trim().parse()
        {
            // The text takes the focus in this same frame, and would take the key for a new line.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            view.go_to(line);
            view.must_take_focus = true;
            self.bar = None;
        }
        field
    }

    fn find_controls(&mut self, ui: &mut Ui, view: &mut SourceText, text: &str) -> Response {
        let field = field(ui, &mut self.wanted, "Find what");
        let was_entered = widgets::was_entered(ui, &field);
        if was_entered {
            field.request_focus();
        }
        let is_backward = ui.input(|input| input.modifiers.shift);
        if field.changed() {
            self.select_next(view, text, view.selection.start);
        }
        if ui.button("Next").clicked() || (was_entered && !is_backward) {
            self.select_next(view, text, view.selection.end);
        }
        let matches = self.matches(text);
        if (ui.button("Previous").clicked() || (was_entered && is_backward))
            && let Some(found) = matches.iter().rfind(|found| found.start < view.selection.start).or(matches.last())
        {
            view.select(found.clone());
        }
        ui.checkbox(&mut self.matches_case, "Match case");
        ui.weak(match matches.iter().position(|found| *found == view.selection) {
            Some(position) => format!("{} of {}", position + 1, matches.len()),
            None => format!("{} found", matches.len()),
        });
        field
    }

    fn select_next(&self, view: &mut SourceText, text: &str, from: usize) {
        let matches = self.matches(text);
        if let Some(found) = matches.iter().find(|found| found.start >= from).or(matches.first()) {
            view.select(found.clone());
        }
    }

    fn replace_controls(&mut self, ui: &mut Ui, view: &mut SourceText, text: &mut String) {
        field(ui, &mut self.replacement, "Replace with");
        let matches = self.matches(text);
        if ui.add_enabled(matches.contains(&view.selection), Button::new("Replace")).clicked() {
            text.replace_range(view.selection.clone(), &self.replacement);
            let end = view.selection.start + self.replacement.len();
            view.select(end..end);
            self.select_next(view, text, end);
        } else if ui.add_enabled(!matches.is_empty(), Button::new("Replace all")).clicked() {
            for found in matches.into_iter().rev() {
                text.replace_range(found, &self.replacement);
            }
        }
    }
}
