//! A pack and all that it depends on, which are the only places that it may read from.

use std::sync::Arc;

use super::manifest::{Dependency, DependencySource, Manifest};
use crate::base::PackGraph;
use crate::files::paths::escapes;
use crate::files::{Folder, PackFolder, PackPath};

pub struct Pack {
    pub folder: Folder,
    pub manifest: Manifest,
    /// The number of the pack that each of the manifest's dependencies was found to be.
    pub dependency_numbers: Vec<usize>,
}

pub struct Packs {
    /// The root pack is first.
    pub by_number: Vec<Pack>,
}

/// A dependency, and the number of the pack that it was found to be.
#[derive(Clone, Copy)]
pub struct FoundDependency<'a> {
    pub dependency: &'a Dependency,
    pub number: usize,
}

impl Packs {
    pub fn count(&self) -> usize {
        self.by_number.len()
    }

    pub fn folder(&self, pack: usize) -> &Folder {
        &self.by_number[pack].folder
    }

    pub fn pack_folder(&self, pack: usize) -> PackFolder<'_> {
        PackFolder { number: pack, folder: self.folder(pack) }
    }

    pub fn dependencies(&self, pack: usize) -> impl Iterator<Item = FoundDependency<'_>> {
        let pack = &self.by_number[pack];
        let pairs = pack.manifest.dependencies.iter().zip(&pack.dependency_numbers);
        pairs.map(|(dependency, &number)| FoundDependency { dependency, number })
    }

    pub fn has_dependency(&self, pack: usize, name: &str) -> bool {
        self.dependencies(pack).any(|found| found.dependency.name == name)
    }

    pub fn pack_graph(&self) -> Arc<PackGraph> {
        let numbers_by_name =
            |pack| self.dependencies(pack).map(|found| (found.dependency.name.clone(), found.number)).collect();
        let all: Vec<_> = (0..self.count()).map(numbers_by_name).collect();
        Arc::new(PackGraph::new(&all))
    }

    /// The file that a tidy path leads to from the folder of `pack`; `None` if it leads out of every pack that `pack`
    /// may read. A file of the pack's own wins over one of a dependency.
    pub fn locate(&self, pack: usize, path: &str) -> Option<PackPath> {
        let own = (!escapes(path)).then(|| PackPath { pack, path: path.to_owned() });
        if own.is_some() && self.folder(pack).has(path) {
            return own;
        }
        self.dependencies(pack).find_map(|found| found.locate(path)).or(own)
    }
}

impl FoundDependency<'_> {
    /// A path leads into a dependency if it starts with the dependency's own `path`, or with its name.
    fn locate(self, path: &str) -> Option<PackPath> {
        let after = |start: &str| path.strip_prefix(start)?.strip_prefix('/').filter(|rest| !escapes(rest));
        let after_folder = match &self.dependency.source {
            DependencySource::Path(folder) => after(folder),
            DependencySource::Builtin(_) => None,
        };
        let inner_path = after_folder.or_else(|| after(&self.dependency.name))?;
        Some(PackPath { pack: self.number, path: inner_path.to_owned() })
    }
}
