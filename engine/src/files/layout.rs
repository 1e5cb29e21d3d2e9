//! Which files of a pack's folder are its scripts, scenarios, tests and levels.

use super::folder::Folder;
use super::paths::{extension, tidy};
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
const LEVEL_EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "xml", "ldtk", "map"];
/// Of the tilesets, templates and separate LDtk levels that a level draws on.
const LEVEL_PART_EXTENSIONS: [&str; 5] = ["tsx", "tsj", "tx", "tj", "ldtkl"];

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

/// Whether a file of this name could be a scenario. It may yet turn out to be a sidecar.
pub fn may_be_scenario(name: &str) -> bool {
    name.ends_with(".toml") && !NOT_SCENARIOS.contains(&name)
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
    path.strip_suffix(".toml").unwrap_or(path)
}

/// The tidy path of a scenario, from its name as a designer may write it: with or without `.toml`.
pub fn scenario_path(name: &str) -> String {
    format!("{}.toml", scenario_name(&tidy(name)))
}

/// `evade.zigzag` for `scripts/evade/zigzag.lua`.
pub fn script_name(path: &str) -> Name {
    path["scripts/".len()..].trim_end_matches(".lua").replace('/', ".").into()
}

impl Folder {
    /// A link to a folder outside the pack is listed too, so that it is reported rather than passed over.
    pub fn script_paths(&self) -> Vec<String> {
        let is_script = |path: &str| path.ends_with(".lua") && !path.ends_with(".d.lua");
        let mut paths = self.walk("scripts").files;
        paths.retain(|path| is_script(path) || self.is_link_to_outside_folder(path));
        paths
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
