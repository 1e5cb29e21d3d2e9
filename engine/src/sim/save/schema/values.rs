//! Plain data, and the ids in it.

use serde::{Deserialize, Serialize};

pub type Name = smol_str::SmolStr;
/// `[x, y]`.
pub type Vector = [f32; 2];
/// A serial number, counted from 0.
pub type AgentId = u32;
/// A serial number, counted from 0.
pub type ItemId = u32;
/// A position in the save's list of the names of groups, walls, doors, places, links or floors.
pub type SlotId = u32;
/// A node of the roadmap: `[x, y]` in whole centimetres. Its floor's slot, times 2^24, is added to y.
pub type NodeId = [i32; 2];

#[derive(Default, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Nil,
    Number(f64),
    Text(Name),
    Bool(bool),
    Vector(Vector),
    Handle(Handle),
    Table(Table),
}

/// Each key with its value, or `None` if there are none.
#[derive(Default, Serialize, Deserialize)]
pub struct Table(pub Option<Vec<(Value, Value)>>);

#[derive(Serialize, Deserialize)]
pub enum Handle {
    Agent(AgentId),
    Wall(SlotId),
    Door(SlotId),
    Place(SlotId),
    /// The agent that bound it, and its serial number there.
    Drive(AgentId, u32),
    Node(NodeId),
    Link(SlotId),
    Item(ItemId),
}

#[derive(Serialize, Deserialize)]
pub enum Target {
    /// On the ground.
    Point(Vector),
    PointOnFloor(Vector, SlotId),
    Agent(AgentId),
    Place(SlotId),
    Door(SlotId),
    Wall(SlotId),
    Item(ItemId),
}

#[derive(Serialize, Deserialize)]
pub enum Selector {
    Anyone,
    Prey,
    Predator,
    Friend,
    OwnGroup,
    Group(SlotId),
    Tag(Name),
    One(AgentId),
}

#[derive(Serialize, Deserialize)]
pub struct Message {
    pub name: Name,
    pub data: Value,
    pub sender: Option<AgentId>,
}

/// A PCG stream of 32-bit numbers.
#[derive(Serialize, Deserialize)]
pub struct Random {
    pub state: u64,
    pub increment: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Color {
    pub name: Name,
    pub rgba: [u8; 4],
}
