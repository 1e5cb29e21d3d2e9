//! Ids. A slot is never reused, so a handle kept in an agent's memory cannot come to mean something else.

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

id!(
    /// One agent, for the whole of a run.
    AgentId
);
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

/// Something in the world that a script can hold and store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Handle {
    Agent(AgentId),
    Wall(WallId),
    Door(DoorId),
    Place(PlaceId),
    /// A bound drive: the agent that bound it, and its serial number there.
    Drive(AgentId, u32),
}
