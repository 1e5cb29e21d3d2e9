//! `zaroff sweep`.

mod design;
mod ledger;
mod plot;
mod rows;
mod summary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use zaroff_engine::{Diagnostic, Problems, Sim, parse_seeds};

use crate::Outcome;
use crate::batch::{Batch, Cores};
use crate::console::{self, GOOD, WARNING, count, tame};
use crate::output::Output;
use crate::target::Target;
use design::{Design, Job, Shard};
use ledger::Ledger;
use rows::Row;
use summary::Measure;

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    target: Target,
    /// The seeds to run, both ends included
    #[arg(long, default_value = "1..20", value_name = "A..B")]
    seeds: String,
    /// Try each of these values; repeat it to try every combination. The key `scenario` picks among the pack's
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<String>,
    /// The tick to stop each run at, in place of the scenario's duration
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Write a row for each run. With this, an interrupted sweep resumes when the command is given again
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    /// Draw the means and their intervals
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    /// The metrics to print and plot; the CSV has them all [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    show: Vec<String>,
    /// Do only the Kth of every N runs
    #[arg(long, value_name = "K/N", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Take finished runs from these files, such as those of the shards, and do only what they lack
    #[arg(long, value_name = "FILE.csv", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    cores: Cores,
}

impl Sweep {
    pub fn execute(self) -> Outcome {
        let seeds = parse_seeds(&self.seeds).map_err(|why| Diagnostic::in_file("--seeds", 0, why))?;
        let design = Design::new(&self.target.project()?, &self.vary, seeds)?;
        if let Some(path) =
            self.plot.as_ref().filter(|path| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("png")))
        {
            return Err(Diagnostic::in_file(path.display(), 0, "a plot's name must end in .png").into());
        }
        // Only to find a bad path now: drafts that lay open for hours would be left behind by a kill.
        for path in self.out.iter().chain(&self.plot) {
            Output::check(path)?;
        }
        let digests = digests(&design)?;
        let jobs: Vec<Job> = design.jobs(self.shard).collect();
        let (batch, mut rows) = (Batch::new(&self.cores), BTreeMap::new());
        for path in &self.merge {
            rows.extend(self.vetted(path, &design, &batch)?);
        }
        let mut ledger = Ledger::open(self.out.as_deref(), &digests, self.ticks)?;
        ledger.restore(&jobs, &design, &mut rows);
        rows.retain(|job, _| jobs.binary_search(job).is_ok());
        let left: Vec<Job> = jobs.iter().filter(|job| !rows.contains_key(job)).copied().collect();
        if left.len() < jobs.len() && !left.is_empty() {
            console::note(format!("{GOOD}resuming{GOOD:#} with {} of {} done", rows.len(), count(jobs.len(), "run")));
        }

        batch.each(
            &left,
            |&job| self.attempt(&design, job, &batch),
            |&job, (row, digest)| {
                if digest.is_some_and(|digest| Some(digest) != digests[job.variant]) {
                    return Err(Diagnostic::error(
                        "the pack was edited during the sweep, so its runs would not be comparable; start it again",
                    ));
                }
                ledger.record(job, &design, &row)?;
                rows.insert(job, row);
                Ok(())
            },
        )?;
        if rows.len() < jobs.len() {
            let next =
                if self.out.is_some() { "give the same command to resume" } else { "with --out, a sweep can resume" };
            summary::print(&design, &self.measures(&design, &rows));
            console::note(format!(
                "{WARNING}stopped{WARNING:#} after {} of {}; {next}",
                rows.len(),
                count(jobs.len(), "run")
            ));
            return Ok(ExitCode::from(130));
        }
        self.report(&design, &rows, ledger)
    }

    /// `None` if it was interrupted.
    fn attempt(&self, design: &Design, job: Job, batch: &Batch) -> Option<(Row, Option<u64>)> {
        match Sim::new(&design.variants[job.variant].project, design.seeds[job.seed]) {
            Err(problems) => Some((Row::new(Default::default(), problems.0.first()), None)),
            Ok(mut sim) => batch
                .play(&mut sim, self.ticks)
                .then(|| (Row::new(sim.metrics(), sim.errors().first()), Some(sim.digest()))),
        }
    }

    /// The rows of a file. It does not say what it was made with, so one of its runs is repeated as a check.
    fn vetted(&self, path: &Path, design: &Design, batch: &Batch) -> Result<Vec<(Job, Row)>, Diagnostic> {
        let rows = rows::read(path, design)?;
        if let Some((job, row)) = rows.iter().rfind(|(_, row)| row.error.is_none())
            && let Some((again, _)) = self.attempt(design, *job, batch)
            && let Some(metric) = row.differs_from(&again)
        {
            let message = format!(
                "seed {} now gives another `{metric}`, so this is of other files or settings; give the same --set and --ticks as it was made with",
                design.seeds[job.seed]
            );
            return Err(Diagnostic::in_file(path.display(), 0, message));
        }
        Ok(rows)
    }

    fn measures(&self, design: &Design, rows: &BTreeMap<Job, Row>) -> Vec<Measure> {
        let mut measures = summary::measure(design, rows);
        let covers =
            |wanted: &str, measure: &Measure| measure.name == wanted || measure.name.starts_with(&format!("{wanted}."));
        // The runs are done by now, so a slip in a name must not cost their table.
        if let Some(name) = self.show.iter().find(|name| !measures.iter().any(|measure| covers(name, measure))) {
            console::note(format!("{WARNING}note:{WARNING:#} no metric `{name}` is a number, so all are shown"));
        } else if !self.show.is_empty() {
            measures.retain(|measure| self.show.iter().any(|name| covers(name, measure)));
        }
        measures
    }

    fn report(&self, design: &Design, rows: &BTreeMap<Job, Row>, ledger: Ledger) -> Outcome {
        self.out.iter().try_for_each(|path| rows::write(path, design, rows))?;
        ledger.close();
        let measures = self.measures(design, rows);
        summary::print(design, &measures);
        if let Some(path) = &self.plot {
            plot::draw(path, design, &measures)?;
        }
        let failed: Vec<(&Job, &String)> =
            rows.iter().filter_map(|(job, row)| Some((job, row.error.as_ref()?))).collect();
        if let Some((job, error)) = failed.first() {
            let (label, seed) = (&design.variants[job.variant].label, design.seeds[job.seed]);
            let (failed, all) = (failed.len(), count(rows.len(), "run"));
            console::note(format!(
                "{WARNING}{failed} of {all} failed{WARNING:#}, and the means leave them out. The first:"
            ));
            console::note(tame(&format!("  {label}, seed {seed}: {error}")));
        } else if measures.is_empty() && !rows.is_empty() {
            console::note(format!(
                "{WARNING}note:{WARNING:#} there is nothing to compare; have the rules' `metrics` return numbers"
            ));
        }
        Ok(ExitCode::from(u8::from(!failed.is_empty())))
    }
}

/// Loads each variant once, so that a mistake shows before the wait. If some load, the others become failed rows.
fn digests(design: &Design) -> Result<Vec<Option<u64>>, Problems> {
    let (mut digests, mut found) = (Vec::new(), Vec::new());
    for variant in &design.variants {
        let loaded = Sim::new(&variant.project, design.seeds[0]);
        digests.push(loaded.as_ref().ok().map(Sim::digest));
        for problem in loaded.map_or_else(|problems| problems.0, |sim| sim.problems().to_vec()) {
            if !found.contains(&problem) {
                found.push(problem);
            }
        }
    }
    if digests.iter().all(Option::is_none) {
        return Err(Problems(found));
    }
    found.iter().for_each(console::problem);
    Ok(digests)
}
