//! `zaroff test`.

use std::collections::BTreeMap;
use std::process::ExitCode;

use zaroff_engine::{Diagnostic, Problems, Project, Sim, parse_seeds};

use crate::Outcome;
use crate::batch::{Batch, Cores};
use crate::console::{self, ERROR, GOOD, count, tame};
use crate::target::Target;

/// Failing seeds that are spelled out for one test.
const SHOWN: usize = 3;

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

/// Why a seed did not pass.
struct Failure {
    problems: Vec<Diagnostic>,
    /// Whether a script failed, which no `at_least` excuses.
    broken: bool,
}

impl Test {
    pub fn execute(self) -> Outcome {
        let (project, batch) = (self.target.project()?, Batch::new(&self.cores));
        let seeds =
            self.seeds.as_deref().map(parse_seeds).transpose().map_err(|why| Diagnostic::in_file("--seeds", 0, why))?;
        let mut tests = project.tests();
        if tests.is_empty() {
            if Sim::new(&project, 1)?.test().expectations == 0 {
                let message =
                    "there are no tests here; add a scenario to tests/, with `extends` and a [test] that has `expect`";
                return Err(Diagnostic::in_file(&self.target.name, 0, message).into());
            }
            tests.push(project);
        }
        let (mut passed, mut unloaded) = (0, Vec::new());
        for test in &tests {
            match self.run(test, seeds.clone(), &batch) {
                _ if batch.is_stopped() => return Ok(ExitCode::from(130)),
                Ok(held) => passed += usize::from(held),
                Err(problems) => {
                    console::out(format!("{ERROR}FAILED{ERROR:#}  {}  could not be loaded", tame(&test.name())));
                    // Tests share scripts, and so their mistakes.
                    let fresh: Vec<Diagnostic> = problems.0.into_iter().filter(|it| !unloaded.contains(it)).collect();
                    unloaded.extend(fresh);
                }
            }
        }
        console::out(format!("{}: {passed} passed, {} failed", count(tests.len(), "test"), tests.len() - passed));
        if unloaded.is_empty() { Ok(ExitCode::from(u8::from(passed < tests.len()))) } else { Err(Problems(unloaded)) }
    }

    /// Runs one test on all its seeds, and says how it went.
    fn run(&self, project: &Project, other_seeds: Option<Vec<u64>>, batch: &Batch) -> Result<bool, Problems> {
        let test = Sim::new(project, 1)?.test();
        let seeds = other_seeds.unwrap_or_else(|| test.seeds.clone());
        let needed = (test.at_least * seeds.len()).div_ceil(test.seeds.len());
        let mut failures = BTreeMap::new();
        batch.each(
            &seeds,
            |&seed| attempt(project, seed, batch),
            |&seed, failure| {
                failures.extend(failure.map(|failure| (seed, failure)));
                Ok::<(), Problems>(())
            },
        )?;
        if batch.is_stopped() {
            return Ok(false);
        }
        let (held, broken) = (seeds.len() - failures.len(), failures.values().any(|failure| failure.broken));
        let passed = held >= needed && !broken;
        let verdict = if passed { format!("{GOOD}ok{GOOD:#}    ") } else { format!("{ERROR}FAILED{ERROR:#}") };
        let bar = if needed < seeds.len() { format!(", and it needs {needed}") } else { String::new() };
        console::out(format!(
            "{verdict}  {}  held on {held} of {}{bar}",
            tame(&project.name()),
            count(seeds.len(), "seed")
        ));
        if !passed {
            self.explain(project, failures);
        }
        Ok(passed)
    }

    fn explain(&self, project: &Project, failures: BTreeMap<u64, Failure>) {
        let mut failures: Vec<(u64, Failure)> = failures.into_iter().collect();
        failures.sort_by_key(|(_, failure)| !failure.broken);
        let settings: String = self.target.set.iter().map(|setting| format!(" --set {}", quoted(setting))).collect();
        for (seed, failure) in failures.iter().take(SHOWN) {
            for problem in &failure.problems {
                console::out(tame(&format!("  seed {seed}: {} ({})", problem.message, problem.location())));
            }
            console::out(tame(&format!("    zaroff open {} --seed {seed}{settings}", quoted(&project.target()))));
        }
        if let Some(others @ [_, ..]) = failures.get(SHOWN..) {
            let listed: Vec<String> = others.iter().take(20).map(|(seed, _)| seed.to_string()).collect();
            console::out(format!(
                "  also failed: {}{}",
                listed.join(", "),
                if others.len() > 20 { ", ..." } else { "" }
            ));
        }
    }
}

/// `None` if it was interrupted.
fn attempt(project: &Project, seed: u64, batch: &Batch) -> Option<Option<Failure>> {
    let mut sim = match Sim::new(project, seed) {
        Ok(sim) => sim,
        Err(problems) => return Some(Some(Failure { problems: problems.0, broken: true })),
    };
    batch.play(&mut sim, None).then(|| {
        let (unmet, errors) = (sim.unmet(), sim.errors());
        let broken = !errors.is_empty();
        Some(Failure { problems: if broken { errors } else { unmet }, broken }).filter(|it| !it.problems.is_empty())
    })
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
