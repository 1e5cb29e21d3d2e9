//! `zaroff train`.

mod command;
mod course;
mod curve;

pub use command::Train;
