//! Levels from an LDtk project.

mod art;
mod cells;
mod layer;
mod level;
mod schema;

pub use level::{WantedLevel, read};
