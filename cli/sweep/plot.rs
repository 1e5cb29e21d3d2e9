//! `--plot`: for each metric, a bar for each variant with its interval as a whisker.

use std::path::Path;

use zaroff_engine::{Diagnostic, Rgba, Vec2};
use zaroff_stage::{Caption, Picture, text_width};
use zaroff_trials::{Design, Interval, Mean, MetricSummary};

use crate::output::{Output, cannot_write};

// These lengths are in pixels.
const AXIS_LENGTH: f32 = 480.0;
const ROW_HEIGHT: f32 = 26.0;
pub const MARGIN: f32 = 20.0;
pub const TEXT_SIZE: f32 = 14.0;
/// Between a label and its bar, and between the axis and the column of values.
const LABEL_GAP: f32 = 10.0;
const VALUE_GAP: f32 = 16.0;
/// All that is to the right of the axis.
const VALUES_WIDTH: f32 = 110.0;
const BAR_HALF_HEIGHT: f32 = 9.0;
const WHISKER_HALF_THICKNESS: f32 = 1.0;
const WHISKER_CAP_HALF_HEIGHT: f32 = 5.0;

/// Beside its bars, a panel has a row for its title, one for the numbers of its axis, and a gap.
const EXTRA_ROWS: usize = 3;
/// Steps between grid lines that an axis aims for, and the most that it may have before its ends are rounded.
const USUAL_STEPS: f64 = 5.0;
const MOST_STEPS: f64 = 6.0;
/// Bars in one picture, and characters in one label.
const MOST_BARS: usize = 1000;
const LONGEST_LABEL: usize = 80;
pub const PAPER: Rgba = [255; 4];
pub const INK: Rgba = [30, 34, 42, 255];
pub const FAINT: Rgba = [110, 116, 128, 255];
pub const GRID: Rgba = [222, 225, 230, 255];
/// One for each value of the first key. Okabe and Ito's, which colour-blind readers can tell apart.
pub const PALETTE: [Rgba; 6] = [
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 158, 115, 255],
    [204, 121, 167, 255],
    [240, 228, 66, 255],
    [213, 94, 0, 255],
];

pub fn draw(path: &Path, design: &Design, metrics: &[MetricSummary]) -> Result<(), Diagnostic> {
    if metrics.len() * design.variants.len() > MOST_BARS {
        let why = "it would have more than 1,000 bars; vary less, or plot the CSV with another tool";
        return Err(cannot_write(path, why));
    }
    let labels: Vec<String> =
        design.variants.iter().map(|variant| variant.label.chars().take(LONGEST_LABEL).collect()).collect();
    let widest_label = labels.iter().map(|label| text_width(label, TEXT_SIZE)).fold(0.0, f32::max);
    let axis_left = widest_label + 2.0 * MARGIN;
    let panel_height = ROW_HEIGHT * (labels.len() + EXTRA_ROWS) as f32;
    let size = Vec2::new(axis_left + AXIS_LENGTH + VALUES_WIDTH, panel_height * metrics.len() as f32 + 2.0 * MARGIN);
    let mut picture = Picture::new(size, PAPER);
    for (index, metric) in metrics.iter().enumerate() {
        let corner = Vec2::new(axis_left, MARGIN + panel_height * index as f32);
        draw_panel(&mut picture, corner, design, &labels, metric);
    }
    let caption = format!("Means of {} seeds, with 95% intervals", design.seeds.len());
    draw_text(&mut picture, Vec2::new(MARGIN, size.y - MARGIN), &caption, FAINT);
    Output::create(path)?.finish_with(&picture.png())
}

/// The value between one grid line and the next, on an axis that must cover a span.
pub fn round_step(span: f64) -> f64 {
    let power_of_ten = 10f64.powf((span / USUAL_STEPS).log10().floor());
    let round_steps = [1.0, 2.0, 5.0].map(|times| times * power_of_ten);
    round_steps.into_iter().find(|step| span / step <= MOST_STEPS).unwrap_or(10.0 * power_of_ten)
}

/// A horizontal axis whose ends and grid lines are at round numbers.
struct Axis {
    /// The pixel where it starts.
    left: f32,
    /// The value between one grid line and the next.
    step: f64,
    /// Its ends, in steps from 0.
    first_line: f64,
    last_line: f64,
}

impl Axis {
    fn covering(values: Interval, left: f32) -> Self {
        let span = if values.high > values.low { values.width() } else { 1.0 };
        let step = round_step(span);
        Self { left, step, first_line: (values.low / step).floor(), last_line: ((values.low + span) / step).ceil() }
    }

    fn x_of(&self, value: f64) -> f32 {
        let share = (value / self.step - self.first_line) / (self.last_line - self.first_line);
        self.left + AXIS_LENGTH * share as f32
    }

    fn draw(&self, picture: &mut Picture, top: f32, bottom: f32) {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        for line in self.first_line as i64..=self.last_line as i64 {
            let value = line as f64 * self.step;
            let x = self.x_of(value);
            fill(picture, Vec2::new(x, top), Vec2::new(x + 1.0, bottom), if line == 0 { FAINT } else { GRID });
            let text = format!("{value:.decimals$}");
            draw_text(
                picture,
                Vec2::new(x - text_width(&text, TEXT_SIZE) / 2.0, bottom + ROW_HEIGHT / 2.0),
                &text,
                FAINT,
            );
        }
    }
}

/// `corner` is the top of the panel, at the left end of its axis.
fn draw_panel(picture: &mut Picture, corner: Vec2, design: &Design, labels: &[String], metric: &MetricSummary) {
    let axis = Axis::covering(metric.extent(), corner.x);
    let top = corner.y + ROW_HEIGHT;
    let bottom = corner.y + ROW_HEIGHT * (labels.len() + 1) as f32;
    draw_text(picture, Vec2::new(corner.x, corner.y + ROW_HEIGHT / 3.0), &metric.name, INK);
    axis.draw(picture, top, bottom);
    let decimals = metric.decimals();
    for (index, (label, mean)) in labels.iter().zip(&metric.means).enumerate() {
        let y = top + ROW_HEIGHT * (index as f32 + 0.5);
        draw_text(picture, Vec2::new(corner.x - LABEL_GAP - text_width(label, TEXT_SIZE), y), label, INK);
        let Some(mean) = mean else { continue };
        let color = PALETTE[index / design.variants_per_first_value() % PALETTE.len()];
        draw_bar(picture, &axis, y, mean, color);
        let value = format!("{:.decimals$}", mean.value);
        draw_text(picture, Vec2::new(corner.x + AXIS_LENGTH + VALUE_GAP, y), &value, INK);
    }
}

fn draw_bar(picture: &mut Picture, axis: &Axis, y: f32, mean: &Mean, color: Rgba) {
    let mut band = |from_x: f32, to_x: f32, half_height: f32, color: Rgba| {
        fill(picture, Vec2::new(from_x, y - half_height), Vec2::new(to_x, y + half_height), color);
    };
    band(axis.x_of(0.0), axis.x_of(mean.value), BAR_HALF_HEIGHT, color);
    if let Some(Interval { low, high }) = mean.interval {
        band(axis.x_of(low), axis.x_of(high), WHISKER_HALF_THICKNESS, INK);
        for x in [axis.x_of(low), axis.x_of(high)] {
            band(x - WHISKER_HALF_THICKNESS, x + WHISKER_HALF_THICKNESS, WHISKER_CAP_HALF_HEIGHT, INK);
        }
    }
}

/// Fills the whole pixels between two opposite corners.
pub fn fill(picture: &mut Picture, corner: Vec2, opposite: Vec2, color: Rgba) {
    let left = corner.x.min(opposite.x).round();
    let right = corner.x.max(opposite.x).round();
    let at = Vec2::new(left, corner.y.round());
    picture.paint_caption(&Caption::Block { at, size: Vec2::new(right, opposite.y.round()) - at, color }, 1.0);
}

/// `start` is the middle of the text's left edge.
pub fn draw_text(picture: &mut Picture, start: Vec2, text: &str, color: Rgba) {
    let at = start + Vec2::X * text_width(text, TEXT_SIZE) / 2.0;
    picture.paint_caption(&Caption::Text { at, text: text.to_owned(), size: TEXT_SIZE, color, plate: [0; 4] }, 1.0);
}
