//! The files that are open in Source, and what has been typed in them.

use std::collections::BTreeMap;

use zaroff_engine::inspect::EditableFile;
use zaroff_session::{Command, Frame, Link, UnsavedText};

use crate::code::api::definition_files;

pub struct Buffer {
    pub text: String,
    /// What the typing began from.
    original: String,
    /// What the file holds now. For the open scenario, that is with its unsaved drawings and tweaks.
    latest: String,
    /// The same, without those.
    on_disk: String,
    /// What was last sent to be saved.
    sent: Option<String>,
    /// Whether it was the window's own drawing or tweaking that last changed `latest`.
    pub was_changed_by_window: bool,
    pub is_read_only: bool,
}

#[derive(Default)]
pub struct Buffers {
    /// All that could be opened.
    pub files: Vec<EditableFile>,
    /// The paths of those that are open, from the pack's folder, from left to right.
    pub tabs: Vec<String>,
    by_path: BTreeMap<String, Buffer>,
    /// The generation of the frame at which the files were listed and read.
    generation: u64,
}

fn read_from_disk(frame: &Frame, path: &str) -> Option<String> {
    frame.project.as_ref()?.editing().read(path).ok()?
}

fn with_unsaved_edits(frame: &Frame, path: &str, on_disk: &str) -> String {
    let edited = frame.file.edited_text.as_deref().filter(|_| frame.file.path.as_deref() == Some(path));
    edited.unwrap_or(on_disk).to_owned()
}

impl Buffer {
    fn new(latest: String, on_disk: String) -> Self {
        Self {
            text: latest.clone(),
            original: latest.clone(),
            latest,
            on_disk,
            sent: None,
            was_changed_by_window: false,
            is_read_only: false,
        }
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.original
    }

    /// Whether the file has changed in a way that the typing does not take in.
    pub fn has_conflict(&self) -> bool {
        self.latest != self.original
    }

    pub fn take_theirs(&mut self) {
        self.text = self.latest.clone();
        self.keep_mine();
    }

    pub fn keep_mine(&mut self) {
        self.original = self.latest.clone();
    }

    /// A buffer with no typing of its own follows its file. Drawings and tweaks are merged into any typing.
    fn file_read(&mut self, latest: String, on_disk: String) {
        if latest != self.latest {
            self.was_changed_by_window = on_disk == self.on_disk;
        }
        self.latest = latest;
        self.on_disk = on_disk;
        if self.text == self.latest || self.sent.take_if(|sent| *sent == self.latest).is_some() {
            self.keep_mine();
        } else if !self.is_edited() {
            self.take_theirs();
        } else if self.was_changed_by_window
            && let Ok(merged) = diffy::merge(&self.original, &self.text, &self.latest)
        {
            self.text = merged;
            self.keep_mine();
        }
    }

    fn save(&mut self, path: &str, link: &Link) {
        if self.is_edited() {
            self.sent = Some(self.text.clone());
            link.send(Command::SaveSource {
                path: path.into(),
                expected: self.original.clone(),
                text: self.text.clone(),
            });
        }
    }
}

impl Buffers {
    pub fn get_mut(&mut self, path: &str) -> Option<&mut Buffer> {
        self.by_path.get_mut(path)
    }

    pub fn is_edited(&self, path: &str) -> bool {
        self.by_path.get(path).is_some_and(Buffer::is_edited)
    }

    pub fn has_unsaved(&self) -> bool {
        self.by_path.values().any(Buffer::is_edited)
    }

    /// The text of any file, as it would be shown.
    pub fn text_of(&self, frame: &Frame, path: &str) -> Option<String> {
        let open = self.by_path.get(path).map(|buffer| buffer.text.clone());
        open.or_else(|| Some(with_unsaved_edits(frame, path, &read_from_disk(frame, path)?)))
    }

    /// Reads the files again if they may have changed.
    pub fn refresh(&mut self, frame: &Frame) {
        let Some(project) = frame.project.as_ref().filter(|_| self.generation != frame.generation) else { return };
        self.files = project.editing().sources();
        self.generation = frame.generation;
        self.by_path.retain(|path, buffer| {
            let Some(on_disk) = read_from_disk(frame, path) else { return buffer.is_edited() || buffer.is_read_only };
            buffer.file_read(with_unsaved_edits(frame, path, &on_disk), on_disk);
            true
        });
        self.tabs.retain(|path| self.by_path.contains_key(path));
    }

    /// Gives a file a tab. Returns whether there is such a file.
    pub fn open(&mut self, frame: &Frame, path: &str) -> bool {
        if self.by_path.contains_key(path) {
            return true;
        }
        let buffer = if let Some((_, text)) = definition_files().find(|(other, _)| other == path) {
            Buffer { is_read_only: true, ..Buffer::new(text.into(), text.into()) }
        } else if let Some(on_disk) = read_from_disk(frame, path) {
            Buffer::new(with_unsaved_edits(frame, path, &on_disk), on_disk)
        } else {
            return false;
        };
        self.add(path.into(), buffer);
        true
    }

    fn add(&mut self, path: String, buffer: Buffer) {
        if self.by_path.insert(path.clone(), buffer).is_none() {
            self.tabs.push(path);
        }
    }

    /// Any typing goes with it.
    pub fn close(&mut self, path: &str) {
        self.by_path.remove(path);
        self.tabs.retain(|other| other != path);
    }

    pub fn close_all(&mut self) {
        self.by_path.clear();
        self.tabs.clear();
    }

    pub fn save(&mut self, path: &str, link: &Link) {
        if let Some(buffer) = self.by_path.get_mut(path) {
            buffer.save(path, link);
        }
    }

    pub fn save_all(&mut self, link: &Link) {
        for (path, buffer) in &mut self.by_path {
            buffer.save(path, link);
        }
    }

    pub fn unsaved_texts(&self) -> Vec<UnsavedText> {
        let edited = self.by_path.iter().filter(|(_, buffer)| buffer.is_edited());
        let unsaved = |(path, buffer): (&String, &Buffer)| UnsavedText {
            path: path.clone(),
            original: buffer.original.clone(),
            text: buffer.text.clone(),
        };
        edited.map(unsaved).collect()
    }

    /// Takes up typing that was never saved. `frame` must be of its pack.
    pub fn restore(&mut self, frame: &Frame, UnsavedText { path, original, text }: UnsavedText) {
        let on_disk = read_from_disk(frame, &path);
        let latest = on_disk.as_ref().map_or(original.clone(), |on_disk| with_unsaved_edits(frame, &path, on_disk));
        self.add(path, Buffer { text, original, ..Buffer::new(latest, on_disk.unwrap_or_default()) });
    }
}
