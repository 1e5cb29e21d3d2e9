//! Everything that decides how a run goes on, apart from its pack. It is exactly what a save holds.

use std::collections::BTreeMap;

use crate::base::{AgentId, GroupId, Name};
use crate::learning::Pool;
use crate::mind::{Mind, RulesState, Suspensions};
use crate::sense::Sightings;
use crate::world::World;

/// What the agents that have been forgotten had learned, by the group that they were placed as and by repertoire.
pub type ForgottenLearning = BTreeMap<GroupId, BTreeMap<Name, Pool>>;

pub struct State {
    pub seed: u64,
    /// Its `state` and `tick_rate` are saved. The rest follows from those and from the pack.
    pub world: World,
    /// By row.
    pub minds: Vec<Mind>,
    /// By row.
    pub sightings: Vec<Sightings>,
    pub rules: RulesState,
    pub suspensions: Suspensions,
    pub forgotten_learning: ForgottenLearning,
}

impl State {
    pub fn tick(&self) -> u64 {
        self.world.state.tick
    }

    pub fn mind(&self, agent: AgentId) -> &Mind {
        &self.minds[self.world.row(agent)]
    }

    pub fn mind_mut(&mut self, agent: AgentId) -> &mut Mind {
        &mut self.minds[self.world.row(agent)]
    }

    /// For an id that comes from outside the state, and so may be of an agent that has been forgotten.
    pub fn find_mind(&self, agent: AgentId) -> Option<&Mind> {
        self.minds.get(self.world.row(agent))
    }

    pub fn sightings_of(&self, agent: AgentId) -> &Sightings {
        &self.sightings[self.world.row(agent)]
    }

    /// The living agents that were put into the world as one of a group, whatever they have joined since.
    pub fn agents_placed_as(&self, group: GroupId) -> Vec<AgentId> {
        self.world.living().filter(|&agent| self.mind(agent).tree.root_group == group).collect()
    }
}
