//! State machines.

mod beats;
mod reload;
mod run;
mod states;
mod transitions;

pub use reload::{dry_run, link, misfit, refresh};
pub use run::{enter, path_part, slots, slots_mut, stop, think};
