//! The levels and other files that a scenario names, which must be in its pack or in a dependency.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::packs::Packs;
use crate::base::{Diagnostic, ROOT, SourceFile, Span, nearest};
use crate::files::folder::{Folder, LARGEST_LEVEL, is_absolute, on_disk, tidy};
use crate::files::reader::{Found, Reader};

/// A file that a scenario or a level names.
#[derive(Clone)]
pub struct Opened {
    pub file: Arc<SourceFile>,
    /// `None` if the user has named it, so that it is anywhere on disk.
    pack: Option<usize>,
    path: String,
}

/// The files that a scenario can reach.
pub struct Files<'a> {
    pub packs: &'a Packs,
    pub reader: &'a mut Reader,
    pub opened: Vec<Receipt>,
}

/// A file that was asked for, as `Opened` places it, and a hash of what was found.
#[derive(Debug, PartialEq)]
pub struct Receipt(Option<usize>, String, Option<u64>);

impl Files<'_> {
    /// By its path from the pack in which `span` is. One that is `loose` may also be anywhere else.
    pub fn open(&mut self, path: &str, span: &Span, loose: bool) -> Result<Opened, Diagnostic> {
        match (self.packs.locate(span.file.pack, &tidy(path)), &self.packs.0[ROOT].folder) {
            (Some((ROOT, _)) | None, Folder::Disk(root)) if loose => {
                self.read(None, tidy(&root.join(tidy(path)).to_string_lossy()), span)
            }
            (None, _) if loose => self.read(None, tidy(path), span),
            _ => self.within(span.file.pack, &tidy(path), span),
        }
    }

    /// By its path from another file.
    pub fn beside(&mut self, other: &Opened, path: &str, span: &Span) -> Result<Opened, Diagnostic> {
        let path = match tidy(path) {
            path if is_absolute(&path) => path,
            path => tidy(&format!("{}/../{path}", other.path)),
        };
        match other.pack {
            Some(pack) => self.within(pack, &path, span),
            None => self.read(None, path, span),
        }
    }

    fn within(&mut self, pack: usize, path: &str, span: &Span) -> Result<Opened, Diagnostic> {
        let (pack, path) = self.packs.locate(pack, path).ok_or_else(|| {
            let advice = "move it in, or add its folder to [dependencies] in pack.toml";
            Diagnostic::at(
                span,
                format!("`{path}` is outside this pack, which reads only itself and its dependencies; {advice}"),
            )
        })?;
        self.read(Some(pack), path, span)
    }

    /// Whether files are still as they were. If so they count as read; if not, nothing has happened.
    pub fn reopen(&mut self, receipts: &[Receipt]) -> bool {
        let mut trial = Files { packs: self.packs, reader: &mut self.reader.clone(), opened: Vec::new() };
        for Receipt(pack, path, _) in receipts.iter().filter(|it| it.0.is_none_or(|pack| pack < self.packs.0.len())) {
            let _ = trial.find(*pack, path);
        }
        let same = trial.opened == receipts;
        if same {
            std::mem::swap(self.reader, trial.reader);
        }
        same
    }

    fn find(&mut self, pack: Option<usize>, path: &str) -> Found {
        let found = match pack {
            Some(pack) => self.reader.text_in(self.packs.at(pack), path, LARGEST_LEVEL),
            None => self.reader.loose_text(&on_disk(Path::new(""), path), LARGEST_LEVEL),
        };
        let hash = |file: &Arc<SourceFile>| xxh3_64_with_seed(file.text.as_bytes(), xxh3_64(file.path.as_bytes()));
        self.opened.push(Receipt(pack, path.to_owned(), found.iter().flatten().map(hash).next()));
        found
    }

    fn read(&mut self, pack: Option<usize>, path: String, span: &Span) -> Result<Opened, Diagnostic> {
        let (found, anywhere) = (self.find(pack, &path), Folder::Disk(PathBuf::new()));
        let folder = pack.map_or(&anywhere, |pack| self.packs.at(pack).1);
        let file = found?.ok_or_else(|| {
            let within = path.rfind('/').map_or("", |end| &path[..=end]);
            let others = folder.entries(within).into_iter().map(|(name, _)| format!("{within}{name}"));
            let advice =
                nearest(&path, others.chain(folder.walk("maps").0).filter(|other| !span.file.path.ends_with(other)))
                    .map_or(
                        if span.file.path.ends_with(".toml") {
                            "a scenario's paths start from its pack's folder"
                        } else {
                            "put it there"
                        }
                        .into(),
                        |meant| format!("did you mean `{meant}`?"),
                    );
            Diagnostic::at(span, format!("there is no file `{path}`; {advice}"))
        })?;
        Ok(Opened { file, pack, path })
    }
}
