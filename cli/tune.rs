//! `zaroff tune`.

use std::path::PathBuf;

use indicatif::ProgressBar;
use serde_json::{Map, Value, json};
use zaroff_engine::{Code, Diagnostic, Problems, Project};
use zaroff_session::{edits_of_assignments, write_file};
use zaroff_trials::Row;
use zaroff_trials::tuning::{Answer, Finding, Goal, Keeper, Question, Stopped, tune};

use crate::batch::Cores;
use crate::console::{self, GOOD, STRONG, WARNING, count, escape};
use crate::interrupt;
use crate::ledger::{Ledger, RunKey, stamp};
use crate::outcome::{Outcome, Status};
use crate::target::Target;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("goal").required(true)))]
pub struct Tune {
    #[command(flatten)]
    target: Target,
    /// A setting to search, and its range; repeat it for more
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,
    /// Search for this mean of a metric, as in `win=0.5`
    #[arg(long, value_name = "METRIC=VALUE", group = "goal")]
    until: Option<String>,
    /// Search for the highest mean of this metric
    #[arg(long, value_name = "METRIC", group = "goal")]
    maximize: Option<String>,
    /// Search for the lowest mean of this metric
    #[arg(long, value_name = "METRIC", group = "goal")]
    minimize: Option<String>,
    /// The runs to do in all; four times as many halve the error [default: 800, and 200 for each setting]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    runs: Option<u32>,
    /// The first of the seeds to use; another gives an independent search
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seed: u32,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Put the answer into the scenario's file, keeping its comments
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    cores: Cores,
}

struct Progress {
    ledger: Ledger,
    digest: u64,
    bar: ProgressBar,
    /// Those that have been asked for.
    keys: Vec<RunKey>,
    resumed: usize,
}

impl Keeper for Progress {
    fn earlier(&mut self, settings: &str, seed: u64) -> Option<Row> {
        let key = RunKey { stamp: stamp(self.digest, settings), seed };
        let row = self.ledger.earlier_runs.get(&key).cloned();
        self.keys.push(key);
        self.resumed += usize::from(row.is_some());
        self.bar.inc(row.is_some().into());
        row
    }

    fn finished(&mut self, settings: &str, seed: u64, row: &Row) -> Result<(), Diagnostic> {
        self.bar.inc(1);
        self.ledger.record(&RunKey { stamp: stamp(self.digest, settings), seed }, row)
    }
}

impl Tune {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?;
        let (metric, goal) = self.goal()?;
        let question = Question::new(&project, &self.vary, metric, goal, self.runs.map(|runs| runs as usize))?;
        let file = self.write.then(|| scenario_file(&project)).transpose()?;
        let ledger_path = PathBuf::from(format!("{}.tune.partial", project.name().replace(['/', '\\'], "-")));
        let mut progress = Progress {
            ledger: Ledger::open(ledger_path.clone())?,
            digest: question.digest,
            bar: ProgressBar::new(question.runs as u64).with_style(console::progress_style("run")),
            keys: Vec::new(),
            resumed: 0,
        };
        let outcome = tune(&question, self.seed.into(), &self.cores.workers(), &mut progress);
        progress.bar.finish_and_clear();
        interrupt::allow_time_to_finish();
        if progress.resumed > 0 {
            console::note(format!("{GOOD}resumed{GOOD:#} with {} done", count(progress.resumed, "run")));
        }
        let kept = format!("the finished runs are in {}", ledger_path.display());
        let answer = match outcome {
            Ok(answer) => answer,
            Err(Stopped::Interrupted) => {
                console::note(format!("{WARNING}stopped{WARNING:#}; {kept}, so give the same command to resume"));
                return Ok(Status::Interrupted);
            }
            Err(Stopped::RunFailed(problem)) => {
                console::problem(&problem);
                console::notice(format!("mend that, or narrow the range; {kept}"));
                return Ok(Status::Failure);
            }
            Err(Stopped::Refused(problem)) => return Err(problem.into()),
        };

        self.print(&question, &answer);
        let is_out_of_reach = answer.findings.contains(&Finding::OutOfReach);
        match file {
            Some(_) if is_out_of_reach => console::notice("nothing is written, since the target was not reached"),
            Some(file) => {
                write_answer(&project, &answer, file)?;
                for setting in &self.target.set {
                    console::notice(format!("the answer holds with `--set {setting}`, which is not written"));
                }
            }
            None => {}
        }
        progress.ledger.forget(progress.keys, "search");
        Ok(Status::failure_if(is_out_of_reach))
    }

    fn goal(&self) -> Result<(&str, Goal), Diagnostic> {
        let Some(until) = &self.until else {
            let best = self.maximize.as_deref().map(|metric| (metric, Goal::Most));
            return Ok(best.unwrap_or_else(|| (self.minimize.as_deref().unwrap_or_default(), Goal::Least)));
        };
        let parts = until.split_once('=').and_then(|(metric, value)| Some((metric, value.trim().parse::<f64>().ok()?)));
        match parts {
            Some((metric, value)) if value.is_finite() => Ok((metric, Goal::Target(value))),
            _ => {
                let message = "expected `metric=number`, such as `win=0.5`";
                Err(Diagnostic::in_file(format!("--until {until}"), 0, message).with_code(Code::BadValue))
            }
        }
    }

    fn print(&self, question: &Question, answer: &Answer) {
        let findings: Vec<String> = answer.findings.iter().map(|finding| finding.describe(question)).collect();
        let best = question.settings.iter().map(|setting| setting.key.clone()).zip(answer.values.iter().copied());
        if self.json {
            let no_difference =
                |finding: &Finding| if let Finding::NoDifference(key) = finding { Some(key.clone()) } else { None };
            let report = json!({
                "best": Map::from_iter(best.map(|(key, value)| (key, Value::from(value)))),
                "mean": answer.mean,
                "low": answer.interval.low,
                "high": answer.interval.high,
                "runs": answer.runs,
                "reachable": !answer.findings.contains(&Finding::OutOfReach),
                "no_difference": Vec::from_iter(answer.findings.iter().filter_map(no_difference)),
            });
            console::out(format!("{report:#}"));
        } else {
            for (key, value) in best {
                console::out(format!("{STRONG}{} = {value}{STRONG:#}", escape(&key)));
            }
            console::out(escape(&answer.describe(question)));
        }
        for finding in findings {
            if self.json { console::note(escape(&finding)) } else { console::out(escape(&finding)) }
        }
    }
}

/// It is looked for before the wait.
fn scenario_file(project: &Project) -> Result<PathBuf, Diagnostic> {
    let editing = project.editing();
    editing.folder().zip(editing.scenario_path()).map(|(folder, path)| folder.join(path)).ok_or_else(|| {
        let message =
            "--write needs a scenario's file, and this is built in or in an archive; copy it with `zaroff new`";
        Diagnostic::error(message).with_code(Code::UnreadableFile)
    })
}

fn write_answer(project: &Project, answer: &Answer, file: PathBuf) -> Result<(), Problems> {
    let text = project.editing().with_edits(edits_of_assignments(&answer.assignments)).editing().draft()?;
    write_file(&file, &text).map_err(|why| Diagnostic::error(why).with_code(Code::UnreadableFile))?;
    console::note(format!("{GOOD}wrote{GOOD:#} {}", escape(&file.display().to_string())));
    Ok(())
}
