//! The arguments that say what to load.

use zaroff_engine::{Code, Diagnostic, Problems, Project};

/// The seed of a run that is given none, and of a run that is loaded only to be looked at.
pub const DEFAULT_SEED: u64 = 1;
/// More threads than this rarely help one run.
const MOST_USEFUL_THREADS: usize = 8;

#[derive(clap::Args)]
pub struct Target {
    /// A scenario file, a pack's folder or archive, a level file, or a built-in name from `zaroff list`
    #[arg(value_name = "TARGET")]
    pub name: String,
    /// Override a setting, as in `groups.guards.speed=2`; the value is TOML or a bare word
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl Target {
    pub fn project(&self) -> Result<Project, Problems> {
        if self.name.ends_with(".save") && std::path::Path::new(&self.name).is_file() {
            let message = "this is a save; name its scenario as the target, and give the save to `zaroff run --load`";
            return Err(Diagnostic::in_file(&self.name, 0, message).with_code(Code::BadValue).into());
        }
        let mut project = zaroff::project(&self.name)?;
        for setting in &self.set {
            project = project.set(setting);
        }
        Ok(project)
    }
}

/// One thread for each core, up to the point where more rarely help.
pub fn usual_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_USEFUL_THREADS))
}

/// Reads the value of `--seeds`.
pub fn parse_seeds(text: &str) -> Result<Vec<u64>, Diagnostic> {
    zaroff_engine::parse_seeds(text).map_err(|why| Diagnostic::in_file("--seeds", 0, why).with_code(Code::BadValue))
}
