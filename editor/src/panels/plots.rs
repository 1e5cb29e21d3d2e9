//! Metrics, watched values and utilities over time.

use eframe::egui::{self, Color32, RichText, ScrollArea, Ui};
use egui_plot::{Line, Plot, PlotPoints, VLine};

use super::Desk;
use crate::session::{Run, Series};
use crate::theme::legible;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLORS: [[u8; 4]; 7] = [
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 178, 130, 255],
    [240, 228, 66, 255],
    [204, 121, 167, 255],
    [233, 104, 20, 255],
    [60, 134, 220, 255],
];
const KINDS: [(Series, &str, &str); 3] = [
    (Series::Metric, "Metrics", "Numbers that the rules' `metrics` returns show here."),
    (Series::Watch, "Watches", "Numbers that the selected agent, or the rules, pass to debug.watch show here."),
    (Series::Utility, "Utilities", "Select an agent that runs a repertoire to see what each behavior has earned it."),
];

#[derive(Default)]
pub struct Plots {
    kind: usize,
    hidden: Vec<String>,
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, run: &Run) {
        ui.horizontal(|ui| {
            KINDS
                .iter()
                .enumerate()
                .for_each(|(index, (_, label, _))| drop(ui.radio_value(&mut self.kind, index, *label)))
        });
        let ((kind, _, advice), record, now) = (KINDS[self.kind], desk.link.record(), run.tick as f64 / run.tick_rate);
        let selected = run.selected.as_ref().map(|selected| selected.id);
        let series = record
            .series
            .iter()
            .filter(|((series, owner, _), _)| *series == kind && (owner.is_none() || *owner == selected));
        let series: Vec<(&String, &Vec<[f64; 2]>, Color32)> = series
            .zip(COLORS.iter().cycle())
            .map(|(((.., name), points), &color)| (name, points, legible(ui, color)))
            .collect();
        if series.is_empty() {
            ui.weak(advice);
            return;
        }
        egui::Panel::right("legend")
            .frame(egui::Frame::NONE.inner_margin(egui::Margin { left: 8, ..egui::Margin::ZERO }))
            .default_size(190.0)
            .show_separator_line(false)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    for &(name, points, color) in &series {
                        let value = points[..points.partition_point(|point| point[0] <= now)]
                            .last()
                            .map_or("-".into(), |point| ((point[1] * 100.0).round() / 100.0).to_string());
                        let mut shown = !self.hidden.contains(name);
                        if ui.checkbox(&mut shown, RichText::new(format!("{name}: {value}")).color(color)).changed() {
                            self.hidden.retain(|other| other != name);
                            self.hidden.extend((!shown).then(|| name.clone()));
                        }
                    }
                });
            });
        let cursor = ui.visuals().strong_text_color();
        Plot::new(("plot", self.kind))
            .include_y(0.0)
            .allow_scroll(false)
            .x_axis_formatter(|mark, _| format!("{} s", mark.value))
            .show(ui, |plot| {
                for &(name, points, color) in series.iter().filter(|(name, ..)| !self.hidden.contains(name)) {
                    plot.line(Line::new(name, PlotPoints::new(points.clone())).color(color).width(1.5));
                }
                plot.vline(VLine::new("now", now).color(cursor));
            });
    }
}
