//! TOML documents: reading their keys, and editing them.

pub mod document;
pub mod edits;
pub mod fields;
