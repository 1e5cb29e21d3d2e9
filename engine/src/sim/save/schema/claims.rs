//! Claims.

use serde::{Deserialize, Serialize};

use super::ground::Location;
use super::values::{AgentId, ItemId, Name, Selector, SlotId, Target, Vector};

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub what: Claimed,
    pub waits: bool,
    pub pace: Option<f32>,
    pub ticket: Option<u64>,
    pub status: Status,
    pub stand: Option<Stand>,
    pub moved_at: Option<u64>,
    pub unreachable: Vec<Target>,
}

#[derive(Serialize, Deserialize)]
pub enum Claimed {
    Place(SlotId),
    AnyPlace(Name),
    Item(ItemId),
    AnyItem(Name),
    Point(Location),
    Rank(AgentId),
    Partner(Selector),
}

#[derive(Serialize, Deserialize)]
pub enum Status {
    Asking,
    Waiting {
        place: Option<SlotId>,
        ahead: u32,
    },
    HasSlot {
        place: SlotId,
        slot: u32,
    },
    HasRoom {
        place: SlotId,
        offset: Vector,
    },
    HasItem(ItemId),
    HasPoint,
    HasRank {
        rank: u32,
        count: u32,
    },
    HasPartner {
        agent: AgentId,
        ticket: u64,
    },
    /// With the word that a script gets.
    Refused(Name),
}

#[derive(Serialize, Deserialize)]
pub struct Stand {
    pub at: Location,
    pub heading: Option<f32>,
    pub within: Option<f32>,
}
