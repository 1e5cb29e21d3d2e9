//! The Moving AI maps, which are not ours to ship. `ZAROFF_MAPS` names the folder that they are in.

use std::path::PathBuf;

use crate::Outcome;
use crate::workshop::Run;

pub const BERLIN: &str = "Berlin_1_256";
pub const MILAN: &str = "Milan_1_1024";

pub struct Maps {
    folder: PathBuf,
}

impl Maps {
    /// If there are none, it says that `part` was not measured.
    pub fn find(part: &str) -> Option<Self> {
        let folder = std::env::var_os("ZAROFF_MAPS").map(PathBuf::from);
        if folder.is_none() {
            println!("{part} was not measured: set ZAROFF_MAPS to a folder with {BERLIN}.map and {MILAN}.map");
        }
        folder.map(|folder| Self { folder })
    }

    pub fn names(&self) -> Outcome<Vec<String>> {
        let mut names = Vec::new();
        for entry in std::fs::read_dir(&self.folder)? {
            names.extend(entry?.file_name().to_string_lossy().strip_suffix(".map").map(String::from));
        }
        names.sort();
        Ok(names)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.map"))
    }

    /// Loads a scenario whose `world.map` is `level.map`.
    pub fn start(&self, name: &str, scenario: String) -> Outcome<Run> {
        let path = self.path(name);
        let level = std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Run::new(&[("scenario.toml", scenario), ("level.map", level)], 1)
    }
}
