//! When each part of a tree or a choice that has a cooldown last ended.
//!
//! They are the agent's and not the activity's, so that starting the activity again does not cut one short.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Name;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cooldowns {
    /// By the full name of the node or the option.
    pub ended: BTreeMap<Name, u64>,
}
