//! Ids. None is ever reused, so a handle kept in an agent's memory cannot come to mean something else.

use glam::Vec2;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

impl AgentId {
    /// The number that scripts and traces know it by, counted from 1.
    pub fn number(self) -> u32 {
        self.0 + 1
    }
}

/// A node of the roadmap, known by its position in whole centimetres. So a node that is kept in memory or in a file
/// still stands for the same point after the level, and with it the roadmap, has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub i32, pub i32);

impl NodeId {
    pub fn at(position: Vec2) -> Self {
        Self((position.x * 100.0).round() as i32, (position.y * 100.0).round() as i32)
    }

    pub fn position(self) -> Vec2 {
        Vec2::new(self.0 as f32, self.1 as f32) / 100.0
    }
}

impl std::fmt::Display for NodeId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}, {}]", f64::from(self.0) / 100.0, f64::from(self.1) / 100.0)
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
}
