//! Where a pack's files are: on disk, in an archive, or in the program itself.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::disk::{on_disk, read_from_disk, real_path, too_large};
use super::paths::{extension, is_litter, join};

/// How many folders deep a walk goes. The limit also ends a loop of links.
const DEEPEST_WALK: usize = 8;
/// Bytes at the start of a file that are enough to tell what it is.
const PEEKED_BYTES: usize = 4096;

/// Files that are held in memory.
#[derive(Debug, Default)]
pub struct Bundle {
    /// By tidy path.
    pub files: BTreeMap<String, Cow<'static, [u8]>>,
    /// The archive that the files came from, as the designer would type it; `None` if they are built in.
    pub archive: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    Packed {
        bundle: Arc<Bundle>,
        /// The path of the folder within the bundle.
        root: String,
    },
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// The paths of everything below a folder, nearest first.
pub struct FolderTree {
    pub files: Vec<String>,
    /// The first is the folder that the walk began in.
    pub folders: Vec<String>,
}

impl Folder {
    /// A file's path as the designer would type it.
    pub fn show(&self, path: &str) -> String {
        match self {
            Self::Disk(root) => root.join(path).display().to_string(),
            Self::Packed { bundle, root } => match &bundle.archive {
                Some(archive) => join(archive, &join(root, path)),
                None => format!("built-in:{}", join(root.trim_start_matches("scenarios/"), path)),
            },
        }
    }

    /// Whether this is the top of the built-in files, where the standard library is.
    pub fn is_standard_library(&self) -> bool {
        matches!(self, Self::Packed { bundle, root } if root.is_empty() && bundle.archive.is_none())
    }

    /// What one of its folders holds, sorted by name and without litter.
    pub fn entries(&self, path: &str) -> BTreeSet<FolderEntry> {
        let mut entries = match self {
            Self::Disk(root) => entries_on_disk(&on_disk(root, path)),
            Self::Packed { bundle, root } => entries_in_bundle(bundle, &join(root, path.trim_end_matches('/'))),
        };
        entries.retain(|entry| !is_litter(&entry.name));
        entries
    }

    /// The sorted names of the files in one of its folders that have one of these extensions.
    pub fn names_with(&self, path: &str, extensions: &[&str]) -> Vec<String> {
        let files = self.entries(path).into_iter().filter(|entry| !entry.is_folder).map(|entry| entry.name);
        files.filter(|name| extensions.contains(&extension(name).as_str())).collect()
    }

    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Disk(root) => on_disk(root, path).exists(),
            Self::Packed { bundle, root } => bundle.files.contains_key(&join(root, path)),
        }
    }

    /// The path of a file that is there, with each name in the case that its folder lists it in.
    pub fn listed_spelling(&self, path: &str) -> String {
        let mut listed = String::new();
        for name in path.split('/') {
            let entries = Vec::from_iter(self.entries(&listed).into_iter().map(|entry| entry.name));
            let alike = || entries.iter().find(|entry| entry.to_lowercase() == name.to_lowercase());
            let found = entries.iter().find(|entry| *entry == name).or_else(alike);
            listed = join(&listed, found.map_or(name, String::as_str));
        }
        listed
    }

    /// A file's contents, if they are at most `limit` bytes. The path must be tidy, and must not escape.
    pub fn bytes(&self, path: &str, limit: u64) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Disk(root) => {
                let file = on_disk(root, path);
                if !real_path(&file)?.starts_with(real_path(root)?) {
                    return Err(io::Error::other(
                        "it is a link to a file outside its pack; copy that in, or depend on its folder in pack.toml",
                    ));
                }
                read_from_disk(&file, limit).map(Cow::Owned)
            }
            Self::Packed { bundle, root } => {
                let bytes = bundle.files.get(&join(root, path)).ok_or(ErrorKind::NotFound)?;
                if bytes.len() as u64 > limit {
                    return Err(too_large(limit));
                }
                Ok(Cow::Borrowed(bytes))
            }
        }
    }

    /// The start of a file, for telling what it is. It is empty if the file cannot be read, which is left to be
    /// reported by whoever needs the file.
    pub fn peek(&self, path: &str) -> String {
        let mut start = Vec::new();
        match self {
            Self::Disk(root) => {
                let path = on_disk(root, path);
                // Opening a pipe would wait for ever.
                if path.is_file()
                    && let Ok(file) = File::open(path)
                {
                    let _ = file.take(PEEKED_BYTES as u64).read_to_end(&mut start);
                }
            }
            Self::Packed { .. } => {
                let bytes = self.bytes(path, u64::MAX).unwrap_or_default();
                start.extend(bytes.iter().take(PEEKED_BYTES));
            }
        }
        String::from_utf8_lossy(&start).into_owned()
    }

    /// Everything below one of its folders. A folder that is too deep, or is a link to elsewhere, is listed as a
    /// file, so that whoever reads it says what is wrong.
    pub fn walk(&self, top: &str) -> FolderTree {
        let mut tree = FolderTree { files: Vec::new(), folders: vec![top.to_owned()] };
        let mut walked = 0;
        while let Some(folder) = tree.folders.get(walked).cloned() {
            let may_go_deeper = folder.matches('/').count() < DEEPEST_WALK;
            for entry in self.entries(&folder) {
                let path = join(&folder, &entry.name);
                if entry.is_folder && may_go_deeper && self.really_holds(&path) {
                    tree.folders.push(path);
                } else {
                    tree.files.push(path);
                }
            }
            walked += 1;
        }
        tree
    }

    /// Whether a path is a link to a folder that is not inside this one.
    pub fn is_link_to_outside_folder(&self, path: &str) -> bool {
        matches!(self, Self::Disk(root) if on_disk(root, path).is_dir() && !self.really_holds(path))
    }

    /// Whether a path is still inside this folder once its links are followed.
    fn really_holds(&self, path: &str) -> bool {
        let Self::Disk(root) = self else { return true };
        let inner = real_path(&on_disk(root, path)).unwrap_or_default();
        inner.starts_with(real_path(root).unwrap_or_default())
    }
}

fn entries_on_disk(folder: &Path) -> BTreeSet<FolderEntry> {
    let Ok(listing) = std::fs::read_dir(Path::new(".").join(folder)) else { return BTreeSet::new() };
    listing
        .flatten()
        .map(|entry| FolderEntry {
            name: entry.file_name().to_string_lossy().nfc().collect(),
            is_folder: entry.path().is_dir(),
        })
        .collect()
}

fn entries_in_bundle(bundle: &Bundle, folder: &str) -> BTreeSet<FolderEntry> {
    let prefix = format!("{folder}/");
    let paths_below = bundle.files.keys().filter_map(|file| file.strip_prefix(prefix.trim_start_matches('/')));
    paths_below
        .map(|path| match path.split_once('/') {
            Some((inner_folder, _)) => FolderEntry { name: inner_folder.into(), is_folder: true },
            None => FolderEntry { name: path.into(), is_folder: false },
        })
        .collect()
}
