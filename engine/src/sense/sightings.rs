//! Where an agent last saw each of the others.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{AgentId, FloorId};
use crate::world::World;

/// Agents remembered at once. Past this, the oldest sighting is forgotten.
const MOST_SIGHTINGS: usize = 64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sighting {
    pub agent: AgentId,
    pub position: Vec2,
    pub floor: FloorId,
    pub velocity: Vec2,
    pub tick: u64,
}

impl Sighting {
    pub fn now(world: &World, agent: AgentId) -> Self {
        let body = world.body(agent);
        Self { agent, position: body.position, floor: body.floor, velocity: body.velocity, tick: world.state.tick }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sightings {
    /// Sorted by agent, with at most one sighting of each.
    by_agent: Vec<Sighting>,
}

impl Sightings {
    /// `None` unless the sightings are in the order of their agents, with at most one of each.
    pub fn from_sorted(by_agent: Vec<Sighting>) -> Option<Self> {
        by_agent.is_sorted_by(|a, b| a.agent < b.agent).then_some(Self { by_agent })
    }

    pub fn of(&self, agent: AgentId) -> Option<Sighting> {
        self.find(agent).ok().map(|index| self.by_agent[index])
    }

    pub fn all(&self) -> &[Sighting] {
        &self.by_agent
    }

    /// Records the agents `seen` in this tick. Put the most important first, as there may not be room for all.
    pub fn record(&mut self, world: &World, seen: impl IntoIterator<Item = AgentId>) {
        for agent in seen.into_iter().take(MOST_SIGHTINGS) {
            let sighting = Sighting::now(world, agent);
            match self.find(agent) {
                Ok(index) => self.by_agent[index] = sighting,
                Err(index) => self.by_agent.insert(index, sighting),
            }
        }
        while self.by_agent.len() > MOST_SIGHTINGS {
            let oldest = (0..self.by_agent.len()).min_by_key(|&index| self.by_agent[index].tick).unwrap_or_default();
            self.by_agent.remove(oldest);
        }
    }

    /// The index of an agent's sighting or, as the error, the index at which it belongs.
    #[inline]
    fn find(&self, agent: AgentId) -> Result<usize, usize> {
        self.by_agent.binary_search_by_key(&agent, |sighting| sighting.agent)
    }
}
