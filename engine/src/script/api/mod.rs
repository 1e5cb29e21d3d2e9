//! What scripts can call.
//!
//! Each topic has a file, which lists its fields and methods in a table of `Member`s. `class.rs` says which tables each
//! kind of value has, and `dispatch.rs` finds a member when a script uses it. The members are written with the helpers
//! in `arguments.rs`, `options.rs`, `targets.rs`, `selectors.rs`, `permissions.rs` and `results.rs`.

mod agent;
mod arguments;
mod building;
mod casting;
mod claims;
mod class;
pub mod curve;
pub mod debug;
pub mod dispatch;
mod drives;
mod fixtures;
pub mod globals;
mod hiding_spots;
pub mod host;
pub mod hud;
mod items;
mod learning;
mod links;
pub mod math;
mod member;
mod no_path;
mod options;
mod paths;
mod permissions;
mod point_query;
mod population;
mod results;
mod roadmap;
mod search;
mod selectors;
mod sensors;
mod talk;
mod targets;
mod things_in_sight;
pub mod vector;
mod way;
mod world;

pub use class::{Class, complaint};
pub use drives::COMMON as DRIVE_OPTIONS;
pub use member::Access;
pub use member::surplus_arguments;
pub use options::OptionTable;
pub use options::unknown_option;
pub use search::FIND_OPTIONS;
