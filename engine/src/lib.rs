//! The simulation core of Zaroff. It opens no window, reads no clock and prints nothing.
//!
//! [`Project::find`] names what to run, [`Sim`] runs it, and [`Live`] is a `Sim` that follows its files.

#![cfg_attr(
    not(feature = "inspect"),
    allow(dead_code, unused_imports, reason = "every folder has a few things that only the inspector reads")
)]

mod base;
mod config;
mod draw;
mod files;
mod geometry;
mod import;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(not(feature = "inspect"))]
mod inspect;
mod learning;
mod locomotion;
mod mind;
mod nav;
mod pack;
mod script;
mod sense;
mod sim;
mod world;

pub use base::{AgentId, Code, Diagnostic, Image, Problems, Rgba, Severity, Sprite};
#[cfg(feature = "inspect")]
pub use draw::{Bar, GroundScene, Tag};
pub use draw::{Dart, Figure};
pub use files::Builtins;
pub use glam::Vec2;
pub use inspect::snapshot::{Overlay, View};
pub use pack::{Project, parse_seeds, project};
pub use sim::{DoorPose, Entry, Live, Pose, Sim, Start, Test, Trouble, Update};
