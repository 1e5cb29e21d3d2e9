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
    nodes: LeanMap<NodeId, Visit>,
    here: Option<NodeId>,
    /// The last tick at which it was `here`.
    #[serde(default)]
    tick: u64,
}

/// How often a node has become the nearest, and the last tick at which it was. Packed, since padding would add half.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(Rust, packed(4))]
struct Visit(u32, u64);

impl Visits {
    pub fn count(&self, node: NodeId) -> u32 {
        self.nodes.get(&node).map_or(0, |visit| visit.0)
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
        if let Some(visit) = self.here.replace(node).and_then(|left| self.nodes.get_mut(&left)) {
            visit.1 = self.tick;
        }
        if self.nodes.len() >= MOST_NODES && self.nodes.get(&node).is_none() {
            let oldest = self.nodes.iter().min_by_key(|(_, visit)| visit.1).map(|(node, _)| *node);
            self.nodes.retain(|node| Some(*node) != oldest);
        }
        let visit = self.nodes.entry(&node);
        visit.0 += u32::from(visit.0 == 0 || world.seconds_since(visit.1) >= AWAY);
    }

    /// Carries them over to another roadmap.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        if self.nodes().all(|node| successor(node) == node) {
            return;
        }
        for &(node, Visit(count, tick)) in std::mem::take(&mut self.nodes).iter() {
            let entry = self.nodes.entry(&successor(node));
            *entry = Visit(entry.0.max(count), entry.1.max(tick));
        }
        self.here = self.here.map(successor);
    }
}
