//! What agents learn of their behaviors: estimates of utility, overall and in each situation, and the selection rules
//! that turn those estimates into a choice.

mod estimate;
mod experience;
mod policy;
mod pool;
mod selection;
mod situation;
mod situation_memory;

pub use estimate::{Estimate, Mean};
pub use experience::{EstimateRow, Experience};
pub use policy::{
    BEHAVIOR_LISTS, FullNames, GivenUtility, LARGEST_UTILITY, Policy, RepertoireSetting, SelectionRule, listed_names,
    parse_utilities, repertoire_settings,
};
pub use pool::{Pool, PoolKey, PooledEstimate};
pub use selection::{Basis, PRESET_SAMPLES, Prospect, draw, draw_by_weight, prospects};
pub use situation::Situation;
pub use situation_memory::SituationEstimates;
