//! Levels from other programs: Tiled, LDtk and the Moving AI benchmarks.
//!
//! A Tiled or LDtk file is read into the structs of its `schema`, and from those into a `Drawing`. The scenario's map
//! selectors then choose the walls, doors and places of a `LevelDef` from the drawing.

mod art;
mod catalogue;
mod drawing;
mod fixtures;
mod form;
mod imported_level;
mod json;
mod labels;
mod ldtk;
mod links;
mod movingai;
mod outlines;
mod properties;
mod read;
mod scale;
mod selection;
mod selector;
mod tiled;

pub use imported_level::ImportedLevel;
pub use links::{DrawnLink, FarEnd};
pub use read::read;
