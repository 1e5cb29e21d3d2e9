//! Text files, and positions in them.

use std::sync::Arc;

use super::pack_graph::ROOT;

/// A script, scenario or level as it was when loaded.
#[derive(Debug, PartialEq)]
pub struct SourceFile {
    /// The path to show, as the designer would type it.
    pub path: String,
    pub text: String,
    /// Part of the standard library, so never the place to blame for a designer's mistake.
    pub standard: bool,
    /// The number of its pack, in the run's `PackGraph`.
    pub pack: usize,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), standard: false, pack: ROOT })
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.text.lines().nth((number as usize).checked_sub(1)?)
    }
}

/// A line of a file.
#[derive(Clone, Debug)]
pub struct Span {
    pub file: Arc<SourceFile>,
    /// Counted from 1; 0 stands for the whole file.
    pub line: u32,
}

impl Span {
    pub fn new(file: &Arc<SourceFile>, line: u32) -> Self {
        Self { file: file.clone(), line }
    }

    /// The first line from here on that holds `word` by itself, or this line if none does. It is for formats whose
    /// parser keeps no positions, such as a level's JSON. Scripts have an outline instead.
    pub fn find(&self, word: &str) -> Self {
        let lines_before = self.line.saturating_sub(1) as usize;
        let mut lines = self.file.text.lines().zip(1..).skip(lines_before);
        let found = lines.find(|(text, _)| holds_word(text, word));
        Self::new(&self.file, found.map_or(self.line, |(_, number)| number))
    }
}

fn holds_word(line: &str, word: &str) -> bool {
    let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let line = line.replace('\'', "\"");
    line.match_indices(word).any(|(start, _)| {
        !line[..start].ends_with(is_part_of_name) && !line[start + word.len()..].starts_with(is_part_of_name)
    })
}
