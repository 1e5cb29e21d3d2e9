//! The agents that wait for a path, and how far the searches for those have got.

use serde::{Deserialize, Serialize};

use super::values::{AgentId, SlotId, Target, Vector};

#[derive(Default, Serialize, Deserialize)]
pub struct PathQueue {
    pub requests: Vec<PathRequest>,
    pub searches: Vec<Search>,
    pub last_serial: u64,
    /// The last tick in which places were chosen for claims, and the fuel that that took.
    pub choosing_tick: u64,
    pub choosing_fuel: u32,
}

#[derive(Serialize, Deserialize)]
pub struct PathRequest {
    pub agent: AgentId,
    pub serial: u64,
    pub since: u64,
    pub target: Target,
    pub leg: Option<PathLeg>,
    pub searches: Vec<u64>,
    pub tries: u8,
    pub stage: PathStage,
}

#[derive(Serialize, Deserialize)]
pub enum PathStage {
    Queued,
    Searching { due: f64 },
    Ready { work: u64 },
    Turn { given: u64, work: u64 },
}

#[derive(Serialize, Deserialize)]
pub struct PathLeg {
    pub start: Vector,
    pub goal: SearchGoal,
}

#[derive(Serialize, Deserialize)]
pub struct SearchGoal {
    pub floor: SlotId,
    pub position: Vector,
    pub clearance: f32,
    /// Doors.
    pub barred: Vec<SlotId>,
    /// A group.
    pub costs_of: Option<SlotId>,
}

/// What it has found is not stored. It is run again, for so many `steps`.
#[derive(Serialize, Deserialize)]
pub struct Search {
    pub serial: u64,
    pub goal: SearchGoal,
    pub aim: Option<Vector>,
    pub steps: u32,
    pub last_wanted: u64,
}
