//! Reading files, and remembering what was found, so as to tell later whether loading again would differ.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::archive;
use super::folder::{Folder, LARGEST_TEXT, on_disk, read_from_disk};
use crate::base::{Diagnostic, Name, ROOT, SourceFile};

/// `None` if there is no such file.
pub type Found = Result<Option<Arc<SourceFile>>, Diagnostic>;

#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// A hash of each file on disk; `None` if it could not be read.
    files: BTreeMap<PathBuf, Option<u64>>,
    /// By pack folder: the paths of its scripts, and of its scenarios.
    listings: BTreeMap<PathBuf, Vec<String>>,
    /// The number of the pack, and the path in it, of each file that was there.
    pub used: BTreeSet<(usize, String)>,
    /// A hash of all that it has read, in order.
    pub digest: u64,
    /// Bytes that have come out of archives.
    pub unpacked: u64,
}

fn listing(root: &Path) -> Vec<String> {
    let folder = Folder::Disk(root.to_owned());
    [folder.scripts(), crate::pack::project::scenario_files(&folder, "")].concat()
}

fn fingerprint(file: &Path) -> Option<u64> {
    read_from_disk(file, archive::LARGEST).as_deref().ok().map(xxh3_64)
}

impl Reader {
    /// A file of the root pack.
    pub fn text(&mut self, folder: &Folder, path: &str, limit: u64) -> Found {
        self.text_in((ROOT, folder), path, limit)
    }

    pub fn text_in(&mut self, (pack, folder): (usize, &Folder), path: &str, limit: u64) -> Found {
        let bytes = folder.bytes(path, limit);
        if let Folder::Disk(root) = folder {
            let file = on_disk(root, path);
            let hash = bytes.as_deref().map_or_else(|_| fingerprint(&file), |bytes| Some(xxh3_64(bytes)));
            self.files.insert(file, hash);
        }
        self.used.extend(bytes.is_ok().then(|| (pack, path.to_owned())));
        let standard = matches!(folder, Folder::Packed(bundle, root) if root.is_empty() && bundle.archive.is_none());
        self.decode(bytes.as_deref(), path, SourceFile { path: folder.show(path), text: String::new(), standard, pack })
    }

    /// A file anywhere on disk, which is for one that the user has named and not a pack.
    pub fn loose_text(&mut self, file: &Path, limit: u64) -> Found {
        let (bytes, path) = (self.bytes(file, limit), file.display().to_string());
        self.decode(bytes.as_deref(), "", SourceFile { path, text: String::new(), standard: false, pack: ROOT })
    }

    pub fn bytes(&mut self, file: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        let bytes = read_from_disk(file, limit);
        self.files
            .insert(file.to_owned(), bytes.as_deref().map_or_else(|_| fingerprint(file), |bytes| Some(xxh3_64(bytes))));
        bytes
    }

    fn decode(&mut self, bytes: Result<&[u8], &std::io::Error>, path: &str, file: SourceFile) -> Found {
        let bytes = match bytes {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes
                .map_err(|error| Diagnostic::in_file(&file.path, 0, format!("this file cannot be read: {error}")))?,
        };
        let text = str::from_utf8(bytes)
            .map_err(|error| error.valid_up_to())
            .and_then(|text| text.find('\0').map_or(Ok(text), Err));
        let text = text.map_err(|at| {
            let line = bytes[..at].split(|&byte| byte == b'\n').count() as u32;
            Diagnostic::in_file(
                &file.path,
                line,
                "this file is not UTF-8 text; save it again with the encoding set to UTF-8",
            )
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.digest = xxh3_64_with_seed(text.as_bytes(), xxh3_64_with_seed(path.as_bytes(), self.digest));
        Ok(Some(Arc::new(SourceFile { text, ..file })))
    }

    /// Notes which scripts and scenarios a pack has.
    pub fn survey(&mut self, folder: &Folder) {
        if let Folder::Disk(root) = folder {
            self.listings.insert(root.clone(), listing(root));
        }
    }

    /// Every script of a pack, by name.
    pub fn scripts(
        &mut self,
        pack: (usize, &Folder),
        problems: &mut Vec<Diagnostic>,
    ) -> BTreeMap<Name, Arc<SourceFile>> {
        let mut scripts = BTreeMap::new();
        for path in pack.1.scripts() {
            let name: Name = path["scripts/".len()..].trim_end_matches(".lua").replace('/', ".").into();
            let file = self.text_in(pack, &path, LARGEST_TEXT).map_err(|problem| problems.push(problem)).ok().flatten();
            if let Some(twin) = file.and_then(|file| scripts.insert(name.clone(), file)) {
                let message = format!("this and {} are both called `{name}`; rename one", twin.path);
                problems.push(Diagnostic::in_file(pack.1.show(&path), 0, message));
            }
        }
        scripts
    }

    /// The files that have been edited, added or deleted since they were read.
    pub fn changes(&self) -> BTreeSet<PathBuf> {
        let edited = self.files.iter().filter(|(path, hash)| fingerprint(path) != **hash);
        let mut changes: BTreeSet<PathBuf> = edited.map(|(path, _)| path.clone()).collect();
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
            let scripts = Folder::Disk(root.clone()).walk("scripts").1;
            folders.extend(scripts.iter().map(|folder| root.join(folder)).chain([root.clone()]));
        }
        // One that does not exist yet will appear in the nearest that does.
        let real =
            |folder: PathBuf| folder.ancestors().find_map(|folder| Path::new(".").join(folder).canonicalize().ok());
        folders.into_iter().filter_map(real).collect()
    }
}
