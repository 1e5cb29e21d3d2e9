//! Where on the roadmap one agent has been.

use serde::{Deserialize, Serialize};

use crate::base::{LeanMap, NodeId};
use crate::world::World;

/// Nodes remembered. The one visited longest ago is forgotten first.
const MOST_NODES: usize = 1024;
/// Seconds that it must have been away for a return to count, or standing between two nodes would run up both.
const AWAY: f64 = 2.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Visits {
    /// For each node: how often it has become the nearest, and the last tick at which it was before it left.
    nodes: LeanMap<NodeId, (u32, u64)>,
    here: Option<NodeId>,
    /// The last tick at which it was `here`.
    #[serde(default)]
    tick: u64,
}

impl Visits {
    pub fn count(&self, node: NodeId) -> u32 {
        self.nodes.get(&node).map_or(0, |&(count, _)| count)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.keys().copied()
    }

    /// Notes the node that it is at.
    #[inline]
    pub fn record(&mut self, world: &World, node: NodeId) {
        if self.here != Some(node) {
            self.move_to(world, node);
        }
        self.tick = world.state.tick;
    }

    fn move_to(&mut self, world: &World, node: NodeId) {
        if let Some((_, tick)) = self.here.replace(node).and_then(|left| self.nodes.get_mut(&left)) {
            *tick = self.tick;
        }
        if self.nodes.len() >= MOST_NODES && self.nodes.get(&node).is_none() {
            let oldest = self.nodes.iter().min_by_key(|(_, (_, tick))| *tick).map(|(node, _)| *node);
            self.nodes.retain(|node| Some(*node) != oldest);
        }
        let (count, tick) = self.nodes.entry(&node);
        *count += u32::from(*count == 0 || world.seconds_since(*tick) >= AWAY);
    }

    /// Carries them over to another roadmap.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        if self.nodes().all(|node| successor(node) == node) {
            return;
        }
        for &(node, (count, tick)) in std::mem::take(&mut self.nodes).iter() {
            let entry = self.nodes.entry(&successor(node));
            *entry = (entry.0.max(count), entry.1.max(tick));
        }
        self.here = self.here.map(successor);
    }
}
