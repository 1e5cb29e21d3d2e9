//! Files that we write. Each appears whole or not at all, and a bad path is found before the run rather than after.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;
use zaroff_engine::Diagnostic;

pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// Where it is written until it is finished, and what that then replaces.
    draft: Option<(TempPath, PathBuf)>,
}

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Standard output is a link to a file when the shell has sent it to one, and is still a stream.
fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev") || path.starts_with("/proc")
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
        // The file that a link leads to is replaced, and not the link.
        let real =
            path.canonicalize().ok().filter(|real| real.is_file() && !is_stream(path)).unwrap_or(path.to_owned());
        let folder = real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot_write(path, format!("there is no folder {}", folder.display())));
        }
        let existing = real.symlink_metadata().ok();
        // A pipe or a device must be written through.
        let opened = if live || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            File::create(path).map(|file| (file, None))
        } else {
            let draft = tempfile::Builder::new().prefix(".zaroff-").make_in(folder, |path| File::create_new(path));
            draft.map(|draft| draft.into_parts()).and_then(|(file, draft)| {
                DRAFTS.lock().expect("nothing panics with it held").push(draft.to_path_buf());
                existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
                Ok((file, Some((draft, real))))
            })
        };
        let (file, draft) = opened.map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft })
    }

    /// For a program that is about to end without unwinding.
    pub fn discard_drafts() {
        // Most have been finished or dropped, and are gone already.
        DRAFTS.lock().expect("nothing panics with it held").iter().for_each(|draft| drop(std::fs::remove_file(draft)));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        let mut done = self.writer.flush();
        if let Some((draft, real)) = self.draft.take().filter(|_| done.is_ok()) {
            done = self.writer.get_ref().sync_all().and_then(|()| draft.persist(real).map_err(io::Error::from));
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
