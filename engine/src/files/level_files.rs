//! How a reader of levels opens files, without knowing about packs and their dependencies.

use std::sync::Arc;

use crate::base::{Diagnostic, Image, SourceFile, Span};

/// The paths from a file to its own folder and to the folders above it, nearest first, as far as they are searched.
pub const FOLDERS_ABOVE: [&str; 5] = ["", "../", "../../", "../../../", "../../../../"];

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

    /// Reads an image by its path from another file or, with none, from the pack that `span` is in.
    fn image(&mut self, beside: Option<&Opened>, path: &str, span: &Span) -> Result<Arc<Image>, Diagnostic>;

    /// The sorted names of the files with one of these extensions, in a folder that is given by its path from another
    /// file. A folder that may not be read has none.
    fn list_beside(&mut self, other: &Opened, folder: &str, extensions: &'static [&'static str]) -> Vec<String>;
}
