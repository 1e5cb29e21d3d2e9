//! Reading a level's JSON into serde structs. A value of the wrong type gives a warning, and reads as empty.

mod lenient;
mod mismatch;
mod parse;
mod values;

pub use lenient::read_structs;
pub use parse::parse;
pub use values::{Nullable, StrictFlag, StrictNumber};
