//! The text of one file, with its colours, its line numbers and its problems.

use std::ops::Range;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::text::LayoutJob;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{self, Align2, Event, FontId, Id, Key, Rect, TextEdit, Ui, pos2, vec2};
use zaroff_engine::Diagnostic;
use zaroff_session::{Loaded, Tone};

use super::code_field::{self, CodeField, cursor_at, position_of};
use super::widgets;
use crate::code::api::API;
use crate::code::lines::Editable;
use crate::code::{Language, highlight};
use crate::theme::Colored;

const FONT: FontId = FontId::monospace(12.5);
/// Points across for the line numbers, and between them and the text.
const GUTTER: f32 = 32.0;
const GUTTER_GAP: f32 = 8.0;
/// More matches than this are not tinted.
const MOST_MATCHES_TINTED: usize = 300;

/// Colouring is dear, so the last is kept with what it was made for.
#[derive(Default)]
struct Coloring {
    text: String,
    is_dark: bool,
    job: LayoutJob,
}

/// Where the cursor and the view are to go.
enum Jump {
    /// Counted from 1.
    Line(u32),
    Range(Range<usize>),
}

/// The file that is to be shown.
pub struct Shown<'a> {
    pub path: &'a str,
    pub text: &'a mut String,
    pub is_read_only: bool,
    pub problems: &'a [&'a Diagnostic],
    /// What Find has found.
    pub matches: &'a [Range<usize>],
    pub loaded: Option<&'a Loaded>,
}

#[derive(Default)]
pub struct SourceText {
    /// The line that is lit, counted from 1.
    pub line: Option<u32>,
    /// A field forgets its selection when it loses the focus, and Find and the menus need it then.
    pub selection: Range<usize>,
    /// The field that the selection is of.
    shown_id: Option<Id>,
    pub must_toggle_comment: bool,
    pub must_take_focus: bool,
    jump: Option<Jump>,
    coloring: Coloring,
    field: CodeField,
}

impl Coloring {
    fn job_for(&mut self, ui: &Ui, text: &str, language: Language) -> LayoutJob {
        let is_dark = ui.visuals().dark_mode;
        if self.text != text || self.is_dark != is_dark || self.job.is_empty() {
            *self = Self { text: text.into(), is_dark, job: highlight::job(ui, text, language, FONT) };
        }
        self.job.clone()
    }
}

impl SourceText {
    /// As in a diagnostic, a line of 0 stands for the whole file.
    pub fn go_to(&mut self, line: u32) {
        self.line = (line > 0).then_some(line);
        self.jump = self.line.map(Jump::Line);
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.selection = range.clone();
        self.jump = Some(Jump::Range(range));
    }

    /// Returns whether a name has been clicked with Ctrl held.
    pub fn show(&mut self, ui: &mut Ui, shown: Shown) -> bool {
        let Shown { path, text, is_read_only, problems, matches, loaded } = shown;
        let id = Id::unique(("source", path));
        let language = Language::of(path);
        if self.shown_id.replace(id) != Some(id) || text.get(self.selection.clone()).is_none() {
            self.selection = code_field::selection(ui, id, text);
        }
        let has_jumped = self.make_jump(text);
        if has_jumped || !ui.memory(|memory| memory.has_focus(id)) {
            code_field::select(ui, id, text, self.selection.clone());
        }
        if std::mem::take(&mut self.must_take_focus) || self.must_toggle_comment {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_edited = !is_read_only && self.take_keys(ui, id, text, language);

        let event_filter = self.field.event_filter();
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _wrap_width: f32| {
            ui.painter().layout_job(self.coloring.job_for(ui, text.as_str(), language))
        };
        let mut fixed_text;
        let buffer: &mut dyn egui::TextBuffer = if is_read_only {
            fixed_text = text.as_str();
            &mut fixed_text
        } else {
            text
        };
        let margin = egui::Margin { left: (GUTTER + GUTTER_GAP) as i8, right: 4, top: 2, bottom: 2 };
        let field = TextEdit::multiline(buffer).font(FONT).id(id).frame(egui::Frame::NONE.inner_margin(margin));
        let field = field
            .event_filter(event_filter)
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, ui.clip_rect().height() - 16.0));
        let output = field.layouter(&mut layouter).show(ui);
        let response = widgets::named((*output.response).clone(), "Source text");

        if response.has_focus() || has_edited || response.changed() {
            self.selection = code_field::selection(ui, id, text);
        }
        if has_jumped || response.has_focus() {
            self.line = Some(text[..self.selection.end].matches('\n').count() as u32 + 1);
        }
        if has_jumped || has_edited {
            let cursor = rect_at(&output, text, self.selection.end).expand2(vec2(GUTTER + GUTTER_GAP, 0.0));
            // A jump brings its line to the middle, and scrolls sideways no further than it must.
            let room_around = if has_jumped { 0.45 * ui.clip_rect().height() } else { 0.0 };
            ui.scroll_to_rect_animation(cursor.expand2(vec2(0.0, room_around)), None, ScrollAnimation::none());
        }
        self.decorate_rows(ui, &output, problems);
        tint_matches(ui, &output, text, matches, &self.selection);
        if !is_read_only {
            self.field.offer(ui, &output, text, language, loaded);
            if response.changed() && ui.input(|input| input.events.last() == Some(&Event::Text("}".into()))) {
                let mut code = Editable { text, selection: self.selection.clone(), language };
                code.align_closing_line();
                code_field::select(ui, id, code.text, code.selection);
            }
        }
        if language == Language::Lua {
            explain_word_under_pointer(&output, text);
        }
        response.clicked() && ui.input(|input| input.modifiers.command)
    }

    /// Returns whether there was one to make.
    fn make_jump(&mut self, text: &str) -> bool {
        self.selection = match self.jump.take() {
            Some(Jump::Range(range)) if text.get(range.clone()).is_some() => range,
            Some(Jump::Line(line)) => {
                let start = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
                start..start
            }
            _ => return false,
        };
        true
    }

    /// Returns whether that has changed the text.
    fn take_keys(&mut self, ui: &Ui, id: Id, text: &mut String, language: Language) -> bool {
        let selection = code_field::selection(ui, id, text);
        let length = text.len();
        let mut code = Editable { text, selection: selection.clone(), language };
        match self.field.take_key(ui, id, &mut code, &[Key::Tab, Key::Enter]) {
            Some(pressed) if pressed.logical_key == Key::Enter => code.break_line(),
            Some(pressed) if pressed.modifiers.shift => code.outdent(),
            Some(_) => code.indent(),
            None => {}
        }
        if std::mem::take(&mut self.must_toggle_comment) {
            code.toggle_comment();
        }
        let has_changed = code.text.len() != length || code.selection != selection;
        if has_changed {
            code_field::select(ui, id, code.text, code.selection);
        }
        has_changed
    }

    fn decorate_rows(&self, ui: &Ui, output: &TextEditOutput, problems: &[&Diagnostic]) {
        let left = output.galley_pos.x - GUTTER - GUTTER_GAP;
        for (row, number) in output.galley.rows.iter().zip(1u32..) {
            let text_rect = row.rect().translate(output.galley_pos.to_vec2());
            let whole_row = Rect::from_x_y_ranges(left..=ui.clip_rect().right(), text_rect.y_range());
            if ui.is_rect_visible(whole_row) {
                self.decorate_row(
                    ui,
                    number,
                    whole_row,
                    problems.iter().find(|problem| problem.line == number).copied(),
                );
            }
        }
    }

    /// Paints a line's number, and its tint if it is lit or at fault.
    fn decorate_row(&self, ui: &Ui, number: u32, row: Rect, problem: Option<&Diagnostic>) {
        let tint = match problem {
            Some(problem) => Some(problem.severity.color(ui)),
            None => (self.line == Some(number)).then(|| ui.visuals().selection.stroke.color),
        };
        if let Some(tint) = tint {
            ui.painter().rect_filled(row, 0.0, tint.gamma_multiply(if problem.is_some() { 0.22 } else { 0.1 }));
        }
        let color = tint.unwrap_or(ui.visuals().weak_text_color());
        ui.painter().text(pos2(row.left() + GUTTER, row.top()), Align2::RIGHT_TOP, number, FONT, color);
    }
}

/// Where on the screen a cursor at a position would be.
fn rect_at(output: &TextEditOutput, text: &str, position: usize) -> Rect {
    output.galley.pos_from_cursor(cursor_at(text, position)).translate(output.galley_pos.to_vec2())
}

fn tint_matches(ui: &Ui, output: &TextEditOutput, text: &str, matches: &[Range<usize>], selection: &Range<usize>) {
    // They were found before this frame's typing.
    for found in matches.iter().take(MOST_MATCHES_TINTED).filter(|found| text.get((*found).clone()).is_some()) {
        let rect = rect_at(output, text, found.start).union(rect_at(output, text, found.end));
        ui.painter().rect_filled(
            rect,
            2.0,
            Tone::Warning.color(ui).gamma_multiply(if found == selection { 0.55 } else { 0.22 }),
        );
    }
}

fn explain_word_under_pointer(output: &TextEditOutput, text: &str) {
    let Some(pointer) = output.response.hover_pos() else { return };
    let position = position_of(text, output.galley.cursor_from_pos(pointer - output.galley_pos));
    let is_on_text = rect_at(output, text, position).expand2(vec2(FONT.size, 0.0)).contains(pointer);
    if let Some(member) = API.member_at(text, position).filter(|_| is_on_text) {
        (*output.response)
            .clone()
            .on_hover_ui_at_pointer(|ui| code_field::show_help(ui, &member.signature, &member.help));
    }
}
