//! What the editor knows of Lua and TOML as text. Positions are in bytes.

pub mod api;
pub mod completion;
pub mod definition;
pub mod highlight;
pub mod lines;
mod syntax;

pub use syntax::Language;
