//! What agents remember of what they have seen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::{AgentId, NodeId, SlotId, Vector};

/// Sorted by agent.
#[derive(Default, Serialize, Deserialize)]
pub struct Sightings(pub Vec<Sighting>);

#[derive(Serialize, Deserialize)]
pub struct Sighting {
    pub agent: AgentId,
    pub position: Vector,
    #[serde(default)]
    pub floor: SlotId,
    pub velocity: Vector,
    pub tick: u64,
}

#[derive(Serialize, Deserialize)]
pub struct ExploredMap {
    /// Of the ground's regions; 0 if it has not looked at the ground.
    pub fingerprint: u64,
    /// The same for other floors.
    #[serde(default)]
    pub floor_fingerprints: BTreeMap<SlotId, u64>,
    /// For each region, a bit for each of its points that has been seen.
    pub seen: BTreeMap<u64, u64>,
    /// Doors, in order.
    pub passed: Vec<SlotId>,
    pub position: Vector,
    #[serde(default)]
    pub floor: SlotId,
}

#[derive(Serialize, Deserialize)]
pub struct Visits {
    pub nodes: BTreeMap<NodeId, Visit>,
    pub here: Option<NodeId>,
    #[serde(default)]
    pub tick: u64,
}

/// How often a node was visited, and then the tick of the last visit.
#[derive(Serialize, Deserialize)]
pub struct Visit(pub u32, pub u64);
