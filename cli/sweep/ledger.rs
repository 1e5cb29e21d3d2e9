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
use crate::console::{self, WARNING, count};
use crate::output::cannot_write;

#[derive(Default)]
pub struct Ledger {
    file: Option<(PathBuf, File)>,
    /// By variant: all that decides its runs but the seed, so that a line is never taken for a run of other files.
    stamps: Vec<Option<String>>,
    /// By stamp and seed.
    earlier: BTreeMap<(String, u64), Row>,
}

impl Ledger {
    pub fn open(out: Option<&Path>, digests: &[Option<u64>], ticks: Option<u64>) -> Result<Self, Diagnostic> {
        // A pipe or a device has no folder of ours to put it in.
        let Some(out) = out.filter(|out| out.symlink_metadata().ok().is_none_or(|existing| existing.is_file())) else {
            return Ok(Self::default());
        };
        let path = out.with_added_extension("partial");
        let text = std::fs::read(&path).unwrap_or_default();
        let earlier =
            text.split(|&byte| byte == b'\n').filter_map(|line| entry(serde_json::from_slice(line).ok()?)).collect();
        let file = File::options().create(true).append(true).open(&path).map_err(|error| cannot_write(&path, error))?;
        let stamp = |digest: u64| format!("{} {digest:016x} {ticks:?}", env!("CARGO_PKG_VERSION"));
        Ok(Self { file: Some((path, file)), stamps: digests.iter().map(|digest| digest.map(stamp)).collect(), earlier })
    }

    fn stamp(&self, job: Job) -> Option<&String> {
        self.stamps.get(job.variant)?.as_ref()
    }

    /// Adds the runs that are already done to `rows`.
    pub fn restore(&self, jobs: &[Job], design: &Design, rows: &mut BTreeMap<Job, Row>) {
        let done =
            |&job: &Job| Some((job, self.earlier.get(&(self.stamp(job)?.clone(), design.seeds[job.seed]))?.clone()));
        let found: Vec<(Job, Row)> = jobs.iter().filter_map(done).collect();
        if found.is_empty() && !self.earlier.is_empty() {
            let runs = count(self.earlier.len(), "run");
            console::note(format!(
                "{WARNING}note:{WARNING:#} the unfinished sweep's {runs} had other files or settings, so this starts afresh"
            ));
        }
        rows.extend(found);
    }

    pub fn record(&mut self, job: Job, design: &Design, row: &Row) -> Result<(), Diagnostic> {
        let line = json!({ "of": self.stamp(job), "seed": design.seeds[job.seed], "metrics": row.metrics, "error": row.error });
        // The newline goes first, to part it from a line that was cut short.
        let append = |(path, file): &mut (PathBuf, File)| {
            file.write_all(format!("\n{line}").as_bytes()).map_err(|error| cannot_write(path, error))
        };
        self.file.as_mut().map_or(Ok(()), append)
    }

    pub fn close(self) {
        // If it cannot be removed, it only saves the next sweep some runs.
        let _ = self.file.map(|(path, _)| path).map(std::fs::remove_file);
    }
}

fn entry(mut line: Value) -> Option<((String, u64), Row)> {
    let row = Row {
        metrics: serde_json::from_value(line.get_mut("metrics")?.take()).ok()?,
        error: line["error"].as_str().map(String::from),
    };
    Some(((line["of"].as_str()?.to_owned(), line["seed"].as_u64()?), row))
}
