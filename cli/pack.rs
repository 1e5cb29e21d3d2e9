//! `zaroff pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use zaroff_engine::Diagnostic;

use crate::Outcome;
use crate::console::{self, GOOD};
use crate::output::Output;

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
        let path =
            self.out.unwrap_or_else(|| format!("{}.zip", project.name().split('/').next().unwrap_or("pack")).into());
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("zip")) {
            return Err(Diagnostic::in_file(
                path.display(),
                0,
                "an archive's name must end in .zip, which is how it is known for one",
            )
            .into());
        }
        let (output, archive) = (Output::create(&path, false)?, project.archive()?);
        output.finish_with(&archive)?;
        console::out(format!("{GOOD}packed{GOOD:#} {} ({} kB)", path.display(), archive.len().div_ceil(1000)));
        Ok(ExitCode::SUCCESS)
    }
}
