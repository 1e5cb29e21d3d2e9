//! How a reader of levels opens files, without knowing about packs and their dependencies.

use std::sync::Arc;

use crate::base::{Diagnostic, SourceFile, Span};

/// Who has named a file, which decides where the file may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NamedBy {
    /// A pack may read only from itself and its dependencies.
    Pack,
    /// The person who runs the program, with `--set` or as a command's TARGET, may name any file on disk.
    User,
}

/// Where a file was looked for.
#[derive(Clone, Debug, PartialEq)]
pub struct FileAddress {
    /// The number of the pack; `None` if the user has named the file, so that it may be anywhere on disk.
    pub pack: Option<usize>,
    /// A tidy path, from the pack's folder if there is a pack.
    pub path: String,
}

/// A file that a scenario or a level names.
#[derive(Clone)]
pub struct Opened {
    pub file: Arc<SourceFile>,
    pub address: FileAddress,
}

/// The files that a level is made from. In each method `span` is where the path is written, and is blamed if the
/// file cannot be opened.
pub trait LevelFiles {
    /// Opens a file by its path from the pack that `span` is in.
    fn open(&mut self, path: &str, span: &Span, named_by: NamedBy) -> Result<Opened, Diagnostic>;

    /// Opens a file by its path from another file, as a map names its tileset.
    fn beside(&mut self, other: &Opened, path: &str, span: &Span) -> Result<Opened, Diagnostic>;
}
