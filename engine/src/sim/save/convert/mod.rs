//! From the state to the schema and back. A field can be renamed or rearranged at will, as long as this keeps up.

mod activities;
mod claims;
mod failures;
mod ground;
mod inline_definitions;
mod items;
mod learning;
mod locomotion;
mod path_queue;
mod repertoires;
mod rules;
mod saved;
mod senses;
mod state;
mod tasks;
mod trees;
mod values;
mod world;

pub use saved::Damage;
pub use state::{Restored, save_state};
