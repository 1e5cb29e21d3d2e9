//! The search for a target. It keeps to the line from where the metric is lowest to where it is highest, which must
//! pass the target if any setting does. Each round fits a straight line to the runs near the last guess, and tries the
//! point where that meets the target. What counts as near shrinks for as long as the noise allows.

use super::runs::{Runs, Stopped};
use super::sampling::Point;

/// The first round tries this many points of the line, on the same seeds, with this share of the runs.
const FIRST_POINTS: usize = 7;
const FIRST_SHARE: f64 = 0.15;
const ROUNDS: usize = 16;
/// What counts as near, as a share of the line: at first, and as a share of that of the round before.
const WIDEST: f64 = 0.25;
const NARROWING: f64 = 0.7;
/// It never shrinks below this many standard errors of the guess.
const NARROWEST_IN_ERRORS: f64 = 3.0;
/// How much the last slope counts in the next. Runs that are all at one point say nothing of a slope.
const SLOPE_INERTIA: f64 = 0.25;

/// Some runs at one point of the line.
struct Block {
    /// From 0 at the low end to 1 at the high end.
    along: f64,
    mean: f64,
    runs: f64,
    /// The sum of the squares of their distances from the mean.
    scatter: f64,
}

impl Block {
    fn of(along: f64, values: &[f64]) -> Self {
        let runs = values.len() as f64;
        let mean = values.iter().sum::<f64>() / runs;
        Self { along, mean, runs, scatter: values.iter().map(|value| (value - mean).powi(2)).sum() }
    }
}

/// That of the mean of all the runs, from how those at one point differ.
fn standard_error(blocks: &[Block]) -> f64 {
    let runs: f64 = blocks.iter().map(|block| block.runs).sum();
    let scatter: f64 = blocks.iter().map(|block| block.scatter).sum();
    (scatter / (runs - blocks.len() as f64).max(1.0) / runs).sqrt()
}

/// A straight line through a point.
struct Trend {
    along: f64,
    mean: f64,
    slope: f64,
}

impl Trend {
    /// Weighted least squares, in which the `earlier` slope counts as much as runs that are spread with this `variance`.
    fn fit(blocks: &[Block], weight: impl Fn(&Block) -> f64, earlier: f64, variance: f64) -> Self {
        let total: f64 = blocks.iter().map(&weight).sum();
        let average = |value: &dyn Fn(&Block) -> f64| {
            blocks.iter().map(|block| weight(block) * value(block)).sum::<f64>() / total
        };
        let along = average(&|block| block.along);
        let mean = average(&|block| block.mean);
        let covariance = average(&|block| (block.along - along) * (block.mean - mean));
        let spread = average(&|block| (block.along - along).powi(2));
        Self { along, mean, slope: (covariance + variance * earlier) / (spread + variance) }
    }

    fn crossing(&self, target: f64) -> f64 {
        (self.along + (target - self.mean) / self.slope).clamp(0.0, 1.0)
    }
}

/// Where the target is thought to be.
struct Guess {
    along: f64,
    slope: f64,
    /// Half the slope of the whole line. A flatter one would be noise, and would throw the guess far off.
    least_slope: f64,
    width: f64,
}

impl Guess {
    fn first(blocks: &[Block], target: f64) -> Self {
        let mut trend = Trend::fit(blocks, |block| block.runs, 0.0, 0.0);
        trend.slope = trend.slope.max(1e-9);
        Self { along: trend.crossing(target), slope: trend.slope, least_slope: trend.slope / 2.0, width: WIDEST }
    }

    fn improve(&mut self, blocks: &[Block], target: f64) {
        let narrowest = (NARROWEST_IN_ERRORS * standard_error(blocks) / self.slope).min(WIDEST);
        let width = self.width.max(narrowest);
        let weight = |block: &Block| block.runs * (-0.5 * ((block.along - self.along) / width).powi(2)).exp();
        let mut trend = Trend::fit(blocks, weight, self.slope, SLOPE_INERTIA * width * width);
        trend.slope = trend.slope.max(self.least_slope);
        self.slope = trend.slope;
        self.along = trend.crossing(target).clamp(self.along - 2.0 * width, self.along + 2.0 * width);
        self.width *= NARROWING;
    }
}

pub struct Line {
    pub lowest: Point,
    pub highest: Point,
}

impl Line {
    pub fn at(&self, along: f64) -> Point {
        self.lowest.iter().zip(&self.highest).map(|(low, high)| low + (high - low) * along).collect()
    }

    /// Returns how far along it the metric comes nearest to the target.
    pub fn home_in(&self, runs: &mut Runs, target: f64, run_count: usize) -> Result<f64, Stopped> {
        let alongs = (0..FIRST_POINTS).map(|step| step as f64 / (FIRST_POINTS - 1) as f64);
        let seeds = ((run_count as f64 * FIRST_SHARE) as usize / FIRST_POINTS).max(1);
        let first = runs.round(alongs.clone().map(|along| self.at(along)).collect(), seeds)?;
        let mut blocks: Vec<Block> =
            alongs.zip(&first.values).map(|(along, values)| Block::of(along, values)).collect();
        let seeds = (run_count - seeds * FIRST_POINTS) / ROUNDS;
        let mut guess = Guess::first(&blocks, target);
        guess.improve(&blocks, target);
        for _ in 0..ROUNDS {
            blocks.push(Block::of(guess.along, &runs.round(vec![self.at(guess.along)], seeds)?.values[0]));
            guess.improve(&blocks, target);
        }
        Ok(guess.along)
    }
}
