//! Where on the roadmap one agent has been.

use serde::{Deserialize, Serialize};

use crate::base::{LeanMap, NodeId};
use crate::world::World;

/// Nodes remembered. The one visited longest ago is forgotten first.
const MOST_NODES: usize = 1024;
/// Seconds that the agent must have been away from a node for a return to count. Without this, standing between two
/// nodes would run up the counts of both.
const LEAST_SECONDS_AWAY: f64 = 2.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Visits {
    pub by_node: LeanMap<NodeId, NodeVisits>,
    /// The node that was nearest to the agent when it last looked.
    pub current_node: Option<NodeId>,
    /// The tick of that look. It is written into `by_node` only when the agent leaves the node.
    pub current_tick: u64,
}

/// How often a node has become the nearest, and the last tick at which it was. The two share eight bytes, since each of
/// very many agents keeps hundreds of these.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NodeVisits(u64);

impl NodeVisits {
    const COUNT_BITS: u32 = 24;
    const GREATEST_COUNT: u64 = (1 << Self::COUNT_BITS) - 1;
    const GREATEST_TICK: u64 = u64::MAX >> Self::COUNT_BITS;

    pub fn new(count: u32, last_tick: u64) -> Self {
        let count = u64::from(count).min(Self::GREATEST_COUNT);
        let last_tick = last_tick.min(Self::GREATEST_TICK);
        Self(last_tick << Self::COUNT_BITS | count)
    }

    pub fn count(self) -> u32 {
        (self.0 & Self::GREATEST_COUNT) as u32
    }

    pub fn last_tick(self) -> u64 {
        self.0 >> Self::COUNT_BITS
    }
}

impl Visits {
    pub fn count(&self, node: NodeId) -> u32 {
        self.by_node.get(&node).map_or(0, |visits| visits.count())
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.by_node.keys().copied()
    }

    /// Notes the node that the agent is at.
    #[inline]
    pub fn record(&mut self, world: &World, node: NodeId) {
        if self.current_node != Some(node) {
            self.move_to(world, node);
        }
        self.current_tick = world.state.tick;
    }

    fn move_to(&mut self, world: &World, node: NodeId) {
        if let Some(left) = self.current_node
            && let Some(visits) = self.by_node.get_mut(&left)
        {
            *visits = NodeVisits::new(visits.count(), self.current_tick);
        }
        self.current_node = Some(node);
        if self.by_node.len() >= MOST_NODES && self.by_node.get(&node).is_none() {
            self.forget_oldest();
        }
        let visits = self.by_node.entry(&node);
        if visits.count() == 0 || world.seconds_since(visits.last_tick()) >= LEAST_SECONDS_AWAY {
            *visits = NodeVisits::new(visits.count() + 1, visits.last_tick());
        }
    }

    fn forget_oldest(&mut self) {
        if let Some(&(oldest, _)) = self.by_node.iter().min_by_key(|(_, visits)| visits.last_tick()) {
            self.by_node.retain(|&node| node != oldest);
        }
    }

    /// Carries the visits over to another roadmap. Nodes that have one successor leave it the greatest of their counts.
    pub fn relocate(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        if self.nodes().all(|node| successor(node) == node) {
            return;
        }
        for &(node, old) in std::mem::take(&mut self.by_node).iter() {
            let new = self.by_node.entry(&successor(node));
            *new = NodeVisits::new(new.count().max(old.count()), new.last_tick().max(old.last_tick()));
        }
        self.current_node = self.current_node.map(successor);
    }
}
