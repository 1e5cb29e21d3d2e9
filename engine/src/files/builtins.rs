//! The files that a program carries with it.

use std::borrow::Cow;
use std::sync::Arc;

use super::folder::{Bundle, Folder};

/// What gives a text editor completion, beside a copy of the standard library.
const SETTINGS: [(&str, &str); 4] = [
    (".luarc.json", include_str!("settings/luarc.json")),
    (".taplo.toml", include_str!("settings/taplo.toml")),
    (".zaroff/scenario.schema.json", include_str!("settings/scenario.schema.json")),
    (".zaroff/pack.schema.json", include_str!("settings/pack.schema.json")),
];

/// The standard library, under `scripts/`, and a folder for each built-in pack under `scenarios/`.
#[derive(Clone, Debug, Default)]
pub struct Builtins(Arc<Bundle>);

impl Builtins {
    /// From paths such as `scripts/chase.lua`, each with its contents.
    pub fn new(files: impl IntoIterator<Item = (String, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path, Cow::Borrowed(bytes))).collect();
        Self(Arc::new(Bundle { files, archive: None }))
    }

    /// The names of the built-in packs.
    pub fn packs(&self) -> Vec<String> {
        self.standard().entries("scenarios").into_iter().map(|(name, _)| name).collect()
    }

    /// The hidden files of a new pack, which give an editor completion in its scripts and scenarios.
    #[doc(hidden)]
    pub fn completion(&self) -> Vec<(String, Vec<u8>)> {
        let library = self.0.files.iter();
        let library = library
            .filter_map(|(path, bytes)| Some((format!(".zaroff/{}", path.strip_prefix("scripts/")?), bytes.to_vec())));
        library.chain(SETTINGS.map(|(path, text)| (path.into(), text.into()))).collect()
    }

    pub(crate) fn standard(&self) -> Folder {
        Folder::Packed(self.0.clone(), String::new())
    }

    pub(crate) fn pack(&self, name: &str) -> Option<Folder> {
        self.packs()
            .iter()
            .any(|known| known == name)
            .then(|| Folder::Packed(self.0.clone(), format!("scenarios/{name}")))
    }
}
