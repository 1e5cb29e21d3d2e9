//! The API's global functions, and the tables of options that its calls take.

use super::options::OptionTable;
use super::{
    building, casting, claims, debug, drives, hiding_spots, items, paths, point_query, population, search, talk, vector,
};
use crate::script::native::LibraryFunction;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("vec", vector::new),
    LibraryFunction::new("print", debug::print),
    LibraryFunction::new("find", search::find),
];

pub fn option_tables() -> impl Iterator<Item = &'static OptionTable> {
    const OTHERS: &[OptionTable] = &[
        paths::OPTIONS,
        hiding_spots::OPTIONS,
        talk::SOUND_OPTIONS,
        search::FIND_OPTIONS,
        search::LEAD_OPTIONS,
        casting::OPTIONS,
        claims::OPTIONS,
        items::LAUNCH_OPTIONS,
        point_query::OPTIONS,
        population::SPAWN_OPTIONS,
        building::WALL_OPTIONS,
        building::PLACE_OPTIONS,
    ];
    drives::OPTION_TABLES.iter().chain(OTHERS)
}
