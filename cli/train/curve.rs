//! `--plot`: for each metric, its mean against the runs of training, beside that of untrained agents.

use std::path::Path;

use zaroff_engine::{Diagnostic, Figure, Rgba, Vec2};
use zaroff_stage::{Picture, text_width};
use zaroff_trials::{Design, Interval, Mean, MetricSummary};

use crate::output::{Output, cannot_write};
use crate::sweep::plot::{FAINT, GRID, INK, MARGIN, PALETTE, PAPER, TEXT_SIZE, draw_text, fill, round_step};

// These lengths are in pixels.
const CHART: Vec2 = Vec2::new(520.0, 200.0);
/// To the left of a chart for its numbers, and above it for its title.
const INSET: Vec2 = Vec2::new(70.0, 36.0);
const BELOW_CHART: f32 = 40.0;
const LABEL_GAP: f32 = 14.0;
const MOST_CHARTS: usize = 40;
const UNTRAINED: Rgba = [232, 234, 238, 255];

pub fn draw(path: &Path, design: &Design, metrics: &[MetricSummary]) -> Result<(), Diagnostic> {
    if metrics.len() > MOST_CHARTS {
        return Err(cannot_write(path, "it would have more than 40 charts; choose some metrics with --show"));
    }
    let runs: Vec<f64> = design.variants.iter().filter_map(|variant| variant.values[0].parse().ok()).collect();
    let pitch = INSET.y + CHART.y + BELOW_CHART;
    let size = Vec2::new(INSET.x + CHART.x + 2.0 * MARGIN, pitch * metrics.len() as f32 + 2.0 * MARGIN);
    let mut picture = Picture::new(size, PAPER);
    for (index, metric) in metrics.iter().enumerate() {
        draw_chart(&mut picture, INSET + Vec2::Y * pitch * index as f32, &runs, metric);
    }
    let caption = format!(
        "By runs of training, on {} other seeds, with 95% intervals. The band is untrained.",
        design.seeds.len()
    );
    draw_text(&mut picture, Vec2::new(MARGIN, size.y - MARGIN), &caption, FAINT);
    Output::create(path)?.finish_with(&picture.png())
}

fn interval_of(mean: &Mean) -> Interval {
    mean.interval.unwrap_or(Interval { low: mean.value, high: mean.value })
}

/// `corner` is its top left.
fn draw_chart(picture: &mut Picture, corner: Vec2, runs: &[f64], metric: &MetricSummary) {
    let intervals = || metric.means.iter().flatten().map(interval_of);
    let low = intervals().map(|interval| interval.low).fold(f64::MAX, f64::min);
    let high = intervals().map(|interval| interval.high).fold(f64::MIN, f64::max);
    let step = round_step(if high - low > 1e-9 * high.abs() { high - low } else { high.abs().max(1.0) });
    let first_line = (low / step).floor();
    let last_line = (high / step).ceil().max(first_line + 1.0);
    let most_runs = runs[runs.len() - 1];
    let at = |runs: f64, value: f64| {
        let height = (value / step - first_line) / (last_line - first_line);
        corner + CHART * Vec2::new((runs / most_runs) as f32, 1.0 - height as f32)
    };

    draw_text(picture, corner - Vec2::Y * LABEL_GAP, &metric.name, INK);
    if let Some(untrained) = metric.means[0].as_ref().map(interval_of) {
        fill(picture, at(0.0, untrained.high), at(most_runs, untrained.low) + Vec2::Y, UNTRAINED);
    }
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    for value in (first_line as i64..=last_line as i64).map(|line| line as f64 * step) {
        fill(picture, at(0.0, value), at(most_runs, value) + Vec2::Y, GRID);
        let text = format!("{value:.decimals$}");
        draw_text(picture, at(0.0, value) - Vec2::X * (LABEL_GAP + text_width(&text, TEXT_SIZE)), &text, FAINT);
    }
    let known = || runs.iter().copied().zip(&metric.means).filter_map(|(runs, mean)| Some((runs, (*mean)?)));
    let mut stroke =
        |points, width, color| picture.paint_figure(&Figure::Stroke { points, width, color }, Vec2::ZERO, 1.0);
    stroke(known().map(|(runs, mean)| at(runs, mean.value)).collect(), 3.0, PALETTE[0]);
    for (runs, mean) in known() {
        let Interval { low, high } = interval_of(&mean);
        stroke(vec![at(runs, low), at(runs, high)], 2.0, INK);
    }
    for &runs in runs {
        let text = runs.to_string();
        draw_text(
            picture,
            at(runs, first_line * step) + Vec2::new(-text_width(&text, TEXT_SIZE) / 2.0, LABEL_GAP),
            &text,
            FAINT,
        );
    }
}
