//! The runs of an unfinished sweep, kept in `FILE.csv.partial` so that it can resume. It has a line of JSON for each
//! run, appended as the run ends, so a kill can spoil only the last. A sweep takes out only its own runs when it
//! is done, so one with other settings costs an unfinished sweep nothing.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zaroff_engine::Diagnostic;
use zaroff_trials::{Design, Job, Row};

use crate::console::{self, count};
use crate::output::{Output, cannot_write, is_written_through};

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
        let Some(out) = out.filter(|out| !is_written_through(out)) else { return Ok(Self::default()) };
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

    /// `None` if the job's variant does not load.
    fn key(&self, job: Job, design: &Design) -> Option<RunKey> {
        Some(RunKey { stamp: self.stamps.get(job.variant)?.clone()?, seed: design.seeds[job.seed] })
    }

    /// Those of the jobs that an earlier, unfinished sweep has done.
    pub fn restore(&self, jobs: &[Job], design: &Design) -> BTreeMap<Job, Row> {
        let earlier = |job: Job| self.earlier_runs.get(&self.key(job, design)?).cloned();
        let rows: BTreeMap<Job, Row> = jobs.iter().filter_map(|&job| Some((job, earlier(job)?))).collect();
        if rows.is_empty() && !self.earlier_runs.is_empty() {
            let runs = count(self.earlier_runs.len(), "run");
            console::notice(format!(
                "the unfinished sweep's {runs} had other files or settings, so this starts afresh"
            ));
        }
        rows
    }

    pub fn record(&mut self, job: Job, design: &Design, row: &Row) -> Result<(), Diagnostic> {
        let Some(key) = self.key(job, design) else { return Ok(()) };
        let Some(LedgerFile { path, file }) = &mut self.file else { return Ok(()) };
        file.write_all(line_of(&key, row).as_bytes()).map_err(|error| cannot_write(path, error))
    }

    /// Takes out the runs of a sweep that is done, and removes the file unless it has others.
    pub fn forget(mut self, jobs: &[Job], design: &Design) {
        for &job in jobs {
            if let Some(key) = self.key(job, design) {
                self.earlier_runs.remove(&key);
            }
        }
        let Some(LedgerFile { path, file }) = self.file else { return };
        drop(file);
        // A ledger that cannot be removed or shortened only spares the next sweep some runs.
        if self.earlier_runs.is_empty() {
            let _ = std::fs::remove_file(path);
            return;
        }
        let lines: String = self.earlier_runs.iter().map(|(key, row)| line_of(key, row)).collect();
        let _ = Output::create(&path).and_then(|output| output.finish_with(lines.as_bytes()));
        let runs = count(self.earlier_runs.len(), "run");
        console::notice(format!("{} keeps {runs} of an unfinished sweep; resume that, or delete it", path.display()));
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
