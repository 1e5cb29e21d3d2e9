//! Which files of a pack's folder are its scripts, scenarios, tests and levels.

use super::folder::Folder;
use super::paths::{escapes, extension, tidy};
use crate::base::Name;

pub const MANIFEST: &str = "pack.toml";

/// TOML files that live beside scenarios without being one.
const NOT_SCENARIOS: [&str; 8] = [
    MANIFEST,
    "tombi.toml",
    "stylua.toml",
    "selene.toml",
    "Cargo.toml",
    "taplo.toml",
    "rustfmt.toml",
    "pyproject.toml",
];
const LEVEL_EXTENSIONS: [&str; 7] = ["tmx", "tmj", "json", "xml", "world", "ldtk", "map"];
/// Of the tilesets, templates, Tiled projects and separate LDtk levels that a level draws on.
const LEVEL_PART_EXTENSIONS: [&str; 6] = ["tsx", "tsj", "tx", "tj", "tiled-project", "ldtkl"];

pub fn is_level(path: &str) -> bool {
    LEVEL_EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a file is of a kind that a level draws on, such as a tileset.
pub fn is_level_part(path: &str) -> bool {
    LEVEL_PART_EXTENSIONS.contains(&extension(path).as_str())
}

pub fn is_archive(path: &str) -> bool {
    extension(path) == "zip"
}

pub fn is_toml(path: &str) -> bool {
    extension(path) == "toml"
}

/// A `.d.lua` file holds definitions for a text editor, and is no script.
pub fn is_script(path: &str) -> bool {
    ["lua", "luau"].contains(&extension(path).as_str()) && extension(without_extension(path)) != "d"
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// Whether a file of this name could be a scenario. It may yet turn out to be a sidecar.
pub fn may_be_scenario(name: &str) -> bool {
    is_toml(name) && !NOT_SCENARIOS.iter().any(|other| other.eq_ignore_ascii_case(name))
}

/// Whether a TOML file has a `kind` at its top, as a roadmap or a file of learned utilities does. That lets such a
/// file lie beside the scenarios without being taken for one.
fn is_sidecar(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let top_lines = lines.take_while(|line| !line.starts_with('['));
    top_lines.filter_map(|line| line.split_once('=')).any(|(key, _)| key.trim() == "kind")
}

/// `yard` for `yard.toml`.
pub fn scenario_name(path: &str) -> &str {
    if is_toml(path) { without_extension(path) } else { path }
}

/// `evade.zigzag` for `scripts/evade/zigzag.lua`.
pub fn script_name(path: &str) -> Name {
    let inner_path = &path["scripts/".len()..];
    if is_script(path) { without_extension(inner_path) } else { inner_path }.replace('/', ".").into()
}

impl Folder {
    /// A link to a folder outside the pack is listed too, so that it is reported rather than passed over.
    pub fn script_paths(&self) -> Vec<String> {
        let mut paths = self.walk("scripts").files;
        paths.retain(|path| is_script(path) || self.is_link_to_outside_folder(path));
        paths
    }

    /// The tidy path of a scenario, from its name as a designer may write it: with or without `.toml`. The file's own
    /// extension may be in capitals.
    pub fn scenario_path(&self, name: &str) -> String {
        let name = tidy(name);
        let stem = scenario_name(&name);
        let spellings = [name.clone(), format!("{stem}.toml"), format!("{stem}.TOML"), format!("{stem}.Toml")];
        let found = spellings.into_iter().find(|path| is_toml(path) && !escapes(path) && self.has(path));
        found.unwrap_or_else(|| format!("{stem}.toml"))
    }

    /// The scenarios that are not tests.
    pub fn scenario_paths(&self) -> Vec<String> {
        self.scenario_paths_in("")
    }

    pub fn test_paths(&self) -> Vec<String> {
        self.scenario_paths_in("tests/")
    }

    pub fn scenario_and_test_paths(&self) -> Vec<String> {
        [self.scenario_paths(), self.test_paths()].concat()
    }

    pub fn map_paths(&self) -> Vec<String> {
        self.walk("maps").files
    }

    /// `folder` is empty, or ends in a slash.
    fn scenario_paths_in(&self, folder: &str) -> Vec<String> {
        self.entries(folder)
            .into_iter()
            .filter(|entry| !entry.is_folder && may_be_scenario(&entry.name))
            .map(|entry| format!("{folder}{}", entry.name))
            .filter(|path| !is_sidecar(&self.peek(path)))
            .collect()
    }
}
