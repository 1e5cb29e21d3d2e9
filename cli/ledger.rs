//! The finished runs of a command that has not finished, kept in a file so that it can resume. It has a line of JSON for
//! each run, appended as the run ends, so a kill can spoil only the last. A command takes out only its own runs when it
//! is done, so one with other settings costs an unfinished one nothing.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use zaroff_engine::Diagnostic;
use zaroff_trials::Row;

use crate::console::{self, count};
use crate::output::{Output, cannot_write};

pub struct Ledger {
    path: PathBuf,
    file: File,
    pub earlier_runs: BTreeMap<RunKey, Row>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunKey {
    /// All that decides the run but its seed, so that a line is never taken for a run of other files.
    pub stamp: String,
    pub seed: u64,
}

/// A stamp for the runs of some files, with anything else that decides them.
pub fn stamp(digest: u64, rest: impl std::fmt::Debug) -> String {
    format!("{} {digest:016x} {rest:?}", env!("CARGO_PKG_VERSION"))
}

impl Ledger {
    pub fn open(path: PathBuf) -> Result<Self, Diagnostic> {
        let contents = std::fs::read(&path).unwrap_or_default();
        let file = File::options().create(true).append(true).open(&path).map_err(|error| cannot_write(&path, error))?;
        Ok(Self { path, file, earlier_runs: contents.split(|&byte| byte == b'\n').filter_map(parse_line).collect() })
    }

    pub fn record(&mut self, key: &RunKey, row: &Row) -> Result<(), Diagnostic> {
        self.file.write_all(line_of(key, row).as_bytes()).map_err(|error| cannot_write(&self.path, error))
    }

    /// Takes out the runs of a command that is done, and removes the file unless it has others. `noun` names the command.
    pub fn forget(self, keys: impl IntoIterator<Item = RunKey>, noun: &str) {
        let Self { path, file, mut earlier_runs } = self;
        for key in keys {
            earlier_runs.remove(&key);
        }
        drop(file);
        // A ledger that cannot be removed or shortened only spares the next command some runs.
        if earlier_runs.is_empty() {
            let _ = std::fs::remove_file(path);
            return;
        }
        let lines: String = earlier_runs.iter().map(|(key, row)| line_of(key, row)).collect();
        let _ = Output::create(&path).and_then(|output| output.finish_with(lines.as_bytes()));
        let runs = count(earlier_runs.len(), "run");
        console::notice(format!("{} keeps {runs} of an unfinished {noun}; resume that, or delete it", path.display()));
    }
}

/// The newline goes first, to part this line from one that was cut short.
fn line_of(key: &RunKey, row: &Row) -> String {
    format!("\n{}", json!({ "of": key.stamp, "seed": key.seed, "metrics": row.metrics, "error": row.error }))
}

/// `None` if the line is spoilt.
fn parse_line(bytes: &[u8]) -> Option<(RunKey, Row)> {
    let mut line: Value = serde_json::from_slice(bytes).ok()?;
    let metrics = serde_json::from_value(line.get_mut("metrics")?.take()).ok()?;
    let row = Row { metrics, error: line["error"].as_str().map(String::from) };
    let key = RunKey { stamp: line["of"].as_str()?.to_owned(), seed: line["seed"].as_u64()? };
    Some((key, row))
}
