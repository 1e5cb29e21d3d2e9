//! Ids. None is ever reused, so a handle kept in an agent's memory cannot come to mean something else.

use glam::Vec2;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(crate) u32);

        impl $name {
            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

/// One agent, for the whole of a run. It is a serial number, which no later agent gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AgentId(pub(crate) u32);

id!(GroupId);
id!(WallId);
id!(DoorId);
id!(PlaceId);
id!(LinkId);
id!(
    /// A serial number, which no later item gets.
    ItemId
);

/// A floor's slot. It is small, since every body has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FloorId(pub(crate) u8);

impl FloorId {
    /// The floor that `[world]` describes.
    pub const GROUND: Self = Self(0);
    /// The floors that a run can have, counting those that reloads have taken away.
    pub const MOST: usize = 128;

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A point of a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub position: Vec2,
    pub floor: FloorId,
}

impl FloorId {
    #[inline(always)]
    pub fn point(self, position: Vec2) -> Location {
        Location { position, floor: self }
    }
}

impl AgentId {
    /// The number that scripts and traces know it by, counted from 1.
    pub fn number(self) -> u32 {
        self.0.wrapping_add(1)
    }

    /// The agent that has this [`number`](Self::number). A run refuses one that it does not have.
    pub fn from_number(number: u32) -> Self {
        Self(number.wrapping_sub(1))
    }
}

/// A node of the roadmap, known by its position in whole centimetres. So a node that is kept in memory or in a file
/// still stands for the same point after the level, and with it the roadmap, has changed.
///
/// The second number has the floor in its top byte, so that a node fits in a Lua handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub i32, pub i32);

impl NodeId {
    const FLOOR_SHIFT: u32 = 24;

    pub fn at(Location { position, floor }: Location) -> Self {
        let floor_part = i32::from(floor.0) << Self::FLOOR_SHIFT;
        Self((position.x * 100.0).round() as i32, (position.y * 100.0).round() as i32 + floor_part)
    }

    /// A file may have a node whose y is below zero, so this rounds to the nearest floor.
    #[inline]
    pub fn floor(self) -> FloorId {
        FloorId((self.1.saturating_add(1 << (Self::FLOOR_SHIFT - 1)).max(0) >> Self::FLOOR_SHIFT) as u8)
    }

    /// Its x and y.
    #[inline]
    pub fn centimetres(self) -> [i32; 2] {
        [self.0, self.1 - (i32::from(self.floor().0) << Self::FLOOR_SHIFT)]
    }

    #[inline]
    pub fn position(self) -> Vec2 {
        Vec2::from(self.centimetres().map(|centimetres| centimetres as f32)) / 100.0
    }

    pub fn location(self) -> Location {
        self.floor().point(self.position())
    }
}

/// Its position alone.
impl std::fmt::Display for NodeId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [x, y] = self.centimetres().map(|centimetres| f64::from(centimetres) / 100.0);
        write!(f, "[{x}, {y}]")
    }
}

/// Something in the world that a script can hold and store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Handle {
    Agent(AgentId),
    Wall(WallId),
    Door(DoorId),
    Place(PlaceId),
    /// A bound drive: the agent that bound it, and its serial number there.
    Drive(AgentId, u32),
    Node(NodeId),
    Link(LinkId),
    Item(ItemId),
}
