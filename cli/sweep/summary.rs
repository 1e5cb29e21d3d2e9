//! Means, their 95% intervals, and the table that shows them.

use std::collections::BTreeMap;

use distrs::StudentsT;

use super::design::{Design, Job};
use super::rows::{Row, metric_names};
use crate::console::{self, FAINT, STRONG, tame};

/// One metric, by variant.
pub struct Measure {
    pub name: String,
    pub means: Vec<Option<Mean>>,
    /// From the variant's baseline, seed by seed.
    differences: Vec<Option<Mean>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mean {
    pub runs: usize,
    pub value: f64,
    /// `None` from a single run.
    pub interval: Option<(f64, f64)>,
}

impl Mean {
    /// Student's interval.
    fn of(values: &[f64]) -> Option<Self> {
        let (runs, n) = (values.len(), values.len() as f64);
        let value = values.iter().sum::<f64>() / n;
        let variance = values.iter().map(|one| (one - value).powi(2)).sum::<f64>() / (n - 1.0);
        let margin = (runs > 1).then(|| StudentsT::ppf(0.975, n - 1.0) * (variance / n).sqrt());
        (runs > 0).then(|| Self { runs, value, interval: margin.map(|margin| (value - margin, value + margin)) })
    }

    /// Wilson's interval, for values that are all 0 or 1. Student's would claim certainty when all are alike.
    fn of_share(values: &[f64]) -> Option<Self> {
        const Z: f64 = 1.959_964;
        let (mean, n) = (Self::of(values)?, values.len() as f64);
        let (share, pull) = (mean.value, Z * Z / n);
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let margin = Z * (share * (1.0 - share) / n + pull / (4.0 * n)).sqrt() / (1.0 + pull);
        Some(Self { interval: Some(((middle - margin).max(0.0), (middle + margin).min(1.0))), ..mean })
    }
}

/// The metrics that are numbers.
pub fn measure(design: &Design, rows: &BTreeMap<Job, Row>) -> Vec<Measure> {
    let measures = metric_names(rows).into_iter().map(|name| {
        let number = |variant: usize, seed: usize| rows.get(&Job { variant, seed })?.number(name);
        let over_seeds =
            |value: &dyn Fn(usize) -> Option<f64>| (0..design.seeds.len()).filter_map(value).collect::<Vec<_>>();
        let is_share = rows.values().filter_map(|row| row.number(name)).all(|value| value == 0.0 || value == 1.0);
        let mean = if is_share { Mean::of_share } else { Mean::of };
        let difference = |variant: usize| {
            let baseline = design.baseline(variant)?;
            Mean::of(&over_seeds(&|seed| Some(number(variant, seed)? - number(baseline, seed)?)))
        };
        Measure {
            name: name.clone(),
            means: (0..design.variants.len()).map(|variant| mean(&over_seeds(&|seed| number(variant, seed)))).collect(),
            differences: (0..design.variants.len()).map(difference).collect(),
        }
    });
    measures.filter(|measure| measure.means.iter().any(Option::is_some)).collect()
}

impl Measure {
    /// The least and the most of its means and their intervals, and 0.
    pub fn extent(&self) -> (f64, f64) {
        let ends = self.means.iter().flatten().map(|mean| mean.interval.unwrap_or((mean.value, mean.value)));
        ends.fold((0.0, 0.0), |(least, most), (low, high)| (least.min(low), most.max(high)))
    }

    /// Enough for three figures of the largest mean, and two of the narrowest interval.
    pub fn decimals(&self) -> usize {
        let (least, most) = self.extent();
        let widths = self.means.iter().flatten().filter_map(|mean| mean.interval).map(|(low, high)| high - low);
        let needed = |size: f64, figures: f64| if size > 1e-9 { figures - 1.0 - size.log10().floor() } else { 0.0 };
        widths.map(|width| needed(width, 2.0)).fold(needed(most.max(-least), 3.0), f64::max).clamp(0.0, 9.0) as usize
    }
}

pub fn print(design: &Design, measures: &[Measure]) {
    let against = design
        .keys
        .first()
        .filter(|(_, values)| values.len() > 1)
        .map(|(key, values)| format!("against {}={}", key.rsplit('.').next().unwrap_or(key), values[0]));
    let mut lines: Vec<[String; 5]> = Vec::new();
    for measure in measures {
        lines.push([measure.name.as_str(), "runs", "mean", "95% interval", against.as_deref().unwrap_or("")].map(tame));
        let places = measure.decimals();
        for ((variant, mean), difference) in design.variants.iter().zip(&measure.means).zip(&measure.differences) {
            let interval =
                mean.and_then(|mean| mean.interval).map(|(low, high)| format!("{low:.places$} to {high:.places$}"));
            let difference = difference.map(|Mean { value, interval, .. }| match interval {
                Some((low, high)) => format!("{value:+.places$} ({low:+.places$} to {high:+.places$})"),
                None => format!("{value:+.places$}"),
            });
            lines.push([
                format!("  {}", tame(&variant.label)),
                mean.map_or(0, |mean| mean.runs).to_string(),
                mean.map_or("-".into(), |mean| format!("{:.places$}", mean.value)),
                interval.unwrap_or_default(),
                difference.unwrap_or_default(),
            ]);
        }
    }
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0));
    for (index, [label, runs, mean, interval, difference]) in lines.iter().enumerate() {
        let rest = format!("{runs:>b$}  {mean:>c$}  {interval:d$}  {difference}");
        console::out(match index % (design.variants.len() + 1) {
            0 => format!("{STRONG}{label:a$}{STRONG:#}  {FAINT}{}{FAINT:#}", rest.trim_end()),
            _ => format!("{label:a$}  {}", rest.trim_end()),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_textbook_formulas() {
        // 3 ± 2.776 × √(2.5 / 5), and Wilson's for 8 of 10.
        let (low, high) = Mean::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap().interval.unwrap();
        assert!((low - 1.037).abs() < 1e-3 && (high - 4.963).abs() < 1e-3, "{low} {high}");
        let (low, high) = Mean::of_share(&[[1.0; 8].as_slice(), &[0.0; 2]].concat()).unwrap().interval.unwrap();
        assert!((low - 0.490).abs() < 1e-3 && (high - 0.943).abs() < 1e-3, "{low} {high}");
    }
}
