//! Zaroff for C, and for any language that can call it. `cbindgen.toml` has the rules that hold for every function, and
//! `include/zaroff.h` is generated from this crate.

#![allow(unsafe_code, reason = "every function takes pointers from C")]
#![allow(clippy::missing_safety_doc, reason = "the top of the header says it once for all")]

mod arrays;
pub mod changes;
pub mod events;
pub mod game;
mod pointers;
pub mod project;
pub mod queries;
pub mod readings;
pub mod status;
