//! What the rules have done to the level, and who is on a link.

use serde::{Deserialize, Serialize};

use super::values::{AgentId, Color, Name, SlotId, Table, Vector};

#[derive(Serialize, Deserialize)]
pub struct Location {
    pub position: Vector,
    pub floor: SlotId,
}

#[derive(Serialize, Deserialize)]
pub enum FixtureId {
    Wall(SlotId),
    Door(SlotId),
    Place(SlotId),
}

#[derive(Default, Serialize, Deserialize)]
pub struct LevelChanges {
    pub added: Vec<Addition>,
    /// How many there have ever been.
    pub additions: u32,
    pub moved: Vec<(FixtureId, Location)>,
    pub removed: Vec<FixtureId>,
    pub publics: Vec<(FixtureId, Table)>,
    pub disabled_links: Vec<SlotId>,
}

/// A wall or a place that the rules have added. Their ids are counted from 2^31.
#[derive(Serialize, Deserialize)]
pub struct Addition {
    pub id: FixtureId,
    pub name: Name,
    pub color: Color,
    pub tags: Vec<Name>,
    pub public: Table,
    pub shape: Shape,
    pub location: Location,
    /// Any of `bodies`, `sight`, `shots` and `sound`.
    pub blocks: Vec<Name>,
    pub height: f32,
    pub cost: Option<f32>,
    pub speed: Option<f32>,
    pub is_search_region: bool,
    #[serde(default)]
    pub seating: Seating,
    pub present: bool,
    /// The tick at which it goes, or went.
    pub until: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Seating {
    pub slots: Vec<Slot>,
    pub capacity: Option<u32>,
    pub queue: Vec<Vector>,
}

#[derive(Serialize, Deserialize)]
pub struct Slot {
    pub position: Vector,
    pub heading: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub enum Shape {
    Point(Vector),
    Circle { centre: Vector, radius: f32 },
    Area(Vec<Vec<Vector>>),
}

#[derive(Serialize, Deserialize)]
pub struct Passage {
    pub link: SlotId,
    pub is_backward: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Crossing {
    pub agent: AgentId,
    pub passage: Passage,
    pub since: u64,
    pub until: Option<u64>,
}
