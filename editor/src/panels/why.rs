//! Why the selected agent does what it does: its tree, its history, its data and its messages.

use std::collections::BTreeMap;

use eframe::egui::{CollapsingHeader, RichText, ScrollArea, Ui};
use zaroff_engine::inspect::{Input, Row, SourceQuery};
use zaroff_engine::{AgentId, Overlay, Vec2};

use super::{Desk, tree, widgets};
use crate::camera::Camera;
use crate::session::{Run, Selected, Told, Tone};

/// Simulated seconds that a changed value stays lit.
const LIT: f64 = 1.5;

#[derive(Default)]
pub struct Why {
    changes: Changes,
    /// Whether the history includes the standard library's own steps.
    detailed: bool,
}

/// Which values have changed lately.
#[derive(Default)]
pub struct Changes {
    of: Option<AgentId>,
    time: f64,
    /// By table and key: its text, and when that last changed.
    seen: BTreeMap<(String, String), (String, Option<f64>)>,
    /// The tables that have been shown before, in which a key that was not there is new.
    tables: std::collections::BTreeSet<String>,
}

impl Changes {
    /// Shows a table, with what has changed lit. `clue` leads from a key to its line.
    pub fn rows(&mut self, ui: &mut Ui, desk: &Desk, table: &str, rows: &[Row], clue: impl Fn(&str) -> SourceQuery) {
        let known = !self.tables.insert(table.into());
        for (name, value) in rows {
            let (text, changed) = self
                .seen
                .entry((table.into(), name.clone()))
                .or_insert_with(|| (value.clone(), known.then_some(self.time)));
            if text != value {
                (*text, *changed) = (value.clone(), Some(self.time));
            }
            let lit = changed.is_some_and(|changed| (0.0..=LIT).contains(&(self.time - changed)));
            let line = RichText::new(format!("{}{name} = {}", if lit { "• " } else { "" }, widgets::clipped(value)))
                .monospace();
            widgets::lead(ui, desk, if lit { line.color(Tone::Warning.color(ui)) } else { line }, || clue(name));
        }
    }
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(true).show_unindented(ui, contents);
}

impl Why {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, run: &Run, camera: &mut Camera) {
        let id = run.selected.as_ref().map(|selected| selected.id);
        if self.changes.of != id {
            self.changes = Changes { of: id, ..Changes::default() };
        }
        self.changes.time = run.tick as f64 / run.tick_rate;
        match &run.selected {
            Some(selected) => header(ui, desk, run, selected, camera),
            None => drop(ui.label("Click an agent, in the world or in the list, to see why it does what it does.")),
        }
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &run.selected {
            Some(selected) => self.agent(ui, desk, run, selected),
            None => {
                for (title, rows, word) in [("Metrics", &run.lists.metrics, ""), ("The rules", &run.rules, "self.")]
                    .into_iter()
                    .filter(|(_, rows, _)| !rows.is_empty())
                {
                    section(ui, title, |ui| {
                        self.changes.rows(ui, desk, title, rows, |name| {
                            SourceQuery::anywhere(&[&format!("{word}{name} ="), name])
                        })
                    });
                }
            }
        });
    }

    fn agent(&mut self, ui: &mut Ui, desk: &mut Desk, run: &Run, selected: &Selected) {
        let report = &selected.report;
        if !report.sight.is_empty() {
            section(ui, "Sight", |ui| sight(ui, desk, selected));
        }
        section(ui, "Activity", |ui| {
            match &report.activity {
                Some(root) => tree::Tree { desk, selected, changes: &mut self.changes }.activity(ui, root, ""),
                None => drop(ui.weak("nothing")),
            }
            for drive in &report.lasting_drives {
                widgets::lead(ui, desk, tree::drive_text(ui, &format!("{drive}, for life")), || {
                    SourceQuery::anywhere(&["lasting"])
                });
            }
        });
        for (title, rows) in [("Memory", &report.memory), ("Public", &report.public), ("Watches", &report.watches)] {
            let table = title.to_lowercase();
            let clue = |name: &str| {
                SourceQuery::anywhere(&[
                    &format!("{table}.{name} ="),
                    &format!("{table}.{name}"),
                    &format!("\"{name}\""),
                    name,
                ])
            };
            if rows.is_empty() {
                self.changes.rows(ui, desk, title, rows, clue);
            } else {
                section(ui, title, |ui| self.changes.rows(ui, desk, title, rows, clue));
            }
        }
        section(ui, "History", |ui| {
            ui.checkbox(&mut self.detailed, "With the standard library's steps");
            past(
                ui,
                desk,
                run,
                "decisions",
                selected
                    .decisions
                    .iter()
                    .filter(|told| self.detailed || !told.flagged)
                    .map(|told| (told, if told.flagged { Tone::Faint } else { Tone::Plain }, "")),
            );
        });
        section(ui, "Messages", |ui| {
            past(
                ui,
                desk,
                run,
                "messages",
                selected.messages.iter().map(|told| {
                    if told.flagged { (told, Tone::Warning, "unhandled: ") } else { (told, Tone::Plain, "") }
                }),
            );
        });
    }
}

fn header(ui: &mut Ui, desk: &mut Desk, run: &Run, selected: &Selected, camera: &mut Camera) {
    ui.horizontal(|ui| {
        ui.heading(&selected.report.title);
        if ui
            .selectable_label(camera.following, "Follow")
            .on_hover_text("Keep it in the middle of the view (C)")
            .clicked()
        {
            camera.follow(!camera.following, run.size);
        }
        let (id, taking) = (selected.id, !selected.piloted);
        let tip =
            "Steer it with the keyboard, seeing only what it sees. Its scripts run on, but their drives do not move it";
        if ui.selectable_label(selected.piloted, "Take over").on_hover_text(tip).clicked() {
            desk.wants.view.overlays.retain(|overlay| *overlay != Overlay::Blinkers);
            desk.wants.view.overlays.extend(taking.then_some(Overlay::Blinkers));
            desk.link.send(move |session| {
                session.perform(Input::Pilot { agent: id, way: taking.then_some(Vec2::ZERO) });
                session.play(taking || session.playback.playing);
            });
        }
    });
    let facts: Vec<String> = selected.report.body.iter().map(|(name, value)| format!("{name} {value}")).collect();
    ui.add(eframe::egui::Label::new(RichText::new(facts.join("   ")).weak()).wrap());
}

/// Whom it sees of those nearest, and what keeps it from seeing the others.
fn sight(ui: &mut Ui, desk: &Desk, selected: &Selected) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for &(other, ref who, ref obstacles) in &selected.report.sight {
        // Only its own senses stand in the way of one that is in the open, and those can be tweaked.
        let (tone, verdict) = match obstacles.first() {
            None => (Tone::Good, "in sight".into()),
            Some(first) => {
                (if first.starts_with("behind") { Tone::Faint } else { Tone::Warning }, obstacles.join("; "))
            }
        };
        if widgets::row(ui, RichText::new(format!("{who}: {verdict}")).color(tone.color(ui))).clicked() {
            desk.link.send(move |session| session.select(Some(other)));
        }
    }
}

/// Things that happened, newest first. The time leads back to that moment, and the text to its line.
fn past<'a>(ui: &mut Ui, desk: &Desk, run: &Run, id: &str, told: impl Iterator<Item = (&'a Told, Tone, &'a str)>) {
    let mut told = told.peekable();
    if told.peek().is_none() {
        ui.weak("none yet");
    }
    ScrollArea::vertical().id_salt(id).max_height(170.0).min_scrolled_height(170.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (told, tone, prefix) in told {
                ui.horizontal(|ui| {
                    let (tick, time) =
                        (told.tick, RichText::new(format!("{:6.2}", told.tick as f64 / run.tick_rate)).monospace());
                    if ui.link(time).on_hover_text("Go back to this moment").clicked() {
                        desk.link.send(move |session| session.seek(tick));
                    }
                    widgets::lead(
                        ui,
                        desk,
                        RichText::new(format!("{prefix}{}", widgets::clipped(&told.text))).color(tone.color(ui)),
                        || told.clue.clone(),
                    );
                });
            }
        },
    );
}
