//! Where a pack's files are: on disk, in an archive, or in the program itself.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

/// Bytes in a script or scenario, and in a level.
pub const LARGEST_TEXT: u64 = 4 << 20;
pub const LARGEST_LEVEL: u64 = 64 << 20;
/// How deep a folder is searched, which also ends a loop of links.
const DEEPEST: usize = 8;
const PEEK: usize = 4096;

/// Files that are held in memory, by their paths.
#[derive(Debug, Default)]
pub struct Bundle {
    pub files: BTreeMap<String, Cow<'static, [u8]>>,
    /// The archive that they came from, as the designer would type it; `None` if they are built in.
    pub archive: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    /// And the path of the folder within it.
    Packed(Arc<Bundle>, String),
}

/// Editors' swap and backup files, and other systems' litter.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name == "__MACOSX"
}

pub fn join(folder: &str, path: &str) -> String {
    [folder, path].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}

/// With forward slashes, accents in one form, no `.`, and `..` only at the start.
pub fn tidy(path: &str) -> String {
    let (path, mut parts) = (path.nfc().collect::<String>().replace('\\', "/"), Vec::new());
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

/// Whether a tidy path starts from the top of a disk, on any system.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.as_bytes().get(1) == Some(&b':')
}

/// Whether a tidy path leaves the folder that it starts from.
pub fn escapes(path: &str) -> bool {
    is_absolute(path) || path.split('/').next() == Some("..")
}

pub fn read_from_disk(path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not an ordinary file"));
    } else if metadata.len() > limit {
        return Err(too_large(limit));
    }
    std::fs::read(path)
}

fn too_large(limit: u64) -> std::io::Error {
    std::io::Error::other(format!("it is larger than {} MB", limit >> 20))
}

/// A file's accents may be stored apart from their letters, if it has come from a Mac.
pub fn on_disk(root: &Path, path: &str) -> PathBuf {
    let other_forms = [path.nfd().collect::<String>(), path.nfc().collect()].map(|form| root.join(form));
    let mut forms = [root.join(path)].into_iter().chain(other_forms);
    forms.find(|file| path.is_ascii() || file.exists()).unwrap_or_else(|| root.join(path))
}

impl Folder {
    /// A file's path as the designer would type it.
    pub fn show(&self, path: &str) -> String {
        match self {
            Self::Disk(root) => root.join(path).display().to_string(),
            Self::Packed(bundle, root) => match &bundle.archive {
                Some(archive) => join(archive, &join(root, path)),
                None => format!("built-in:{}", join(root.trim_start_matches("scenarios/"), path)),
            },
        }
    }

    /// The names in a folder, sorted, each with whether it is a folder itself.
    pub fn entries(&self, path: &str) -> BTreeSet<(String, bool)> {
        let mut entries: BTreeSet<(String, bool)> = match self {
            Self::Disk(root) => {
                let listing =
                    std::fs::read_dir(Path::new(".").join(on_disk(root, path))).into_iter().flatten().flatten();
                listing
                    .map(|entry| (entry.file_name().to_string_lossy().nfc().collect(), entry.path().is_dir()))
                    .collect()
            }
            Self::Packed(bundle, root) => {
                let prefix = join(root, path.trim_end_matches('/')) + "/";
                let below = bundle.files.keys().filter_map(|file| file.strip_prefix(prefix.trim_start_matches('/')));
                below
                    .map(|rest| rest.split_once('/').map_or((rest.into(), false), |(folder, _)| (folder.into(), true)))
                    .collect()
            }
        };
        entries.retain(|(name, _)| !is_litter(name));
        entries
    }

    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Disk(root) => on_disk(root, path).exists(),
            Self::Packed(bundle, root) => bundle.files.contains_key(&join(root, path)),
        }
    }

    /// A file's contents, by a tidy path that does not escape.
    pub fn bytes(&self, path: &str, limit: u64) -> std::io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Disk(root) => {
                let file = on_disk(root, path);
                if !Path::new(".").join(&file).canonicalize()?.starts_with(Path::new(".").join(root).canonicalize()?) {
                    let why =
                        "it is a link to a file outside its pack; copy that in, or depend on its folder in pack.toml";
                    return Err(std::io::Error::other(why));
                }
                read_from_disk(&file, limit).map(Cow::Owned)
            }
            Self::Packed(bundle, root) => match bundle.files.get(&join(root, path)).ok_or(ErrorKind::NotFound)? {
                bytes if bytes.len() as u64 > limit => Err(too_large(limit)),
                bytes => Ok(Cow::Borrowed(bytes)),
            },
        }
    }

    /// The start of a file, for telling what it is.
    pub fn peek(&self, path: &str) -> String {
        let mut start = Vec::new();
        match self {
            Self::Packed(..) => start.extend(self.bytes(path, u64::MAX).unwrap_or_default().iter().take(PEEK)),
            // Opening a pipe would wait for ever. A file that cannot be read is reported by whoever needs it.
            Self::Disk(root) if on_disk(root, path).is_file() => {
                let _ = std::fs::File::open(on_disk(root, path))
                    .and_then(|file| file.take(PEEK as u64).read_to_end(&mut start));
            }
            Self::Disk(_) => {}
        }
        String::from_utf8_lossy(&start).into_owned()
    }

    /// The paths of the files below one of its folders, and of the folders that they are in.
    pub fn walk(&self, top: &str) -> (Vec<String>, Vec<String>) {
        let (mut files, mut folders, mut done) = (Vec::new(), vec![top.to_owned()], 0);
        while let Some(folder) = folders.get(done).cloned() {
            for (name, is_folder) in self.entries(&folder) {
                match is_folder {
                    false => files.push(join(&folder, &name)),
                    true if folder.matches('/').count() < DEEPEST && self.holds(&join(&folder, &name)) => {
                        folders.push(join(&folder, &name))
                    }
                    // As a file, so that whoever reads it says what is wrong.
                    true => files.push(join(&folder, &name)),
                }
            }
            done += 1;
        }
        (files, folders)
    }

    /// Whether a folder is really inside this one, and not a link to elsewhere.
    fn holds(&self, path: &str) -> bool {
        let Self::Disk(root) = self else { return true };
        let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or_default();
        real(&on_disk(root, path)).starts_with(real(root))
    }

    /// The paths of its scripts.
    pub fn scripts(&self) -> Vec<String> {
        let is_stray_folder =
            |path: &str| matches!(self, Self::Disk(root) if on_disk(root, path).is_dir() && !self.holds(path));
        let mut files = self.walk("scripts").0;
        files.retain(|path| (path.ends_with(".lua") && !path.ends_with(".d.lua")) || is_stray_folder(path));
        files
    }
}
