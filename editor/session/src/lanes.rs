//! What each agent was doing at each tick, for the lanes of the timeline.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use zaroff_engine::{AgentId, Sim};

/// With more agents than this, only those that have been given a lane are recorded, and only from then on.
const MOST_AGENTS_RECORDED: usize = 32;
/// The oldest go first.
const MOST_STAYS: usize = 5000;
const MOST_LANES: usize = 200;

/// A time for which an agent did one thing. It lasts until the next.
pub struct Stay {
    /// When it began.
    pub tick: u64,
    /// The state of the agent's root, or else what that ran. It is `None` once the agent has been removed.
    pub doing: Option<String>,
}

/// The stays of each agent.
#[derive(Default)]
pub struct Lanes(BTreeMap<AgentId, VecDeque<Stay>>);

impl Lanes {
    /// From the oldest on.
    pub fn of(&self, agent: AgentId) -> impl Iterator<Item = &Stay> + Clone {
        self.0.get(&agent).into_iter().flatten()
    }

    pub(crate) fn sample(&mut self, sim: &Sim, watched: &BTreeSet<AgentId>) {
        let inspector = sim.inspector();
        let is_crowd = sim.poses().nth(MOST_AGENTS_RECORDED).is_some();
        let everyone = sim.poses().map(|pose| pose.id).take(if is_crowd { 0 } else { MOST_AGENTS_RECORDED });
        for agent in everyone.chain(watched.iter().copied()) {
            self.0.entry(agent).or_default();
        }
        if self.0.len() > MOST_LANES {
            self.0.retain(|&agent, _| watched.contains(&agent) || (!is_crowd && inspector.motion_of(agent).is_some()));
        }
        for (&agent, stays) in &mut self.0 {
            let doing = inspector.motion_of(agent).map(|_| inspector.headline(agent));
            if stays.back().is_none_or(|last| last.doing != doing) {
                stays.push_back(Stay { tick: sim.tick(), doing });
            }
            if stays.len() > MOST_STAYS {
                stays.pop_front();
            }
        }
    }

    /// Forgets what came after a tick.
    pub(crate) fn truncate(&mut self, tick: u64) {
        for stays in self.0.values_mut() {
            stays.retain(|stay| stay.tick <= tick);
        }
    }
}
