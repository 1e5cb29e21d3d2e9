//! Things an agent can head for.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{AgentId, DoorId, FloorId, Handle, ItemId, Location, PlaceId, Value, WallId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Point { point: Vec2, floor: FloorId },
    Agent(AgentId),
    Place(PlaceId),
    Door(DoorId),
    Wall(WallId),
    Item(ItemId),
}

impl Target {
    /// The word for its kind, which is also its key in what a cast or a flight has hit.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Point { .. } => "point",
            Self::Agent(_) => "agent",
            Self::Place(_) => "place",
            Self::Door(_) => "door",
            Self::Wall(_) => "wall",
            Self::Item(_) => "item",
        }
    }
}

impl From<Location> for Target {
    fn from(Location { position, floor }: Location) -> Self {
        Self::Point { point: position, floor }
    }
}

/// A point loses its floor, which `World::target_value` keeps.
impl From<Target> for Value {
    fn from(target: Target) -> Self {
        match target {
            Target::Point { point, .. } => Self::Vector(point),
            Target::Agent(id) => Self::Handle(Handle::Agent(id)),
            Target::Place(id) => Self::Handle(Handle::Place(id)),
            Target::Door(id) => Self::Handle(Handle::Door(id)),
            Target::Wall(id) => Self::Handle(Handle::Wall(id)),
            Target::Item(id) => Self::Handle(Handle::Item(id)),
        }
    }
}
