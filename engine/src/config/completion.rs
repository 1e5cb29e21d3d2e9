//! The hidden files of a new pack, which give a text editor completion in the pack's scripts and scenarios.

use super::schema::scenario_schema;
use crate::files::{Builtins, paths};

/// Each file's path from the pack's folder, and its contents: a copy of the standard library, then the settings.
pub fn completion_files(builtins: &Builtins) -> Vec<(String, Vec<u8>)> {
    let library = builtins.standard_library();
    let mut files = Vec::new();
    for path in library.walk("scripts").files {
        if let Some(inner_path) = path.strip_prefix("scripts/")
            && let Ok(contents) = library.bytes(&path, u64::MAX)
        {
            files.push((paths::join(".zaroff", inner_path), contents.into_owned()));
        }
    }
    let mut add = |path: &str, text: &str| files.push((path.to_owned(), text.into()));
    add(".luarc.json", include_str!("editor_files/luarc.json"));
    add(".taplo.toml", include_str!("editor_files/taplo.toml"));
    add(".zaroff/scenario.schema.json", &scenario_schema());
    add(".zaroff/pack.schema.json", include_str!("editor_files/pack.schema.json"));
    files
}
