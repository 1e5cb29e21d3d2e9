//! Checking the table passed to `behavior` or one of its kin, and making a definition of it.

mod choice;
mod definition;
mod machine;
mod params;
mod part;
mod task;
mod tree;

pub use definition::{Heading, parse};
