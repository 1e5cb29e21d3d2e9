//! How a test goes, seed by seed.

use std::collections::BTreeMap;

use zaroff_engine::{Diagnostic, Project, Sim, Test};

use crate::workers::Workers;

/// How one seed went.
#[derive(Clone)]
pub struct SeedResult {
    /// Which seed.
    pub seed: u64,
    /// It passed if there are none.
    pub problems: Vec<Diagnostic>,
    /// Whether a script failed, which no `at_least` excuses.
    pub script_failed: bool,
}

impl SeedResult {
    /// Runs a test on one seed. `None` if it was interrupted.
    pub fn of_run(project: &Project, seed: u64, workers: &Workers) -> Option<Self> {
        let mut sim = match Sim::new(project, seed) {
            Ok(sim) => sim,
            Err(problems) => return Some(Self { seed, problems: problems.0, script_failed: true }),
        };
        if !workers.play(&mut sim, None) {
            return None;
        }
        let unmet = sim.unmet();
        let errors = sim.errors();
        let script_failed = !errors.is_empty();
        Some(Self { seed, problems: if script_failed { errors } else { unmet }, script_failed })
    }
}

/// How one test has gone so far.
#[derive(Clone)]
pub struct Verdict {
    /// Those that it is to be run on.
    pub seeds: Vec<u64>,
    /// How many of them must pass.
    pub needed: usize,
    /// How many have passed.
    pub held: usize,
    failures: BTreeMap<u64, SeedResult>,
}

impl Verdict {
    /// With other seeds than the test's own, the same share of them must pass.
    pub fn new(test: &Test, other_seeds: Option<&[u64]>) -> Self {
        let seeds = other_seeds.unwrap_or(&test.seeds).to_vec();
        let needed = (test.at_least * seeds.len()).div_ceil(test.seeds.len());
        Self { seeds, needed, held: 0, failures: BTreeMap::new() }
    }

    /// Counts one seed in.
    pub fn add(&mut self, result: SeedResult) {
        if result.problems.is_empty() {
            self.held += 1;
        } else {
            self.failures.insert(result.seed, result);
        }
    }

    /// How many seeds are in.
    pub fn done(&self) -> usize {
        self.held + self.failures.len()
    }

    /// Whether all of them are.
    pub fn is_complete(&self) -> bool {
        self.done() >= self.seeds.len()
    }

    /// It is final only once every seed is in.
    pub fn has_passed(&self) -> bool {
        self.held >= self.needed && !self.failures.values().any(|failure| failure.script_failed)
    }

    /// Seeds on which a script failed come first.
    pub fn failures(&self) -> Vec<&SeedResult> {
        let mut failures: Vec<&SeedResult> = self.failures.values().collect();
        failures.sort_by_key(|failure| !failure.script_failed);
        failures
    }
}
