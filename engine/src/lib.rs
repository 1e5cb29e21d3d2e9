//! The simulation core of Zaroff. It opens no window, reads no clock and prints nothing.
//!
//! [`Project::find`] names what to run, [`Sim`] runs it, and [`Live`] is a `Sim` that follows its files.

mod base;
mod geometry;
mod locomotion;
mod mind;
mod nav;
mod pack;
mod script;
mod sense;
mod sim;
mod world;

pub use base::{AgentId, Diagnostic, Problems, Severity};
pub use glam::Vec2;
pub use pack::{Builtins, Project, parse_seeds};
pub use script::lua_surface;
pub use sim::{
    ActivityReport, AgentReport, Choice, Entry, Figure, Live, Pose, Rgba, Row, Sim, Start, Test, Update, View,
};
