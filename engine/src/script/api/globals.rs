//! The API's global functions, and the tables of options that its calls take.

use super::options::OptionTable;
use super::{debug, drives, hiding_spots, paths, search, talk, vector};
use crate::script::native::LibraryFunction;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("vec", vector::new),
    LibraryFunction::new("print", debug::print),
    LibraryFunction::new("find", search::find),
];

pub fn option_tables() -> impl Iterator<Item = &'static OptionTable> {
    const OTHERS: &[OptionTable] = &[paths::OPTIONS, hiding_spots::OPTIONS, talk::SOUND_OPTIONS, search::FIND_OPTIONS];
    drives::OPTION_TABLES.iter().chain(OTHERS)
}
