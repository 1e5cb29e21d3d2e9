//! Finding and reading files on disk.

use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::limits::megabytes;

/// Reads an ordinary file of at most `limit` bytes. A pipe or a device is refused, since it might never end.
pub fn read_from_disk(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.len() > limit {
        return Err(too_large(limit));
    }
    std::fs::read(path)
}

pub fn too_large(limit: u64) -> io::Error {
    io::Error::other(format!("it is larger than {} MB", megabytes(limit)))
}

/// The file that `path` names below `root`. A name that has come from a Mac may have its accents stored apart from
/// their letters, so both forms are tried.
pub fn on_disk(root: &Path, path: &str) -> PathBuf {
    let as_written = root.join(path);
    if path.is_ascii() || as_written.exists() {
        return as_written;
    }
    let decomposed = root.join(path.nfd().collect::<String>());
    let composed = root.join(path.nfc().collect::<String>());
    [decomposed, composed].into_iter().find(|file| file.exists()).unwrap_or(as_written)
}

/// The absolute path with every link followed. An empty path means the working folder.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}
