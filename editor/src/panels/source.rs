//! Reading, editing and saving the scripts and scenarios.

use std::collections::BTreeMap;

use eframe::egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui};
use zaroff_engine::{Diagnostic, inspect};
use zaroff_session::{Command, Frame, Tone};

use super::context::PanelContext;
use super::source_text::SourceText;
use super::widgets;
use crate::layout::Pane;
use crate::theme::Colored;

/// Problems listed above the text. All of them are shown beside their lines.
const PROBLEMS_LISTED: usize = 2;

#[derive(Default)]
pub struct Source {
    files: Vec<inspect::EditableFile>,
    /// The generation of the frame at which the files were listed and read.
    generation: u64,
    /// By path from the pack.
    buffers: BTreeMap<String, Buffer>,
    open: Option<String>,
    text: SourceText,
    /// The command for the designer's own editor, in place of the one that the environment names.
    pub editor: Option<String>,
}

struct Buffer {
    text: String,
    /// What the editing began from.
    original: String,
    on_disk: String,
}

impl Buffer {
    fn new(on_disk: String) -> Self {
        Self { text: on_disk.clone(), original: on_disk.clone(), on_disk }
    }

    fn is_edited(&self) -> bool {
        self.text != self.original
    }

    /// A buffer with no edits of its own follows its file.
    fn file_read(&mut self, on_disk: String) {
        if !self.is_edited() || self.text == on_disk {
            *self = Self::new(on_disk);
        } else {
            self.on_disk = on_disk;
        }
    }

    fn ask_which_to_keep(&mut self, ui: &mut Ui) {
        ui.colored_label(Tone::Warning.color(ui), "This file has also changed on disk.");
        if ui.button("Load that version").clicked() {
            *self = Self::new(self.on_disk.clone());
        }
        if ui.button("Keep mine").on_hover_text("The next save replaces it").clicked() {
            self.original = self.on_disk.clone();
        }
    }
}

impl Source {
    pub fn has_unsaved(&self) -> bool {
        self.buffers.values().any(Buffer::is_edited)
    }

    /// The open file, and the line that is lit.
    #[cfg(test)]
    pub fn place(&self) -> (&str, u32) {
        (self.open.as_deref().unwrap_or_default(), self.text.line.unwrap_or(0))
    }

    /// Reads the files again if they may have changed.
    pub fn refresh(&mut self, frame: &Frame) {
        let Some(project) = frame.project.as_ref().filter(|_| self.generation != frame.generation) else { return };
        self.files = project.editing().sources();
        self.generation = frame.generation;
        self.buffers.retain(|path, buffer| {
            let Ok(Some(on_disk)) = project.editing().read(path) else { return buffer.is_edited() };
            buffer.file_read(on_disk);
            true
        });
        self.open.take_if(|path| !self.buffers.contains_key(path));
    }

    fn open_file(&mut self, frame: &Frame, path: String, line: u32) {
        if !self.buffers.contains_key(&path)
            && let Some(project) = &frame.project
            && let Ok(Some(on_disk)) = project.editing().read(&path)
        {
            self.buffers.insert(path.clone(), Buffer::new(on_disk));
        }
        self.open = self.buffers.contains_key(&path).then_some(path);
        self.text.go_to(line);
    }

    /// `file` is as errors name it.
    pub fn go_to(&mut self, context: &mut PanelContext, file: &str, line: u32) {
        let exact = self.files.iter().find(|source| source.shown == file);
        // Code that was loaded before a built-in pack was copied still has the built-in's name.
        let same_ending = self.files.iter().filter(|source| file.ends_with(&source.path));
        if let Some(source) = exact.or(same_ending.max_by_key(|source| source.path.len())) {
            self.open_file(context.frame, source.path.clone(), line);
            context.bring_forward = Some(Pane::Source);
        }
    }

    pub fn save_all(&self, context: &PanelContext) {
        for (path, buffer) in self.buffers.iter().filter(|(_, buffer)| buffer.is_edited()) {
            let expected = buffer.original.clone();
            context.link.send(Command::SaveSource { path: path.clone(), expected, text: buffer.text.clone() });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if self.open.is_none()
            && let Some(first) = self.files.first()
        {
            self.open_file(context.frame, first.path.clone(), 0);
        }
        let Some(path) = self.open.clone() else {
            ui.weak("There are no files.");
            return;
        };
        let file = self.files.iter().find(|file| file.path == path).cloned();
        let is_standard = file.as_ref().is_some_and(|file| file.standard);
        ui.horizontal(|ui| self.toolbar(ui, context, &path, is_standard));

        let is_in_file = |problem: &&Diagnostic| file.as_ref().is_some_and(|file| file.shown == problem.file);
        let problems: Vec<&Diagnostic> = context.frame.problems().filter(is_in_file).collect();
        for problem in problems.iter().take(PROBLEMS_LISTED) {
            let text = RichText::new(format!("line {}: {}", problem.line, problem.message));
            if widgets::row(ui, text.color(problem.severity.color(ui))).clicked() {
                self.text.go_to(problem.line);
            }
        }

        let Some(buffer) = self.buffers.get_mut(&path) else { return };
        if buffer.on_disk != buffer.original {
            ui.horizontal_wrapped(|ui| buffer.ask_which_to_keep(ui));
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 2.0, ui.visuals().extreme_bg_color);
        let area = ScrollArea::both().id_salt(&path).auto_shrink(false);
        area.show(ui, |ui| self.text.show(ui, &path, &mut buffer.text, &problems));
    }

    fn toolbar(&mut self, ui: &mut Ui, context: &PanelContext, path: &str, is_standard: bool) {
        let picked = self.file_list(ui, path);
        let save = ui.add_enabled(self.has_unsaved(), Button::new("Save script"));
        if save.on_hover_text("It takes effect at once (Ctrl+S)").clicked() {
            self.save_all(context);
        }
        let open_outside = ui.button("Open in my editor");
        if open_outside.on_hover_text("At this line, with ZAROFF_EDITOR, VISUAL or EDITOR").clicked() {
            context.link.send(Command::PutOnDisk { path: path.to_owned(), line: self.text.line.unwrap_or(1) });
        }
        if is_standard {
            let note = RichText::new("Standard library: saving puts your own copy in the pack");
            ui.add(Label::new(note.weak()).truncate());
        }
        if let Some(picked) = picked {
            self.open_file(context.frame, picked, 0);
        }
    }

    /// Returns the path of a file that has been picked.
    fn file_list(&self, ui: &mut Ui, open: &str) -> Option<String> {
        let title = |path: &str| {
            if self.buffers.get(path).is_some_and(Buffer::is_edited) { format!("{path} *") } else { path.to_owned() }
        };
        let mut picked = None;
        let list = ComboBox::from_id_salt("file").width(210.0).height(420.0).truncate().selected_text(title(open));
        let shown = list.show_ui(ui, |ui| {
            for file in &self.files {
                let label = RichText::new(title(&file.path));
                let label = if file.standard { label.weak() } else { label };
                if ui.selectable_label(file.path == open, label).clicked() {
                    picked = Some(file.path.clone());
                    ui.close();
                }
            }
        });
        widgets::named(shown.response, "Open file");
        picked
    }
}
