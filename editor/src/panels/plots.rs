//! Metrics, watched values and utilities over time.

use eframe::egui::{self, Color32, RichText, ScrollArea, Ui};
use egui_plot::{Line, LineStyle, Plot, PlotPoints, VLine};
use zaroff_engine::Rgba;
use zaroff_session::{Run, Sample, SeriesKind, value_at};

use super::context::PanelContext;
use crate::theme::legible;

/// Okabe and Ito's, which colour-blind readers can tell apart.
pub const COLORS: [Rgba; 7] = [
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 178, 130, 255],
    [240, 228, 66, 255],
    [204, 121, 167, 255],
    [233, 104, 20, 255],
    [60, 134, 220, 255],
];

/// It is faint in both themes, so that no curve is lost in it.
pub const GRID_COLOR: Color32 = Color32::from_rgba_premultiplied(50, 50, 50, 100);

pub struct Plots {
    kind: SeriesKind,
    /// The names of the series that are switched off.
    hidden: Vec<String>,
}

struct Curve<'a> {
    name: &'a String,
    samples: &'a [Sample],
    /// Those of the run that the last branch left behind.
    old_samples: &'a [Sample],
    color: Color32,
}

impl Default for Plots {
    fn default() -> Self {
        Self { kind: SeriesKind::Metric, hidden: Vec::new() }
    }
}

fn advice_when_empty(kind: SeriesKind) -> &'static str {
    match kind {
        SeriesKind::Metric => "Numbers that the rules' `metrics` returns show here.",
        SeriesKind::Watch => "Numbers that the selected agent, or the rules, pass to debug.watch show here.",
        SeriesKind::Utility => "Select an agent that runs a repertoire to see what each behavior has earned it.",
    }
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.kind, SeriesKind::Metric, "Metrics");
            ui.radio_value(&mut self.kind, SeriesKind::Watch, "Watches");
            ui.radio_value(&mut self.kind, SeriesKind::Utility, "Overall utilities");
        });
        let record = context.link.record();
        let selected = run.selected.as_ref().map(|selected| selected.id);
        let mut curves = Vec::new();
        for (key, samples) in record.series.iter() {
            if key.kind == self.kind && (key.agent.is_none() || key.agent == selected) {
                let colors = run.selected.as_ref().map(|selected| &selected.report.behavior_colors);
                let own_color =
                    colors.filter(|_| key.kind == SeriesKind::Utility).and_then(|colors| colors.get(&key.name));
                let color = legible(ui, *own_color.unwrap_or(&COLORS[curves.len() % COLORS.len()]));
                let old_samples = record.old_run.as_ref().map(|old| old.series.get(key)).unwrap_or_default();
                curves.push(Curve { name: &key.name, samples, old_samples, color });
            }
        }
        if curves.is_empty() {
            ui.weak(advice_when_empty(self.kind));
            return;
        }

        let now = run.seconds_at(run.tick);
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 8, ..egui::Margin::ZERO });
        egui::Panel::right("legend").frame(frame).default_size(190.0).show_separator_line(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.legend(ui, &curves, now));
        });
        self.plot(ui, &curves, now);
    }

    fn legend(&mut self, ui: &mut Ui, curves: &[Curve], now: f64) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        if curves.iter().any(|curve| !curve.old_samples.is_empty()) {
            ui.weak("Dashes are the old run.");
        }
        for &Curve { name, samples, color, .. } in curves {
            let value =
                value_at(samples, now).map_or("-".into(), |value| ((value * 100.0).round() / 100.0).to_string());
            let mut is_shown = !self.hidden.contains(name);
            if ui.checkbox(&mut is_shown, RichText::new(format!("{name}: {value}")).color(color)).changed() {
                if is_shown {
                    self.hidden.retain(|other| other != name);
                } else {
                    self.hidden.push(name.clone());
                }
            }
        }
    }

    fn plot(&self, ui: &mut Ui, curves: &[Curve], now: f64) {
        let cursor_color = ui.visuals().strong_text_color();
        let plot = Plot::new(("plot", self.kind as usize)).include_y(0.0).allow_scroll(false).grid_color(GRID_COLOR);
        plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(ui, |plot| {
            for curve in curves.iter().filter(|curve| !self.hidden.contains(curve.name)) {
                let line = |samples: &[Sample]| {
                    let points = samples.iter().map(|sample| [sample.time, sample.value]).collect();
                    Line::new(curve.name, PlotPoints::new(points)).color(curve.color).width(1.5)
                };
                plot.line(line(curve.old_samples).style(LineStyle::dashed_dense()));
                plot.line(line(curve.samples));
            }
            plot.vline(VLine::new("now", now).color(cursor_color));
        });
    }
}
