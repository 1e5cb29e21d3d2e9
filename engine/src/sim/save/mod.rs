//! Saves: the state in a form that every later release can open.
//!
//! `schema` is the format, `convert` goes between that and the state, and `file` holds the chain of migrations.

mod convert;
mod file;
mod resume;
mod schema;
