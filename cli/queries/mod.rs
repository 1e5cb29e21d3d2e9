//! The file of queries that `zaroff path` reads, as a person, a spreadsheet or the Moving AI benchmarks wrote it.

mod cells;
mod file;
mod header;
mod moving_ai;
mod query;
mod table;

pub use file::QueryFile;
