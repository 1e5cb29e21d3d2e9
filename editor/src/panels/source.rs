//! Reading, editing and saving the scripts and scenarios.

use eframe::egui::{self, Button, RichText, ScrollArea, Ui};
use zaroff_engine::Diagnostic;
use zaroff_session::{Command, Frame, Tone};

use super::buffers::{Buffer, Buffers};
use super::context::{Dialog, PanelContext};
use super::file_forms::{FileKind, NewFile, Rename};
use super::find::{Bar, Find};
use super::source_text::{Shown, SourceText};
use super::{file_tree, widgets};
use crate::code::definition::{self, Files};
use crate::layout::Pane;
use crate::theme::Colored;

/// Problems listed below the text. The lines of all of them are tinted.
const PROBLEMS_LISTED: usize = 3;

#[derive(Default)]
pub struct Source {
    pub buffers: Buffers,
    /// The path of the tab that is in front.
    open: Option<String>,
    pub text: SourceText,
    find: Find,
    /// The command for the designer's own editor, in place of the one that the environment names.
    pub editor: Option<String>,
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Source {
    /// The open file, and the line that is lit.
    #[cfg(test)]
    pub fn place(&self) -> (&str, u32) {
        (self.open.as_deref().unwrap_or_default(), self.text.line.unwrap_or(0))
    }

    /// `path` is from the pack's folder. With a line of 0, the cursor stays where it was.
    pub fn open_file(&mut self, frame: &Frame, path: &str, line: u32) {
        if self.buffers.open(frame, path) {
            self.open = Some(path.into());
            self.text.go_to(line);
        }
    }

    /// `file` is as errors name it.
    pub fn go_to(&mut self, context: &mut PanelContext, file: &str, line: u32) {
        let files = &self.buffers.files;
        let exact = files.iter().find(|source| source.shown == file);
        // Code that was loaded before a built-in pack was copied still has the built-in's name.
        let same_ending = files.iter().filter(|source| file.ends_with(&source.path));
        let listed = exact.or(same_ending.max_by_key(|source| source.path.len())).map(|source| source.path.clone());
        if let Some(path) = listed.or(file.ends_with("pack.toml").then(|| "pack.toml".into())) {
            self.open_file(context.frame, &path, line);
            context.bring_forward = Some(Pane::Source);
        }
    }

    pub fn open_bar(&mut self, bar: Bar) {
        let buffer = self.open.as_ref().and_then(|path| self.buffers.get_mut(path));
        let selected = buffer.and_then(|buffer| buffer.text.get(self.text.selection.clone()));
        self.find.open(bar, selected.unwrap_or_default());
    }

    pub fn go_to_definition(&mut self, context: &PanelContext) {
        let frame = context.frame;
        let read = |path: &str| self.buffers.text_of(frame, path);
        let Some((open, text)) = self.open.as_deref().and_then(|open| Some((open, read(open)?))) else { return };
        let files = Files { open, scenario: frame.file.path.as_deref(), read: &read };
        match definition::find(&text, text.floor_char_boundary(self.text.selection.start), &files) {
            Some(found) => self.open_file(frame, &found.path, found.line),
            None => context.link.send(Command::ShowError("Nothing by the name at the cursor was found".into())),
        }
        self.text.must_take_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.open.take_if(|path| !self.buffers.tabs.contains(path));
        let fallback = self.buffers.tabs.last().or(self.buffers.files.first().map(|file| &file.path));
        if let Some(path) = fallback.filter(|_| self.open.is_none()).cloned() {
            self.open_file(context.frame, &path, 0);
        }
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { right: 4, ..egui::Margin::ZERO });
        egui::Panel::left("files").frame(frame).default_size(138.0).show(ui, |ui| {
            if ui.button("New file…").on_hover_text("A script, a scenario or a test (Ctrl+N)").clicked() {
                *context.dialog = Some(Dialog::NewFile(NewFile::new(FileKind::Script)));
            }
            if let Some(path) = file_tree::show(ui, &self.buffers, self.open.as_deref()) {
                self.open_file(context.frame, &path, 0);
            }
        });
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 6, ..egui::Margin::ZERO });
        egui::CentralPanel::default().frame(frame).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.tabs(ui, context));
            if let Some(path) = self.open.clone() {
                self.file(ui, context, &path);
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.spacing_mut().item_spacing.x = 0.0;
        for path in self.buffers.tabs.clone() {
            let is_edited = self.buffers.is_edited(&path);
            let label = format!("{}{}", file_name(&path), if is_edited { " *" } else { "" });
            let tab = widgets::toggle(ui, self.open.as_ref() == Some(&path), label).on_hover_text(&path);
            if widgets::named(tab, &format!("Tab {path}")).clicked() {
                self.open_file(context.frame, &path, 0);
            }
            if widgets::named(ui.button("×"), &format!("Close {path}")).clicked() {
                if is_edited {
                    *context.dialog = Some(Dialog::CloseFile(path));
                } else {
                    self.buffers.close(&path);
                }
            }
            ui.add_space(6.0);
        }
    }

    fn file(&mut self, ui: &mut Ui, context: &mut PanelContext, path: &str) {
        let file = self.buffers.files.iter().find(|file| file.path == path).cloned();
        let is_own = file.as_ref().is_some_and(|file| !file.standard);
        ui.horizontal_wrapped(|ui| self.toolbar(ui, context, path, is_own));
        let Some(buffer) = self.buffers.get_mut(path) else { return };
        if buffer.is_read_only {
            ui.weak("These are the definitions of the API, which cannot be changed.");
        } else if file.as_ref().is_some_and(|file| file.standard) {
            ui.weak("This script is of the library. Saving puts your own copy of it in the pack.");
        }
        if buffer.has_conflict() {
            ui.horizontal_wrapped(|ui| ask_which_to_keep(ui, buffer));
        }
        self.find.show(ui, &mut self.text, &mut buffer.text, !buffer.is_read_only);

        let is_in_file = |problem: &&Diagnostic| file.as_ref().is_some_and(|file| file.shown == problem.file);
        let problems: Vec<&Diagnostic> = context.frame.problems().filter(is_in_file).collect();
        if !problems.is_empty() {
            egui::Panel::bottom("problems").frame(egui::Frame::NONE.inner_margin(3)).show(ui, |ui| {
                for problem in problems.iter().take(PROBLEMS_LISTED) {
                    let text = RichText::new(format!("line {}: {}", problem.line, problem.message));
                    if widgets::row(ui, text.color(problem.severity.color(ui))).clicked() {
                        self.text.go_to(problem.line);
                    }
                }
            });
        }
        let shown = Shown {
            path,
            matches: &self.find.matches(&buffer.text),
            text: &mut buffer.text,
            is_read_only: buffer.is_read_only,
            problems: &problems,
            loaded: context.frame.run.as_ref().map(|run| &*run.loaded),
        };
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 2.0, ui.visuals().extreme_bg_color);
        if ScrollArea::both().id_salt(path).auto_shrink(false).show(ui, |ui| self.text.show(ui, shown)).inner {
            self.go_to_definition(context);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, context: &mut PanelContext, path: &str, is_own: bool) {
        let save = ui.add_enabled(self.buffers.is_edited(path), Button::new("Save file"));
        if save.on_hover_text("It takes effect at once. Ctrl+S saves everything").clicked() {
            self.buffers.save(path, context.link);
        }
        if ui.button("Find").on_hover_text("Find and replace (Ctrl+F)").clicked() {
            self.open_bar(Bar::Find);
        }
        if ui.add_enabled(is_own, Button::new("Rename…")).clicked() {
            *context.dialog = Some(Dialog::RenameFile(Rename::new(path)));
        }
        if ui.add_enabled(is_own, Button::new("Delete…")).clicked() {
            *context.dialog = Some(Dialog::DeleteFile(path.into()));
        }
        let can_change = self.buffers.get_mut(path).is_some_and(|buffer| !buffer.is_read_only);
        let open_outside = ui.add_enabled(can_change, Button::new("Open in my editor"));
        if open_outside.on_hover_text("At this line, with ZAROFF_EDITOR, VISUAL or EDITOR").clicked() {
            context.link.send(Command::PutOnDisk { path: path.to_owned(), line: self.text.line.unwrap_or(1) });
        }
    }
}

fn ask_which_to_keep(ui: &mut Ui, buffer: &mut Buffer) {
    let what = if buffer.was_changed_by_window {
        "A drawing or a tweak has changed the same lines as your typing."
    } else {
        "This file has also changed on disk."
    };
    ui.colored_label(Tone::Warning.color(ui), what);
    if ui.button("Load that version").clicked() {
        buffer.take_theirs();
    }
    if ui.button("Keep mine").on_hover_text("The next save replaces it").clicked() {
        buffer.keep_mine();
    }
}
