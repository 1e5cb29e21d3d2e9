//! Tasks: trying methods in order, and carrying out their steps.
//!
//! A task expands only as far as its next action. A step that is itself a task becomes a child and chooses its
//! method when its turn comes, with what the agent knows by then. With `lookahead`, a task plans to its end first.

mod lookahead;
mod methods;
mod reload;
mod run;

pub use reload::{dry_run, follow_method, misfit, refresh};
pub use run::{path_part, think};
