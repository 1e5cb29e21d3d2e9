//! `zaroff new`.

use std::path::PathBuf;
use std::process::ExitCode;

use include_dir::{Dir, include_dir};
use serde_json::json;
use zaroff::{builtins, files};
use zaroff_engine::inspect::Editing;
use zaroff_engine::{Diagnostic, Project};

use crate::Outcome;
use crate::console::{self, GOOD};
use crate::output::{Output, cannot_write};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/cli/template");

#[derive(clap::Args)]
pub struct New {
    /// The folder to make the pack in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of a built-in pack
    #[arg(long, value_name = "PACK")]
    from: Option<String>,
}

impl New {
    pub fn execute(self) -> Outcome {
        let builtins = builtins();
        if let Some(pack) = self.from.as_ref().filter(|pack| !builtins.packs().contains(pack)) {
            let message =
                format!("there is no built-in pack `{pack}`; expected one of: {}", builtins.packs().join(", "));
            return Err(Diagnostic::error(message).into());
        }
        let name = std::path::absolute(&self.folder)
            .ok()
            .and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()));
        let manifest = format!(
            "format = 1\nname = {}\nversion = \"0.1.0\"\ndefault = \"garden\"\n",
            json!(name.unwrap_or("pack".into()))
        );
        let copied = self.from.as_ref().map(|pack| Project::builtin(pack, &builtins)).transpose()?;
        let contents =
            copied.map_or_else(|| Editing::completion_files(&builtins), |pack| pack.editing().copy()).into_iter();
        let mut contents: Vec<(PathBuf, Vec<u8>)> = contents.map(|(path, bytes)| (path.into(), bytes)).collect();
        if self.from.is_none() {
            contents.push(("pack.toml".into(), manifest.into()));
            contents.extend(files(&TEMPLATE).into_iter().map(|(path, bytes)| (path.into(), bytes.into())));
        }
        let occupied = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        if let Some(entry) = occupied.into_iter().find(|entry| {
            !entry.to_string_lossy().starts_with('.') || contents.iter().any(|(path, _)| path.starts_with(entry))
        }) {
            let message = format!(
                "this folder already holds `{}`, so nothing was written; name a new or empty folder",
                entry.display()
            );
            return Err(Diagnostic::in_file(self.folder.display(), 0, message).into());
        }
        for (path, bytes) in contents {
            let path = self.folder.join(path);
            path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| cannot_write(&path, error))?;
            Output::create(&path, false)?.finish_with(&bytes)?;
        }
        let folder = self.folder.display();
        console::out(format!(
            "{GOOD}created{GOOD:#} {folder}\n\n  zaroff open {folder}\n\nthen edit a file in {} and save it.",
            self.folder.join("scripts").display()
        ));
        Ok(ExitCode::SUCCESS)
    }
}
