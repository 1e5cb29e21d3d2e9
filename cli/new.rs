//! `zaroff new`.

use std::path::PathBuf;

use zaroff_session::PackTemplate;

use crate::console::{self, GOOD};
use crate::outcome::{Outcome, Status};
use crate::output::{Output, cannot_write};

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
        let template = self.from.map_or(PackTemplate::Garden, PackTemplate::CopyOf);
        let files = template.files_for(&self.folder, &zaroff::builtins())?;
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
}
