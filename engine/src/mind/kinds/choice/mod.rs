//! Choice by score: the best of some options runs, until another beats it.

mod run;
mod scoring;

pub use run::{dry_run, refresh, think};
