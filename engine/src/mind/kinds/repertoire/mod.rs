//! Repertoires: choosing a behavior, running it as an episode, and scoring it. How the scores become a choice is in
//! the folder `learning`.

mod episodes;
mod reload;
mod run;
mod scoring;
mod settings;

pub use reload::{dry_run, misfit, refresh};
pub use run::{slots, slots_mut, stop, think};
