//! Items.

use serde::{Deserialize, Serialize};

use super::ground::Location;
use super::values::{AgentId, ItemId, Name, Table, Vector};

#[derive(Default, Serialize, Deserialize)]
pub struct Items {
    /// Each agent's are in the order in which it took them, and the removed ones in the order in which they went.
    pub all: Vec<Item>,
    /// How many there have ever been.
    pub spawned: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub kind: Name,
    pub at: Location,
    pub state: ItemState,
    pub public: Table,
}

#[derive(Serialize, Deserialize)]
pub enum ItemState {
    Lying,
    Carried(AgentId),
    Flying(Flight),
    Removed,
}

#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub thrower: AgentId,
    pub from: Vector,
    pub to: Vector,
    pub from_height: f32,
    pub to_height: f32,
    pub arc: f32,
    pub speed: f32,
    pub flown: f32,
}
