//! Where an agent last saw each of the others.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::AgentId;
use crate::world::World;

/// Agents remembered at once. Past this the oldest sighting goes.
const REMEMBERED: usize = 64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sighting {
    pub agent: AgentId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub tick: u64,
}

impl Sighting {
    pub fn now(world: &World, agent: AgentId) -> Self {
        let body = world.body(agent);
        Self { agent, position: body.position, velocity: body.velocity, tick: world.state.tick }
    }
}

/// Sorted by agent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sightings(Vec<Sighting>);

impl Sightings {
    pub fn of(&self, agent: AgentId) -> Option<Sighting> {
        self.0.binary_search_by_key(&agent, |sighting| sighting.agent).ok().map(|at| self.0[at])
    }

    pub fn all(&self) -> &[Sighting] {
        &self.0
    }

    /// Records those `seen` this tick, most important first.
    pub fn record(&mut self, world: &World, seen: impl IntoIterator<Item = AgentId>) {
        for sighting in seen.into_iter().take(REMEMBERED).map(|agent| Sighting::now(world, agent)) {
            match self.0.binary_search_by_key(&sighting.agent, |known| known.agent) {
                Ok(at) => self.0[at] = sighting,
                Err(at) => self.0.insert(at, sighting),
            }
        }
        while self.0.len() > REMEMBERED {
            let oldest = (0..self.0.len()).min_by_key(|&at| self.0[at].tick).unwrap_or_default();
            self.0.remove(oldest);
        }
    }
}
