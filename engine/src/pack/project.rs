//! What to run, and how: a pack, one of its scenarios, and the settings to override.

use std::path::PathBuf;
use std::sync::Arc;

use super::manifest::Manifest;
use crate::base::{Code, Diagnostic, Problems};
use crate::config::Edit;
use crate::files::layout::scenario_name;
use crate::files::{Builtins, FileReader, Folder, PackFolder};
use crate::script::HostFunctions;

/// Something to simulate, and how: a pack, one of its scenarios, and any settings to override.
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) builtins: Builtins,
    pub(super) folder: Folder,
    /// The file that `folder` was unpacked from.
    pub(super) archive: Option<PathBuf>,
    pub(super) entry_point: EntryPoint,
    /// Each is `dotted.key=value`.
    pub(crate) overrides: Vec<String>,
    /// Edits to the scenario's own file that are not yet written to it.
    pub(super) edits: Vec<Edit>,
    pub(crate) threads: usize,
    pub(super) functions: HostFunctions,
    /// Whether a game carries out its acts, and moves the bodies that have `body = "host"`.
    pub(crate) is_hosted: bool,
    /// What a game has given for `map = "host"`.
    pub(super) level: Option<Arc<serde_json::Value>>,
}

/// The file that loading starts from, by its path from the pack's folder.
#[derive(Clone, Debug)]
pub enum EntryPoint {
    /// The whole pack was named, so its default scenario is meant.
    Default,
    Scenario(String),
    /// A level by itself, with nobody in it.
    Level(String),
}

impl Project {
    pub(super) fn new(folder: Folder, entry_point: EntryPoint, builtins: &Builtins) -> Self {
        Self {
            builtins: builtins.clone(),
            folder,
            archive: None,
            entry_point,
            overrides: Vec::new(),
            edits: Vec::new(),
            threads: 1,
            functions: HostFunctions::default(),
            is_hosted: false,
            level: None,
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
        self.functions.add(name, Arc::new(move |call| function(call.arguments)));
        self
    }

    /// Hands over a game's level, to a scenario that has `[world] map = "host"`. It is an object with the tables that a
    /// scenario would draw it with: `world`, with its `size`, and any of `floors`, `walls`, `doors`, `places` and `links`.
    pub fn level(self, level: serde_json::Value) -> Self {
        Self { level: Some(Arc::new(level)), ..self }
    }

    /// Whether the files are part of the program, and so cannot be edited.
    pub fn is_builtin(&self) -> bool {
        matches!(&self.folder, Folder::Packed { bundle, .. } if bundle.archive.is_none())
    }

    pub(super) fn is_level_alone(&self) -> bool {
        matches!(self.entry_point, EntryPoint::Level(_))
    }

    /// The same scenario as it runs by itself.
    pub(super) fn without_game(&self) -> Self {
        Self { is_hosted: false, level: None, ..self.clone() }
    }

    /// The pack that this is a scenario of, with no edits, overrides or game.
    pub(super) fn whole_pack(&self) -> Self {
        Self { entry_point: EntryPoint::Default, edits: Vec::new(), overrides: Vec::new(), ..self.without_game() }
    }

    /// The entry point with the default settled, for which it reads and checks `pack.toml`.
    pub(super) fn read_entry_point(&self) -> Result<EntryPoint, Problems> {
        if self.is_level_alone() {
            return Ok(self.entry_point.clone());
        }
        let manifest = Manifest::read(PackFolder::root(&self.folder), &mut FileReader::default())?;
        Ok(self.settle_entry_point(&self.folder, &manifest)?)
    }

    /// The entry point with the default settled. `folder` is the pack as it is now, which differs from the project's own
    /// if its archive has been replaced.
    pub(super) fn settle_entry_point(&self, folder: &Folder, manifest: &Manifest) -> Result<EntryPoint, Diagnostic> {
        if !matches!(self.entry_point, EntryPoint::Default) {
            return Ok(self.entry_point.clone());
        }
        if let Some(path) = &manifest.default_scenario {
            return Ok(EntryPoint::Scenario(path.clone()));
        }
        let refuse = |code: Code, message: &str| Diagnostic::in_file(self.folder.show(""), 0, message).with_code(code);
        let mut paths = folder.scenario_paths();
        // Beside one `.toml`, a `.TOML` does not make the choice unclear.
        if paths.iter().filter(|path| path.ends_with(".toml")).count() == 1 {
            paths.retain(|path| path.ends_with(".toml"));
        }
        match &paths[..] {
            [only] => Ok(EntryPoint::Scenario(only.clone())),
            [] if self.archive.is_some() => {
                Err(refuse(Code::MissingFile, "there is no scenario at the top of this archive; zip one pack's folder"))
            }
            [] => {
                let message =
                    "there is no scenario in this folder; add a .toml file, or start a pack with `zaroff new`";
                Err(refuse(Code::MissingFile, message))
            }
            [first, ..] => {
                let message = format!(
                    "this pack has several scenarios ({}); name one of those files, or put `default = \"{}\"` in pack.toml",
                    paths.join(", "),
                    scenario_name(first)
                );
                Err(refuse(Code::MissingKey, &message))
            }
        }
    }
}
