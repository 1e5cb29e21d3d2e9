//! Where on the roadmap one agent has been.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::NodeId;
use crate::world::World;

/// Nodes remembered. The one visited longest ago is forgotten first.
const MOST_NODES: usize = 1024;
/// Seconds that it must have been away for a return to count, or standing between two nodes would run up both.
const AWAY: f64 = 2.0;

/// For each node: how often it has become the nearest, and the last tick at which it was.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Visits {
    nodes: BTreeMap<NodeId, (u32, u64)>,
    here: Option<NodeId>,
}

impl Visits {
    pub fn count(&self, node: NodeId) -> u32 {
        self.nodes.get(&node).map_or(0, |&(count, _)| count)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.keys().copied()
    }

    /// Notes the node that it is at.
    pub fn record(&mut self, world: &World, node: NodeId) {
        if self.nodes.len() >= MOST_NODES && !self.nodes.contains_key(&node) {
            let oldest = self.nodes.iter().min_by_key(|(_, (_, tick))| *tick).map(|(node, _)| *node);
            self.nodes.remove(&oldest.expect("it is full"));
        }
        let (count, tick) = self.nodes.entry(node).or_default();
        if self.here.replace(node) != Some(node) && (*count == 0 || world.seconds_since(*tick) >= AWAY) {
            *count += 1;
        }
        *tick = world.state.tick;
    }

    /// Carries them over to another roadmap.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        for (node, (count, tick)) in std::mem::take(&mut self.nodes) {
            let entry = self.nodes.entry(successor(node)).or_default();
            *entry = (entry.0.max(count), entry.1.max(tick));
        }
        self.here = self.here.map(successor);
    }
}
