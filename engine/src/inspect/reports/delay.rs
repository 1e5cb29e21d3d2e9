//! Why an agent is not making for its goal.

use serde::{Deserialize, Serialize};

use crate::base::AgentId;
use crate::inspect::values::{AgentName, ValueReport};
use crate::mind::Mind;
use crate::sim::has_fallen_due;
use crate::world::{Stance, World};

/// What keeps an agent from getting on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DelayReport {
    /// The way is too narrow for two.
    GivingWay {
        /// Who goes first.
        to: AgentName,
        /// What the agent does meanwhile.
        manner: MannerOfGivingWay,
    },
    /// Others stand between it and its target, and there is no nearer spot.
    Settled,
    /// It goes slowly, since its followers have fallen behind.
    WaitingForFollowers {
        /// The metres a second that it keeps under.
        pace: f32,
    },
    /// It is due to think, and the scenario's `think_budget` has had no room for it.
    WaitingToThink {
        /// Since it last thought.
        seconds: f64,
    },
    /// It has asked for a path that is too much work for one tick.
    WaitingForPath {
        /// Since it first asked.
        seconds: f64,
        /// How many agents asked before it, and are still waiting.
        ahead: usize,
    },
    /// It is trying to move, and has hardly been able to.
    HeldUp {
        /// The agent, door or wall in its way.
        by: ValueReport,
    },
}

/// How an agent lets another by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MannerOfGivingWay {
    /// It stays where it is.
    Waiting,
    /// It goes to a spot beside the way.
    SteppingAside,
    /// It goes back along the way.
    BackingOut,
}

impl DelayReport {
    pub(super) fn of(world: &World, agent: AgentId, mind: &Mind, has_think_budget: bool) -> Option<Self> {
        let last_think = mind.tree.last_think;
        if has_think_budget && has_fallen_due(world, agent, world.body(agent), last_think) {
            return Some(Self::WaitingToThink { seconds: world.seconds_since(last_think) });
        }
        let motor = &mind.data.motor;
        let requests = &world.state.path_queue.requests;
        if let Some(own) = requests.get(&agent) {
            let ahead = requests.values().filter(|other| other.serial < own.serial && !other.has_turn()).count();
            return Some(Self::WaitingForPath { seconds: world.seconds_since(own.since.min(world.state.tick)), ahead });
        }
        if let Some(giving_way) = motor.turn.as_ref().and_then(|turn| turn.giving_way) {
            let manner = match giving_way.spot {
                None => MannerOfGivingWay::Waiting,
                Some(_) if giving_way.is_backing_out => MannerOfGivingWay::BackingOut,
                Some(_) => MannerOfGivingWay::SteppingAside,
            };
            return Some(Self::GivingWay { to: AgentName::of(world, giving_way.to), manner });
        }
        if world.body(agent).language.stance == Stance::Settled {
            return Some(Self::Settled);
        }
        let pace = world.pace_asked_of(agent);
        if pace < world.speed_of(agent) {
            return Some(Self::WaitingForFollowers { pace });
        }
        let obstacle = motor.patience.is_stalled().then(|| motor.obstruction(world, agent))??;
        Some(Self::HeldUp { by: ValueReport::of(world, &obstacle.into()) })
    }
}
