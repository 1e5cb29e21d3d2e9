//! The text of one file, with its colours, its line numbers and its problems.

use eframe::egui::style::ScrollAnimation;
use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{self, Align, Align2, FontId, Rect, TextEdit, Ui, pos2};
use zaroff_engine::Diagnostic;

use super::highlight::{self, Language};
use super::widgets;
use crate::theme::Colored;

const FONT: FontId = FontId::monospace(12.5);
/// Points across for the line numbers, and between them and the text.
const GUTTER: f32 = 32.0;
const GUTTER_GAP: f32 = 8.0;

/// Colouring is dear, so the last is kept with what it was made for.
#[derive(Default)]
struct Coloring {
    text: String,
    is_dark: bool,
    job: LayoutJob,
}

#[derive(Default)]
pub struct SourceText {
    /// The line that is lit, counted from 1.
    pub line: Option<u32>,
    /// Whether the view and the cursor must yet be moved to that line or, with none, to the top.
    must_scroll: bool,
    coloring: Coloring,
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
        self.must_scroll = true;
    }

    pub fn show(&mut self, ui: &mut Ui, path: &str, text: &mut String, problems: &[&Diagnostic]) {
        let language = if path.to_lowercase().ends_with(".toml") { Language::Toml } else { Language::Lua };
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _wrap_width: f32| {
            ui.painter().layout_job(self.coloring.job_for(ui, text.as_str(), language))
        };
        let margin = egui::Margin { left: (GUTTER + GUTTER_GAP) as i8, right: 4, top: 2, bottom: 2 };
        let frame = egui::Frame::NONE.inner_margin(margin);
        let field = TextEdit::multiline(text).code_editor().font(FONT).id_salt(path).frame(frame);
        let mut output = field.desired_width(f32::INFINITY).layouter(&mut layouter).show(ui);
        widgets::named((*output.response).clone(), "Source text");
        if let Some(cursor) = output.cursor_range.filter(|_| !self.must_scroll) {
            self.line = Some(output.galley.layout_from_cursor(cursor.primary).row as u32 + 1);
        }

        let left = output.galley_pos.x - GUTTER - GUTTER_GAP;
        for (row, number) in output.galley.rows.iter().zip(1u32..) {
            let text_rect = row.rect().translate(output.galley_pos.to_vec2());
            let whole_row = Rect::from_x_y_ranges(left..=ui.clip_rect().right(), text_rect.y_range());
            if self.must_scroll && number == self.line.unwrap_or(1) {
                self.must_scroll = false;
                let row_start = whole_row.with_max_x(left + 1.0);
                ui.scroll_to_rect_animation(row_start, Some(Align::Center), ScrollAnimation::none());
                output.state.cursor.set_char_range(Some(CCursorRange::one(start_of_line(text, number))));
                output.state.clone().store(ui.ctx(), output.response.id);
            }
            if ui.is_rect_visible(whole_row) {
                let problem = problems.iter().find(|problem| problem.line == number);
                self.decorate_row(ui, number, whole_row, text_rect, problem.copied());
            }
        }
    }

    /// Paints a line's number, its tint if it is lit or at fault, and its problem.
    fn decorate_row(&self, ui: &Ui, number: u32, whole_row: Rect, text: Rect, problem: Option<&Diagnostic>) {
        let painter = ui.painter();
        let tint = match problem {
            Some(problem) => Some(problem.severity.color(ui)),
            None => (self.line == Some(number)).then(|| ui.visuals().selection.stroke.color),
        };
        if let Some(tint) = tint {
            painter.rect_filled(whole_row, 0.0, tint.gamma_multiply(0.17));
        }
        let color = tint.unwrap_or(ui.visuals().weak_text_color());
        painter.text(pos2(whole_row.left() + GUTTER, text.top()), Align2::RIGHT_TOP, number, FONT, color);
        if let Some(problem) = problem {
            let after_text = pos2(text.right() + 20.0, text.top());
            painter.text(after_text, Align2::LEFT_TOP, &problem.message, FontId::proportional(12.0), color);
        }
    }
}

fn start_of_line(text: &str, number: u32) -> CCursor {
    let lines_before = text.split_inclusive('\n').take(number as usize - 1);
    CCursor::new(lines_before.map(|line| line.chars().count()).sum::<usize>())
}
