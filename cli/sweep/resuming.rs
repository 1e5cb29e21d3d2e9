//! The runs of an unfinished sweep, which are kept in `FILE.csv.partial`.

use std::collections::BTreeMap;
use std::path::Path;

use zaroff_engine::Diagnostic;
use zaroff_trials::{Design, Job, Row};

use crate::console::{self, count};
use crate::ledger::{Ledger, RunKey, stamp};
use crate::output::is_written_through;

pub struct SweepLedger {
    /// `None` for a sweep with no file to put it beside.
    ledger: Option<Ledger>,
    /// By variant; `None` if it does not load.
    stamps: Vec<Option<String>>,
}

impl SweepLedger {
    /// `out` is the sweep's file, and `digests` has one for each variant.
    pub fn open(out: Option<&Path>, digests: &[Option<u64>], ticks: Option<u64>) -> Result<Self, Diagnostic> {
        // A pipe or a device has no folder of ours to put the ledger in.
        let path = out.filter(|out| !is_written_through(out)).map(|out| out.with_added_extension("partial"));
        let stamps = digests.iter().map(|digest| digest.map(|digest| stamp(digest, ticks))).collect();
        Ok(Self { ledger: path.map(Ledger::open).transpose()?, stamps })
    }

    /// `None` if the job's variant does not load.
    fn key(&self, job: Job, design: &Design) -> Option<RunKey> {
        Some(RunKey { stamp: self.stamps[job.variant].clone()?, seed: design.seeds[job.seed] })
    }

    /// Those of the jobs that an earlier, unfinished sweep has done.
    pub fn restore(&self, jobs: &[Job], design: &Design) -> BTreeMap<Job, Row> {
        let Some(Ledger { earlier_runs, .. }) = &self.ledger else { return BTreeMap::new() };
        let earlier = |job: Job| earlier_runs.get(&self.key(job, design)?).cloned();
        let rows: BTreeMap<Job, Row> = jobs.iter().filter_map(|&job| Some((job, earlier(job)?))).collect();
        if rows.is_empty() && !earlier_runs.is_empty() {
            let runs = count(earlier_runs.len(), "run");
            console::notice(format!(
                "the unfinished sweep's {runs} had other files or settings, so this starts afresh"
            ));
        }
        rows
    }

    pub fn record(&mut self, job: Job, design: &Design, row: &Row) -> Result<(), Diagnostic> {
        self.key(job, design).zip(self.ledger.as_mut()).map_or(Ok(()), |(key, ledger)| ledger.record(&key, row))
    }

    pub fn forget(mut self, jobs: &[Job], design: &Design) {
        if let Some(ledger) = self.ledger.take() {
            ledger.forget(jobs.iter().filter_map(|&job| self.key(job, design)), "sweep");
        }
    }
}
