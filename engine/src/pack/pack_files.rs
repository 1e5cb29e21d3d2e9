//! The levels and other files that a scenario names, which must be in its pack or in a dependency.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::packs::Packs;
use crate::base::{Code, Diagnostic, Image, ROOT, SourceFile, Span, nearest};
use crate::files::layout::is_toml;
use crate::files::paths::{escapes, is_absolute, tidy};
use crate::files::{
    FOLDERS_ABOVE, FileAddress, FileReader, Folder, LARGEST_LEVEL, LevelFiles, NamedBy, Opened, TextResult, on_disk,
};

/// The files that a scenario can reach.
pub struct PackFiles<'a> {
    packs: &'a Packs,
    reader: &'a mut FileReader,
    lookups: Vec<FileLookup>,
}

/// A file or a folder that was asked for, and what was found.
#[derive(Debug, PartialEq)]
pub struct FileLookup {
    address: FileAddress,
    wanted: Wanted,
    /// Of a file's shown path and its text, or of the names in a folder; `None` if it could not be read.
    hash: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wanted {
    Text,
    Bytes,
    /// The names in a folder that have these extensions.
    Names(&'static [&'static str]),
}

impl LevelFiles for PackFiles<'_> {
    fn open(&mut self, path: &str, span: &Span, named_by: NamedBy) -> Result<Opened, Diagnostic> {
        let path = tidy(path);
        let address = match named_by {
            NamedBy::Pack => self.address_in_packs(span.file.pack, &path, span)?,
            NamedBy::User => self.address_for_user(span.file.pack, path),
        };
        self.read(address, span)
    }

    fn beside(&mut self, other: &Opened, path: &str, span: &Span) -> Result<Opened, Diagnostic> {
        self.read(self.address_beside(other, path, span)?, span)
    }

    fn image(&mut self, beside: Option<&Opened>, path: &str, span: &Span) -> Result<Arc<Image>, Diagnostic> {
        let address = match beside {
            Some(other) => self.address_beside(other, path, span)?,
            None => self.address_in_packs(span.file.pack, &tidy(path), span)?,
        };
        let cannot_show =
            |code: Code, why: String| Diagnostic::at(code, span, format!("`{path}` cannot be shown: {why}"));
        match self.look_up_bytes(&address) {
            Ok(bytes) => Image::from_png(bytes).map(Arc::new).map_err(|why| cannot_show(Code::WrongFormat, why)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(self.missing(&address, span)),
            Err(error) => Err(cannot_show(Code::UnreadableFile, error.to_string())),
        }
    }

    fn list_beside(&mut self, other: &Opened, folder: &str, extensions: &'static [&'static str]) -> Vec<String> {
        let path = path_beside(other, folder);
        if other.address.pack.is_some() && escapes(&path) {
            return Vec::new();
        }
        self.list(FileAddress { pack: other.address.pack, path }, extensions)
    }
}

fn path_beside(other: &Opened, path: &str) -> String {
    tidy(&format!("{}/../{path}", other.address.path))
}

impl<'a> PackFiles<'a> {
    pub fn new(packs: &'a Packs, reader: &'a mut FileReader) -> Self {
        Self { packs, reader, lookups: Vec::new() }
    }

    /// The files that have been asked for since the last call.
    pub fn take_lookups(&mut self) -> Vec<FileLookup> {
        std::mem::take(&mut self.lookups)
    }

    /// Whether some files are still as they were. If so they count as read; if not, nothing has happened.
    pub fn reread_if_unchanged(&mut self, earlier: &[FileLookup]) -> bool {
        let mut trial_reader = self.reader.clone();
        let mut trial = PackFiles::new(self.packs, &mut trial_reader);
        for FileLookup { address, wanted, .. } in earlier {
            if address.pack.is_some_and(|pack| pack >= self.packs.count()) {
                continue;
            }
            // What cannot be read now shows in its lookup.
            match wanted {
                Wanted::Text => drop(trial.look_up(address)),
                Wanted::Bytes => drop(trial.look_up_bytes(address)),
                Wanted::Names(extensions) => drop(trial.list(address.clone(), extensions)),
            }
        }
        let is_unchanged = trial.lookups == earlier;
        if is_unchanged {
            *self.reader = trial_reader;
        }
        is_unchanged
    }

    /// The folder that an address starts from.
    fn folder_of(&self, address: &FileAddress) -> Folder {
        address.pack.map_or(Folder::Disk(PathBuf::new()), |pack| self.packs.folder(pack).clone())
    }

    fn address_beside(&self, other: &Opened, path: &str, span: &Span) -> Result<FileAddress, Diagnostic> {
        let written = tidy(path);
        if let Some(address) = self.below_web_root(other, &written) {
            return Ok(address);
        }
        let path = if is_absolute(&written) { written } else { path_beside(other, &written) };
        match other.address.pack {
            Some(pack) => self.address_in_packs(pack, &path, span),
            None => Ok(FileAddress { pack: None, path }),
        }
    }

    /// A web game names its files from the root of its site, as `/tilesets/stone.tsx`. That root is one of the folders
    /// above the map.
    fn below_web_root(&self, map: &Opened, path: &str) -> Option<FileAddress> {
        let from_root = path.strip_prefix('/')?;
        let is_in_pack = map.address.pack.is_some();
        let folder = self.folder_of(&map.address);
        if !is_in_pack && folder.has(path) {
            return None;
        }
        let mut candidates = FOLDERS_ABOVE.iter().map(|above| path_beside(map, &format!("{above}{from_root}")));
        let path = candidates.find(|path| !(is_in_pack && escapes(path)) && folder.has(path))?;
        Some(FileAddress { pack: map.address.pack, path })
    }

    fn list(&mut self, address: FileAddress, extensions: &'static [&'static str]) -> Vec<String> {
        let names = self.reader.names_with(&self.folder_of(&address), &address.path, extensions);
        let hash = Some(xxh3_64(names.join("/").as_bytes()));
        self.lookups.push(FileLookup { address, wanted: Wanted::Names(extensions), hash });
        names
    }

    fn address_in_packs(&self, pack: usize, path: &str, span: &Span) -> Result<FileAddress, Diagnostic> {
        let Some(located) = self.packs.locate(pack, path) else {
            let advice = if is_absolute(path) {
                "put the file in the pack, and name it by a relative path"
            } else {
                "move it in, or add its folder to [dependencies] in pack.toml"
            };
            let message =
                format!("`{path}` is outside this pack, which reads only itself and its dependencies; {advice}");
            return Err(Diagnostic::at(Code::OutsidePack, span, message));
        };
        Ok(FileAddress { pack: Some(located.pack), path: located.path })
    }

    /// The user's path starts from the pack's folder too, but may lead anywhere on disk. So may the paths that its file
    /// names in turn, which is why a file in the root pack's own folder is also given as being in no pack.
    fn address_for_user(&self, pack: usize, path: String) -> FileAddress {
        let located = self.packs.locate(pack, &path);
        let is_in_dependency = located.as_ref().is_some_and(|located| located.pack != ROOT);
        if !is_in_dependency && let Folder::Disk(root) = self.packs.folder(ROOT) {
            return FileAddress { pack: None, path: tidy(&root.join(path).to_string_lossy()) };
        }
        match located {
            Some(located) => FileAddress { pack: Some(located.pack), path: located.path },
            None => FileAddress { pack: None, path },
        }
    }

    fn read(&mut self, address: FileAddress, span: &Span) -> Result<Opened, Diagnostic> {
        match self.look_up(&address)? {
            Some(file) => Ok(Opened { file, address }),
            None => Err(self.missing(&address, span)),
        }
    }

    fn look_up(&mut self, address: &FileAddress) -> TextResult {
        let found = match address.pack {
            Some(pack) => self.reader.text(self.packs.pack_folder(pack), &address.path, LARGEST_LEVEL),
            None => self.reader.text_on_disk(&on_disk(Path::new(""), &address.path), LARGEST_LEVEL),
        };
        let hash = if let Ok(Some(file)) = &found { Some(hash_of(file)) } else { None };
        self.lookups.push(FileLookup { address: address.clone(), wanted: Wanted::Text, hash });
        found
    }

    fn look_up_bytes(&mut self, address: &FileAddress) -> io::Result<Vec<u8>> {
        let found = match address.pack {
            Some(pack) => self.reader.bytes(self.packs.pack_folder(pack), &address.path, LARGEST_LEVEL).map(Vec::from),
            None => self.reader.bytes_on_disk(&on_disk(Path::new(""), &address.path), LARGEST_LEVEL),
        };
        let hash = found.as_deref().ok().map(xxh3_64);
        self.lookups.push(FileLookup { address: address.clone(), wanted: Wanted::Bytes, hash });
        found
    }

    fn missing(&self, address: &FileAddress, span: &Span) -> Diagnostic {
        let path = &address.path;
        let folder = self.folder_of(address);
        let parent = path.rfind('/').map_or("", |slash| &path[..=slash]);
        let neighbors = folder.entries(parent).into_iter().map(|entry| format!("{parent}{}", entry.name));
        // A file never means to name itself.
        let candidates = neighbors.chain(folder.map_paths()).filter(|other| !span.file.path.ends_with(other));
        let advice = match nearest(path, candidates) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if is_toml(&span.file.path) => "a scenario's paths start from its pack's folder".into(),
            None => "put it there".into(),
        };
        Diagnostic::at(Code::MissingFile, span, format!("there is no file `{path}`; {advice}"))
    }
}

fn hash_of(file: &SourceFile) -> u64 {
    xxh3_64_with_seed(file.text.as_bytes(), xxh3_64(file.path.as_bytes()))
}
