//! Reading files, and remembering what was found, so as to tell later whether loading again would differ.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::disk::{on_disk, read_from_disk};
use super::folder::Folder;
use super::layout::script_name;
use super::limits::{LARGEST_ARCHIVE, LARGEST_TEXT};
use super::watch::WatchedPaths;
use crate::base::{Code, Diagnostic, Name, ROOT, SourceFile};

/// A text file, or `None` if there is no such file.
pub type TextResult = Result<Option<Arc<SourceFile>>, Diagnostic>;

/// A pack's folder, with the number that the pack has in this run.
#[derive(Clone, Copy)]
pub struct PackFolder<'a> {
    pub number: usize,
    pub folder: &'a Folder,
}

impl<'a> PackFolder<'a> {
    pub fn root(folder: &'a Folder) -> Self {
        Self { number: ROOT, folder }
    }
}

/// A file, by the number of its pack and its tidy path there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackPath {
    pub pack: usize,
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FolderSearch {
    folder: PathBuf,
    extensions: &'static [&'static str],
}

#[derive(Clone, Debug, Default)]
pub struct FileReader {
    /// A hash of each file on disk that was asked for; `None` if the file could not be read.
    fingerprints: BTreeMap<PathBuf, Option<u64>>,
    /// The paths of the scripts and scenarios in each pack's folder on disk.
    listings: BTreeMap<PathBuf, Vec<String>>,
    /// The folders on disk that were searched for files of some kind, as for a Tiled project, and what was found.
    searches: BTreeMap<FolderSearch, Vec<String>>,
    /// The files of packs that were asked for and were there.
    pub files_read: BTreeSet<PackPath>,
    /// What each of those held, if that is being kept.
    pub contents: Option<BTreeMap<PackPath, Arc<[u8]>>>,
    /// A hash of every text that has been read, in order.
    pub digest: u64,
    /// How much has come out of archives, which have one limit between them.
    pub(super) unpacked_bytes: u64,
}

impl FileReader {
    /// Reads a text file of a pack.
    pub fn text(&mut self, pack: PackFolder, path: &str, limit: u64) -> TextResult {
        let bytes = self.bytes(pack, path, limit);
        let shown_path = pack.folder.show(path);
        let Some(text) = decode(bytes.as_deref(), &shown_path)? else { return Ok(None) };
        self.add_to_digest(path, &text);
        let standard = pack.folder.is_standard_library();
        Ok(Some(Arc::new(SourceFile { path: shown_path, text, standard, pack: pack.number })))
    }

    /// Reads any file of a pack. It is watched, but is no part of the digest.
    pub fn bytes<'a>(&mut self, pack: PackFolder<'a>, path: &str, limit: u64) -> io::Result<Cow<'a, [u8]>> {
        let bytes = pack.folder.bytes(path, limit);
        if let Folder::Disk(root) = pack.folder {
            self.record_fingerprint(on_disk(root, path), bytes.as_deref().ok());
        }
        if let Ok(bytes) = &bytes {
            let file = PackPath { pack: pack.number, path: path.to_owned() };
            if let Some(contents) = &mut self.contents {
                contents.insert(file.clone(), bytes.as_ref().into());
            }
            self.files_read.insert(file);
        }
        bytes
    }

    /// Reads a text file from anywhere on disk. Only the user may name such a file, and never a pack.
    pub fn text_on_disk(&mut self, file: &Path, limit: u64) -> TextResult {
        let bytes = self.bytes_on_disk(file, limit);
        let shown_path = file.display().to_string();
        let Some(text) = decode(bytes.as_deref(), &shown_path)? else { return Ok(None) };
        // The path is left out, so that the digest does not depend on where the program is run from.
        self.add_to_digest("", &text);
        Ok(Some(SourceFile::new(shown_path, text)))
    }

    pub fn bytes_on_disk(&mut self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = read_from_disk(file, limit);
        self.record_fingerprint(file.to_owned(), bytes.as_deref().ok());
        bytes
    }

    /// Reads every script of a pack, by name. Those that cannot be read are added to `problems`.
    pub fn scripts(&mut self, pack: PackFolder, problems: &mut Vec<Diagnostic>) -> BTreeMap<Name, Arc<SourceFile>> {
        let mut scripts = BTreeMap::new();
        for path in pack.folder.script_paths() {
            let file = match self.text(pack, &path, LARGEST_TEXT) {
                Ok(Some(file)) => file,
                Ok(None) => continue,
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            let name = script_name(&path);
            // Of `dog.lua` and `dog.luau`, the first is taken.
            if !path.ends_with(".lua") && pack.folder.has(&format!("scripts/{}.lua", name.replace('.', "/"))) {
                continue;
            }
            if let Some(namesake) = scripts.insert(name.clone(), file) {
                let message = format!("this and {} are both called `{name}`; rename one", namesake.path);
                problems.push(Diagnostic::in_file(pack.folder.show(&path), 0, message).with_code(Code::AmbiguousName));
            }
        }
        scripts
    }

    /// Notes which scripts and scenarios a pack has, so that a new one counts as a change.
    pub fn record_listing(&mut self, folder: &Folder) {
        if let Folder::Disk(root) = folder {
            self.listings.insert(root.clone(), listing(root));
        }
    }

    /// The names of the files with these extensions in one folder. A new one then counts as a change.
    pub fn names_with(&mut self, folder: &Folder, path: &str, extensions: &'static [&'static str]) -> Vec<String> {
        let names = folder.names_with(path, extensions);
        if let Folder::Disk(root) = folder {
            self.searches.insert(FolderSearch { folder: on_disk(root, path), extensions }, names.clone());
        }
        names
    }

    /// Notes a file that was needed and is not there, so that its arrival counts as a change.
    pub fn record_missing(&mut self, file: PathBuf) {
        self.record_fingerprint(file, None);
    }

    /// A file that was refused, as too large for instance, is hashed all the same, so that an edit to it is noticed.
    fn record_fingerprint(&mut self, file: PathBuf, contents: Option<&[u8]>) {
        let hash = contents.map(xxh3_64).or_else(|| fingerprint(&file));
        self.fingerprints.insert(file, hash);
    }

    fn add_to_digest(&mut self, path: &str, text: &str) {
        self.digest = xxh3_64_with_seed(path.as_bytes(), self.digest);
        self.digest = xxh3_64_with_seed(text.as_bytes(), self.digest);
    }

    /// The files that have been edited, added or deleted since they were read.
    pub fn changes(&self) -> BTreeSet<PathBuf> {
        let mut changes = BTreeSet::new();
        for (file, hash) in &self.fingerprints {
            if fingerprint(file) != *hash {
                changes.insert(file.clone());
            }
        }
        for (root, earlier_paths) in &self.listings {
            let added = listing(root).into_iter().filter(|path| !earlier_paths.contains(path));
            changes.extend(added.map(|path| root.join(path)));
        }
        for (FolderSearch { folder, extensions }, earlier_names) in &self.searches {
            let names = Folder::Disk(folder.clone()).names_with("", extensions);
            changes.extend(names.iter().filter(|name| !earlier_names.contains(name)).map(|name| folder.join(name)));
        }
        changes
    }

    /// The files and folders in which something could be edited, added or deleted so as to count among the `changes`.
    /// They are as they were named, with no link followed, and need not exist.
    pub fn watched_paths(&self) -> WatchedPaths {
        let mut folders: BTreeSet<PathBuf> = self.searches.keys().map(|search| search.folder.clone()).collect();
        for root in self.listings.keys() {
            let script_folders = Folder::Disk(root.clone()).walk("scripts").folders;
            folders.extend(script_folders.iter().map(|folder| root.join(folder)));
            folders.insert(root.clone());
        }
        WatchedPaths { files: self.fingerprints.keys().cloned().collect(), folders }
    }
}

fn listing(root: &Path) -> Vec<String> {
    let folder = Folder::Disk(root.to_owned());
    [folder.script_paths(), folder.scenario_paths()].concat()
}

fn fingerprint(file: &Path) -> Option<u64> {
    read_from_disk(file, LARGEST_ARCHIVE).as_deref().ok().map(xxh3_64)
}

/// A file's text, with no byte order mark and with its lines ending in `\n`; `None` if there is no such file.
pub fn decode(contents: Result<&[u8], &io::Error>, shown_path: &str) -> Result<Option<String>, Diagnostic> {
    let unreadable =
        |line: u32, message: &str| Diagnostic::in_file(shown_path, line, message).with_code(Code::UnreadableFile);
    let bytes = match contents {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(unreadable(0, &format!("this file cannot be read: {error}"))),
    };
    let not_text = |bad_byte: usize| {
        let line = bytes[..bad_byte].split(|&byte| byte == b'\n').count() as u32;
        unreadable(line, "this file is not UTF-8 text; save it again with the encoding set to UTF-8")
    };
    let text = str::from_utf8(bytes).map_err(|error| not_text(error.valid_up_to()))?;
    // UTF-16 can pass for UTF-8 that is full of zeros.
    if let Some(zero) = text.find('\0') {
        return Err(not_text(zero));
    }
    Ok(Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")))
}
