//! The report of a claim.

use serde::{Deserialize, Serialize};

use super::values::{AgentName, ValueReport};
use crate::base::{AgentId, Handle, PlaceId};
use crate::locomotion::{Claim, ClaimStatus, Grant};
use crate::world::World;

/// How a claim stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClaimReport {
    /// It has not been settled yet, or waits for an item, a point or a partner.
    Waiting,
    /// It waits for a place.
    Queued {
        /// The name of the place in whose queue it is.
        place: String,
        /// Those who are ahead of it, from the head.
        ahead: Vec<AgentName>,
        /// Those who are using the place.
        users: Vec<AgentName>,
    },
    /// It has room in a place.
    HasPlace {
        /// The name of the place.
        place: String,
        /// Counted from 1, if the place has slots.
        slot: Option<u32>,
    },
    /// It follows a leader.
    HasRank {
        /// Counted from 1.
        rank: u32,
        /// How many follow that leader.
        count: u32,
        /// The metres a second that it asks the leader to keep under.
        pace: Option<f32>,
    },
    /// It has this item or partner or, with `None`, its point.
    Has(Option<ValueReport>),
    /// With the word that a script gets.
    Refused(String),
}

impl ClaimReport {
    pub(super) fn of(world: &World, claim: &Claim) -> Self {
        let names = |agents: &[AgentId]| agents.iter().map(|&agent| AgentName::of(world, agent)).collect();
        let name_of = |place: PlaceId| world.level.places[place.index()].name.to_string();
        let has = |handle: Handle| Self::Has(Some(ValueReport::of_handle(world, handle)));
        match claim.status {
            ClaimStatus::Asking | ClaimStatus::Waiting { place: None, .. } => Self::Waiting,
            ClaimStatus::Waiting { place: Some(place), ahead } => {
                let line = world.claims.waiting_for(place);
                let ahead = names(&line[..line.len().min(ahead as usize)]);
                Self::Queued { place: name_of(place), ahead, users: names(world.claims.users_of(place)) }
            }
            ClaimStatus::Granted(Grant::Slot { place, slot }) => {
                Self::HasPlace { place: name_of(place), slot: Some(slot + 1) }
            }
            ClaimStatus::Granted(Grant::Room { place, .. }) => Self::HasPlace { place: name_of(place), slot: None },
            ClaimStatus::Granted(Grant::Rank { rank, count }) => Self::HasRank { rank, count, pace: claim.pace },
            ClaimStatus::Granted(Grant::Item(item)) => has(Handle::Item(item)),
            ClaimStatus::Granted(Grant::Partner { agent, .. }) => has(Handle::Agent(agent)),
            ClaimStatus::Granted(Grant::Point) => Self::Has(None),
            ClaimStatus::Refused(refusal) => Self::Refused(refusal.word().into()),
        }
    }
}
