//! What an editor needs of a project: its files, and edits that act before they are saved.

use std::path::Path;

use toml_edit::Key;

use super::packs::Packs;
use super::project::{Entry, Project, scenario_files};
use super::{Builtins, Edit, Reader, layers};
use crate::base::Problems;
use crate::files::archive;
use crate::files::folder::{Folder, LARGEST_TEXT};

/// A script or a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// From the pack's folder.
    pub path: String,
    /// As errors name it.
    pub shown: String,
    /// Whether it is of a dependency or of the standard library. Saved into the pack, it replaces that.
    pub standard: bool,
}

#[doc(hidden)]
impl Project {
    /// With these edits in place of any before. An override of something that they set is dropped, or it would win.
    pub fn with_edits(mut self, edits: Vec<Edit>) -> Self {
        let dotted = |text: &str| {
            Some(Key::parse(text.split_once('=')?.0).ok()?.iter().map(Key::get).collect::<Vec<_>>().join("."))
        };
        let is_edited =
            |key: String| edits.iter().any(|edit| matches!(edit, Edit::Set(path, _) if path.join(".") == key));
        self.overrides.retain(|assignment| !dotted(assignment).is_some_and(is_edited));
        Self { edits, ..self }
    }

    /// The scenario's own file, with the edits made.
    pub fn draft(&self) -> Result<String, Problems> {
        let reader = &mut Reader::default();
        layers::edited(self, &Packs::gather(self, reader)?, reader).map(|(_, file)| file.text.clone())
    }

    /// From the pack's folder; `None` for a level by itself.
    pub fn scenario_path(&self) -> Option<String> {
        if let Ok(Entry::Scenario(path)) = self.entry(&mut Reader::default()) { Some(path) } else { None }
    }

    /// The whole pack that this is a scenario of.
    pub fn pack(&self) -> Self {
        Self { entry: Entry::Default, edits: Vec::new(), overrides: Vec::new(), ..self.clone() }
    }

    pub fn thread_count(&self) -> usize {
        self.threads
    }

    /// Whether a file of this name could be a TARGET.
    pub fn opens(name: &str) -> bool {
        (name.ends_with(".toml") && !super::project::NOT_SCENARIOS.contains(&name))
            || crate::import::is_level(name)
            || archive::is_archive(name)
    }

    pub fn builtins(&self) -> &Builtins {
        &self.builtins
    }

    /// `None` for a pack that is built in or in an archive.
    pub fn folder(&self) -> Option<&Path> {
        if let Folder::Disk(root) = &self.folder { Some(root) } else { None }
    }

    /// The same project, read from a copy of its pack.
    pub fn moved_to(&self, folder: &Path) -> Self {
        Self { folder: Folder::Disk(folder.to_owned()), archive: None, ..self.clone() }
    }

    /// The files of such a copy, for a pack that has no folder.
    pub fn copy(&self) -> Vec<(String, Vec<u8>)> {
        let paths = if self.folder().is_some() { Vec::new() } else { self.folder.walk("").0 };
        let own =
            paths.into_iter().filter_map(|path| Some((self.folder.bytes(&path, u64::MAX).ok()?.into_owned(), path)));
        own.map(|(bytes, path)| (path, bytes)).chain(self.builtins.completion()).collect()
    }

    /// The pack's scripts, its scenarios, then the scripts that it builds on and does not replace.
    pub fn sources(&self) -> Vec<Source> {
        let own =
            [self.folder.scripts(), scenario_files(&self.folder, ""), scenario_files(&self.folder, "tests/")].concat();
        let mut sources: Vec<Source> =
            own.into_iter().map(|path| Source { shown: self.folder.show(&path), path, standard: false }).collect();
        for folder in self.foundations() {
            let mut paths = folder.scripts();
            paths.retain(|path| sources.iter().all(|source| source.path != *path));
            sources.extend(paths.into_iter().map(|path| Source { shown: folder.show(&path), path, standard: true }));
        }
        sources
    }

    /// Its dependencies, if they can be found, then the standard library.
    fn foundations(&self) -> Vec<Folder> {
        let packs = Packs::gather(self, &mut Reader::default()).map_or(Vec::new(), |packs| packs.0);
        packs.into_iter().skip(1).map(|pack| pack.folder).chain([self.builtins.standard()]).collect()
    }

    /// A file of the pack or, failing that, a script that it builds on, with its lines ending in `\n`.
    pub fn read(&self, path: &str) -> Result<Option<String>, Problems> {
        let is_inherited = path.starts_with("scripts/") && !self.folder.has(path);
        let inherited = is_inherited.then(|| self.foundations().into_iter().find(|folder| folder.has(path))).flatten();
        let file = Reader::default().text(inherited.as_ref().unwrap_or(&self.folder), path, LARGEST_TEXT)?;
        Ok(file.map(|file| file.text.clone()))
    }
}
