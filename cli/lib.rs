//! Zaroff, for a game to embed: [`project`] finds a pack, [`Sim`] runs it, and [`Live`] is a `Sim` that reloads as its
//! files are saved. `docs/embedding.md` is the guide, and `examples/embed.rs` a whole program.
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
    AgentId, Builtins, Diagnostic, DoorPose, Entry, Live, Pose, Problems, Project, Severity, Sim, Start, Update, Vec2,
};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// Finds a scenario file, a pack's folder or archive, a level file, or a built-in `pack` or `pack/scenario`.
pub fn project(target: &str) -> Result<Project, Problems> {
    Project::find(target, &builtins())
}

/// The standard library and the built-in packs.
pub fn builtins() -> Builtins {
    let named = |(root, folder): (&'static str, &'static Dir)| {
        files(folder).into_iter().map(move |(path, bytes)| (format!("{root}/{path}"), bytes))
    };
    Builtins::new([("scripts", &SCRIPTS), ("scenarios", &SCENARIOS)].into_iter().flat_map(named))
}

/// The path and contents of every file below a folder.
#[doc(hidden)]
pub fn files(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let own = folder.files().map(|file| (file.path().display().to_string().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
