//! Walls, doors, places and bodies, and the commands that change them. Knows nothing of why agents act.

mod body;
mod command;
mod deposits;
mod describe;
mod door;
mod door_swinging;
mod fixture;
mod group;
mod json;
mod level;
mod level_def;
mod measures;
mod placement;
mod roster;
mod selector;
mod standing;
mod state;
mod target;

pub use body::{Body, BodyLanguage, Neighbor, Profile, Stance};
pub use command::{Command, Message};
pub use deposits::{Deposit, DepositSite, Deposits, Fading};
pub use describe::describe;
pub use door::{Door, DoorState};
pub use fixture::{Attributes, Fixture, tag_is_no_target};
pub use group::{Gait, Group, Minimums, Remember};
pub use level::Level;
pub use level_def::LevelDef;
pub use measures::Measures;
pub use placement::{Filled, Placer};
pub use roster::{Roster, retain_rows};
pub use selector::{GroupMember, Selector};
pub use standing::{FIRMNESS, StandingBodies, StandingBody};
pub use state::{MOST_AGENTS, World, WorldState};
pub use target::Target;
