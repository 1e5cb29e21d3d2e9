//! What agents have learned.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::{Name, NodeId};

/// What one agent has learned of one repertoire.
#[derive(Serialize, Deserialize)]
pub struct Experience {
    /// By behavior.
    pub overall: BTreeMap<Name, Estimate>,
    pub situations: BTreeMap<Situation, SituationEstimates>,
    pub shared: bool,
    pub learning: bool,
    pub used: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Estimate {
    pub samples: u32,
    pub mean: f64,
    /// The mean of the squares.
    pub square: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Mean {
    pub samples: u32,
    pub mean: f64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    /// The nearest node, and the number of agents in sight, rounded down to 0, 1, 2 or 4.
    At(NodeId, u8),
    Named(Name),
}

/// The tick at which a situation was last met, and the mean utility of each behavior in it.
#[derive(Serialize, Deserialize)]
pub struct SituationEstimates(pub u64, pub BTreeMap<Name, Mean>);
