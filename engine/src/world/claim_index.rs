//! Who has claimed what, as everyone may read it. Each claim is a drive of its agent, and this is derived from those.

use std::collections::BTreeMap;

use crate::base::{AgentId, ItemId, Location, PlaceId};

#[derive(Clone, Debug, Default)]
pub struct ClaimIndex {
    /// The agents that have any claim, in order.
    pub claimants: Vec<AgentId>,
    /// In the order in which they asked.
    pub users: BTreeMap<PlaceId, Vec<AgentId>>,
    /// In the order in which they asked.
    pub waiting: BTreeMap<PlaceId, Vec<AgentId>>,
    pub items: BTreeMap<ItemId, AgentId>,
    /// The points that have been granted, and the slots.
    pub points: Vec<ClaimedPoint>,
    /// By leader: the metres a second that its followers ask it to keep under.
    pub paces: BTreeMap<AgentId, f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct ClaimedPoint {
    pub agent: AgentId,
    pub at: Location,
}

impl ClaimIndex {
    pub fn users_of(&self, place: PlaceId) -> &[AgentId] {
        self.users.get(&place).map_or(&[], Vec::as_slice)
    }

    pub fn waiting_for(&self, place: PlaceId) -> &[AgentId] {
        self.waiting.get(&place).map_or(&[], Vec::as_slice)
    }
}
