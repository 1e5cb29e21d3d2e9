//! What a run is running. A reload replaces it, and nothing else changes it.

use crate::base::AgentId;
use crate::mind::{Slot, Status};
use crate::pack::{LoadedPack, Project};

use super::state::State;

pub struct Program {
    /// Where the files are.
    pub project: Project,
    /// What they held when they were last loaded.
    pub pack: LoadedPack,
}

impl Program {
    /// Like `activity_path`, but for a label: it says so if the agent is idle because its root went wrong.
    pub fn shown_activity(&self, state: &State, agent: AgentId) -> String {
        match state.find_mind(agent).and_then(|mind| mind.tree.root.as_ref()) {
            Some(Slot::Ended(outcome)) if outcome.status == Status::Error => "script error".into(),
            Some(Slot::Ended(outcome)) if outcome.status == Status::Failed => "failed".into(),
            _ => self.activity_path(state, agent),
        }
    }

    /// What an agent is doing, from its root down, as `guard:pursue/chase:run`; or `idle`.
    pub fn activity_path(&self, state: &State, agent: AgentId) -> String {
        let Some(mind) = state.find_mind(agent) else { return "idle".into() };
        match &mind.tree.root {
            Some(Slot::Running(activity)) => activity.path(),
            Some(Slot::Ended(_)) => "idle".into(),
            None => {
                let about_to_start = &self.pack.library.root_calls[state.world.body(agent).group.index()].call;
                about_to_start.as_ref().map_or("idle".into(), |call| call.name.to_string())
            }
        }
    }
}
