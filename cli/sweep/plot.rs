//! `--plot`: for each metric, a bar for each variant with its interval as a whisker.

use std::path::Path;

use tiny_skia::{Color, Pixmap, Rect, Transform};
use zaroff_engine::{Diagnostic, Rgba, Vec2};

use super::design::Design;
use super::summary::Measure;
use crate::output::{Output, cannot_write};
use crate::paint::{paint, text_width, write};

/// Pixels.
const BARS: f32 = 480.0;
const ROW: f32 = 26.0;
const MARGIN: f32 = 20.0;
/// Bars in one picture, and characters in one label.
const MOST_BARS: usize = 1000;
const LONGEST_LABEL: usize = 80;
const INK: Rgba = [30, 34, 42, 255];
const FAINT: Rgba = [110, 116, 128, 255];
const GRID: Rgba = [222, 225, 230, 255];
/// One for each value of the first key. Okabe and Ito's, which colour-blind readers can tell apart.
const PALETTE: [Rgba; 6] = [
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 158, 115, 255],
    [204, 121, 167, 255],
    [240, 228, 66, 255],
    [213, 94, 0, 255],
];

pub fn draw(path: &Path, design: &Design, measures: &[Measure]) -> Result<(), Diagnostic> {
    if measures.len() * design.variants.len() > MOST_BARS {
        return Err(cannot_write(
            path,
            "it would have more than 1,000 bars; vary less, or plot the CSV with another tool",
        ));
    }
    let labels: Vec<String> =
        design.variants.iter().map(|variant| variant.label.chars().take(LONGEST_LABEL).collect()).collect();
    let left = labels.iter().map(|label| text_width(label)).fold(0.0, f32::max) + 2.0 * MARGIN;
    let panel = ROW * (labels.len() + 3) as f32;
    let size = Vec2::new(left + BARS + 110.0, panel * measures.len() as f32 + 2.0 * MARGIN);
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("a plot is at least its margins wide");
    pixmap.fill(Color::WHITE);
    for (index, measure) in measures.iter().enumerate() {
        draw_panel(&mut pixmap, Vec2::new(left, MARGIN + panel * index as f32), design, &labels, measure);
    }
    let caption = format!("Means of {} seeds, with 95% intervals", design.seeds.len());
    write(&mut pixmap, Vec2::new(MARGIN, size.y - MARGIN), &caption, FAINT);
    Output::create(path, false)?.finish_with(&pixmap.encode_png().map_err(|error| cannot_write(path, error))?)
}

fn fill(pixmap: &mut Pixmap, (left, right): (f32, f32), (top, bottom): (f32, f32), color: Rgba) {
    let [left, right, top, bottom] = [left.min(right), left.max(right), top, bottom].map(f32::round);
    if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
        pixmap.fill_rect(rect, &paint(color), Transform::identity(), None);
    }
}

fn draw_panel(pixmap: &mut Pixmap, corner: Vec2, design: &Design, labels: &[String], measure: &Measure) {
    let (least, most) = measure.extent();
    let span = if most > least { most - least } else { 1.0 };
    let power = 10f64.powf((span / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|step| span / step <= 6.0).unwrap_or(10.0 * power);
    let (first, last) = ((least / step).floor(), ((least + span) / step).ceil());
    let x = |value: f64| corner.x + BARS * ((value / step - first) / (last - first)) as f32;
    let (top, bottom) = (corner.y + ROW, corner.y + ROW * (labels.len() + 1) as f32);
    write(pixmap, Vec2::new(corner.x, corner.y + ROW / 3.0), &measure.name, INK);
    for tick in (first as i64..=last as i64).map(|tick| tick as f64 * step) {
        fill(pixmap, (x(tick), x(tick) + 1.0), (top, bottom), if tick == 0.0 { FAINT } else { GRID });
        let text = format!("{tick:.*}", (-step.log10().floor()).max(0.0) as usize);
        write(pixmap, Vec2::new(x(tick) - text_width(&text) / 2.0, bottom + ROW / 2.0), &text, FAINT);
    }
    let stride = design.keys.first().map_or(1, |(_, values)| labels.len() / values.len());
    for (index, (label, mean)) in labels.iter().zip(&measure.means).enumerate() {
        let y = top + ROW * (index as f32 + 0.5);
        write(pixmap, Vec2::new(corner.x - 10.0 - text_width(label), y), label, INK);
        let Some(mean) = mean else { continue };
        fill(pixmap, (x(0.0), x(mean.value)), (y - 9.0, y + 9.0), PALETTE[index / stride % PALETTE.len()]);
        if let Some((low, high)) = mean.interval {
            fill(pixmap, (x(low), x(high)), (y - 1.0, y + 1.0), INK);
            [low, high].into_iter().for_each(|end| fill(pixmap, (x(end) - 1.0, x(end) + 1.0), (y - 5.0, y + 5.0), INK));
        }
        write(pixmap, Vec2::new(corner.x + BARS + 16.0, y), &format!("{:.*}", measure.decimals(), mean.value), INK);
    }
}
