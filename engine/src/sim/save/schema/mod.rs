//! What a save holds, in types of its own. Their names and shapes are the format, and never change once released.
//!
//! Each `format_N` is a whole save. The other files are parts, which formats share for as long as they are alike.

pub mod activities;
pub mod claims;
pub mod format_1;
pub mod format_2;
pub mod ground;
pub mod inline_definitions;
pub mod items;
pub mod learning;
pub mod locomotion;
pub mod path_queue;
pub mod senses;
pub mod trees;
pub mod values;
pub mod world;
