//! All that a hosted pack was loaded from, so that another program can load the very same.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::archive_layout::ArchiveLayout;
use super::packs::Packs;
use super::project::{EntryPoint, Project};
use crate::base::{Diagnostic, ROOT};
use crate::config::Edit;
use crate::files::layout::{MANIFEST, is_toml};
use crate::files::{Builtins, PackPath, decode};

/// A project's files and settings, as they were at one load.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Those that were read, laid out as in an archive. The standard library is not among them.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The path of the scenario, or of a level by itself.
    pub scenario: String,
    /// Each is `dotted.key=value`.
    pub overrides: Vec<String>,
    /// Edits to the scenario that were not yet written to it.
    pub edits: Vec<Edit>,
    /// What the game gave for `map = "host"`.
    pub level: Option<Arc<Json>>,
    /// The names of the host functions.
    pub functions: Vec<String>,
}

impl Sources {
    pub(super) fn of(
        project: &Project,
        packs: &Packs,
        mut contents: BTreeMap<PackPath, Arc<[u8]>>,
    ) -> Result<Self, Diagnostic> {
        let layout = ArchiveLayout::of(packs);
        let packed = layout.packs();
        let mut files = BTreeMap::new();
        for &pack in &packed {
            let bytes = contents.remove(&PackPath { pack, path: MANIFEST.into() }).unwrap_or_default();
            let text = layout.manifest(pack, &decode(Ok(&bytes), MANIFEST)?.unwrap_or_default());
            files.insert(layout.path(pack, MANIFEST), text.as_bytes().into());
        }
        for (file, bytes) in contents.into_iter().filter(|(file, _)| packed.contains(&file.pack)) {
            files.insert(layout.path(file.pack, &file.path), bytes);
        }
        let root = &packs.by_number[ROOT];
        let scenario = match project.settle_entry_point(&root.folder, &root.manifest)? {
            EntryPoint::Scenario(path) | EntryPoint::Level(path) => path,
            EntryPoint::Default => unreachable!("the default has been settled"),
        };
        Ok(Self {
            files,
            scenario,
            overrides: project.overrides.clone(),
            edits: project.edits.clone(),
            level: project.level.clone(),
            functions: project.functions.iter().map(|(name, _)| name.to_string()).collect(),
        })
    }

    /// A hosted project of these files, which messages call `name`. It has no host functions yet.
    pub fn project(&self, name: &str, builtins: &Builtins) -> Project {
        let files = self.files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec()));
        let entry_point = if is_toml(&self.scenario) { EntryPoint::Scenario } else { EntryPoint::Level };
        Project {
            entry_point: entry_point(self.scenario.clone()),
            overrides: self.overrides.clone(),
            edits: self.edits.clone(),
            is_hosted: true,
            level: self.level.clone(),
            ..Project::from_files(name, files, builtins)
        }
    }
}
