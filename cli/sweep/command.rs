//! The flags of `zaroff sweep`, and the steps that it takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zaroff_engine::{Code, Diagnostic, Problems, Sim};
use zaroff_trials::{Design, FinishedRun, Job, MetricSummary, Row, Shard, Workers, summarise};

use super::resuming::SweepLedger;
use super::{csv_file, json, plot, table};
use crate::batch::{Cores, run_with_progress};
use crate::console::{self, GOOD, WARNING, count, escape};
use crate::interrupt;
use crate::outcome::{Outcome, Status, add_new_problems};
use crate::output::{FlaggedPath, Output, check_distinct, has_extension, wrong_extension};
use crate::target::{Target, parse_seeds};

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    target: Target,
    /// The seeds to run, both ends included
    #[arg(long, default_value = "1..20", value_name = "A..B")]
    seeds: String,
    /// Try each of these values, or five from a range as in `0.1..0.9:5`; repeat it to try every combination. The key `scenario` picks among the pack's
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
    /// Print the means and their intervals as JSON, in place of the table
    #[arg(long)]
    json: bool,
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
        let seeds = parse_seeds(&self.seeds)?;
        let design = Design::new(&self.target.project()?, &self.vary, seeds)?;
        self.check_outputs()?;
        let digests = load_variants(&design)?;
        let jobs: Vec<Job> = design.jobs(self.shard).collect();
        let workers = self.cores.workers();

        let mut rows = BTreeMap::new();
        for path in &self.merge {
            rows.extend(self.rows_to_merge(path, &design, &workers)?);
        }
        let mut ledger = SweepLedger::open(self.out.as_deref(), &digests, self.ticks)?;
        rows.extend(ledger.restore(&jobs, &design));
        rows.retain(|job, _| jobs.binary_search(job).is_ok());
        let jobs_left: Vec<Job> = jobs.iter().filter(|job| !rows.contains_key(job)).copied().collect();
        let all_runs = count(jobs.len(), "run");
        if !rows.is_empty() && !jobs_left.is_empty() {
            console::note(format!("{GOOD}resuming{GOOD:#} with {} of {all_runs} done", rows.len()));
        }

        let keep = |&job: &Job, run: FinishedRun| {
            if run.digest.is_some() && run.digest != digests[job.variant] {
                let message =
                    "the pack was edited during the sweep, so its runs would not be comparable; start it again";
                return Err(Diagnostic::error(message).with_code(Code::PackEdited));
            }
            ledger.record(job, &design, &run.row)?;
            rows.insert(job, run.row);
            Ok(())
        };
        run_with_progress(&workers, &jobs_left, |&job| FinishedRun::of_job(&design, job, self.ticks, &workers), keep)?;
        interrupt::allow_time_to_finish();
        if rows.len() < jobs.len() {
            let advice =
                if self.out.is_some() { "give the same command to resume" } else { "with --out, a sweep can resume" };
            self.print(&design, &rows, &shown_metrics(summarise(&design, &rows), &self.show));
            console::note(format!("{WARNING}stopped{WARNING:#} after {} of {all_runs}; {advice}", rows.len()));
            return Ok(Status::Interrupted);
        }
        // An output that fails costs neither the table nor the other, and the ledger is kept to try again with.
        let metrics = shown_metrics(summarise(&design, &rows), &self.show);
        let csv = self.out.as_ref().map(|path| csv_file::write(path, &design, &rows));
        let plot = self.plot.as_ref().map(|path| plot::draw(path, &design, &metrics));
        self.print(&design, &rows, &metrics);
        let status = failures_reported(&design, &rows, &metrics);
        let problems: Vec<Diagnostic> = [csv, plot].into_iter().flatten().filter_map(Result::err).collect();
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        ledger.forget(&jobs, &design);
        Ok(status)
    }

    fn print(&self, design: &Design, rows: &BTreeMap<Job, Row>, metrics: &[MetricSummary]) {
        if self.json {
            console::out(format!("{:#}", json::summary(design, rows, metrics)));
        } else {
            table::print(design, metrics);
        }
    }

    /// Finds a bad path before the wait. The files are opened only afterwards, since drafts that lay open for hours
    /// would be left behind by a kill.
    fn check_outputs(&self) -> Result<(), Diagnostic> {
        if let Some(path) = &self.plot
            && !has_extension(path, "png")
        {
            return Err(wrong_extension(path, "a plot's name must end in .png"));
        }
        let outputs = FlaggedPath::given([("--out", &self.out), ("--plot", &self.plot)]);
        check_distinct(&outputs)?;
        outputs.iter().try_for_each(|output| Output::check(output.path))
    }

    /// A CSV file does not say what it was made with, so one of its runs is repeated as a check.
    fn rows_to_merge(&self, path: &Path, design: &Design, workers: &Workers) -> Result<Vec<(Job, Row)>, Diagnostic> {
        let rows = csv_file::read(path, design)?;
        if let Some((job, row)) = rows.iter().rfind(|(_, row)| row.error.is_none())
            && let Some(repeat) = FinishedRun::of_job(design, *job, self.ticks, workers)
            && let Some(metric) = row.differing_metric(&repeat.row)
        {
            let seed = design.seeds[job.seed];
            let advice = "give the same --set and --ticks as it was made with";
            let message =
                format!("seed {seed} now gives another `{metric}`, so this is of other files or settings; {advice}");
            return Err(Diagnostic::in_file(path.display(), 0, message).with_code(Code::BadValue));
        }
        Ok(rows)
    }
}

/// Those that `--show` asks for.
pub fn shown_metrics(mut metrics: Vec<MetricSummary>, show: &[String]) -> Vec<MetricSummary> {
    // The name of a table stands for every value in it.
    let covers =
        |wanted: &str, metric: &MetricSummary| metric.name == wanted || metric.name.starts_with(&format!("{wanted}."));
    let unknown = show.iter().find(|wanted| !metrics.iter().any(|metric| covers(wanted, metric)));
    if let Some(name) = unknown {
        // The runs are done by now, so a slip in a name must not cost their table.
        console::notice(format!("no metric `{name}` is a number, so all are shown"));
    } else if !show.is_empty() {
        metrics.retain(|metric| show.iter().any(|wanted| covers(wanted, metric)));
    }
    metrics
}

/// Says how many runs failed, and what the first said.
pub fn failures_reported(design: &Design, rows: &BTreeMap<Job, Row>, metrics: &[MetricSummary]) -> Status {
    let errors: Vec<(&Job, &String)> = rows.iter().filter_map(|(job, row)| Some((job, row.error.as_ref()?))).collect();
    if let Some((job, error)) = errors.first() {
        let share = format!("{} of {}", errors.len(), count(rows.len(), "run"));
        console::note(format!("{WARNING}{share} failed{WARNING:#}, and the means leave them out. The first:"));
        let label = &design.variants[job.variant].label;
        let seed = design.seeds[job.seed];
        console::note(escape(&format!("  {label}, seed {seed}: {error}")));
    } else if metrics.is_empty() && !rows.is_empty() {
        console::notice("there is nothing to compare; have the rules' `metrics` return numbers");
    }
    Status::failure_if(!errors.is_empty())
}

/// Loads each variant once, so that a mistake shows before the wait, and returns their digests. If only some load, the
/// runs of the others become failed rows.
fn load_variants(design: &Design) -> Result<Vec<Option<u64>>, Problems> {
    let mut digests = Vec::new();
    let mut found = Vec::new();
    for variant in &design.variants {
        let loaded = Sim::new(&variant.project, design.seeds[0]);
        digests.push(loaded.as_ref().ok().map(Sim::digest));
        let problems = match &loaded {
            Ok(sim) => sim.problems(),
            Err(problems) => &problems.0,
        };
        add_new_problems(&mut found, problems.iter().map(|problem| variant.blame(problem)).collect());
    }
    if digests.iter().all(Option::is_none) {
        return Err(Problems(found));
    }
    console::problems(&found);
    Ok(digests)
}
