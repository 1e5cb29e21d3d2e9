//! Format 2. It leaves out removed agents that nothing refers to, and holds their learning pooled.

use serde::{Deserialize, Serialize};

use super::activities::{Mind, RulesState, Suspensions};
use super::format_1;
use super::inline_definitions::InlineScript;
use super::learning::Situation;
use super::senses::Sightings;
use super::values::{AgentId, Name, SlotId};
use super::world::{SlotNames, World};

/// The bodies, profiles, minds and sightings are of the `agents`, in that order.
#[derive(Serialize, Deserialize)]
pub struct Save {
    pub seed: u64,
    pub tick_rate: f64,
    pub layout: SlotNames,
    pub world: World,
    /// Ascending.
    pub agents: Vec<AgentId>,
    /// Agents that there have ever been.
    pub spawned: u32,
    /// Oldest first.
    pub recently_removed: Vec<AgentId>,
    pub minds: Vec<Mind>,
    pub sightings: Vec<Sightings>,
    pub referee: RulesState,
    pub strikes: Suspensions,
    pub forgotten_learning: Vec<Pool>,
    /// Of the files that the run was under.
    pub digest: Option<u64>,
    /// The `--set`s that the run was under, each as `dotted.key=value`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<String>,
    /// Where a script has no entry, its inline definitions are taken to be numbered in the order of the file.
    pub inline_definitions: Vec<InlineScript>,
}

/// What the forgotten agents of one group had learned of one repertoire.
#[derive(Serialize, Deserialize)]
pub struct Pool {
    pub group: SlotId,
    pub repertoire: Name,
    pub estimates: Vec<PooledEstimate>,
}

#[derive(Serialize, Deserialize)]
pub struct PooledEstimate {
    /// `None` for the behavior's overall estimate.
    pub situation: Option<Situation>,
    pub behavior: Name,
    pub total_samples: f64,
    pub samples: u32,
    pub mean: f64,
    pub square: f64,
}

/// Every removed agent counts as just removed, so those that nothing refers to are forgotten as the run goes on.
impl From<format_1::Save> for Save {
    fn from(old: format_1::Save) -> Self {
        let spawned = old.world.bodies.len() as u32;
        Self {
            agents: (0..spawned).collect(),
            spawned,
            recently_removed: (0..spawned).filter(|&agent| !old.world.bodies[agent as usize].alive).collect(),
            forgotten_learning: Vec::new(),
            seed: old.seed,
            tick_rate: old.tick_rate,
            layout: old.layout,
            world: old.world,
            minds: old.minds,
            sightings: old.sightings,
            referee: old.referee,
            strikes: old.strikes,
            digest: old.digest,
            overrides: Vec::new(),
            inline_definitions: Vec::new(),
        }
    }
}
