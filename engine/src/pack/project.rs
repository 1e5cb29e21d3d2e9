//! What a command's TARGET names: a pack, and one of its scenarios.

use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use super::sidecar::is_sidecar;
use super::{Builtins, Reader};
use crate::base::{Diagnostic, Problems, ROOT, suggest};
use crate::files::archive;
use crate::files::folder::{Folder, LARGEST_TEXT, join, tidy};
use crate::script::HostFunctions;

/// TOML files that live beside scenarios without being one.
pub(crate) const NOT_SCENARIOS: [&str; 8] = [
    "pack.toml",
    "tombi.toml",
    "stylua.toml",
    "selene.toml",
    "Cargo.toml",
    "taplo.toml",
    "rustfmt.toml",
    "pyproject.toml",
];

/// Something to simulate, and how: a pack, one of its scenarios, and any settings to override.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) builtins: Builtins,
    pub(crate) folder: Folder,
    /// The file that `folder` was unpacked from.
    pub(crate) archive: Option<PathBuf>,
    pub(crate) entry: Entry,
    pub(crate) overrides: Vec<String>,
    /// To the scenario's own file, and not yet saved.
    pub(crate) edits: Vec<super::Edit>,
    pub(crate) threads: usize,
    pub(crate) functions: HostFunctions,
}

/// Paths are relative to the pack.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Default,
    Scenario(String),
    /// A level by itself, with nobody in it.
    Level(String),
}

pub(crate) fn scenario_files(folder: &Folder, within: &str) -> Vec<String> {
    let is_scenario = |(name, is_folder): &(String, bool)| {
        !is_folder && name.ends_with(".toml") && !NOT_SCENARIOS.contains(&name.as_str())
    };
    let files = folder.entries(within).into_iter().filter(is_scenario).map(|(name, _)| format!("{within}{name}"));
    files.filter(|file| !is_sidecar(&folder.peek(file))).collect()
}

pub(crate) fn stem(file: &str) -> &str {
    file.strip_suffix(".toml").unwrap_or(file)
}

impl Project {
    /// Finds a scenario file, a pack's folder or archive, a level file, or a built-in `pack` or `pack/scenario`. What is on
    /// disk wins over a built-in of the same name.
    pub fn find(target: &str, builtins: &Builtins) -> Result<Self, Problems> {
        let path = Path::new(target);
        let is_archive = |file: &&Path| archive::is_archive(&file.to_string_lossy()) && file.is_file();
        if let Some(file) = path.ancestors().find(is_archive) {
            let (folder, inside) =
                (archive::open(file, &mut Reader::default())?, path.strip_prefix(file).unwrap_or(path));
            let entry = locate_in(&folder, &inside.to_string_lossy()).map_err(|known| {
                let advice = suggest(stem(&inside.to_string_lossy()), known, "it has none");
                Diagnostic::in_file(
                    file.display(),
                    0,
                    format!("there is no scenario `{}` in this archive; {advice}", inside.display()),
                )
            })?;
            return Ok(Self { archive: Some(file.to_owned()), ..Self::new((folder, entry), builtins) });
        }
        match [path.to_owned(), PathBuf::from(format!("{target}.toml"))].into_iter().find(|file| file.is_file()) {
            _ if path.is_dir() => Ok(Self::new((Folder::Disk(path.to_owned()), Entry::Default), builtins)),
            Some(file) => Ok(Self::new(locate_file(&file)?, builtins)),
            None => Self::builtin(target, builtins),
        }
    }

    /// A built-in `pack` or `pack/scenario`, whatever is on disk.
    pub fn builtin(name: &str, builtins: &Builtins) -> Result<Self, Problems> {
        Ok(Self::new(locate_builtin(name, builtins)?, builtins))
    }

    fn new((folder, entry): (Folder, Entry), builtins: &Builtins) -> Self {
        Self {
            builtins: builtins.clone(),
            folder,
            archive: None,
            entry,
            overrides: Vec::new(),
            edits: Vec::new(),
            threads: 1,
            functions: HostFunctions::default(),
        }
    }

    /// Overrides a setting of the scenario, given as `dotted.key=value`. The value is TOML, or a bare word.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.overrides.push(assignment.into());
        self
    }

    /// Thinks and moves on this many threads. The results do not depend on it.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count.max(1), ..self }
    }

    /// Gives the scripts `host.name(...)`. Arguments and the result are plain data, with an agent as its number and a
    /// vector as `[x, y]`; an `Err` is a script error at the line of the call.
    ///
    /// It is called on any of the run's threads, in no fixed order. A run repeats only if the result depends on nothing
    /// that changes during a tick.
    pub fn function(
        mut self,
        name: &str,
        function: impl Fn(&[serde_json::Value]) -> Result<serde_json::Value, String> + Send + Sync + 'static,
    ) -> Self {
        self.functions.add(name, std::sync::Arc::new(function));
        self
    }

    pub(crate) fn has_scenarios(&self) -> bool {
        !scenario_files(&self.folder, "").is_empty()
    }

    /// If this names a whole pack, each of its scenarios and tests; otherwise just itself.
    pub fn scenarios(&self) -> Vec<Self> {
        let files = [scenario_files(&self.folder, ""), scenario_files(&self.folder, "tests/")].concat();
        match self.entry {
            Entry::Default if !files.is_empty() => {
                files.into_iter().map(|file| Self { entry: Entry::Scenario(file), ..self.clone() }).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The tests that this names: a pack's, those that extend a scenario of it, or one test by itself.
    pub fn tests(&self) -> Vec<Self> {
        let all = scenario_files(&self.folder, "tests/");
        let wanted = |test: &String| match &self.entry {
            Entry::Default => true,
            Entry::Scenario(file) => super::layers::lineage(self, test).contains(file),
            Entry::Level(_) => false,
        };
        all.into_iter().filter(wanted).map(|file| Self { entry: Entry::Scenario(file), ..self.clone() }).collect()
    }

    /// Another scenario of the same pack, with the same overrides.
    pub fn sibling(&self, scenario: &str) -> Self {
        Self { entry: Entry::Scenario(format!("{}.toml", stem(scenario))), edits: Vec::new(), ..self.clone() }
    }

    /// What to type as a command's TARGET to get this scenario.
    pub fn target(&self) -> String {
        match (&self.folder, &self.entry) {
            _ if self.is_builtin() => self.name(),
            (Folder::Packed(bundle, _), Entry::Default) => bundle.archive.clone().unwrap_or_default(),
            (_, Entry::Default) => self.folder.show("."),
            (_, Entry::Scenario(file) | Entry::Level(file)) => self.folder.show(file),
        }
    }

    /// Whether the files are part of the program, and so cannot be edited.
    pub fn is_builtin(&self) -> bool {
        matches!(self.folder, Folder::Packed(..)) && self.archive.is_none()
    }

    /// `pack/scenario`, for showing.
    pub fn name(&self) -> String {
        let root = match &self.folder {
            Folder::Disk(root) => Path::new(".").join(root).canonicalize().unwrap_or_default(),
            Folder::Packed(_, root) => self.archive.as_ref().map_or(root.into(), |file| file.with_extension("")),
        };
        let pack = root.file_name().unwrap_or_default().to_string_lossy();
        match self.entry(&mut Reader::default()) {
            Ok(Entry::Scenario(file)) => format!("{pack}/{}", stem(&file)),
            Ok(Entry::Level(file)) => file,
            _ => pack.into_owned(),
        }
    }

    /// The comment that the scenario file opens with.
    pub fn summary(&self) -> String {
        let mut reader = Reader::default();
        let Ok(Entry::Scenario(file)) = self.entry(&mut reader) else { return String::new() };
        let Ok(Some(file)) = reader.text(&self.folder, &file, LARGEST_TEXT) else { return String::new() };
        file.text
            .lines()
            .map_while(|line| line.strip_prefix('#'))
            .filter(|line| !line.starts_with(":schema"))
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Checks `pack.toml`, and settles which scenario is the default.
    pub(crate) fn entry(&self, reader: &mut Reader) -> Result<Entry, Problems> {
        if let Entry::Level(_) = self.entry {
            return Ok(self.entry.clone());
        }
        self.entry_in(&self.folder, &Manifest::read((ROOT, &self.folder), reader)?)
    }

    pub(crate) fn entry_in(&self, folder: &Folder, manifest: &Manifest) -> Result<Entry, Problems> {
        let files = scenario_files(folder, "");
        match (&self.entry, manifest.default.clone(), &files[..]) {
            (Entry::Default, Some(file), _) => Ok(Entry::Scenario(file)),
            (Entry::Default, None, [only]) => Ok(Entry::Scenario(only.clone())),
            (Entry::Default, None, []) => Err(Diagnostic::in_file(
                self.folder.show(""),
                0,
                "there is no scenario in this folder; add a .toml file, or start a pack with `zaroff new`",
            )
            .into()),
            (Entry::Default, None, [first, ..]) => {
                let message = format!(
                    "this pack has several scenarios ({}); name one of those files, or put `default = \"{}\"` in pack.toml",
                    files.join(", "),
                    stem(first)
                );
                Err(Diagnostic::in_file(self.folder.show(""), 0, message).into())
            }
            _ => Ok(self.entry.clone()),
        }
    }
}

/// A scenario by its name or, with none, the default. `Err` holds the names that there are.
fn locate_in(folder: &Folder, scenario: &str) -> Result<Entry, Vec<String>> {
    let files = [scenario_files(folder, ""), scenario_files(folder, "tests/")].concat();
    let wanted = format!("{}.toml", stem(&tidy(scenario)));
    let within = if let Folder::Packed(_, root) = folder { root } else { "" };
    match files.iter().find(|file| **file == wanted || join(within, file) == wanted) {
        _ if scenario.is_empty() => Ok(Entry::Default),
        Some(file) => Ok(Entry::Scenario(file.clone())),
        None => Err(files.iter().map(|file| stem(file).to_owned()).collect()),
    }
}

fn locate_builtin(target: &str, builtins: &Builtins) -> Result<(Folder, Entry), Diagnostic> {
    let path = Path::new(target);
    let (pack, scenario) = target.split_once('/').map_or((target, None), |(pack, scenario)| (pack, Some(scenario)));
    let mut known = builtins.packs();
    if let Some(folder) = builtins.pack(pack) {
        match locate_in(&folder, scenario.unwrap_or_default()) {
            Ok(entry) => return Ok((folder, entry)),
            Err(names) => known = names.iter().map(|name| format!("{pack}/{name}")).collect(),
        }
    }
    let parent = path.parent().unwrap_or(path);
    let beside = Folder::Disk(parent.to_owned())
        .entries("")
        .into_iter()
        .map(|(name, _)| parent.join(name).display().to_string());
    let advice = crate::base::nearest(target, known.into_iter().chain(beside))
        .map_or("`zaroff list` shows the built-in ones".into(), |name| format!("did you mean `{name}`?"));
    Err(Diagnostic::error(format!("there is no file, folder or built-in scenario `{target}`; {advice}")))
}

fn locate_file(file: &Path) -> Result<(Folder, Entry), Diagnostic> {
    let (parent, name) =
        (file.parent().unwrap_or(Path::new("")), file.file_name().unwrap_or_default().to_string_lossy().into_owned());
    let folder = Folder::Disk(parent.to_owned());
    let is_pack = |root: &Path| root.join("scripts").is_dir() || root.join("pack.toml").is_file();
    let in_tests =
        Path::new(".").join(parent).canonicalize().is_ok_and(|parent| parent.ends_with("tests")) && !is_pack(parent);
    match file.extension().and_then(|extension| extension.to_str()) {
        _ if name == "pack.toml" => Ok((folder, Entry::Default)),
        Some("toml") if in_tests => {
            let root = if parent.ends_with("tests") {
                parent.parent().unwrap_or(parent).to_owned()
            } else {
                parent.join("..")
            };
            Ok((Folder::Disk(root), Entry::Scenario(format!("tests/{name}"))))
        }
        Some("toml") => Ok((folder, Entry::Scenario(name))),
        Some("lua") => Err(Diagnostic::in_file(
            file.display(),
            0,
            "a script runs as part of a scenario; name its pack's folder, or a scenario's .toml file",
        )),
        _ => Ok((folder, Entry::Level(name))),
    }
}
