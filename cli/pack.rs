//! `zaroff pack`.

use std::path::PathBuf;

use crate::console::{self, GOOD};
use crate::outcome::{Outcome, Status};
use crate::output::{Output, has_extension, wrong_extension};

#[derive(clap::Args)]
pub struct Pack {
    /// The pack's folder
    #[arg(value_name = "DIR")]
    folder: String,
    /// The archive to write [default: the folder's name with .zip, in the current folder]
    #[arg(long, value_name = "F.zip")]
    out: Option<PathBuf>,
}

impl Pack {
    pub fn execute(self) -> Outcome {
        let project = zaroff::project(&self.folder)?;
        let scenario_name = project.name();
        let pack_name = scenario_name.split('/').next().unwrap_or("pack");
        let path = self.out.unwrap_or_else(|| format!("{pack_name}.zip").into());
        if !has_extension(&path, "zip") {
            let message = "an archive's name must end in .zip, which is how it is known for one";
            return Err(wrong_extension(&path, message).into());
        }
        let output = Output::create(&path)?;
        let archive = project.archive()?;
        output.finish_with(&archive)?;
        let kilobytes = archive.len().div_ceil(1000);
        console::out(format!("{GOOD}packed{GOOD:#} {} ({kilobytes} kB)", path.display()));
        Ok(Status::Success)
    }
}
