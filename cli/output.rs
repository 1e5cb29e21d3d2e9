//! Files that we write. Each appears whole or not at all, and a bad path is found before the run rather than after.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use zaroff_engine::Diagnostic;

pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// Where it is written until it is finished.
    draft: Option<TempPath>,
}

pub fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), 0, format!("this file cannot be written: {error}"))
}

/// A spreadsheet would run a cell that starts like a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}

impl Output {
    /// Whether a file could be written, without touching what is there.
    pub fn check(path: &Path) -> Result<(), Diagnostic> {
        match path.symlink_metadata() {
            _ if path.is_dir() => Err(cannot_write(path, "it is a folder")),
            Ok(existing) if !existing.is_file() => Ok(()),
            _ => Self::create(path, false).map(drop),
        }
    }

    /// With `live`, it is written in place, for another program to follow.
    pub fn create(path: &Path, live: bool) -> Result<Self, Diagnostic> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot_write(path, format!("there is no folder {}", folder.display())));
        }
        // A pipe, a device or a link must be written through, not replaced.
        let opened = if live || path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
            File::create(path).map(|file| (file, None))
        } else {
            let draft = tempfile::Builder::new().prefix(".zaroff-").make_in(folder, |path| File::create_new(path));
            draft.map(|draft| draft.into_parts()).map(|(file, draft)| (file, Some(draft)))
        };
        let (file, draft) = opened.map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        let mut done = self.writer.flush();
        if let Some(draft) = self.draft.take().filter(|_| done.is_ok()) {
            done = self.writer.get_ref().sync_all().and_then(|()| draft.persist(&self.path).map_err(io::Error::from));
        }
        done.map_err(|error| cannot_write(&self.path, error))
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.write_all(bytes).map_err(|error| cannot_write(&self.path, error))?;
        self.finish()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
