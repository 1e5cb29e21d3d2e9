//! What a sweep has found: the means with their intervals, a plot of every run, and the runs that failed.

use std::collections::BTreeMap;

use eframe::egui::{Grid, Ui};
use egui_plot::{Line, Plot, PlotPoint, Points};
use zaroff_session::{Command, ScenarioLocation, Tone};
use zaroff_trials::{Design, Interval, Job, Mean, MetricSummary, Row, summarise};

use super::context::PanelContext;
use super::plots::{COLORS, GRID_COLOR};
use super::widgets;
use crate::theme::{Colored, legible};
use crate::words;

const MOST_FAILURES_LISTED: usize = 5;
/// The share of the room between two variants that the dots of one are spread over.
const SPREAD: f64 = 0.4;
/// Points by which a click may miss a dot.
const REACH: f32 = 8.0;

#[derive(Default)]
pub struct Results {
    metrics: Vec<MetricSummary>,
    /// How many runs those are of.
    runs_summarised: usize,
    /// The name of the metric to show; by default the first.
    chosen: String,
}

impl Results {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, design: &Design, rows: &BTreeMap<Job, Row>) {
        if self.runs_summarised != rows.len() {
            self.runs_summarised = rows.len();
            self.metrics = summarise(design, rows);
        }
        failures(ui, context, design, rows);
        let Some(shown) = self.metrics.iter().find(|metric| metric.name == self.chosen).or(self.metrics.first()) else {
            if rows.values().any(|row| row.error.is_none()) {
                ui.weak("There is nothing to compare. Give the scenario rules whose `metrics` returns numbers.");
            }
            return;
        };
        ui.horizontal_wrapped(|ui| {
            ui.label("Metric");
            for MetricSummary { name, .. } in &self.metrics {
                if widgets::toggle(ui, *name == shown.name, name).clicked() {
                    self.chosen = name.clone();
                }
            }
        });
        table(ui, design, shown);
        ui.weak("Each dot is a run; click one to watch it. The bar is the mean, with its 95% interval.");
        if let Some(job) = plot(ui, design, rows, shown) {
            watch(context, design, job);
        }
    }
}

fn watch(context: &mut PanelContext, design: &Design, job: Job) {
    let variant = &design.variants[job.variant];
    let seed = design.seeds[job.seed];
    if variant.project.name() == context.frame.file.name {
        context.link.send(Command::TrySettings { assignments: variant.assignments.clone(), seed });
    } else {
        context.leave_for(Command::OpenWithSeed { location: ScenarioLocation::of(&variant.project), seed });
    }
}

fn failures(ui: &mut Ui, context: &mut PanelContext, design: &Design, rows: &BTreeMap<Job, Row>) {
    let failed: Vec<(&Job, &String)> = rows.iter().filter_map(|(job, row)| Some((job, row.error.as_ref()?))).collect();
    if !failed.is_empty() {
        let text = format!("{} failed, and the means leave them out.", words::counted(failed.len(), "run"));
        ui.colored_label(Tone::Bad.color(ui), text);
    }
    for (&job, error) in failed.into_iter().take(MOST_FAILURES_LISTED) {
        ui.horizontal_wrapped(|ui| {
            if ui.button(format!("Open seed {}", design.seeds[job.seed])).clicked() {
                watch(context, design, job);
            }
            ui.label(format!("{}: {error}", design.variants[job.variant].label));
        });
    }
}

fn table(ui: &mut Ui, design: &Design, metric: &MetricSummary) {
    let decimals = metric.decimals();
    let with_interval = |mean: &Mean| match mean.interval {
        Some(Interval { low, high }) => format!("{:.decimals$} ({low:.decimals$} to {high:.decimals$})", mean.value),
        None => format!("{:.decimals$}", mean.value),
    };
    Grid::new("means").striped(true).spacing([16.0, 3.0]).show(ui, |ui| {
        widgets::column_titles(ui, &["", "mean", "against the first value", ""]);
        for ((variant, mean), difference) in design.variants.iter().zip(&metric.means).zip(&metric.differences) {
            ui.label(&variant.label);
            ui.label(mean.as_ref().map_or("-".into(), with_interval));
            if let Some(difference) = difference {
                ui.label(with_interval(difference));
                match difference.interval {
                    Some(Interval { low, .. }) if low > 0.0 => ui.strong("clearly higher"),
                    Some(Interval { high, .. }) if high < 0.0 => ui.strong("clearly lower"),
                    Some(Interval { low, high }) if low == high => ui.weak("the same"),
                    _ => ui.weak("may be luck"),
                };
            }
            ui.end_row();
        }
    });
}

/// Returns a run whose dot has been clicked.
fn plot(ui: &mut Ui, design: &Design, rows: &BTreeMap<Job, Row>, metric: &MetricSummary) -> Option<Job> {
    let dot = |(&job, row): (&Job, &Row)| {
        let offset = ((job.seed as f64 + 0.5) / design.seeds.len() as f64 - 0.5) * SPREAD;
        Some((job, [job.variant as f64 + offset, row.number(&metric.name)?]))
    };
    let dots: Vec<(Job, [f64; 2])> = rows.iter().filter_map(dot).collect();
    let dot_color = legible(ui, COLORS[0]);
    let bar_color = legible(ui, COLORS[1]);
    let label_at = |x: f64| {
        design.variants.get(x as usize).filter(|_| x >= 0.0 && x.fract() == 0.0).map(|it| it.values.join(", "))
    };
    let plot =
        Plot::new(("sweep", &metric.name)).height(ui.available_height().max(180.0) - 4.0).y_axis_label(&metric.name);
    let plot = plot
        .allow_scroll(false)
        .allow_drag(false)
        .allow_zoom(false)
        .show_x(false)
        .show_y(false)
        .grid_color(GRID_COLOR)
        .show_grid([false, true]);
    let plot = plot.include_x(-0.6).include_x(design.variants.len() as f64 - 0.4).include_y(0.0);
    let shown = plot.x_axis_formatter(|mark, _| label_at(mark.value).unwrap_or_default()).show(ui, |plot| {
        plot.points(
            Points::new("runs", dots.iter().map(|(_, at)| *at).collect::<Vec<_>>()).radius(3.0).color(dot_color),
        );
        for (mean, variant) in metric.means.iter().zip(0..) {
            let Some(Mean { value, interval, .. }) = *mean else { continue };
            let x = f64::from(variant);
            let across = vec![[x - SPREAD * 0.7, value], [x + SPREAD * 0.7, value]];
            let upright = interval.map(|interval| vec![[x, interval.low], [x, interval.high]]);
            for points in std::iter::once(across).chain(upright) {
                plot.line(Line::new("mean", points).color(bar_color).width(2.5));
            }
        }
    });
    let pointer = shown.response.hover_pos()?;
    let gap = |at: [f64; 2]| shown.transform.position_from_point(&PlotPoint::from(at)).distance(pointer);
    let &(job, at) = dots.iter().filter(|(_, at)| gap(*at) <= REACH).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?;
    let tip =
        format!("{}, seed {}: {}", design.variants[job.variant].label, design.seeds[job.seed], words::number(at[1]));
    shown.response.on_hover_text_at_pointer(tip).clicked().then_some(job)
}
