//! A stretch of a run as one glTF 2.0 file.

mod animation;
mod document;
mod track;

pub use animation::Animation;
