//! `zaroff sweep`.

mod command;
mod csv_file;
mod design;
mod ledger;
mod plot;
mod rows;
mod statistics;
mod table;

pub use command::Sweep;
