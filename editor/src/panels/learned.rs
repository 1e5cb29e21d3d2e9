//! All that the selected agent has learned, situation by situation.

use std::collections::BTreeSet;

use eframe::egui::{Grid, RichText, ScrollArea, Ui};
use zaroff_engine::inspect::{ActivityReport, PolicyReport, PolicyRow};
use zaroff_session::{Command, Run, Selected};

use super::context::{Dialog, PanelContext};
use super::widgets;
use crate::theme::legible;
use crate::words;

/// A table lists this many situations, and as many more at each asking.
const PAGE: usize = 100;

#[derive(Default)]
pub struct Learned {
    filter: String,
    more_pages: usize,
}

impl Learned {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, run: &Run) {
        let Some(selected) = &run.selected else {
            ui.weak("Select an agent that runs a repertoire, to see what it has learned in each situation.");
            return;
        };
        ui.horizontal_wrapped(|ui| controls(ui, context, selected));
        if selected.policies.is_empty() {
            ui.weak(format!("{} has learned nothing so far.", selected.report.name));
            return;
        }
        ui.weak("Each cell is what a behavior has earned there on average, and in how many runs. The best is lit.");
        widgets::field(ui, &mut self.filter, "Filter situations", "Filter the situations");
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for policy in &selected.policies {
                ui.strong(format!("{}, in {}", policy.repertoire, words::counted(policy.rows.len() - 1, "situation")));
                self.table(ui, selected, policy);
            }
        });
    }

    fn table(&mut self, ui: &mut Ui, selected: &Selected, policy: &PolicyReport) {
        let behaviors: BTreeSet<&String> = policy.rows.iter().flat_map(|row| row.earnings.keys()).collect();
        let name_of = |row: &PolicyRow| row.situation.as_ref().map_or("overall".into(), words::situation);
        let mut rows = policy.rows.iter().filter(|row| name_of(row).contains(&self.filter));
        Grid::new(&policy.repertoire).striped(true).spacing([14.0, 3.0]).show(ui, |ui| {
            ui.label("");
            for &behavior in &behaviors {
                let color = selected.report.behavior_colors.get(behavior).map(|&color| legible(ui, color));
                ui.colored_label(color.unwrap_or(ui.visuals().text_color()), behavior);
            }
            ui.end_row();
            for row in rows.by_ref().take((self.more_pages + 1) * PAGE) {
                ui.label(name_of(row));
                let best = row.earnings.values().map(|earnings| earnings.utility).fold(f64::MIN, f64::max);
                for &behavior in &behaviors {
                    let Some(earnings) = row.earnings.get(behavior) else {
                        ui.weak("-");
                        continue;
                    };
                    let text = RichText::new(format!("{:.2} in {}", earnings.utility, earnings.episodes)).monospace();
                    ui.label(if earnings.utility == best { widgets::highlighted(ui, text) } else { text });
                }
                ui.end_row();
            }
        });
        if rows.next().is_some() && ui.button("Show more situations").clicked() {
            self.more_pages += 1;
        }
    }
}

fn controls(ui: &mut Ui, context: &mut PanelContext, selected: &Selected) {
    if ui.button("Forget…").on_hover_text("Every agent forgets what it has learned").clicked() {
        *context.dialog = Some(Dialog::Forget);
    }
    let tip = "Write what every group has learned to a file, for this scenario to start from";
    if ui.button("Save learned").on_hover_text(tip).clicked() {
        context.link.send(Command::SaveLearned { confirmed: false });
    }
    for activity in selected.report.activity.iter().flat_map(ActivityReport::all_running) {
        let Some(repertoire) = activity.repertoire() else { continue };
        let name = &activity.definition;
        let mut is_frozen = !repertoire.learning;
        if ui.checkbox(&mut is_frozen, format!("Freeze {name}")).on_hover_text("Its group stops learning").changed() {
            let path = ["groups", &selected.report.group, "params", name, "learn"].map(String::from);
            context.link.send(Command::Set { path: path.into(), value: (!is_frozen).to_string(), gesture: None });
        }
    }
}
