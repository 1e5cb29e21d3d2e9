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
    /// What it adds to the test's `overall`.
    overall_terms: Vec<f64>,
}

impl SeedResult {
    /// Runs a test on one seed. `None` if it was interrupted.
    pub fn of_run(project: &Project, seed: u64, workers: &Workers) -> Option<Self> {
        let mut sim = match Sim::new(project, seed) {
            Ok(sim) => sim,
            Err(problems) => {
                return Some(Self { seed, problems: problems.0, script_failed: true, overall_terms: Vec::new() });
            }
        };
        if !workers.play(&mut sim, None) {
            return None;
        }
        let unmet = sim.unmet();
        let terms = sim.overall_terms();
        let mut errors = sim.errors();
        let overall_terms = terms.map_err(|problem| errors.push(problem)).unwrap_or_default();
        let script_failed = !errors.is_empty();
        Some(Self { seed, problems: if script_failed { errors } else { unmet }, script_failed, overall_terms })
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
    /// The lines of `overall` that do not hold. They are known once every seed is in.
    pub unmet_overall: Vec<Diagnostic>,
    project: Project,
    overall_terms: Vec<Vec<f64>>,
    failures: BTreeMap<u64, SeedResult>,
}

impl Verdict {
    /// With other seeds than the test's own, the same share of them must pass.
    pub fn new(project: &Project, test: &Test, other_seeds: Option<&[u64]>) -> Self {
        let seeds = other_seeds.unwrap_or(&test.seeds).to_vec();
        let needed = (test.at_least * seeds.len()).div_ceil(test.seeds.len());
        Self {
            seeds,
            needed,
            held: 0,
            unmet_overall: Vec::new(),
            project: project.clone(),
            overall_terms: Vec::new(),
            failures: BTreeMap::new(),
        }
    }

    /// Counts one seed in.
    pub fn add(&mut self, mut result: SeedResult) {
        self.overall_terms.push(std::mem::take(&mut result.overall_terms));
        if result.problems.is_empty() {
            self.held += 1;
        } else {
            self.failures.insert(result.seed, result);
        }
        if self.is_complete() && !self.has_script_failed() {
            let judged = Sim::new(&self.project, self.seeds[0]).map(|mut sim| sim.unmet_overall(&self.overall_terms));
            self.unmet_overall = judged.unwrap_or_else(|problems| problems.0);
        }
    }

    fn has_script_failed(&self) -> bool {
        self.failures.values().any(|failure| failure.script_failed)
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
        self.held >= self.needed && !self.has_script_failed() && self.unmet_overall.is_empty()
    }

    /// Seeds on which a script failed come first.
    pub fn failures(&self) -> Vec<&SeedResult> {
        let mut failures: Vec<&SeedResult> = self.failures.values().collect();
        failures.sort_by_key(|failure| !failure.script_failed);
        failures
    }
}
