//! Zaroff, for a game to embed: [`project`] finds a pack, [`Sim`] runs it, and [`Live`] is a `Sim` that reloads as its
//! files are edited. `docs/embedding.md` is the guide, and `examples/embed.rs` a whole program.
//!
//! This crate also holds the `zaroff` program and the built-in packs. A game that needs neither can depend on
//! `zaroff-engine` alone.
//!
//! ```
//! let mut sim = zaroff::Sim::new(&zaroff::project("tag")?, 1)?;
//! sim.step();
//! for pose in sim.poses() {
//!     println!("{} #{} is at {}", pose.group, pose.id.number(), pose.position);
//! }
//! # Ok::<(), zaroff::Problems>(())
//! ```

use include_dir::{Dir, include_dir};
pub use serde_json::{Value as Json, json};
pub use zaroff_engine::{
    AgentId, Builtins, Code, Diagnostic, DoorPose, Entry, Live, Pose, Problems, Project, Severity, Sim, Start, Update,
    Vec2,
};

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// Finds a scenario file, a pack's folder or archive, a level file, or a built-in `pack` or `pack/scenario`.
pub fn project(target: &str) -> Result<Project, Problems> {
    Project::find(target, &builtins())
}

/// The standard library and the built-in packs.
pub fn builtins() -> Builtins {
    let packs = files(&SCENARIOS).into_iter().map(|(path, contents)| (format!("scenarios/{path}"), contents));
    Builtins::with_standard_library(packs)
}

/// The path and contents of every file below a folder that is compiled in. It is public only for the `zaroff` program
/// and its tests.
#[doc(hidden)]
pub fn files(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let mut found = Vec::new();
    for file in folder.files() {
        let path = file.path().display().to_string().replace('\\', "/");
        found.push((path, file.contents()));
    }
    for inner_folder in folder.dirs() {
        found.extend(files(inner_folder));
    }
    found
}
