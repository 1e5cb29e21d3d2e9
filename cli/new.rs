//! `zaroff new`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde_json::json;
use zaroff_engine::inspect::Editing;
use zaroff_engine::{Code, Diagnostic, Problems, Project};

use crate::console::{self, GOOD};
use crate::outcome::{Outcome, Status};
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

/// The path in the pack, and the contents, of each file to write.
type PackFiles = Vec<(String, Vec<u8>)>;

impl New {
    pub fn execute(self) -> Outcome {
        let files = match &self.from {
            Some(pack) => copy_of_builtin(pack)?,
            None => self.starter_pack(),
        };
        if let Some(entry) = self.entry_in_the_way(&files) {
            let entry = entry.display();
            let message =
                format!("this folder already holds `{entry}`, so nothing was written; name a new or empty folder");
            return Err(Diagnostic::in_file(self.folder.display(), 0, message).with_code(Code::UnreadableFile).into());
        }
        for (path, contents) in files {
            let path = self.folder.join(path);
            if let Some(parent) = path.parent() {
                std::fs::create_dir_all(parent).map_err(|error| cannot_write(&path, error))?;
            }
            Output::create(&path)?.finish_with(&contents)?;
        }
        let folder = self.folder.display();
        console::out(format!("{GOOD}created{GOOD:#} {folder}\n\n  zaroff open {folder}\n"));
        console::out(format!("then edit a file in {} and save it.", self.folder.join("scripts").display()));
        Ok(Status::Success)
    }

    fn starter_pack(&self) -> PackFiles {
        let absolute_folder = std::path::absolute(&self.folder).unwrap_or_default();
        let name = absolute_folder.file_name().map_or("pack".into(), |name| name.to_string_lossy());
        // A string in JSON is also one in TOML.
        let manifest = format!("format = 1\nname = {}\nversion = \"0.1.0\"\ndefault = \"garden\"\n", json!(name));
        let mut files = Editing::completion_files(&zaroff::builtins());
        files.push(("pack.toml".into(), manifest.into()));
        files.extend(zaroff::files(&TEMPLATE).into_iter().map(|(path, contents)| (path, contents.into())));
        files
    }

    /// The folder may already hold hidden files, such as `.git`, unless the pack would overwrite them.
    fn entry_in_the_way(&self, files: &PackFiles) -> Option<OsString> {
        let mut names = self.folder.read_dir().ok()?.flatten().map(|entry| entry.file_name());
        names.find(|name| {
            let is_hidden = name.to_string_lossy().starts_with('.');
            !is_hidden || files.iter().any(|(path, _)| Path::new(path).starts_with(name))
        })
    }
}

fn copy_of_builtin(pack: &str) -> Result<PackFiles, Problems> {
    let builtins = zaroff::builtins();
    let known = builtins.packs();
    if !known.iter().any(|name| name == pack) {
        let message = format!("there is no built-in pack `{pack}`; expected one of: {}", known.join(", "));
        return Err(Diagnostic::error(message).with_code(Code::UnknownName).into());
    }
    Ok(Project::builtin(pack, &builtins)?.editing().copy())
}
