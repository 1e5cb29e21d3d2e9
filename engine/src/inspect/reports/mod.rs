//! The inspector, with a file for each kind of report that it makes.

pub mod activities;
pub mod actors;
pub mod agents;
pub mod decisions;
pub mod delay;
mod group_section;
pub mod hosting;
pub mod inspector;
pub mod level_identity;
pub mod machines;
mod names;
mod param_section;
pub mod picking;
pub mod policies;
pub mod queries;
pub mod repertoires;
pub mod resolved;
mod scenario_edits;
pub mod scenery;
pub mod settings;
pub mod sight;
mod source_map;
pub mod tasks;
pub mod timings;
mod toml_text;
pub mod trees;
pub mod written;
