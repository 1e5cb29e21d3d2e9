//! The drive that takes an agent across a link. It waits its turn, and the turn goes with the drive.

use serde::{Deserialize, Serialize};

use crate::base::AgentId;
use crate::world::{Passage, World};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cross {
    pub passage: Passage,
    /// The tick at which it was bound. Those who have waited longest go first.
    pub since: u64,
    pub stage: CrossStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrossStage {
    Waiting,
    OnLink,
    /// The link's `run` is done, and the agent is about to be put at the far end.
    Landing,
    Across,
}

impl Cross {
    /// Whether it is still waiting, for a link that it can no longer take.
    pub(super) fn is_refused(&self, world: &World, agent: AgentId) -> bool {
        self.stage == CrossStage::Waiting
            && world.crossing_of(agent).is_none()
            && !(world.is_open_to(self.passage, Some(world.group_of(agent))) && world.is_at_entry(agent, self.passage))
    }
}
