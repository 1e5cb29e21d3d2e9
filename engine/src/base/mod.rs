//! What every other folder is built from: ids, plain data, random streams, source files and diagnostics.

mod color;
mod diagnostic;
pub mod effort;
mod family;
mod ids;
mod interned;
mod lean_map;
mod random;
mod source;
mod spelling;
mod value;
mod warm;

pub use color::Color;
pub use diagnostic::{Diagnostic, Problems, Severity};
pub use family::{Family, Homes, ROOT, STANDARD, plain};
pub use ids::{AgentId, DoorId, GroupId, Handle, NodeId, PlaceId, WallId};
pub use interned::Interned;
pub use lean_map::LeanMap;
pub use random::Random;
pub use source::{SourceFile, Spot};
pub use spelling::{nearest, suggest};
pub use value::{Table, Value};
pub use warm::warm;

/// A short string that is cheap to copy: the name of anything.
pub type Name = smol_str::SmolStr;
