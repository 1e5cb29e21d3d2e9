//! The circumstances in which a behavior was chosen, under which what it earns is filed.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Name, NodeId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    /// The nearest node, and the number of agents in sight, rounded down to 0, 1, 2 or 4.
    At(NodeId, u8),
    /// What the repertoire's `situation` returned. It is behind a pointer to keep `At`, which is far commoner, small.
    Named(Arc<Name>),
}

impl Situation {
    pub fn named(name: impl Into<Name>) -> Self {
        Self::Named(Arc::new(name.into()))
    }

    pub fn at(node: NodeId, agents_in_sight: usize) -> Self {
        let rounded = match agents_in_sight {
            0 => 0,
            1 => 1,
            2 | 3 => 2,
            _ => 4,
        };
        Self::At(node, rounded)
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(node, 2) => write!(f, "node {node}, 2 or 3 in sight"),
            Self::At(node, 4) => write!(f, "node {node}, 4 or more in sight"),
            Self::At(node, count) => write!(f, "node {node}, {count} in sight"),
            Self::Named(name) => f.write_str(name),
        }
    }
}
