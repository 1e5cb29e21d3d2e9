//! Behavior trees. The results of their nodes are those of BehaviorTree.CPP.

mod nodes;
mod reload;
mod run;

pub use reload::{dry_run, link, refresh};
pub use run::{enter, path_part, stop, think};
