//! `zaroff test`.

use zaroff_engine::{Code, Diagnostic, Problems, Project, Sim};
use zaroff_trials::{SeedResult, Verdict, Workers};

use crate::batch::{Cores, run_with_progress};
use crate::console::{self, ERROR, GOOD, count, escape};
use crate::outcome::{Outcome, Status, add_new_problems};
use crate::target::{DEFAULT_SEED, Target, parse_seeds};

/// For one test: the failing seeds whose problems are spelled out, and how many more are only listed.
const MOST_EXPLAINED: usize = 3;
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    target: Target,
    /// Other seeds than each test's own, as in `1..200`; the same share of them must pass
    #[arg(long, value_name = "A..B")]
    seeds: Option<String>,
    #[command(flatten)]
    cores: Cores,
}

impl Test {
    pub fn execute(self) -> Outcome {
        let project = self.target.project()?;
        let workers = self.cores.workers();
        let other_seeds = self.seeds.as_deref().map(parse_seeds).transpose()?;
        let tests = self.find_tests(project)?;
        let mut passed = 0;
        let mut load_errors = Vec::new();
        for test in &tests {
            let result = self.run_test(test, other_seeds.as_deref(), &workers);
            if workers.is_stopped() {
                return Ok(Status::Interrupted);
            }
            match result {
                Ok(has_passed) => passed += usize::from(has_passed),
                Err(problems) => {
                    console::out(format!("{ERROR}FAILED{ERROR:#}  {}  could not be loaded", escape(&test.name())));
                    add_new_problems(&mut load_errors, problems.0);
                }
            }
        }
        let failed = tests.len() - passed;
        console::out(format!("{}: {passed} passed, {failed} failed", count(tests.len(), "test")));
        if load_errors.is_empty() { Ok(Status::failure_if(failed > 0)) } else { Err(Problems(load_errors)) }
    }

    /// A scenario that has no tests in `tests/` may be a test itself.
    fn find_tests(&self, project: Project) -> Result<Vec<Project>, Problems> {
        let tests = project.tests();
        if !tests.is_empty() {
            return Ok(tests);
        }
        if Sim::new(&project, DEFAULT_SEED)?.test().expectations == 0 {
            let message =
                "there are no tests here; add a scenario to tests/, with `extends` and a [test] that has `expect`";
            return Err(Diagnostic::in_file(&self.target.name, 0, message).with_code(Code::MissingFile).into());
        }
        Ok(vec![project])
    }

    /// Runs one test on all its seeds, prints how it went, and returns whether it passed.
    fn run_test(&self, project: &Project, other_seeds: Option<&[u64]>, workers: &Workers) -> Result<bool, Problems> {
        let mut verdict = Verdict::new(project, &Sim::new(project, DEFAULT_SEED)?.test(), other_seeds);
        let seeds = verdict.seeds.clone();
        let count_in = |_: &u64, result: SeedResult| -> Result<(), Problems> {
            verdict.add(result);
            Ok(())
        };
        run_with_progress(workers, &seeds, |&seed| SeedResult::of_run(project, seed, workers), count_in)?;
        if workers.is_stopped() {
            return Ok(false);
        }
        let Verdict { held, needed, .. } = verdict;
        let has_passed = verdict.has_passed();
        let word = if has_passed { format!("{GOOD}ok{GOOD:#}    ") } else { format!("{ERROR}FAILED{ERROR:#}") };
        let name = escape(&project.name());
        let threshold = if needed < seeds.len() { format!(", and it needs {needed}") } else { String::new() };
        let overall = if verdict.unmet_overall.is_empty() { "" } else { ", but not overall" };
        console::out(format!("{word}  {name}  held on {held} of {}{threshold}{overall}", count(seeds.len(), "seed")));
        for problem in &verdict.unmet_overall {
            console::out(escape(&format!("  overall: {} ({})", problem.message, problem.location())));
        }
        if !has_passed {
            self.explain(project, &verdict.failures());
        }
        Ok(has_passed)
    }

    fn explain(&self, project: &Project, failures: &[&SeedResult]) {
        let (explained, others) = failures.split_at(failures.len().min(MOST_EXPLAINED));
        let target = quoted(&project.target());
        let settings: String = self.target.set.iter().map(|setting| format!(" --set {}", quoted(setting))).collect();
        for SeedResult { seed, problems, .. } in explained {
            for problem in problems {
                console::out(escape(&format!("  seed {seed}: {} ({})", problem.message, problem.location())));
            }
            console::out(escape(&format!("    zaroff open {target} --seed {seed}{settings}")));
        }
        if !others.is_empty() {
            let mut listed: Vec<String> = others.iter().take(MOST_LISTED).map(|it| it.seed.to_string()).collect();
            if others.len() > MOST_LISTED {
                listed.push("...".into());
            }
            console::out(format!("  also failed: {}", listed.join(", ")));
        }
    }
}

/// A word as a shell must be given it.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-./=:,+".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}
