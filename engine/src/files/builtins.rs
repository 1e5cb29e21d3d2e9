//! The files that a program carries with it.

use std::borrow::Cow;
use std::sync::Arc;

use super::folder::{Bundle, Folder};

/// The standard library, under `scripts/`, and a folder for each built-in pack under `scenarios/`.
#[derive(Clone, Debug, Default)]
pub struct Builtins(Arc<Bundle>);

impl Builtins {
    /// Exactly these files, from paths such as `scripts/chase.lua`, each with its contents.
    pub fn new(files: impl IntoIterator<Item = (String, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, Cow::Borrowed(bytes))).collect();
        Self(Arc::new(Bundle { files, archive: None }))
    }

    /// Zaroff's standard library, and these files beside it. A game compiles a pack into itself by giving paths such
    /// as `scenarios/castle/yard.toml`, each with its contents.
    pub fn with_standard_library(files: impl IntoIterator<Item = (String, &'static [u8])>) -> Self {
        let library = zaroff_scripts::FILES.iter().map(|file| (format!("scripts/{}", file.path), file.contents));
        Self::new(library.chain(files))
    }

    /// The names of the built-in packs.
    pub fn packs(&self) -> Vec<String> {
        self.standard_library().entries("scenarios").into_iter().map(|entry| entry.name).collect()
    }

    /// The folder whose `scripts/` is the standard library.
    pub(crate) fn standard_library(&self) -> Folder {
        Folder::Packed { bundle: self.0.clone(), root: String::new() }
    }

    pub(crate) fn pack(&self, name: &str) -> Option<Folder> {
        let exists = self.packs().iter().any(|known| known == name);
        exists.then(|| Folder::Packed { bundle: self.0.clone(), root: format!("scenarios/{name}") })
    }
}
