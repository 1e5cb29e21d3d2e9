//! What agents learn of their behaviors: estimates of utility, overall and in each situation.

mod estimate;
mod experience;
mod pool;
mod situations;

pub use estimate::Estimate;
pub use experience::Experience;
pub use pool::{Pool, PoolKey, PooledEstimate};
pub use situations::Situation;
