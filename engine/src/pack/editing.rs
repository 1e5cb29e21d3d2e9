//! What an editor needs of a project: its files, and edits that act before they are written to disk.

use std::path::Path;

use toml_edit::Key;

use super::layers::merge_layers;
use super::packs::Packs;
use super::project::{EntryPoint, Project};
use crate::base::Problems;
use crate::config::{Edit, completion_files, scenario_schema};
use crate::files::layout::{is_archive, is_level, may_be_scenario};
use crate::files::{Builtins, FileReader, Folder, LARGEST_TEXT, PackFolder};

/// A script or a scenario that an editor can show.
#[derive(Clone, Debug, PartialEq)]
pub struct EditableFile {
    /// Its path from the pack's folder.
    pub path: String,
    /// Its path as errors name it.
    pub shown: String,
    /// Whether it belongs to a dependency or to the standard library. A copy in the pack would replace it.
    pub standard: bool,
}

/// A project as an editor sees it. It comes from [`Project::editing`], and may change in any release.
#[derive(Clone, Copy, Debug)]
pub struct Editing<'a> {
    project: &'a Project,
}

impl Project {
    /// The project's files and unwritten edits, for an editor. This needs the feature `inspect`.
    pub fn editing(&self) -> Editing<'_> {
        Editing { project: self }
    }
}

impl<'a> Editing<'a> {
    /// Whether a file of this name could be a command's TARGET.
    pub fn opens(name: &str) -> bool {
        may_be_scenario(name) || is_level(name) || is_archive(name)
    }

    /// The path and contents of each hidden file of a new pack. They give a text editor completion in the pack's
    /// scripts and scenarios.
    pub fn completion_files(builtins: &Builtins) -> Vec<(String, Vec<u8>)> {
        completion_files(builtins)
    }

    /// The JSON schema of a scenario.
    pub fn schema() -> String {
        scenario_schema()
    }

    /// The project with these edits in place of any before. An override of a key that they set is dropped, or it would
    /// win over the edit.
    pub fn with_edits(self, edits: Vec<Edit>) -> Project {
        let is_edited =
            |key: String| edits.iter().any(|edit| matches!(edit, Edit::Set(path, _) if path.join(".") == key));
        let mut project = self.project.clone();
        project.overrides.retain(|assignment| !assigned_key(assignment).is_some_and(is_edited));
        project.edits = edits;
        project
    }

    /// Those that are not yet written to the scenario's file.
    pub fn edits(self) -> &'a [Edit] {
        &self.project.edits
    }

    /// The text of the scenario's own file, with the edits made.
    pub fn draft(self) -> Result<String, Problems> {
        let mut reader = FileReader::default();
        let packs = Packs::gather(self.project, &mut reader)?;
        Ok(merge_layers(self.project, &packs, &mut reader)?.file.text.clone())
    }

    /// The path of the scenario's file from the pack's folder; `None` for a level by itself.
    pub fn scenario_path(self) -> Option<String> {
        if let Ok(EntryPoint::Scenario(path)) = self.project.read_entry_point() { Some(path) } else { None }
    }

    /// The whole pack that this is a scenario of, with no edits, overrides or game.
    pub fn pack(self) -> Project {
        self.project.whole_pack()
    }

    /// What [`Project::threads`] was given.
    pub fn thread_count(self) -> usize {
        self.project.threads
    }

    /// The standard library and the built-in packs that the project was found among.
    pub fn builtins(self) -> &'a Builtins {
        &self.project.builtins
    }

    /// The pack's folder on disk; `None` for a pack that is built in or in an archive.
    pub fn folder(self) -> Option<&'a Path> {
        if let Folder::Disk(root) = &self.project.folder { Some(root) } else { None }
    }

    /// The path and contents of each file to write, to give a folder to a pack that has none. For a pack on disk these
    /// are only the files for completion.
    pub fn copy(self) -> Vec<(String, Vec<u8>)> {
        let folder = &self.project.folder;
        let mut files = Vec::new();
        if self.folder().is_none() {
            for path in folder.walk("").files {
                if let Ok(contents) = folder.bytes(&path, u64::MAX) {
                    files.push((path, contents.into_owned()));
                }
            }
        }
        files.extend(completion_files(self.builtins()));
        files
    }

    /// The same project, read from a copy of its pack in this folder.
    pub fn moved_to(self, folder: &Path) -> Project {
        Project { folder: Folder::Disk(folder.to_owned()), archive: None, ..self.project.clone() }
    }

    /// The pack's scripts, then its scenarios and tests, then the scripts that it builds on and does not replace.
    pub fn sources(self) -> Vec<EditableFile> {
        let own_folder = &self.project.folder;
        let mut sources = Vec::new();
        for path in [own_folder.script_paths(), own_folder.scenario_and_test_paths()].concat() {
            sources.push(EditableFile { shown: own_folder.show(&path), path, standard: false });
        }
        for folder in self.folders_built_on() {
            for path in folder.script_paths() {
                if sources.iter().all(|source| source.path != path) {
                    sources.push(EditableFile { shown: folder.show(&path), path, standard: true });
                }
            }
        }
        sources
    }

    /// The text of a file of the pack or, failing that, of a script that it builds on. Its lines end in `\n`.
    pub fn read(self, path: &str) -> Result<Option<String>, Problems> {
        let own_folder = &self.project.folder;
        let may_be_inherited = path.starts_with("scripts/") && !own_folder.has(path);
        let other_folders = if may_be_inherited { self.folders_built_on() } else { Vec::new() };
        let folder = other_folders.iter().find(|folder| folder.has(path)).unwrap_or(own_folder);
        let file = FileReader::default().text(PackFolder::root(folder), path, LARGEST_TEXT)?;
        Ok(file.map(|file| file.text.clone()))
    }

    /// The pack's dependencies, if they can be found, then the standard library.
    fn folders_built_on(self) -> Vec<Folder> {
        let mut folders = Vec::new();
        if let Ok(packs) = Packs::gather(self.project, &mut FileReader::default()) {
            folders.extend(packs.by_number.into_iter().skip(1).map(|pack| pack.folder));
        }
        folders.push(self.builtins().standard_library());
        folders
    }
}

/// The dotted key of `dotted.key=value`, without any quotes.
pub(super) fn assigned_key(assignment: &str) -> Option<String> {
    let (dotted_key, _) = assignment.split_once('=')?;
    let keys = Key::parse(dotted_key).ok()?;
    Some(keys.iter().map(Key::get).collect::<Vec<_>>().join("."))
}
