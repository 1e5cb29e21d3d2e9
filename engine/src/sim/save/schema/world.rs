//! Bodies, doors, and what has been left on the roadmap.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ground::{Crossing, LevelChanges};
use super::items::Items;
use super::path_queue::PathQueue;
use super::values::{AgentId, Color, Name, NodeId, SlotId, Table, Vector};

/// The name in each slot. A `SlotId` is a position in one of these lists.
#[derive(Serialize, Deserialize)]
pub struct SlotNames {
    pub walls: Vec<Name>,
    pub doors: Vec<Name>,
    pub places: Vec<Name>,
    pub groups: Vec<Name>,
    #[serde(default)]
    pub links: Vec<Name>,
    /// If it is empty, there is only the ground.
    #[serde(default)]
    pub floors: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct World {
    pub tick: u64,
    pub bodies: Vec<Body>,
    pub profiles: Vec<Profile>,
    pub doors: Vec<Door>,
    #[serde(default)]
    pub traces: BTreeMap<DepositSite, Deposit>,
    #[serde(default)]
    pub changes: LevelChanges,
    #[serde(default)]
    pub crossings: Vec<Crossing>,
    #[serde(default)]
    pub items: Items,
    #[serde(default)]
    pub public: Table,
    #[serde(default)]
    pub path_queue: PathQueue,
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub position: Vector,
    pub velocity: Vector,
    pub facing: Vector,
    pub signals: BodyLanguage,
    pub sight_limit: f32,
    pub group: SlotId,
    pub alive: bool,
    #[serde(default)]
    pub floor: SlotId,
    #[serde(default)]
    pub crouching: bool,
}

#[derive(Serialize, Deserialize)]
pub struct BodyLanguage {
    pub wish: Vector,
    pub way: Vector,
    pub claim: f32,
    pub quarry: Option<AgentId>,
    #[serde(default)]
    pub hemmed: u8,
    #[serde(default)]
    pub stance: Stance,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Stance {
    Idle,
    #[default]
    Walking,
    GivingWay,
    Settled,
    Fixed,
    Crossing,
}

#[derive(Serialize, Deserialize)]
pub struct Profile {
    pub group: SlotId,
    pub tags: Vec<Name>,
    pub color: Option<Color>,
    pub public: Table,
    #[serde(default)]
    pub args: Table,
}

#[derive(Serialize, Deserialize)]
pub struct Door {
    pub angle: f32,
    pub goal: f32,
    pub locked: bool,
    pub held: f32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DepositSite {
    Mark(NodeId, Name),
    Edge(NodeId, NodeId),
}

/// An amount, and the tick at which it was that.
#[derive(Serialize, Deserialize)]
pub struct Deposit(pub f64, pub u64);
