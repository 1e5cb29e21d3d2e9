//! Where the files of a pack and of its dependencies go when they are all put into one archive.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml_edit::{DocumentMut, value};

use super::manifest::{DependencySource, NEWEST_PACK_FORMAT};
use super::packs::{FoundDependency, Packs};
use crate::base::{PackGraph, ROOT};
use crate::files::paths::join;

pub struct ArchiveLayout<'a> {
    packs: &'a Packs,
    pack_graph: Arc<PackGraph>,
}

impl<'a> ArchiveLayout<'a> {
    pub fn of(packs: &'a Packs) -> Self {
        Self { packs, pack_graph: packs.pack_graph() }
    }

    /// The numbers of the packs that go in.
    pub fn packs(&self) -> BTreeSet<usize> {
        let mut pending = vec![ROOT];
        let mut reached = BTreeSet::from([ROOT]);
        while let Some(pack) = pending.pop() {
            pending.extend(self.packed_dependencies(pack).map(|found| found.number).filter(|&it| reached.insert(it)));
        }
        reached
    }

    /// A built-in dependency is left out, since whoever opens the archive has it.
    fn packed_dependencies(&self, pack: usize) -> impl Iterator<Item = FoundDependency<'a>> {
        let is_on_disk = |found: &FoundDependency| matches!(found.dependency.source, DependencySource::Path(_));
        self.packs.dependencies(pack).filter(is_on_disk)
    }

    /// The path in the archive of a pack's file.
    pub fn path(&self, pack: usize, path: &str) -> String {
        if pack == ROOT {
            path.to_owned()
        } else {
            join(&format!("dependencies/{}", self.pack_graph.label(pack)), path)
        }
    }

    /// A pack's manifest, edited to state its format and where in the archive each of its dependencies is.
    pub fn manifest(&self, pack: usize, text: &str) -> String {
        let mut manifest: DocumentMut = text.parse().expect("it has been read before");
        if !manifest.contains_key("format") {
            manifest.insert("format", value(i64::from(NEWEST_PACK_FORMAT)));
        }
        for found in self.packed_dependencies(pack) {
            let path = if pack == ROOT {
                self.path(found.number, "")
            } else {
                format!("../{}", self.pack_graph.label(found.number))
            };
            let entry = &mut manifest["dependencies"][found.dependency.name.as_str()];
            entry["packed"] = value(path);
            if let Some(table) = entry.as_inline_table_mut() {
                table.fmt();
            }
        }
        manifest.to_string()
    }
}
