//! Naming a scenario to open.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zaroff_engine::{Problems, Project};

/// Where a scenario is to be found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScenarioLocation {
    /// In the pack that is open, by its path from the pack's folder. `None` is the pack's default.
    OpenPack(Option<String>),
    /// In a built-in pack, as `pack` or `pack/scenario`.
    BuiltIn(String),
    /// A scenario file, a pack's folder or archive, or a level file.
    OnDisk(PathBuf),
}

impl ScenarioLocation {
    /// Where a project can be found again, from any folder and whatever is open.
    pub fn of(project: &Project) -> Self {
        if project.is_builtin() {
            return Self::BuiltIn(project.name());
        }
        let target = project.editing().scenario_path().map_or(project.target(), |path| project.sibling(&path).target());
        Self::OnDisk(std::path::absolute(&target).unwrap_or(target.into()))
    }

    /// Finds the scenario. It takes the built-in packs and the number of threads from the project that is `open`.
    pub fn find(&self, open: &Project) -> Result<Project, Problems> {
        let project = match self {
            Self::OpenPack(Some(path)) => open.editing().pack().sibling(path),
            Self::OpenPack(None) => open.editing().pack(),
            Self::BuiltIn(name) => Project::builtin(name, open.editing().builtins())?,
            Self::OnDisk(path) => Project::find(&path.to_string_lossy(), open.editing().builtins())?,
        };
        Ok(project.threads(open.editing().thread_count()))
    }
}
