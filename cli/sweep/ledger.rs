//! The runs of an unfinished sweep, kept in `FILE.csv.partial` so that it can resume. It has a line of JSON for each
//! run, appended as the run ends, so a kill can spoil only the last.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zaroff_engine::Diagnostic;

use super::design::{Design, Job};
use super::rows::Row;
use crate::console::{self, count};
use crate::output::{cannot_write, is_special};

/// The default keeps nothing, for a sweep with no file to put it beside.
#[derive(Default)]
pub struct Ledger {
    file: Option<LedgerFile>,
    /// By variant: all that decides its runs but the seed, so that a line is never taken for a run of other files.
    /// `None` if the variant does not load.
    stamps: Vec<Option<String>>,
    earlier_runs: BTreeMap<RunKey, Row>,
}

struct LedgerFile {
    path: PathBuf,
    file: File,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RunKey {
    stamp: String,
    seed: u64,
}

impl Ledger {
    /// `out` is the sweep's CSV file, and `digests` has one for each variant.
    pub fn open(out: Option<&Path>, digests: &[Option<u64>], ticks: Option<u64>) -> Result<Self, Diagnostic> {
        // A pipe or a device has no folder of ours to put the ledger in.
        let Some(out) = out.filter(|out| !is_special(out)) else { return Ok(Self::default()) };
        let path = out.with_added_extension("partial");
        let contents = std::fs::read(&path).unwrap_or_default();
        let file = File::options().create(true).append(true).open(&path).map_err(|error| cannot_write(&path, error))?;
        let stamp = |digest: u64| format!("{} {digest:016x} {ticks:?}", env!("CARGO_PKG_VERSION"));
        Ok(Self {
            file: Some(LedgerFile { path, file }),
            stamps: digests.iter().map(|digest| digest.map(stamp)).collect(),
            earlier_runs: contents.split(|&byte| byte == b'\n').filter_map(parse_line).collect(),
        })
    }

    fn stamp(&self, job: Job) -> Option<&String> {
        self.stamps.get(job.variant)?.as_ref()
    }

    /// Those of the jobs that an earlier, unfinished sweep has done.
    pub fn restore(&self, jobs: &[Job], design: &Design) -> BTreeMap<Job, Row> {
        let mut rows = BTreeMap::new();
        for &job in jobs {
            let Some(stamp) = self.stamp(job) else { continue };
            let key = RunKey { stamp: stamp.clone(), seed: design.seeds[job.seed] };
            if let Some(row) = self.earlier_runs.get(&key) {
                rows.insert(job, row.clone());
            }
        }
        if rows.is_empty() && !self.earlier_runs.is_empty() {
            let runs = count(self.earlier_runs.len(), "run");
            console::notice(format!(
                "the unfinished sweep's {runs} had other files or settings, so this starts afresh"
            ));
        }
        rows
    }

    pub fn record(&mut self, job: Job, design: &Design, row: &Row) -> Result<(), Diagnostic> {
        let seed = design.seeds[job.seed];
        let line = json!({ "of": self.stamp(job), "seed": seed, "metrics": row.metrics, "error": row.error });
        let Some(LedgerFile { path, file }) = &mut self.file else { return Ok(()) };
        // The newline goes first, to part this line from one that was cut short.
        file.write_all(format!("\n{line}").as_bytes()).map_err(|error| cannot_write(path, error))
    }

    pub fn remove(self) {
        if let Some(LedgerFile { path, file }) = self.file {
            drop(file);
            // A ledger that cannot be removed only spares the next sweep some runs.
            let _ = std::fs::remove_file(path);
        }
    }
}

/// `None` if the line is spoilt.
fn parse_line(bytes: &[u8]) -> Option<(RunKey, Row)> {
    let mut line: Value = serde_json::from_slice(bytes).ok()?;
    let metrics = serde_json::from_value(line.get_mut("metrics")?.take()).ok()?;
    let row = Row { metrics, error: line["error"].as_str().map(String::from) };
    let key = RunKey { stamp: line["of"].as_str()?.to_owned(), seed: line["seed"].as_u64()? };
    Some((key, row))
}
