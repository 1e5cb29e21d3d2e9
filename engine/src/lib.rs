//! The simulation core of Zaroff. It opens no window, reads no clock and prints nothing.
//!
//! [`Project::find`] names what to run, [`Sim`] runs it, and [`Live`] is a `Sim` that follows its files.

mod base;
mod config;
mod draw;
mod files;
mod geometry;
mod import;
pub mod inspect;
mod learning;
mod locomotion;
mod mind;
mod nav;
mod pack;
mod script;
mod sense;
mod sim;
mod world;

pub use base::{AgentId, Code, Diagnostic, Problems, Severity};
pub use draw::{Dart, Figure, Overlay, Rgba, View};
pub use files::Builtins;
pub use glam::Vec2;
pub use pack::{Project, parse_seeds, project};
pub use script::lua_surface;
pub use sim::{DoorPose, Entry, Live, Pose, Sim, Start, Test, Trouble, Update};
