//! `zaroff sweep`.

mod command;
mod csv_file;
mod json;
pub mod plot;
mod resuming;
pub mod table;

pub use command::{Sweep, failures_reported, shown_metrics};
