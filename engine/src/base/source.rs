//! Text files, and positions in them.

use std::sync::Arc;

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
        Arc::new(Self { path: path.into(), text: text.into(), standard: false, pack: super::ROOT })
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

    pub fn holds(&self, word: &str) -> bool {
        self.file.line(self.line).is_some_and(|line| line.replace('\'', "\"").contains(word))
    }

    /// The first line of code from here on that holds `word`, or this line if none does. A Lua table does not
    /// know where it was written, so this is how a bad field is traced to its line.
    pub fn find(&self, word: &str) -> Self {
        let part_of_name = |c: char| c.is_alphanumeric() || c == '_';
        let holds = |line: &str| {
            let code = line.split("--").next().unwrap_or_default().replace('\'', "\"");
            code.match_indices(word).any(|(at, _)| {
                !code[..at].ends_with(part_of_name) && !code[at + word.len()..].starts_with(part_of_name)
            })
        };
        let mut lines = self.file.text.lines().zip(1..).skip(self.line.saturating_sub(1) as usize);
        Self::new(&self.file, lines.find(|(text, _)| holds(text)).map_or(self.line, |(_, number)| number))
    }
}
