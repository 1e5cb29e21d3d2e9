//! What a command's TARGET names: a pack, and one of its scenarios.

use std::path::{Path, PathBuf};

use super::document::Node;
use super::fields::{Fields, Findings};
use super::folder::{Builtins, Folder, LARGEST_TEXT, Reader};
use super::sidecar::is_sidecar;
use crate::base::{Diagnostic, Problems, Spot, suggest};

/// The newest `format` of `pack.toml`.
const PACK_FORMAT: f64 = 1.0;
/// TOML files that live beside scenarios without being one.
pub(super) const NOT_SCENARIOS: [&str; 7] =
    ["pack.toml", "stylua.toml", "selene.toml", "Cargo.toml", "taplo.toml", "rustfmt.toml", "pyproject.toml"];

/// Something to simulate, and how: a pack, one of its scenarios, and any settings to override.
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) builtins: Builtins,
    pub(super) folder: Folder,
    pub(super) entry: Entry,
    pub(super) overrides: Vec<String>,
    /// To the scenario's own file, and not yet saved.
    pub(super) edits: Vec<super::Edit>,
    pub(crate) threads: usize,
}

/// Paths are relative to the pack.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Default,
    Scenario(String),
    /// A level by itself, with nobody in it.
    Level(String),
}

pub(super) fn scenario_files(folder: &Folder, within: &str) -> Vec<String> {
    let is_scenario = |(name, is_folder): &(String, bool)| {
        !is_folder && name.ends_with(".toml") && !NOT_SCENARIOS.contains(&name.as_str())
    };
    let files = folder.entries(within).into_iter().filter(is_scenario).map(|(name, _)| format!("{within}{name}"));
    files.filter(|file| !is_sidecar(&folder.peek(file))).collect()
}

fn stem(file: &str) -> &str {
    file.strip_suffix(".toml").unwrap_or(file)
}

impl Project {
    /// Finds a scenario file, a pack folder, a level file, or a built-in `pack` or `pack/scenario`. What is on
    /// disk wins over a built-in of the same name.
    pub fn find(target: &str, builtins: &Builtins) -> Result<Self, Problems> {
        let path = Path::new(target);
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
        Self { builtins: builtins.clone(), folder, entry, overrides: Vec::new(), edits: Vec::new(), threads: 1 }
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
            Entry::Scenario(file) => super::layers::lineage(&self.folder, test).contains(file),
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
            (Folder::Builtin(..), _) => self.name(),
            (_, Entry::Default) => self.folder.show("."),
            (_, Entry::Scenario(file) | Entry::Level(file)) => self.folder.show(file),
        }
    }

    /// Whether the files are part of the program, and so cannot be edited.
    pub fn is_builtin(&self) -> bool {
        matches!(self.folder, Folder::Builtin(..))
    }

    /// `pack/scenario`, for showing.
    pub fn name(&self) -> String {
        let root = match &self.folder {
            Folder::Disk(root) => Path::new(".").join(root).canonicalize().unwrap_or_default(),
            Folder::Builtin(_, root) => root.into(),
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
        file.text.lines().map_while(|line| line.strip_prefix('#')).map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// Checks `pack.toml`, and settles which scenario is the default.
    pub(super) fn entry(&self, reader: &mut Reader) -> Result<Entry, Problems> {
        if let Entry::Level(_) = self.entry {
            return Ok(self.entry.clone());
        }
        reader.survey(&self.folder);
        let files = scenario_files(&self.folder, "");
        match (&self.entry, self.declared_default(reader, &files)?, &files[..]) {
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

    fn declared_default(&self, reader: &mut Reader, files: &[String]) -> Result<Option<String>, Problems> {
        let Some(file) = reader.text(&self.folder, "pack.toml", LARGEST_TEXT)? else { return Ok(None) };
        let (root, findings) = (Node::parse(&file, 0)?, Findings::default());
        let manifest = Fields::new(&root, "pack.toml", &findings);
        if let Some(format) = manifest.whole("format", 1, u32::MAX).filter(|&format| f64::from(format) > PACK_FORMAT) {
            let message = format!(
                "this pack is in format {format}, and this Zaroff reads up to format {PACK_FORMAT}; install a newer one"
            );
            return Err(Diagnostic::at(&Spot::new(&file, 1).find("format"), message).into());
        }
        manifest.allow(&["format", "name", "version", "default"]);
        let _ = (manifest.text("name"), manifest.text("version"));
        let default = manifest.text("default").map(|name| format!("{}.toml", stem(&name)));
        if let Some(name) = default.as_ref().filter(|default| !files.contains(default)).map(|default| stem(default)) {
            manifest.complain(
                "default",
                format!(
                    "there is no scenario `{name}`; {}",
                    suggest(name, files.iter().map(|file| stem(file)), "create it")
                ),
            );
        }
        findings.into_result().map(|_| default)
    }
}

fn locate_builtin(target: &str, builtins: &Builtins) -> Result<(Folder, Entry), Diagnostic> {
    let path = Path::new(target);
    let (pack, scenario) = target.split_once('/').map_or((target, None), |(pack, scenario)| (pack, Some(scenario)));
    let folder = |pack: &str| Folder::Builtin(builtins.clone(), format!("scenarios/{pack}"));
    let mut known = builtins.packs();
    if known.iter().any(|known| known == pack) {
        let files = [scenario_files(&folder(pack), ""), scenario_files(&folder(pack), "tests/")].concat();
        match scenario.map(|scenario| format!("{}.toml", stem(scenario))) {
            None => return Ok((folder(pack), Entry::Default)),
            Some(file) if files.contains(&file) => return Ok((folder(pack), Entry::Scenario(file))),
            Some(_) => known = files.iter().map(|file| format!("{pack}/{}", stem(file))).collect(),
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
