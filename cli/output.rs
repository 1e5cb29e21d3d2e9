//! Files that we write. Each appears whole or not at all, and a bad path is found before the run rather than after.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;
use zaroff_engine::{Code, Diagnostic};

pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// `None` if the file is written in place.
    draft: Option<Draft>,
}

/// A hidden file that takes the place of the real one when it is complete.
struct Draft {
    path: TempPath,
    replaces: PathBuf,
}

/// Every draft that has been begun, for [`Output::discard_drafts`].
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Standard output is a link to a file when the shell has sent it to one, and is still a stream.
fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev") || path.starts_with("/proc")
}

pub fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::in_file(path.display(), 0, format!("this file cannot be written: {error}"))
        .with_code(Code::UnreadableFile)
}

/// `extension` is in lower case, and has no dot.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The error for an output whose name has the wrong extension.
pub fn wrong_extension(path: &Path, message: &str) -> Diagnostic {
    Diagnostic::in_file(path.display(), 0, message).with_code(Code::BadValue)
}

/// The file that writing to `path` replaces. If the path is a link, that is the file that it leads to.
fn file_to_replace(path: &Path) -> PathBuf {
    match path.canonicalize() {
        Ok(real) if real.is_file() && !is_stream(path) => real,
        _ => path.to_owned(),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path leads to a pipe or a device, rather than to a file that is or could be there.
pub fn is_written_through(path: &Path) -> bool {
    is_special(&file_to_replace(path))
}

/// A file that a command is to read or write, and the flag that names it.
pub struct FlaggedPath<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
}

impl<'a> FlaggedPath<'a> {
    /// Those of the flags that were given.
    pub fn given(flags: impl IntoIterator<Item = (&'static str, &'a Option<PathBuf>)>) -> Vec<Self> {
        flags.into_iter().filter_map(|(flag, path)| Some(Self { flag, path: path.as_deref()? })).collect()
    }

    /// The same for every spelling of one file's path. `None` for a pipe or a device, which several flags may share.
    fn identity(&self) -> Option<PathBuf> {
        let file = file_to_replace(self.path);
        (!is_special(&file)).then_some(folder_of(&file).canonicalize().ok()?.join(file.file_name()?))
    }
}

/// Refuses two flags that name one file, since one would overwrite the other.
pub fn check_distinct(paths: &[FlaggedPath]) -> Result<(), Diagnostic> {
    for (index, later) in paths.iter().enumerate() {
        let Some(identity) = later.identity() else { continue };
        if let Some(earlier) = paths[..index].iter().find(|earlier| earlier.identity().as_ref() == Some(&identity)) {
            let message = format!("{} and {} both name this file; give each its own", earlier.flag, later.flag);
            return Err(Diagnostic::in_file(later.path.display(), 0, message).with_code(Code::BadValue));
        }
    }
    Ok(())
}

/// Whether something is at the path that is no plain file, such as a pipe, a device or a link.
fn is_special(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|existing| !existing.is_file())
}

impl Output {
    /// Whether a file could be written, without touching what is there.
    pub fn check(path: &Path) -> Result<(), Diagnostic> {
        if path.is_dir() {
            return Err(cannot_write(path, "it is a folder"));
        }
        if !is_special(path) {
            Self::create(path)?;
        }
        Ok(())
    }

    /// A file that appears only when it is finished.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        let real = file_to_replace(path);
        // A pipe or a device must be written through.
        if is_special(&real) {
            return Self::create_in_place(path);
        }
        Self::check_folder(path, &real)?;
        // A program such as Excel locks what it has open, which would otherwise show only when the run is over.
        if cfg!(windows) && real.is_file() {
            let locked = |error| cannot_write(path, format!("{error}; is it open in another program?"));
            File::options().write(true).open(&real).map_err(locked)?;
        }
        Self::create_draft(path, real).map_err(|error| cannot_write(path, error))
    }

    /// A file that another program can follow as it is written.
    pub fn create_in_place(path: &Path) -> Result<Self, Diagnostic> {
        Self::check_folder(path, &file_to_replace(path))?;
        let file = File::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft: None })
    }

    fn check_folder(path: &Path, real: &Path) -> Result<(), Diagnostic> {
        let folder = folder_of(real);
        if folder.is_dir() {
            Ok(())
        } else {
            Err(cannot_write(path, format!("there is no folder {}", folder.display())))
        }
    }

    fn create_draft(path: &Path, replaces: PathBuf) -> io::Result<Self> {
        let draft =
            tempfile::Builder::new().prefix(".zaroff-").make_in(folder_of(&replaces), |it| File::create_new(it))?;
        let (file, draft_path) = draft.into_parts();
        DRAFTS.lock().expect("nothing panics with it held").push(draft_path.to_path_buf());
        if let Ok(existing) = replaces.symlink_metadata() {
            file.set_permissions(existing.permissions())?;
        }
        let draft = Some(Draft { path: draft_path, replaces });
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft })
    }

    /// For a program that is about to end without unwinding.
    pub fn discard_drafts() {
        for draft in DRAFTS.lock().expect("nothing panics with it held").iter() {
            // Most have been finished or dropped, and are gone already.
            let _ = std::fs::remove_file(draft);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        self.put_in_place().map_err(|error| cannot_write(&self.path, error))
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some(draft) = self.draft.take() {
            self.writer.get_ref().sync_all()?;
            draft.path.persist(draft.replaces)?;
        }
        Ok(())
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
