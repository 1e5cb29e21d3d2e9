//! From files to a scenario and a library of definitions, and noticing when those files change.

mod document;
mod fields;
mod fixtures;
mod folder;
mod groups;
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

pub use folder::{Builtins, Reader};
pub use groups::GroupSpec;
pub use learned::write_lessons;
pub use program::{Layout, Program};
pub use project::Project;
pub use roadmap::write_roadmap;
pub use scenario::Scenario;
pub use test::{TestSpec, parse_seeds};
pub use watch::Watcher;
