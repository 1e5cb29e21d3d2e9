//! Levels from an LDtk project.

mod layer;
mod level;
mod schema;

pub use level::{WantedLevel, read};
