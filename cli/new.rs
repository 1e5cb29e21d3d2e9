//! `zaroff new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use zaroff_engine::Diagnostic;

use crate::Outcome;
use crate::builtins::{SCENARIOS, SCRIPTS, TEMPLATE, builtins, files};
use crate::console::{self, GOOD};
use crate::output::{Output, cannot_write};

/// Where the copy of the standard library and its LuaLS definitions goes. Zaroff itself ignores hidden folders.
const LIBRARY: &str = ".zaroff";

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
        let source = match &self.from {
            None => &TEMPLATE,
            Some(pack) => SCENARIOS.dirs().find(|folder| folder.path() == Path::new(pack)).ok_or_else(|| {
                Diagnostic::error(format!(
                    "there is no built-in pack `{pack}`; expected one of: {}",
                    builtins().packs().join(", ")
                ))
            })?,
        };
        let name = std::path::absolute(&self.folder)
            .ok()
            .and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()));
        let manifest = format!("format = 1\nname = {}\nversion = \"0.1.0\"\n", json!(name.unwrap_or("pack".into())));
        let settings = json!({
            "runtime.version": "Lua 5.4",
            "runtime.path": ["scripts/?.lua"],
            "runtime.builtin": { "coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable" },
            "workspace.library": [LIBRARY],
        });
        let settings = format!("{settings:#}\n");

        let mut contents: Vec<(PathBuf, &[u8])> = vec![(".luarc.json".into(), settings.as_bytes())];
        contents.extend(
            source
                .get_file(source.path().join("pack.toml"))
                .is_none()
                .then(|| ("pack.toml".into(), manifest.as_bytes())),
        );
        contents.extend(
            files(source).iter().map(|file| {
                (file.path().strip_prefix(source.path()).unwrap_or(file.path()).to_owned(), file.contents())
            }),
        );
        contents.extend(files(&SCRIPTS).iter().map(|file| (Path::new(LIBRARY).join(file.path()), file.contents())));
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
            Output::create(&path, false)?.finish_with(bytes)?;
        }
        let folder = self.folder.display();
        console::out(format!(
            "{GOOD}created{GOOD:#} {folder}\n\n  zaroff open {folder}\n\nthen edit a file in {} and save it.",
            self.folder.join("scripts").display()
        ));
        Ok(ExitCode::SUCCESS)
    }
}
