//! What each agent last gave as the reason for a failure, with `debug.explain`.

use std::collections::BTreeMap;

use crate::base::{AgentId, Diagnostic};
use crate::world::World;

/// The name of the watch that shows it.
pub const WATCH: &str = "why it failed";
/// A failure climbs the tree of activities by one level a think. An explanation that is older than this many seconds
/// is of some other failure.
const FRESH_SECONDS: f64 = 3.0;

#[derive(Default)]
pub struct Explanations(BTreeMap<AgentId, Explanation>);

struct Explanation {
    tick: u64,
    text: String,
}

impl Explanations {
    pub fn record(&mut self, agent: AgentId, tick: u64, text: String) {
        self.0.insert(agent, Explanation { tick, text });
    }

    /// Adds an agent's explanation to a warning about its failure, if it has just given one.
    pub fn add_to(&self, warning: &mut Diagnostic, agent: AgentId, world: &World) {
        let fresh = self.0.get(&agent).filter(|explanation| world.seconds_since(explanation.tick) <= FRESH_SECONDS);
        warning.traceback.extend(fresh.map(|explanation| format!("because {}", explanation.text)));
    }

    pub fn retain_agents(&mut self, world: &World) {
        self.0.retain(|agent, _| world.knows(*agent));
    }
}
