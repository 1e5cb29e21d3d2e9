//! Zaroff inside a game that owns the world. [`Game`] is the way in, and `docs/games.md` the guide.
//!
//! ```
//! use zaroff_host::{Builtins, Game, Project, Report, Start, json};
//!
//! let scenario = "world.map = 'host'\ngroups.guards = { body = 'host', run = 'wander' }";
//! let files = [("castle.toml".to_owned(), scenario.into())];
//! let project = Project::from_files("castle", files, &Builtins::with_standard_library([]));
//! let mut game = Game::new(project.level(json!({ "world": { "size": [20, 20] } })), Start::Seed(1))?;
//! for _ in 0..100 {
//!     game.step();
//!     let seconds = game.tick_seconds();
//!     // Here a game would ask its own physics how far each body gets.
//!     let moved = game.poses(1.0).map(|pose| Report::new(pose.agent, pose.position + pose.velocity * seconds, pose.velocity));
//!     game.report(moved.collect())?;
//! }
//! # Ok::<(), zaroff_host::Problems>(())
//! ```

mod answers;
mod attach;
#[cfg(feature = "bones")]
mod bones;
mod changes;
mod event;
mod game;
mod queries;
mod readings;
pub mod replica;
mod serving;
mod stream;
mod tracking;
mod witnesses;

#[cfg(feature = "bones")]
pub use bones::Bone;
pub use changes::{Report, Spawn};
pub use event::{ActId, Event};
pub use game::Game;
pub use queries::{Spot, Waypoint};
pub use readings::{HudItem, Item, Pose};
pub use serde_json::{Value as Json, json};
pub use zaroff_engine::{
    AgentId, Builtins, Code, Diagnostic, DoorPose, Problems, Project, Severity, Sim, Start, Vec2, project,
};
