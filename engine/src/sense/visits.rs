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

/// How often a node has become the nearest, in 24 bits, and the last tick at which it was, in 40.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "(u32, u64)", into = "(u32, u64)")]
struct Visit(u64);

impl Visit {
    fn new(count: u32, tick: u64) -> Self {
        Self(u64::from(count).min((1 << 24) - 1) | tick.min((1 << 40) - 1) << 24)
    }

    fn count(self) -> u32 {
        self.0 as u32 & ((1 << 24) - 1)
    }

    fn tick(self) -> u64 {
        self.0 >> 24
    }
}

impl From<(u32, u64)> for Visit {
    fn from((count, tick): (u32, u64)) -> Self {
        Self::new(count, tick)
    }
}

impl From<Visit> for (u32, u64) {
    fn from(visit: Visit) -> Self {
        (visit.count(), visit.tick())
    }
}

impl Visits {
    pub fn count(&self, node: NodeId) -> u32 {
        self.nodes.get(&node).map_or(0, |visit| visit.count())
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
            *visit = Visit::new(visit.count(), self.tick);
        }
        if self.nodes.len() >= MOST_NODES && self.nodes.get(&node).is_none() {
            let oldest = self.nodes.iter().min_by_key(|(_, visit)| visit.tick()).map(|(node, _)| *node);
            self.nodes.retain(|node| Some(*node) != oldest);
        }
        let visit = self.nodes.entry(&node);
        let counts = visit.count() == 0 || world.seconds_since(visit.tick()) >= AWAY;
        *visit = Visit::new(visit.count() + u32::from(counts), visit.tick());
    }

    /// Carries them over to another roadmap.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        if self.nodes().all(|node| successor(node) == node) {
            return;
        }
        for &(node, visit) in std::mem::take(&mut self.nodes).iter() {
            let entry = self.nodes.entry(&successor(node));
            *entry = Visit::new(entry.count().max(visit.count()), entry.tick().max(visit.tick()));
        }
        self.here = self.here.map(successor);
    }
}
