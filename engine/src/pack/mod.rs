//! From files to a scenario and a library of definitions, and noticing when those files change.

mod document;
mod drafting;
mod edits;
mod fields;
mod fixtures;
mod folder;
mod groups;
mod layers;
mod learned;
mod link;
mod movingai;
mod program;
mod project;
mod proofread;
mod roadmap;
mod scenario;
mod sidecar;
mod test;
mod watch;

pub use document::{Data, Node};
pub use drafting::Source;
pub use edits::Edit;
pub use folder::{Builtins, Reader};
pub use groups::GroupSpec;
pub use learned::write_lessons;
pub use program::{Edition, Layout, Program};
pub use project::Project;
pub use roadmap::write_roadmap;
pub use scenario::Scenario;
pub use test::{TestSpec, parse_seeds};
pub use watch::Watcher;
