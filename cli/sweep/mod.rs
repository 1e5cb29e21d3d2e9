//! `zaroff sweep`.

mod command;
mod csv_file;
mod ledger;
mod plot;
mod table;

pub use command::Sweep;
