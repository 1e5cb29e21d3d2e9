//! Why an agent is not making for its goal.

use serde::{Deserialize, Serialize};

use crate::base::AgentId;
use crate::inspect::values::{AgentName, ValueReport};
use crate::locomotion::Motor;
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
    pub(super) fn of(world: &World, agent: AgentId, motor: &Motor) -> Option<Self> {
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
