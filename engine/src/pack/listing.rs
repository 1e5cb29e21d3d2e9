//! What can be told of a project without running it: its name, and the scenarios and tests beside it.

use std::path::PathBuf;

use super::layers::extended_files;
use super::project::{EntryPoint, Project};
use crate::files::layout::scenario_name;
use crate::files::{FileReader, Folder, LARGEST_TEXT, PackFolder, real_path};

impl Project {
    /// If this names a whole pack, each of its scenarios and tests; otherwise just itself.
    pub fn scenarios(&self) -> Vec<Self> {
        let paths = self.folder.scenario_and_test_paths();
        if paths.is_empty() || !matches!(self.entry_point, EntryPoint::Default) {
            return vec![self.clone()];
        }
        paths.into_iter().map(|path| self.with_scenario(path)).collect()
    }

    /// The tests that this names: a pack's, those that extend a scenario of it, or one test by itself.
    pub fn tests(&self) -> Vec<Self> {
        let is_named = |test: &String| match &self.entry_point {
            EntryPoint::Default => true,
            EntryPoint::Scenario(path) => extended_files(self, test).contains(path),
            EntryPoint::Level(_) => false,
        };
        self.folder.test_paths().into_iter().filter(is_named).map(|path| self.with_scenario(path)).collect()
    }

    /// Another scenario of the same pack, with the same overrides.
    pub fn sibling(&self, scenario: &str) -> Self {
        Self { edits: Vec::new(), ..self.with_scenario(self.folder.scenario_path(scenario)) }
    }

    fn with_scenario(&self, path: String) -> Self {
        Self { entry_point: EntryPoint::Scenario(path), ..self.clone() }
    }

    /// What to type as a command's TARGET to get this scenario.
    pub fn target(&self) -> String {
        if self.is_builtin() {
            return self.name();
        }
        match (&self.entry_point, &self.folder) {
            (EntryPoint::Default, Folder::Packed { bundle, .. }) => bundle.archive.clone().unwrap_or_default(),
            (EntryPoint::Default, Folder::Disk(_)) => self.folder.show("."),
            (EntryPoint::Scenario(path) | EntryPoint::Level(path), _) => self.folder.show(path),
        }
    }

    /// `pack/scenario`, for showing.
    pub fn name(&self) -> String {
        match self.read_entry_point() {
            Ok(EntryPoint::Scenario(path)) => format!("{}/{}", self.pack_name(), scenario_name(&path)),
            Ok(EntryPoint::Level(path)) => path,
            Ok(EntryPoint::Default) | Err(_) => self.pack_name(),
        }
    }

    /// The name of the pack's folder or archive.
    fn pack_name(&self) -> String {
        let path = match (&self.folder, &self.archive) {
            (Folder::Disk(root), _) => real_path(root).unwrap_or_default(),
            (Folder::Packed { .. }, Some(archive)) => archive.with_extension(""),
            (Folder::Packed { bundle, root }, None) => PathBuf::from(bundle.archive.as_ref().unwrap_or(root)),
        };
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The comment that the scenario file opens with.
    pub fn summary(&self) -> String {
        let Ok(EntryPoint::Scenario(path)) = self.read_entry_point() else { return String::new() };
        let Ok(Some(file)) = FileReader::default().text(PackFolder::root(&self.folder), &path, LARGEST_TEXT) else {
            return String::new();
        };
        let comments = file.text.lines().map_while(|line| line.strip_prefix('#'));
        // `#:schema` is a line for a text editor, not for a reader.
        let lines: Vec<&str> = comments.filter(|line| !line.starts_with(":schema")).map(str::trim).collect();
        lines.join(" ")
    }
}
