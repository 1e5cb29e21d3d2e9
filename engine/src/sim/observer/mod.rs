//! What a run tells whoever is watching. None of it is state: it is neither hashed nor saved, and never changes a run.

mod event_log;
mod explanations;
mod hud;
mod problem_list;
mod records;
mod stuck_agents;
mod timings;
mod watchdog;

pub use records::{Decision, Observer, ObserverSnapshot};
pub use timings::{PHASES, Phase, TimeSpent};
