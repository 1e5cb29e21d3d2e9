//! What agents learn of their behaviors: estimates of utility, overall and in each situation.

mod estimate;
mod experience;
mod situations;

pub use estimate::Estimate;
pub use experience::Experience;
pub use situations::Situation;
