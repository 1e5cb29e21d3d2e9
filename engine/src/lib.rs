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

/// What the editor is built on. Unlike the rest of this crate, it may change in any release.
#[doc(hidden)]
pub mod studio {
    pub use crate::pack::{Edit, Source};
    pub use crate::sim::{
        Act, ActivityReport, AgentReport, Choice, Clue, Datum, Graph, Happening, History, Row, Section, Setting, Thing,
        Timings,
    };
}

pub use sim::{Dart, DoorPose, Entry, Figure, Live, Overlay, Pose, Rgba, Sim, Start, Test, Trouble, Update, View};
