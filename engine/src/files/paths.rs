//! Paths inside a pack, as text. They mean the same on every system, and nothing here touches the disk.

use unicode_normalization::UnicodeNormalization;

/// Whether a name is that of an editor's swap or backup file, or of something that another system leaves behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

/// Either part may be empty.
pub fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() || path.is_empty() { format!("{folder}{path}") } else { format!("{folder}/{path}") }
}

/// A tidy path has forward slashes, its accents in one form, no `.`, and `..` only at its start.
pub fn tidy(path: &str) -> String {
    let path = path.nfc().collect::<String>().replace('\\', "/");
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    // On Windows, two slashes lead to another computer, as in `\\server\share`.
    let start = match path.as_bytes() {
        [b'/', b'/', ..] if cfg!(windows) => "//",
        [b'/', ..] => "/",
        _ => "",
    };
    format!("{start}{}", parts.join("/"))
}

/// Whether a tidy path starts from the top of a disk, on any system.
pub fn is_absolute(path: &str) -> bool {
    let has_drive_letter = path.as_bytes().get(1) == Some(&b':');
    path.starts_with('/') || has_drive_letter
}

/// Whether a tidy path leaves the folder that it starts from.
pub fn escapes(path: &str) -> bool {
    is_absolute(path) || path.split('/').next() == Some("..")
}

/// What follows the last dot, in lower case. It is empty if there is no dot.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}
