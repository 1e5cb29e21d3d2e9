//! The agents that wait for a path, and how far the searches for those have got. `sim/path_serving.rs` serves them.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::target::Target;
use crate::base::{AgentId, DoorId, FloorId, GroupId};

/// After so many tries, a request gets a turn that has no limit. Otherwise it could wait for ever, in a level that keeps
/// changing or for a target that keeps jumping.
const MOST_TRIES: u8 = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathQueue {
    pub requests: BTreeMap<AgentId, PathRequest>,
    /// Oldest first.
    pub searches: Vec<SearchRecord>,
    /// The last number that was given to a request or a search.
    pub last_serial: Serial,
    pub choosing: ChoosingWork,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Serial(pub u64);

impl Serial {
    /// Counts one on, and gives the new number.
    pub fn advance(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        self.0
    }
}

/// What choosing places for claims has taken of a tick's budget. It is part of the state, since claims are settled
/// again after a load or a rewind, and must then get no further.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ChoosingWork {
    pub tick: u64,
    pub fuel: u32,
}

impl ChoosingWork {
    pub fn fuel_in(self, tick: u64) -> usize {
        if self.tick == tick { self.fuel as usize } else { 0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathRequest {
    /// The lower goes first.
    pub serial: u64,
    /// The tick at which the agent first asked.
    pub since: u64,
    pub target: Target,
    /// The part of the way that was too much to find at once; `None` if that cannot be spread over several ticks.
    pub leg: Option<PathLeg>,
    /// The serials of the searches that it has waited for, in order. A way that takes links may need several.
    pub searches: Vec<u64>,
    /// How often it has had to ask again, or its search has had to start again.
    pub tries: u8,
    pub stage: PathStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PathStage {
    /// It has no search yet.
    Queued,
    /// It waits for the last of its searches, and looks again when the frontier of that is at `due`.
    Searching { due: f64 },
    /// It waits for room in a tick's budget, of which it needs about so much fuel.
    Ready { work: u64 },
    /// The agent may ask again in its first think after this tick. `work` is as it was when it was ready.
    Turn { given: u64, work: u64 },
}

/// A way between two free points of a floor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathLeg {
    pub start: Vec2,
    pub goal: SearchGoal,
}

/// All that decides the cheapest way to a point from anywhere, besides the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchGoal {
    pub floor: FloorId,
    pub position: Vec2,
    pub clearance: f32,
    /// The doors that may not be passed, in order.
    pub barred: Vec<DoorId>,
    /// `None` if a metre costs the same everywhere.
    pub costs_of: Option<GroupId>,
}

/// A search that runs backward from a goal, over several ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchRecord {
    pub serial: u64,
    pub goal: SearchGoal,
    /// The start that it makes for, if it is for one agent. With none, it spreads evenly.
    pub aim: Option<Vec2>,
    pub steps: u32,
    /// The last tick at which a request had a use for it.
    pub last_wanted: u64,
}

impl PathQueue {
    /// Whether an agent has asked for a path, and must not yet ask again.
    #[inline]
    pub fn is_waiting(&self, agent: AgentId) -> bool {
        self.requests.get(&agent).is_some_and(|request| !request.has_turn())
    }

    /// The earliest tick at which any of those who must not yet ask again first asked.
    pub fn oldest_waiting(&self) -> Option<u64> {
        self.requests.values().filter(|request| !request.has_turn()).map(|request| request.since).min()
    }

    /// Drops every search, since the level has changed under them.
    pub fn start_searches_again(&mut self) {
        self.searches.clear();
        for request in self.requests.values_mut().filter(|request| !request.searches.is_empty()) {
            request.searches.clear();
            request.tries = request.tries.saturating_add(1);
            if !request.has_turn() {
                request.stage = PathStage::Queued;
            }
        }
    }
}

impl PathRequest {
    pub fn has_turn(&self) -> bool {
        matches!(self.stage, PathStage::Turn { .. })
    }

    /// Whether its turn may take as long as it needs.
    pub fn is_unlimited(&self) -> bool {
        self.leg.is_none() || self.tries >= MOST_TRIES
    }
}

impl SearchGoal {
    pub fn has_mesh_of(&self, other: &Self) -> bool {
        self.floor == other.floor && self.clearance == other.clearance && self.costs_of == other.costs_of
    }

    /// Whether the two differ in nothing but their positions.
    pub fn is_like(&self, other: &Self) -> bool {
        self.has_mesh_of(other) && self.barred == other.barred
    }
}
