//! What every other folder is built from: ids, plain data, random streams, source files and diagnostics.

mod bits;
mod code;
mod color;
mod diagnostic;
pub mod fuel;
mod ids;
mod image;
mod interned;
mod lean_map;
mod name;
mod name_table;
pub mod outline;
mod pack_graph;
mod prefetch;
mod random;
mod source;
mod spelling;
mod value;

pub use bits::set_bits;
pub use code::Code;
pub use color::{Color, Rgba};
pub use diagnostic::{Diagnostic, Problems, Severity};
pub use ids::{AgentId, DoorId, FloorId, GroupId, Handle, ItemId, LinkId, Location, NodeId, PlaceId, WallId};
pub use image::{Image, Sprite};
pub use interned::Interned;
pub use lean_map::LeanMap;
pub use name::Name;
pub use name_table::{NameTable, plain};
pub use pack_graph::{PackGraph, ROOT, STANDARD};
pub use prefetch::prefetch;
pub use random::Random;
pub use source::{SourceFile, Span};
pub use spelling::{nearest, suggest};
pub use value::{Table, Value};
