//! What agents may spend on paths in a tick, and what they have spent.

use crate::base::AgentId;
use crate::nav::{Overrun, SharedSearch};
use crate::world::Target;

/// What agents may spend on paths in one think phase, in fuel.
pub struct PathService<'a> {
    /// For one block of agents together.
    pub share: usize,
    /// For one agent that has a turn.
    pub turn: usize,
    pub searches: &'a [SharedSearch],
}

/// What one block of agents has spent on paths, and what it could not afford.
#[derive(Default)]
pub struct PathUsage {
    /// In fuel, as is the next.
    pub of_share: usize,
    pub in_turns: usize,
    pub asks: Vec<PathAsk>,
}

pub struct PathAsk {
    pub agent: AgentId,
    pub target: Target,
    pub overrun: Overrun,
}

impl PathUsage {
    /// What the agent that is thinking has last been told to wait for, in this think.
    pub fn just_asked_by(&self, agent: AgentId) -> Option<&PathAsk> {
        self.asks.last().filter(|ask| ask.agent == agent)
    }
}
