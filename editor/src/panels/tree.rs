//! An agent's activities, from its root down to its drives.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{DragValue, Grid, ProgressBar, RichText, Ui};
use zaroff_engine::Overlay;
use zaroff_engine::inspect::{ActivityReport, Choice, SourceQuery};

use super::why::Changes;
use super::widgets::{self, lead};
use super::{Desk, graph};
use crate::session::{Selected, Tone};
use crate::theme::legible;

/// Steps shown on each side of the one in hand.
const STEPS: usize = 6;
/// Activities deeper than this are not indented further.
const INDENTED: usize = 3;

pub struct Tree<'a, 'd> {
    pub desk: &'a Desk<'d>,
    pub selected: &'a Selected,
    pub changes: &'a mut Changes,
}

pub fn drive_text(ui: &Ui, drive: &str) -> RichText {
    RichText::new(format!("» {drive}")).color(legible(ui, Overlay::Drives.color()))
}

impl Tree<'_, '_> {
    /// `above` is the names of the activities that it runs inside.
    pub fn activity(&mut self, ui: &mut Ui, report: &ActivityReport, above: &str) {
        if report.ended {
            ui.add(eframe::egui::Label::new(RichText::new(widgets::clipped(&report.name)).italics()).truncate());
            return;
        }
        let (name, path) = (&report.definition, format!("{above}/{}", report.definition));
        // The standard library's insides are rarely the reason, so they start folded. What they run still shows.
        let state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(&path), !report.standard);
        let header = state.show_header(ui, |ui| {
            let live = report.graph.as_ref().map(|graph| format!(": {}", graph.states[graph.live])).unwrap_or_default();
            lead(ui, self.desk, RichText::new(format!("{}{live}", report.name)).strong(), || {
                SourceQuery::within(name, &[])
            });
            ui.add(
                eframe::egui::Label::new(RichText::new(format!("{}, {:.1} s", report.kind, report.elapsed)).weak())
                    .truncate(),
            );
        });
        header.body(|ui| {
            report.graph.iter().for_each(|machine| graph::show(ui, self.desk, name, machine));
            self.plan(ui, report);
            self.repertoire(ui, report);
            let clue = |key: &str| SourceQuery::within(name, &[key]);
            self.changes.rows(ui, self.desk, &path, &report.data, clue);
        });
        let mut below = |ui: &mut Ui| {
            for drive in &report.drives {
                let verb = drive.split(' ').next().unwrap_or_default();
                let start = report.graph.as_ref().map_or_else(
                    || SourceQuery::within(name, &[]),
                    |graph| SourceQuery::state(name, &graph.states[graph.live]),
                );
                lead(ui, self.desk, drive_text(ui, drive), || start.then(format!("agent:{verb}")));
            }
            for (position, child) in report.children.iter().enumerate() {
                ui.push_id(position, |ui| self.activity(ui, child, &path));
            }
        };
        if above.matches('/').count() < INDENTED && !(report.drives.is_empty() && report.children.is_empty()) {
            ui.indent("below", below);
        } else {
            below(ui);
        }
    }

    fn plan(&self, ui: &mut Ui, report: &ActivityReport) {
        let within = |word: &str| SourceQuery::within(&report.definition, &[&format!("\"{word}\"")]);
        for (method, why) in &report.rejected {
            lead(
                ui,
                self.desk,
                RichText::new(format!("not \"{method}\": {why}")).color(Tone::Warning.color(ui)),
                || within(method),
            );
        }
        let shown = report.step.saturating_sub(STEPS)..report.steps.len().min(report.step + STEPS + 1);
        for (index, (step, arguments)) in report.steps.iter().enumerate().filter(|(index, _)| shown.contains(index)) {
            let text =
                RichText::new(format!("{}. {step} {}", index + 1, widgets::clipped(arguments)).trim_end().to_owned());
            let text = match index.cmp(&report.step) {
                std::cmp::Ordering::Less => text.weak().strikethrough(),
                std::cmp::Ordering::Equal => {
                    text.color(ui.visuals().selection.stroke.color).background_color(ui.visuals().selection.bg_fill)
                }
                std::cmp::Ordering::Greater => text,
            };
            lead(ui, self.desk, text, || within(step));
        }
        if shown.end < report.steps.len() {
            ui.weak(format!("and {} more", report.steps.len() - shown.end));
        }
    }

    fn repertoire(&self, ui: &mut Ui, report: &ActivityReport) {
        if report.choices.is_empty() {
            return;
        }
        let situation = report
            .situation
            .as_ref()
            .map_or("No behavior applies".into(), |situation| format!("Last chose at: {situation}"));
        ui.add(eframe::egui::Label::new(RichText::new(situation).weak()).truncate());
        Grid::new("choices").striped(true).min_col_width(0.0).spacing([11.0, 2.0]).show(ui, |ui| {
            ["", "utility", "runs", "chance", "pin"].into_iter().for_each(|title| drop(ui.weak(title)));
            ui.end_row();
            report.choices.iter().for_each(|choice| self.choice(ui, &report.definition, choice));
        });
        let link = self.desk.link;
        ui.horizontal_wrapped(|ui| {
            let mut frozen = !report.learning;
            if ui.checkbox(&mut frozen, "Freeze").on_hover_text("Its group stops learning").changed() {
                let path =
                    ["groups", &self.selected.report.group, "params", &report.definition, "learn"].map(String::from);
                link.send(move |session| session.set(path.into(), (!frozen).to_string(), None));
            }
            if ui.button("Forget").on_hover_text("Every agent forgets what it has learned").clicked() {
                link.send(|session| session.forget());
            }
            if ui
                .button("Save learned")
                .on_hover_text("Write what every group has learned to a file, for this scenario to start from")
                .clicked()
            {
                link.send(|session| session.save_learned(false));
            }
        });
    }

    fn choice(&self, ui: &mut Ui, repertoire: &str, choice: &Choice) {
        let text = RichText::new(&choice.behavior);
        let text = match choice.chance {
            _ if choice.running => {
                text.color(ui.visuals().selection.stroke.color).background_color(ui.visuals().selection.bg_fill)
            }
            Some(_) => text,
            None => text.weak(),
        };
        if ui.add(eframe::egui::Label::new(text).extend().sense(eframe::egui::Sense::click())).clicked() {
            widgets::reveal(self.desk, SourceQuery::within(&choice.behavior, &[]));
        }
        let (mut utility, mut pinned) = ((choice.utility * 100.0).round() / 100.0, choice.basis == "pinned");
        let mut changed = false;
        if pinned {
            let field = DragValue::new(&mut utility).speed(0.02).max_decimals(2).update_while_editing(false);
            changed = widgets::named(ui.add(field), &format!("Utility of {}", choice.behavior)).changed();
        } else {
            ui.monospace(format!("{utility:.2}")).on_hover_text(choice.basis);
        }
        ui.monospace(choice.samples.to_string());
        match choice.chance {
            Some(chance) => ui.add(
                ProgressBar::new(chance as f32)
                    .desired_width(52.0)
                    .desired_height(14.0)
                    .corner_radius(2)
                    .text(format!("{:.0}%", chance * 100.0)),
            ),
            None => ui.weak("n/a").on_hover_text(if choice.basis.contains("error") {
                choice.basis
            } else {
                "It did not apply"
            }),
        };
        changed |= widgets::named(ui.checkbox(&mut pinned, ""), &format!("Pin {}", choice.behavior))
            .on_hover_text("Fix its utility, for the whole group")
            .changed();
        if changed {
            let (agent, repertoire, behavior) = (self.selected.id, repertoire.to_owned(), choice.behavior.clone());
            self.desk.link.send(move |session| session.pin(agent, &repertoire, &behavior, pinned.then_some(utility)));
        }
        ui.end_row();
    }
}
