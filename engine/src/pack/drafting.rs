//! What an editor needs of a project: its files, and edits that act before they are saved.

use std::path::Path;

use toml_edit::Key;

use super::folder::{Folder, LARGEST_TEXT, Reader};
use super::project::{Entry, Project, scenario_files};
use super::{Builtins, Edit, layers};
use crate::base::Problems;

/// A script or a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// From the pack's folder.
    pub path: String,
    /// As errors name it.
    pub shown: String,
    /// Whether it is of the standard library. Saved into the pack, it replaces that.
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
        layers::edited(self, &mut Reader::default()).map(|(_, file)| file.text.clone())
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
        (name.ends_with(".toml") && !super::project::NOT_SCENARIOS.contains(&name)) || name.ends_with(".map")
    }

    pub fn builtins(&self) -> &Builtins {
        &self.builtins
    }

    /// `None` for a built-in pack.
    pub fn folder(&self) -> Option<&Path> {
        if let Folder::Disk(root) = &self.folder { Some(root) } else { None }
    }

    /// The same project, read from a copy of its pack.
    pub fn moved_to(&self, folder: &Path) -> Self {
        Self { folder: Folder::Disk(folder.to_owned()), ..self.clone() }
    }

    /// The pack's scripts, its scenarios, then what is left of the standard library.
    pub fn sources(&self) -> Vec<Source> {
        let (folder, library) = (&self.folder, self.folder_of(true));
        let own = [folder.scripts().0, scenario_files(folder, ""), scenario_files(folder, "tests/")].concat();
        let standard = library.scripts().0.into_iter().filter(|path| !own.contains(path)).map(|path| (path, true));
        let all: Vec<(String, bool)> = own.iter().map(|path| (path.clone(), false)).chain(standard).collect();
        all.into_iter()
            .map(|(path, standard)| Source { shown: self.folder_of(standard).show(&path), path, standard })
            .collect()
    }

    fn folder_of(&self, standard: bool) -> Folder {
        if standard { Folder::Builtin(self.builtins.clone(), String::new()) } else { self.folder.clone() }
    }

    /// A file of the pack or, failing that, of the standard library, with its lines ending in `\n`.
    pub fn read(&self, path: &str) -> Result<Option<String>, Problems> {
        let read = |standard| Reader::default().text(&self.folder_of(standard), path, LARGEST_TEXT);
        Ok(read(false)?.map_or_else(|| read(true), |file| Ok(Some(file)))?.map(|file| file.text.clone()))
    }
}
