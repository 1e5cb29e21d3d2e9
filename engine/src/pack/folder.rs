//! Reading a pack's files, from disk or from the program itself.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::base::{Diagnostic, Name, SourceFile};

/// Bytes in a script or scenario, and in a level.
pub const LARGEST_TEXT: u64 = 4 << 20;
pub const LARGEST_LEVEL: u64 = 64 << 20;
/// How deep `scripts/` is searched, which also ends a loop of links.
const DEEPEST: usize = 8;
const PEEK: usize = 4096;

/// The files that a program carries with it: the standard library under `scripts/`, and a folder for each
/// built-in pack under `scenarios/`.
#[derive(Clone, Debug, Default)]
pub struct Builtins(Arc<BTreeMap<String, &'static [u8]>>);

impl Builtins {
    /// From paths such as `scripts/chase.lua`, each with its contents.
    pub fn new(files: impl IntoIterator<Item = (String, &'static [u8])>) -> Self {
        Self(Arc::new(files.into_iter().collect()))
    }

    /// The files of a new pack: those of a built-in one if it is named, and what gives an editor completion, which is
    /// a copy of the standard library in a hidden folder and settings for the Lua language server.
    #[doc(hidden)]
    pub fn new_pack(&self, from: Option<&str>) -> Vec<(String, &'static [u8])> {
        const SETTINGS: &str = include_str!("luarc.json");
        let under = |folder: String, into: &'static str| {
            self.0
                .iter()
                .filter_map(move |(path, bytes)| Some((format!("{into}{}", path.strip_prefix(&folder)?), *bytes)))
        };
        let own = from.into_iter().flat_map(|pack| under(format!("scenarios/{pack}/"), ""));
        own.chain(under("scripts/".into(), ".zaroff/")).chain([(".luarc.json".into(), SETTINGS.as_bytes())]).collect()
    }

    /// The names of the built-in packs.
    pub fn packs(&self) -> Vec<String> {
        Folder::Builtin(self.clone(), "scenarios".into()).entries("").into_iter().map(|(name, _)| name).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    Builtin(Builtins, String),
}

/// Editors' swap and backup files, and other systems' litter.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
}

impl Folder {
    /// A file's path as the designer would type it.
    pub fn show(&self, path: &str) -> String {
        match self {
            Self::Disk(root) => root.join(path).display().to_string(),
            Self::Builtin(_, root) => format!("built-in:{}", join(root.trim_start_matches("scenarios/"), path)),
        }
    }

    /// The names in a folder, sorted, each with whether it is a folder itself.
    pub fn entries(&self, path: &str) -> BTreeSet<(String, bool)> {
        let mut entries: BTreeSet<(String, bool)> = match self {
            Self::Disk(root) => {
                let listing = std::fs::read_dir(Path::new(".").join(root).join(path)).into_iter().flatten().flatten();
                listing.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir())).collect()
            }
            Self::Builtin(files, root) => {
                let prefix = join(root, path.trim_end_matches('/')) + "/";
                let below = files.0.keys().filter_map(|file| file.strip_prefix(&prefix));
                below
                    .map(|rest| rest.split_once('/').map_or((rest.into(), false), |(folder, _)| (folder.into(), true)))
                    .collect()
            }
        };
        entries.retain(|(name, _)| !is_litter(name));
        entries
    }

    /// The start of a file, for telling what it is.
    pub fn peek(&self, path: &str) -> String {
        let mut start = Vec::new();
        match self {
            Self::Builtin(files, root) => {
                start.extend(files.0.get(&join(root, path)).into_iter().copied().flatten().take(PEEK))
            }
            // Opening a pipe would wait for ever. A file that cannot be read is reported by whoever needs it.
            Self::Disk(root) if root.join(path).is_file() => {
                let _ = std::fs::File::open(root.join(path))
                    .and_then(|file| file.take(PEEK as u64).read_to_end(&mut start));
            }
            Self::Disk(_) => {}
        }
        String::from_utf8_lossy(&start).into_owned()
    }

    /// The paths of the scripts, and of the folders that they are in.
    pub(super) fn scripts(&self) -> (Vec<String>, Vec<String>) {
        let (mut files, mut folders, mut done) = (Vec::new(), vec!["scripts".to_owned()], 0);
        while let Some(folder) = folders.get(done).cloned() {
            for (name, is_folder) in self.entries(&folder) {
                if is_folder && folder.matches('/').count() < DEEPEST {
                    folders.push(join(&folder, &name));
                } else if name.ends_with(".lua") && !name.ends_with(".d.lua") {
                    files.push(join(&folder, &name));
                }
            }
            done += 1;
        }
        (files, folders)
    }
}

fn join(folder: &str, path: &str) -> String {
    [folder, path].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}

/// Reads files and remembers what it found, so that it can tell later whether loading again would differ.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// A hash of each file; `None` if it could not be read.
    files: BTreeMap<PathBuf, Option<u64>>,
    /// By pack folder: the paths of its scripts, and of its scenarios.
    listings: BTreeMap<PathBuf, Vec<String>>,
    /// A hash of all that it has read, in order.
    pub digest: u64,
}

fn read_from_disk(path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not an ordinary file"));
    } else if metadata.len() > limit {
        return Err(std::io::Error::other(format!("it is larger than {} MB", limit >> 20)));
    }
    std::fs::read(path)
}

fn listing(root: &Path) -> Vec<String> {
    let folder = Folder::Disk(root.to_owned());
    [folder.scripts().0, super::project::scenario_files(&folder, "")].concat()
}

impl Reader {
    /// `None` if there is no such file.
    pub fn text(&mut self, folder: &Folder, path: &str, limit: u64) -> Result<Option<Arc<SourceFile>>, Diagnostic> {
        let shown = folder.show(path);
        let bytes = match folder {
            Folder::Builtin(files, root) => files.0.get(&join(root, path)).map(|bytes| bytes.to_vec()),
            Folder::Disk(root) => {
                let result = read_from_disk(&root.join(path), limit);
                self.files.insert(root.join(path), result.as_deref().ok().map(xxh3_64));
                match result {
                    Err(error) if error.kind() == ErrorKind::NotFound => None,
                    result => Some(result.map_err(|error| {
                        Diagnostic::in_file(&shown, 0, format!("this file cannot be read: {error}"))
                    })?),
                }
            }
        };
        let Some(bytes) = bytes else { return Ok(None) };
        let text = str::from_utf8(&bytes)
            .map_err(|error| error.valid_up_to())
            .and_then(|text| text.find('\0').map_or(Ok(text), Err));
        let text = text.map_err(|at| {
            let line = bytes[..at].split(|&byte| byte == b'\n').count() as u32;
            Diagnostic::in_file(
                &shown,
                line,
                "this file is not UTF-8 text; save it again with the encoding set to UTF-8",
            )
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.digest = xxh3_64_with_seed(text.as_bytes(), xxh3_64_with_seed(path.as_bytes(), self.digest));
        let standard = matches!(folder, Folder::Builtin(_, root) if root.is_empty());
        Ok(Some(Arc::new(SourceFile { path: shown, text, standard })))
    }

    /// Notes which scripts and scenarios a pack has.
    pub fn survey(&mut self, folder: &Folder) {
        if let Folder::Disk(root) = folder {
            self.listings.insert(root.clone(), listing(root));
        }
    }

    /// Every script of a folder, by name.
    pub fn scripts(&mut self, folder: &Folder, problems: &mut Vec<Diagnostic>) -> BTreeMap<Name, Arc<SourceFile>> {
        let mut scripts = BTreeMap::new();
        for path in folder.scripts().0 {
            let name: Name = path["scripts/".len()..path.len() - ".lua".len()].replace('/', ".").into();
            let file = self.text(folder, &path, LARGEST_TEXT).map_err(|problem| problems.push(problem)).ok().flatten();
            if let Some(twin) = file.and_then(|file| scripts.insert(name.clone(), file)) {
                problems.push(Diagnostic::in_file(
                    folder.show(&path),
                    0,
                    format!("this and {} are both called `{name}`; rename one", twin.path),
                ));
            }
        }
        scripts
    }

    /// The files that have been edited, added or deleted since they were read.
    pub fn changes(&self) -> BTreeSet<PathBuf> {
        let differs = |(path, hash): &(&PathBuf, &Option<u64>)| {
            read_from_disk(path, LARGEST_LEVEL).as_deref().ok().map(xxh3_64) != **hash
        };
        let mut changes: BTreeSet<PathBuf> = self.files.iter().filter(differs).map(|(path, _)| path.clone()).collect();
        for (root, before) in &self.listings {
            changes.extend(listing(root).iter().filter(|path| !before.contains(path)).map(|path| root.join(path)));
        }
        changes
    }

    /// The folders in which such a change could happen.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        // A file may be a link to one elsewhere, which is the one that an editor then writes.
        let files = self.files.keys().flat_map(|file| [Some(file.clone()), file.canonicalize().ok()]).flatten();
        let mut folders: Vec<PathBuf> = files.filter_map(|file| file.parent().map(Path::to_owned)).collect();
        for root in self.listings.keys() {
            folders.extend(
                Folder::Disk(root.clone()).scripts().1.iter().map(|folder| root.join(folder)).chain([root.clone()]),
            );
        }
        folders.into_iter().filter_map(|folder| Path::new(".").join(folder).canonicalize().ok()).collect()
    }
}
