//! Doing the runs that a search asks for. The search depends only on what they come to, so one that is given its
//! finished runs again goes the same way. That is how it resumes.

use std::collections::BTreeMap;

use zaroff_engine::{Code, Diagnostic, Sim};

use super::question::Question;
use super::sampling::Point;
use crate::design::Variant;
use crate::rows::{FinishedRun, Row};
use crate::workers::Workers;

/// Whoever keeps a search's finished runs, and shows its progress. `settings` are the assignments of one run.
pub trait Keeper {
    /// What a run came to, if it was finished before an interruption.
    fn earlier(&mut self, settings: &str, seed: u64) -> Option<Row>;

    /// A run has been finished, and has not failed.
    fn finished(&mut self, settings: &str, seed: u64, row: &Row) -> Result<(), Diagnostic>;
}

/// Why a search has no answer.
#[derive(Debug)]
pub enum Stopped {
    /// It was asked to stop.
    Interrupted,
    /// A run has failed. Leaving it out would bend the answer.
    RunFailed(Diagnostic),
    /// The metric is unknown, the pack has been edited, or a run cannot be kept.
    Refused(Diagnostic),
}

/// Some candidates, all run on the same seeds.
pub struct Round {
    pub points: Vec<Point>,
    /// By candidate, and then by seed.
    pub values: Vec<Vec<f64>>,
}

pub struct Runs<'a> {
    pub question: &'a Question,
    pub workers: &'a Workers,
    pub keeper: &'a mut dyn Keeper,
    /// Every seed up to this one has been used.
    pub last_seed: u64,
    pub done: usize,
}

impl Runs<'_> {
    /// Runs each point on so many seeds that no round has had before.
    pub fn round(&mut self, points: Vec<Point>, seed_count: usize) -> Result<Round, Stopped> {
        let seeds = self.last_seed + 1..=self.last_seed + seed_count as u64;
        self.last_seed = *seeds.end();
        self.done += points.len() * seed_count;
        let variants: Vec<Variant> = points.iter().map(|point| self.question.variant_at(point)).collect();
        let mut numbers = BTreeMap::new();
        let mut jobs = Vec::new();
        for (candidate, variant) in variants.iter().enumerate() {
            for seed in seeds.clone() {
                match self.keeper.earlier(&variant.label, seed) {
                    Some(row) => {
                        numbers.insert((candidate, seed), number_in(self.question, &row, variant, seed)?);
                    }
                    None => jobs.push((candidate, seed)),
                }
            }
        }

        let Self { question, workers, keeper, .. } = self;
        let run =
            |&(candidate, seed): &(usize, u64)| FinishedRun::of_variant(&variants[candidate], seed, None, workers);
        workers.run_jobs(&jobs, run, |&(candidate, seed), FinishedRun { row, .. }| {
            let variant = &variants[candidate];
            if let Some(error) = &row.error {
                let message = format!("the run of seed {seed} with {} failed: {error}", variant.label);
                return Err(Stopped::RunFailed(Diagnostic::error(message).with_code(Code::ScriptError)));
            }
            keeper.finished(&variant.label, seed, &row).map_err(Stopped::Refused)?;
            numbers.insert((candidate, seed), number_in(question, &row, variant, seed)?);
            Ok(())
        })?;
        if workers.is_stopped() {
            return Err(Stopped::Interrupted);
        }
        if Sim::new(&question.project, 1).is_ok_and(|sim| sim.digest() != question.digest) {
            let message = "the pack was edited during the search, so its runs would not be comparable; start it again";
            return Err(Stopped::Refused(Diagnostic::error(message).with_code(Code::PackEdited)));
        }
        let values_of = |candidate: usize| seeds.clone().map(|seed| numbers[&(candidate, seed)]).collect();
        Ok(Round { values: (0..points.len()).map(values_of).collect(), points })
    }
}

fn number_in(question: &Question, row: &Row, variant: &Variant, seed: u64) -> Result<f64, Stopped> {
    row.number(&question.metric).ok_or_else(|| {
        let numbers: Vec<&str> = row.metrics.keys().map(String::as_str).filter(|name| row.number(name).is_some()).collect();
        let advice = if numbers.is_empty() { "it has none".into() } else { format!("it has {}", numbers.join(", ")) };
        let message = format!(
            "the run of seed {seed} with {} has no metric `{}` that is a number; {advice}. The rules' `metrics` must return it in every run",
            variant.label, question.metric
        );
        Stopped::Refused(Diagnostic::error(message).with_code(Code::UnknownName))
    })
}
