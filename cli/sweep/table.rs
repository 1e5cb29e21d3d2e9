//! The table that a sweep prints: for each metric a heading, and then a line for each variant.

use zaroff_trials::{Design, Interval, Mean, MetricSummary};

use crate::console::{self, FAINT, STRONG, escape};

struct TableLine {
    is_heading: bool,
    label: String,
    runs: String,
    mean: String,
    interval: String,
    difference: String,
}

pub fn print(design: &Design, metrics: &[MetricSummary]) {
    let mut lines = Vec::new();
    for metric in metrics {
        lines.push(heading(design, metric));
        let decimals = metric.decimals();
        for (index, variant) in design.variants.iter().enumerate() {
            lines.push(variant_line(&variant.label, metric.means[index], metric.differences[index], decimals));
        }
    }
    let width_of =
        |cell: fn(&TableLine) -> &str| lines.iter().map(|line| cell(line).chars().count()).max().unwrap_or(0);
    let label_width = width_of(|line| &line.label);
    let runs_width = width_of(|line| &line.runs);
    let mean_width = width_of(|line| &line.mean);
    let interval_width = width_of(|line| &line.interval);
    for TableLine { is_heading, label, runs, mean, interval, difference } in &lines {
        let padded = format!("{runs:>runs_width$}  {mean:>mean_width$}  {interval:interval_width$}  {difference}");
        let figures = padded.trim_end();
        if *is_heading {
            console::out(format!("{STRONG}{label:label_width$}{STRONG:#}  {FAINT}{figures}{FAINT:#}"));
        } else {
            console::out(format!("{label:label_width$}  {figures}"));
        }
    }
}

fn heading(design: &Design, metric: &MetricSummary) -> TableLine {
    let difference = match design.keys.first() {
        Some(key) if key.values.len() > 1 => {
            let last_word = key.name.rsplit('.').next().unwrap_or(&key.name);
            escape(&format!("against {last_word}={}", key.values[0]))
        }
        _ => String::new(),
    };
    TableLine {
        is_heading: true,
        label: escape(&metric.name),
        runs: "runs".into(),
        mean: "mean".into(),
        interval: "95% interval".into(),
        difference,
    }
}

fn variant_line(label: &str, mean: Option<Mean>, difference: Option<Mean>, decimals: usize) -> TableLine {
    let interval = match mean.and_then(|mean| mean.interval) {
        Some(Interval { low, high }) => format!("{low:.decimals$} to {high:.decimals$}"),
        None => String::new(),
    };
    let difference = match difference {
        Some(Mean { value, interval: Some(Interval { low, high }), .. }) => {
            format!("{value:+.decimals$} ({low:+.decimals$} to {high:+.decimals$})")
        }
        Some(Mean { value, .. }) => format!("{value:+.decimals$}"),
        None => String::new(),
    };
    TableLine {
        is_heading: false,
        label: format!("  {}", escape(label)),
        runs: mean.map_or(0, |mean| mean.runs).to_string(),
        mean: mean.map_or("-".into(), |mean| format!("{:.decimals$}", mean.value)),
        interval,
        difference,
    }
}
