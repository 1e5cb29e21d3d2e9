//! The means of a sweep's metrics, and their 95% intervals.

use std::collections::BTreeMap;

use distrs::StudentsT;

use crate::design::{Design, Job};
use crate::rows::{Row, metric_names};

/// The quantile at the upper end of a 95% interval, and its value in the normal distribution.
const UPPER_QUANTILE: f64 = 0.975;
const NORMAL_UPPER_QUANTILE: f64 = 1.959_964;

/// Significant figures that are shown of the largest mean, and of the width of the narrowest interval.
const FIGURES_OF_MEAN: f64 = 3.0;
const FIGURES_OF_WIDTH: f64 = 2.0;
const MOST_DECIMALS: f64 = 9.0;
/// A size below this counts as 0, and asks for no decimals.
const NEGLIGIBLE: f64 = 1e-9;

/// One metric over all the runs. Each list has an entry for each variant, which is `None` if it has no numbers.
pub struct MetricSummary {
    /// The metric's name.
    pub name: String,
    /// Over the seeds.
    pub means: Vec<Option<Mean>>,
    /// The variant's differences from its baseline, seed by seed.
    pub differences: Vec<Option<Mean>>,
}

/// The mean of a metric over some runs.
#[derive(Clone, Copy)]
pub struct Mean {
    /// How many.
    pub runs: usize,
    /// The mean itself.
    pub value: f64,
    /// `None` if a single run cannot give one.
    pub interval: Option<Interval>,
}

/// A range of values.
#[derive(Clone, Copy)]
pub struct Interval {
    /// Its least.
    pub low: f64,
    /// Its greatest.
    pub high: f64,
}

impl Interval {
    /// From end to end.
    pub fn width(self) -> f64 {
        self.high - self.low
    }
}

impl Mean {
    /// With Wilson's interval if every value is 0 or 1, and otherwise Student's.
    pub(crate) fn of_metric(values: &[f64]) -> Option<Self> {
        if values.iter().all(|&value| value == 0.0 || value == 1.0) { Self::of_share(values) } else { Self::of(values) }
    }

    /// The mean, with Student's interval.
    fn of(values: &[f64]) -> Option<Self> {
        if values.is_empty() {
            return None;
        }
        let runs = values.len();
        let n = runs as f64;
        let value = values.iter().sum::<f64>() / n;
        let interval = (runs > 1).then(|| {
            let variance = values.iter().map(|one| (one - value).powi(2)).sum::<f64>() / (n - 1.0);
            let margin = StudentsT::ppf(UPPER_QUANTILE, n - 1.0) * (variance / n).sqrt();
            Interval { low: value - margin, high: value + margin }
        });
        Some(Self { runs, value, interval })
    }

    /// The mean of values that are all 0 or 1, with Wilson's interval. Student's would claim certainty when all are
    /// alike.
    fn of_share(values: &[f64]) -> Option<Self> {
        let mean = Self::of(values)?;
        let n = values.len() as f64;
        let z = NORMAL_UPPER_QUANTILE;
        let share = mean.value;
        let pull = z * z / n;
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let margin = z * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        let interval = Interval { low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) };
        Some(Self { interval: Some(interval), ..mean })
    }

    /// The mean of the differences between pairs of values that are 0 or 1, with Bonett and Price's interval. Student's
    /// could pass ±1, and would claim certainty when all are alike.
    fn of_share_differences(differences: &[f64]) -> Option<Self> {
        let mean = Self::of(differences)?;
        // One gain and one loss are added to those that were seen.
        let n = differences.len() as f64 + 2.0;
        let share_of = |change: f64| (differences.iter().filter(|&&it| it == change).count() as f64 + 1.0) / n;
        let gains = share_of(1.0);
        let losses = share_of(-1.0);
        let middle = gains - losses;
        let margin = NORMAL_UPPER_QUANTILE * ((gains + losses - middle * middle) / n).sqrt();
        let interval = Interval { low: (middle - margin).max(-1.0), high: (middle + margin).min(1.0) };
        Some(Self { interval: Some(interval), ..mean })
    }
}

/// A summary of each metric that is a number.
pub fn summarise(design: &Design, rows: &BTreeMap<Job, Row>) -> Vec<MetricSummary> {
    let summaries = metric_names(rows).into_iter().map(|name| MetricSummary::new(name, design, rows));
    summaries.filter(|summary| summary.means.iter().any(Option::is_some)).collect()
}

impl MetricSummary {
    fn new(name: &str, design: &Design, rows: &BTreeMap<Job, Row>) -> Self {
        let number = |variant: usize, seed: usize| rows.get(&Job { variant, seed })?.number(name);
        let seeds = || 0..design.seeds.len();
        let is_share = rows.values().filter_map(|row| row.number(name)).all(|value| value == 0.0 || value == 1.0);
        let mean = |variant: usize| {
            let values: Vec<f64> = seeds().filter_map(|seed| number(variant, seed)).collect();
            if is_share { Mean::of_share(&values) } else { Mean::of(&values) }
        };
        let mean_difference = |variant: usize| {
            let baseline = design.baseline(variant)?;
            let differences: Vec<f64> =
                seeds().filter_map(|seed| Some(number(variant, seed)? - number(baseline, seed)?)).collect();
            if is_share { Mean::of_share_differences(&differences) } else { Mean::of(&differences) }
        };
        Self {
            name: name.to_owned(),
            means: (0..design.variants.len()).map(mean).collect(),
            differences: (0..design.variants.len()).map(mean_difference).collect(),
        }
    }

    /// The smallest range that holds 0, the means and their intervals.
    pub fn extent(&self) -> Interval {
        let mut extent = Interval { low: 0.0, high: 0.0 };
        for mean in self.means.iter().flatten() {
            let interval = mean.interval.unwrap_or(Interval { low: mean.value, high: mean.value });
            extent.low = extent.low.min(interval.low);
            extent.high = extent.high.max(interval.high);
        }
        extent
    }

    /// The decimal places to show its numbers with.
    pub fn decimals(&self) -> usize {
        let needed =
            |size: f64, figures: f64| if size > NEGLIGIBLE { figures - 1.0 - size.log10().floor() } else { 0.0 };
        let extent = self.extent();
        let mut decimals = needed(extent.high.max(-extent.low), FIGURES_OF_MEAN);
        for interval in self.means.iter().flatten().filter_map(|mean| mean.interval) {
            decimals = decimals.max(needed(interval.width(), FIGURES_OF_WIDTH));
        }
        decimals.clamp(0.0, MOST_DECIMALS) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_textbook_formulas() {
        // 3 ± 2.776 × √(2.5 / 5), and Wilson's for 8 of 10.
        let Interval { low, high } = Mean::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap().interval.unwrap();
        assert!((low - 1.037).abs() < 1e-3 && (high - 4.963).abs() < 1e-3, "{low} {high}");
        let eight_of_ten = [[1.0; 8].as_slice(), &[0.0; 2]].concat();
        let Interval { low, high } = Mean::of_share(&eight_of_ten).unwrap().interval.unwrap();
        assert!((low - 0.490).abs() < 1e-3 && (high - 0.943).abs() < 1e-3, "{low} {high}");
    }

    #[test]
    fn the_interval_of_a_difference_of_rates_holds_the_mean_and_stays_within_one() {
        // 2 gains in 3 pairs: (3 - 1) / 5 ± 1.96 × √((0.8 - 0.16) / 5), where Student's would reach 2.1.
        let Interval { low, high } = Mean::of_share_differences(&[1.0, 1.0, 0.0]).unwrap().interval.unwrap();
        assert!((low + 0.301).abs() < 1e-3 && high == 1.0, "{low} {high}");
        for runs in 1..40 {
            for change in [-1.0, 0.0, 1.0] {
                let Interval { low, high } = Mean::of_share_differences(&vec![change; runs]).unwrap().interval.unwrap();
                assert!(-1.0 <= low && low <= change && change <= high && high <= 1.0 && low < high, "{low} {high}");
            }
        }
    }
}
