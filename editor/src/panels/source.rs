//! Reading, editing and saving the scripts and scenarios.

use std::collections::BTreeMap;

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{
    self, Align, Align2, Button, ComboBox, FontId, Label, Rect, RichText, ScrollArea, TextEdit, Ui, pos2,
};
use zaroff_engine::{Diagnostic, Severity, inspect};

use super::{Desk, highlight, widgets};
use crate::external;
use crate::layout::Pane;
use crate::session::{Frame, Tone};

const FONT: FontId = FontId::monospace(12.5);
/// Points across for the line numbers.
const GUTTER: f32 = 32.0;

#[derive(Default)]
pub struct Source {
    files: Vec<inspect::Source>,
    /// The generation of the frame at which they were listed and read.
    generation: u64,
    /// By path from the pack.
    buffers: BTreeMap<String, Buffer>,
    open: Option<String>,
    /// The line to light, and whether it must yet be scrolled to.
    line: (u32, bool),
    /// Colouring is dear, so the last is kept, with its text and whether it was for a dark ground.
    colored: (String, bool, LayoutJob),
    /// In place of the one that the environment names.
    pub editor: Option<String>,
}

struct Buffer {
    text: String,
    /// What the editing began from, and what is on disk now.
    base: String,
    on_disk: String,
}

impl Source {
    pub fn has_unsaved(&self) -> bool {
        self.buffers.values().any(|buffer| buffer.text != buffer.base)
    }

    /// The open file, and the line that is lit.
    #[cfg(test)]
    pub fn place(&self) -> (&str, u32) {
        (self.open.as_deref().unwrap_or_default(), self.line.0)
    }

    /// Reads the files again if they may have changed. A buffer with no edits follows its file.
    pub fn refresh(&mut self, frame: &Frame) {
        let Some(project) = frame.project.as_ref().filter(|_| self.generation != frame.generation) else { return };
        (self.files, self.generation) = (project.sources(), frame.generation);
        self.buffers.retain(|path, buffer| {
            let Ok(Some(on_disk)) = project.read(path) else { return buffer.text != buffer.base };
            if buffer.text == buffer.base || buffer.text == on_disk {
                (buffer.text, buffer.base) = (on_disk.clone(), on_disk.clone());
            }
            buffer.on_disk = on_disk;
            true
        });
        self.open.take_if(|path| !self.buffers.contains_key(path));
    }

    fn choose(&mut self, desk: &Desk, path: &str, line: u32) {
        let read = || desk.frame.project.as_ref()?.read(path).ok()?;
        if let Some(text) = read().filter(|_| !self.buffers.contains_key(path)) {
            self.buffers.insert(path.into(), Buffer { base: text.clone(), on_disk: text.clone(), text });
        }
        (self.open, self.line) = (self.buffers.contains_key(path).then(|| path.into()), (line, true));
    }

    /// `file` is as errors name it.
    pub fn go_to(&mut self, desk: &mut Desk, file: &str, line: u32) {
        // Code that was loaded before a built-in pack was copied still has the built-in's name.
        let ending =
            self.files.iter().filter(|source| file.ends_with(&source.path)).max_by_key(|source| source.path.len());
        if let Some(source) = self.files.iter().find(|source| source.shown == file).or(ending) {
            self.choose(desk, &source.path.clone(), line);
            desk.forward = Some(Pane::Source);
        }
    }

    pub fn save_all(&self, desk: &Desk) {
        for (path, buffer) in self.buffers.iter().filter(|(_, buffer)| buffer.text != buffer.base) {
            let (path, base, text) = (path.clone(), buffer.base.clone(), buffer.text.clone());
            desk.link.send(move |session| session.save_source(&path, &base, &text));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if let Some(first) = self.files.first().filter(|_| self.open.is_none()) {
            self.choose(desk, &first.path.clone(), 0);
        }
        let Some(path) = self.open.clone() else { return drop(ui.weak("There are no files.")) };
        let file = self.files.iter().find(|file| file.path == path).cloned();
        ui.horizontal(|ui| self.toolbar(ui, desk, &path, file.as_ref().is_some_and(|file| file.standard)));
        let problems = desk.frame.broken.iter().chain(desk.frame.run.iter().flat_map(|run| &run.problems));
        let problems: Vec<&Diagnostic> =
            problems.filter(|problem| file.as_ref().is_some_and(|file| file.shown == problem.file)).collect();
        for problem in problems.iter().take(2) {
            let text =
                RichText::new(format!("line {}: {}", problem.line, problem.message)).color(tone(problem).color(ui));
            if widgets::row(ui, text).clicked() {
                self.line = (problem.line, true);
            }
        }
        let Some(buffer) = self.buffers.get_mut(&path) else { return };
        if buffer.on_disk != buffer.base {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(Tone::Warning.color(ui), "This file has also changed on disk.");
                let (theirs, mine) = (
                    ui.button("Load that version").clicked(),
                    ui.button("Keep mine").on_hover_text("The next save replaces it").clicked(),
                );
                buffer.text = if theirs { buffer.on_disk.clone() } else { std::mem::take(&mut buffer.text) };
                buffer.base = if theirs || mine { buffer.on_disk.clone() } else { std::mem::take(&mut buffer.base) };
            });
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 2.0, ui.visuals().extreme_bg_color);
        ScrollArea::both().id_salt(&path).auto_shrink(false).show(ui, |ui| self.text(ui, &path, &problems));
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &Desk, path: &str, standard: bool) {
        let title = |path: &str| {
            format!(
                "{path}{}",
                if self.buffers.get(path).is_some_and(|buffer| buffer.text != buffer.base) { " *" } else { "" }
            )
        };
        let mut picked = None;
        let list =
            ComboBox::from_id_salt("file").width(210.0).height(420.0).truncate().selected_text(title(path)).show_ui(
                ui,
                |ui| {
                    for file in &self.files {
                        let label = RichText::new(title(&file.path));
                        if ui
                            .selectable_label(file.path == path, if file.standard { label.weak() } else { label })
                            .clicked()
                        {
                            picked = Some(file.path.clone());
                            ui.close();
                        }
                    }
                },
            );
        widgets::named(list.response, "Open file");
        if ui
            .add_enabled(self.has_unsaved(), Button::new("Save script"))
            .on_hover_text("It takes effect at once (Ctrl+S)")
            .clicked()
        {
            self.save_all(desk);
        }
        if ui.button("Open in my editor").on_hover_text("At this line, with ZAROFF_EDITOR, VISUAL or EDITOR").clicked()
        {
            let (editor, path, line) =
                (self.editor.clone().or_else(external::configured), path.to_owned(), self.line.0.max(1));
            desk.link.send(move |session| {
                let opened = session
                    .file_on_disk(&path)
                    .and_then(|file| external::launch(&external::command_line(editor.as_deref(), &file, line)));
                opened.unwrap_or_else(|why| session.say(Tone::Bad, why));
            });
        }
        if standard {
            ui.add(
                Label::new(RichText::new("Standard library: saving puts your own copy in the pack").weak()).truncate(),
            );
        }
        picked.into_iter().for_each(|path| self.choose(desk, &path, 0));
    }

    fn text(&mut self, ui: &mut Ui, path: &str, problems: &[&Diagnostic]) {
        let (Some(buffer), colored, dark) = (self.buffers.get_mut(path), &mut self.colored, ui.visuals().dark_mode)
        else {
            return;
        };
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            if (colored.0.as_str(), colored.1) != (text.as_str(), dark) || colored.2.is_empty() {
                *colored =
                    (text.as_str().into(), dark, highlight::job(ui, text.as_str(), path.ends_with(".lua"), FONT));
            }
            ui.painter().layout_job(colored.2.clone())
        };
        let margin = egui::Margin { left: GUTTER as i8 + 8, right: 4, top: 2, bottom: 2 };
        let field = TextEdit::multiline(&mut buffer.text)
            .code_editor()
            .font(FONT)
            .id_salt(path)
            .frame(egui::Frame::NONE.inner_margin(margin));
        let mut output = field.desired_width(f32::INFINITY).layouter(&mut layouter).show(ui);
        widgets::named((*output.response).clone(), "Source text");
        if let Some(range) = output.cursor_range.filter(|_| !self.line.1) {
            self.line.0 = output.galley.layout_from_cursor(range.primary).row as u32 + 1;
        }
        let (painter, left) = (ui.painter().clone(), output.galley_pos.x - GUTTER - 8.0);
        for (row, number) in output.galley.rows.iter().zip(1u32..) {
            let text = row.rect().translate(output.galley_pos.to_vec2());
            let line = Rect::from_min_max(pos2(left, text.top()), pos2(ui.clip_rect().right(), text.bottom()));
            if number == self.line.0.max(1) && std::mem::take(&mut self.line.1) {
                ui.scroll_to_rect_animation(
                    line.with_max_x(left + 1.0),
                    Some(Align::Center),
                    egui::style::ScrollAnimation::none(),
                );
                let start = buffer
                    .text
                    .split_inclusive('\n')
                    .take(number as usize - 1)
                    .map(|line| line.chars().count())
                    .sum::<usize>();
                output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(start))));
                output.state.clone().store(ui.ctx(), output.response.id);
            }
            if !ui.is_rect_visible(line) {
                continue;
            }
            let problem = problems.iter().find(|problem| problem.line == number);
            let tint = problem
                .map(|problem| tone(problem).color(ui))
                .or((number == self.line.0).then(|| ui.visuals().selection.stroke.color));
            painter.extend(tint.map(|tint| egui::Shape::rect_filled(line, 0.0, tint.gamma_multiply(0.17))));
            painter.text(
                pos2(left + GUTTER, text.top()),
                Align2::RIGHT_TOP,
                number,
                FONT,
                tint.unwrap_or(ui.visuals().weak_text_color()),
            );
            if let Some((problem, tint)) = problem.zip(tint) {
                painter.text(
                    pos2(text.right() + 20.0, text.top()),
                    Align2::LEFT_TOP,
                    &problem.message,
                    FontId::proportional(12.0),
                    tint,
                );
            }
        }
    }
}

pub fn tone(problem: &Diagnostic) -> Tone {
    if problem.severity == Severity::Error { Tone::Bad } else { Tone::Warning }
}
