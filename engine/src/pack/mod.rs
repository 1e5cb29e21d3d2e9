//! From files to a scenario and a library of definitions, and noticing when those files change.

mod export;
pub mod files;
pub mod fixtures;
pub mod groups;
pub mod layers;
mod learned;
mod level_cache;
mod link;
mod lint;
mod manifest;
mod packs;
mod program;
pub mod project;
mod roadmap;
mod scenario;
mod seams;
mod sidecar;
mod test;
mod unsaved_edits;

pub use crate::config::document::{Data, Node};
pub use crate::config::edits::Edit;
pub use crate::files::builtins::Builtins;
pub use crate::files::reader::Reader;
pub use crate::files::watch::Watcher;
pub use groups::GroupSpec;
pub use learned::write_lessons;
pub use program::{LoadedPack, PreparedPack, SlotNames};
pub use project::Project;
pub use roadmap::write_roadmap;
pub use scenario::Scenario;
pub use test::{TestSpec, parse_seeds};
pub use unsaved_edits::Source;
