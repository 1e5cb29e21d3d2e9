//! The flags of `zaroff train`, and the steps that it takes.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;

use indicatif::ProgressBar;
use zaroff_engine::{Code, Diagnostic, Problems, Project, Sim};
use zaroff_trials::{Design, FinishedRun, Job, Row, Variant, VariedKey, Workers, summarise};

use super::course::{Course, Lesson};
use super::curve;
use crate::batch::{Cores, run_with_progress};
use crate::console::{self, GOOD, WARNING, count, escape};
use crate::ledger::stamp;
use crate::outcome::{Outcome, Status};
use crate::output::{FlaggedPath, Output, check_distinct, has_extension, wrong_extension};
use crate::sweep::{failures_reported, shown_metrics, table};
use crate::target::{Target, parse_seeds};

/// The shares of the training after which a plot has a point.
const MILESTONES: [f64; 4] = [0.1, 0.25, 0.5, 1.0];
const USUAL_CHECKS: u64 = 100;

#[derive(clap::Args)]
pub struct Train {
    #[command(flatten)]
    target: Target,
    /// The seeds to train on, in order
    #[arg(long, default_value = "1..200", value_name = "A..B")]
    seeds: String,
    /// The file of learned utilities to write, for a scenario's `learned`
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    /// Draw the learning curve
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    /// The seeds on which to compare trained agents with untrained ones [default: the next 100]
    #[arg(long, value_name = "A..B")]
    check: Option<String>,
    /// Keep what these groups learn, and have the others start each run afresh [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    groups: Vec<String>,
    /// The metrics to print and plot [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    show: Vec<String>,
    #[command(flatten)]
    cores: Cores,
}

impl Train {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?;
        let seeds = parse_seeds(&self.seeds)?;
        let check_seeds = self.check_seeds(&seeds)?;
        self.check_outputs()?;
        let sim = Sim::new(&project, seeds[0])?;
        self.check_groups(&sim)?;
        let mut milestones: Vec<usize> = MILESTONES.map(|share| (share * seeds.len() as f64).ceil() as usize).into();
        milestones.dedup();
        let stamp = stamp(sim.digest(), (&self.seeds, &self.groups));
        let mut course = Course::open(self.out.with_added_extension("partial"), stamp, &self.groups)?;
        if course.done > 0 {
            console::note(format!("{GOOD}resuming{GOOD:#} with {} of {} done", course.done, count(seeds.len(), "run")));
        }

        let workers = self.cores.workers();
        let bar = ProgressBar::new(seeds.len() as u64).with_style(console::progress_style("run"));
        while let Some(&seed) = seeds.get(course.done) {
            bar.set_position(course.done as u64);
            match course.teach(&project, seed, milestones.contains(&(course.done + 1)), &workers)? {
                Lesson::Learned => {}
                Lesson::Interrupted => return Ok(stopped(&bar, &course)),
                Lesson::Failed(error) => {
                    bar.finish_and_clear();
                    console::problem(&error);
                    console::notice(format!(
                        "the run of seed {seed} failed; the {} before it are in {}",
                        course.done,
                        course.file().display()
                    ));
                    return Ok(Status::Failure);
                }
            }
        }
        bar.finish_and_clear();
        if let Err(nothing) = course.check_something_was_learned(&self.target.name) {
            course.close();
            return Err(nothing.into());
        }
        Output::create(&self.out)?.finish_with(course.learned.as_bytes())?;
        console::note(format!(
            "{GOOD}wrote{GOOD:#} {}, for a scenario's `learned`",
            escape(&self.out.display().to_string())
        ));

        let design = self.comparison(&project, &course, &milestones, check_seeds)?;
        let Some(rows) = run_all(&design, &workers) else { return Ok(stopped(&bar, &course)) };
        let metrics = shown_metrics(summarise(&design, &rows), &self.show);
        table::print(&design, &metrics);
        if let Some(path) = &self.plot {
            curve::draw(path, &design, &metrics)?;
        }
        course.close();
        Ok(failures_reported(&design, &rows, &metrics))
    }

    fn check_seeds(&self, training: &[u64]) -> Result<Vec<u64>, Diagnostic> {
        let last = training.iter().copied().max().unwrap_or(0);
        let Some(text) = &self.check else {
            return Ok((1..=USUAL_CHECKS).map(|step| last.wrapping_add(step)).collect());
        };
        let refuse = |message: String| Diagnostic::in_file("--check", 0, message).with_code(Code::BadValue);
        let seeds = zaroff_engine::parse_seeds(text).map_err(refuse)?;
        let trained_on = std::collections::BTreeSet::from_iter(training);
        match seeds.iter().find(|seed| trained_on.contains(seed)) {
            Some(seed) => {
                Err(refuse(format!("seed {seed} is trained on, which would flatter the result; choose others")))
            }
            None => Ok(seeds),
        }
    }

    fn check_outputs(&self) -> Result<(), Diagnostic> {
        if !has_extension(&self.out, "toml") {
            return Err(wrong_extension(&self.out, "the name of a file of learned utilities must end in .toml"));
        }
        if let Some(path) = self.plot.as_ref().filter(|path| !has_extension(path, "png")) {
            return Err(wrong_extension(path, "a plot's name must end in .png"));
        }
        let is_learned = |text: String| text.lines().any(|line| line.starts_with("kind") && line.contains("learned"));
        if std::fs::read_to_string(&self.out).is_ok_and(|text| !text.trim().is_empty() && !is_learned(text)) {
            return Err(wrong_extension(
                &self.out,
                "this file holds something other than learned utilities; name another",
            ));
        }
        let out = Some(self.out.clone());
        let outputs = FlaggedPath::given([("--out", &out), ("--plot", &self.plot)]);
        check_distinct(&outputs)?;
        outputs.iter().try_for_each(|output| Output::check(output.path))
    }

    fn check_groups(&self, sim: &Sim) -> Result<(), Diagnostic> {
        let scenario = sim.inspector().scenario_as_written();
        let known: Vec<&str> =
            scenario.get("groups").iter().flat_map(|it| it.entries()).map(|(name, _)| name.as_str()).collect();
        match self.groups.iter().find(|group| !known.contains(&group.as_str())) {
            Some(group) => {
                let message = format!("there is no group `{group}`; there are {}", known.join(", "));
                Err(Diagnostic::in_file("--groups", 0, message).with_code(Code::UnknownName))
            }
            None => Ok(()),
        }
    }

    /// Untrained agents, and trained ones at the end or, for a plot, at each milestone.
    fn comparison(
        &self,
        project: &Project,
        course: &Course,
        milestones: &[usize],
        seeds: Vec<u64>,
    ) -> Result<Design, Problems> {
        let variant = |runs: usize, label: String, project: Project| Variant {
            values: vec![runs.to_string()],
            label,
            project,
            assignments: Vec::new(),
        };
        let mut variants = vec![variant(0, "before training".into(), project.clone())];
        let skipped = if self.plot.is_some() { 0 } else { milestones.len() - 1 };
        for (&runs, learned) in milestones.iter().zip(&course.milestones).skip(skipped) {
            let taught = course.taught(project, &runs.to_string(), learned)?;
            variants.push(variant(runs, format!("after {}", count(runs, "run")), taught));
        }
        let values = variants.iter().map(|variant| variant.values[0].clone()).collect();
        Ok(Design { keys: vec![VariedKey { name: "training".into(), values }], variants, seeds })
    }
}

fn stopped(bar: &ProgressBar, course: &Course) -> Status {
    bar.finish_and_clear();
    console::note(format!(
        "{WARNING}stopped{WARNING:#} after {} of training; give the same command to resume",
        count(course.done, "run")
    ));
    Status::Interrupted
}

/// `None` if it was interrupted.
fn run_all(design: &Design, workers: &Workers) -> Option<BTreeMap<Job, Row>> {
    let jobs: Vec<Job> = design.jobs(None).collect();
    let mut rows = BTreeMap::new();
    let keep = |&job: &Job, run: FinishedRun| {
        rows.insert(job, run.row);
        Ok::<(), Infallible>(())
    };
    let Ok(()) = run_with_progress(workers, &jobs, |&job| FinishedRun::of_job(design, job, None, workers), keep);
    (rows.len() == jobs.len()).then_some(rows)
}
