//! Searching settings for a target value of a noisy metric, or for its best.
//!
//! The optimisers that crates offer take a function as exact, and cannot run their candidates on the same seeds. So the
//! search is our own, from two old methods: response surfaces for the best, and local linear regression for a target.

mod climb;
mod homing;
mod least_squares;
mod question;
mod runs;
mod sampling;
mod surface;
mod tune;

pub use question::{FEWEST_RUNS, Goal, Question, Setting};
pub use runs::{Keeper, Stopped};
pub use tune::{Answer, Finding, tune};
