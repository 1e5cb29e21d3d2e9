//! The arguments that say what to load.

use zaroff_engine::{Problems, Project};

use zaroff::builtins;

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
        Ok(self.set.iter().fold(Project::find(&self.name, &builtins())?, Project::set))
    }
}

/// One for each core, up to the point where more rarely help.
pub fn usual_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}
