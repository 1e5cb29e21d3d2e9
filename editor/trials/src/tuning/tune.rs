//! A whole search: survey the ranges, search them, and confirm the answer on new seeds.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::climb::{climb, try_region};
use super::homing::Line;
use super::question::{Goal, Question};
use super::runs::{Keeper, Runs, Stopped};
use super::sampling::Region;
use super::surface::Surface;
use crate::statistics::{Interval, Mean};
use crate::workers::Workers;

/// Of all the runs.
const SURVEY_SHARE: f64 = 0.2;
const CONFIRMING_SHARE: f64 = 0.2;
/// A setting whose terms are less significant than this is said to make no difference.
const LEAST_EFFECT: f64 = 3.0;
/// An answer that is within this share of the line from one of its ends is at the limit of what the ranges can do.
const AT_THE_END: f64 = 0.05;

/// Something that a designer should know of an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// The metric is clearly short of the target, even at the best that the ranges offer.
    OutOfReach,
    /// The target lies between the extremes, but is not within the interval of the answer.
    Missed,
    /// No effect of this key could be told from noise.
    NoDifference(String),
}

/// What a search has come to.
#[derive(Clone)]
pub struct Answer {
    /// A value for each setting, in their order.
    pub values: Vec<f64>,
    /// The same, each as `dotted.key=value`.
    pub assignments: Vec<String>,
    /// That of the metric, on seeds that the search did not use.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: Interval,
    /// Those seeds.
    pub seeds: std::ops::RangeInclusive<u64>,
    /// All that were done.
    pub runs: usize,
    /// What else there is to say.
    pub findings: Vec<Finding>,
}

/// The same question and `first_seed` give the same answer, on any number of threads.
pub fn tune(
    question: &Question,
    first_seed: u64,
    workers: &Workers,
    keeper: &mut dyn Keeper,
) -> Result<Answer, Stopped> {
    let mut runs = Runs { question, workers, keeper, last_seed: first_seed - 1, done: 0 };
    let mut random = Pcg32::seed_from_u64(first_seed);
    let share_of_runs = |share: f64| (question.runs as f64 * share) as usize;
    let whole = Region::whole(question.settings.len());
    let survey = [try_region(&mut runs, &whole, share_of_runs(SURVEY_SHARE), &mut random)?];
    let surface = Surface::fit(&survey, &whole);
    let mut findings = Vec::new();
    for (index, setting) in question.settings.iter().enumerate() {
        if surface.significance_of_setting(&survey, index) < LEAST_EFFECT {
            findings.push(Finding::NoDifference(setting.key.clone()));
        }
    }

    let searching = question.runs - runs.done - share_of_runs(CONFIRMING_SHARE);
    let [survey] = survey;
    let mut is_at_the_end = false;
    let best = match question.goal {
        Goal::Most => climb(&mut runs, survey, 1.0, searching, &mut random)?,
        Goal::Least => climb(&mut runs, survey, -1.0, searching, &mut random)?,
        Goal::Target(target) => {
            let line = Line { lowest: surface.peak(-1.0), highest: surface.peak(1.0) };
            let along = line.home_in(&mut runs, target, searching)?;
            is_at_the_end = along.min(1.0 - along) < AT_THE_END;
            line.at(along)
        }
    };

    let first_new_seed = runs.last_seed + 1;
    let confirming = runs.round(vec![best.clone()], question.runs - runs.done)?;
    let Some(Mean { value: mean, interval: Some(interval), .. }) = Mean::of_metric(&confirming.values[0]) else {
        unreachable!("a share of the runs is kept for this");
    };
    if let Goal::Target(target) = question.goal
        && !is_near(target, interval)
    {
        findings.insert(0, if is_at_the_end { Finding::OutOfReach } else { Finding::Missed });
    }
    Ok(Answer {
        values: question.settings.iter().zip(&best).map(|(setting, &share)| setting.at(share)).collect(),
        assignments: question.variant_at(&best).assignments,
        mean,
        interval,
        seeds: first_new_seed..=runs.last_seed,
        runs: runs.done,
        findings,
    })
}

/// A metric with no noise has an interval of no width, which a rounded setting would always miss.
fn is_near(target: f64, interval: Interval) -> bool {
    let slack = 0.005 * target.abs();
    (interval.low - slack..=interval.high + slack).contains(&target)
}

impl Finding {
    /// In a sentence.
    pub fn describe(&self, question: &Question) -> String {
        let metric = &question.metric;
        match self {
            Self::OutOfReach => format!(
                "The target cannot be reached: this is the nearest `{metric}` that was found. Widen the ranges, or vary something else."
            ),
            Self::Missed => {
                format!("The target is outside that interval. Allow more runs, unless `{metric}` jumps past it.")
            }
            Self::NoDifference(key) => {
                format!("Over its range, {key} makes no difference to `{metric}` that could be told from luck.")
            }
        }
    }
}

impl Answer {
    /// The mean, its interval and its seeds, in a sentence.
    pub fn describe(&self, question: &Question) -> String {
        let Self { mean, interval: Interval { low, high }, seeds, .. } = self;
        let size = if high > low { high - low } else { mean.abs().max(1.0) / 100.0 };
        let decimals = (1.0 - size.log10().floor()).clamp(0.0, 9.0) as usize;
        format!(
            "{} is {mean:.decimals$} (95% interval {low:.decimals$} to {high:.decimals$}) on the seeds {}..{}, which the search did not use.",
            question.metric,
            seeds.start(),
            seeds.end()
        )
    }
}
