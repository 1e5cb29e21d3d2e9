//! Why the selected agent does what it does: its tree, its history, its data and its messages.

use eframe::egui::{CollapsingHeader, RichText, ScrollArea, Ui};
use zaroff_engine::Vec2;
use zaroff_engine::inspect::{ActivityReport, FieldReport, Input, NotSeen, RunningActivity, SourceQuery};
use zaroff_session::{Command, Run, Selected, Tone};

use super::changes::Changes;
use super::context::PanelContext;
use super::{query, tree, widgets};
use crate::camera::Camera;
use crate::theme::Colored;
use crate::words;

#[derive(Default)]
pub struct Why {
    changes: Changes,
    /// Whether the standard library's own values and steps are shown.
    detailed: bool,
}

/// One line of an agent's history or of its messages.
struct PastLine<'a> {
    tick: u64,
    text: String,
    tone: Tone,
    source: &'a SourceQuery,
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(true).show_unindented(ui, contents);
}

impl Why {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, run: &Run, camera: &mut Camera) {
        let id = run.selected.as_ref().map(|selected| selected.id);
        self.changes.begin_frame(id, run.seconds_at(run.tick));
        if let Some(selected) = &run.selected {
            self.header(ui, context, run, selected, camera);
        } else {
            ui.label("Click an agent, in the world or in the list, to see why it does what it does.");
        }
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &run.selected {
            Some(selected) => self.agent(ui, context, run, selected),
            None => self.rules(ui, context, run),
        });
    }

    fn rules(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        if !run.lists.metrics.is_empty() {
            let rows = words::metric_rows(&run.lists.metrics);
            section(ui, "Metrics", |ui| {
                self.changes.rows(ui, context, "Metrics", rows, |name| SourceQuery::Metric { name })
            });
        }
        let rows = words::field_rows(run.rules.data.iter().chain(&run.rules.watches));
        let query = |name: String| {
            let is_field = run.rules.data.iter().any(|field| field.name() == name);
            if is_field { SourceQuery::RulesField { name } } else { SourceQuery::Watch { name } }
        };
        if !rows.is_empty() {
            section(ui, "The rules", |ui| self.changes.rows(ui, context, "The rules", rows, query));
        }
    }

    fn agent(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run, selected: &Selected) {
        let report = &selected.report;
        let activities = report.activity.as_ref().map(ActivityReport::all_running).unwrap_or_default();
        // What can be clicked comes first, so that the rows which come and go do not move it.
        section(ui, "Activity", |ui| {
            let has_run = run.loaded.scenario.get_nested(["groups", &report.group, "run"]).is_some();
            match &report.activity {
                _ if !has_run && activities.is_empty() => drop(ui.weak("Its group has no `run`. Choose one in Tweak.")),
                Some(root) => tree::Tree { context, selected }.activity(ui, root, ""),
                None => drop(ui.weak("nothing")),
            }
            for drive in &report.lasting_drives {
                let text = tree::drive_text(ui, &format!("{}, for life", words::drive(drive)));
                widgets::source_row(ui, context, text, || SourceQuery::LastingDrive);
            }
            if let Some(delay) = &report.delay {
                ui.colored_label(Tone::Warning.color(ui), words::delay(delay));
            }
        });
        if !report.sight.is_empty() {
            section(ui, "Sight", |ui| sight(ui, context, selected));
        }
        section(ui, "State", |ui| {
            ui.label(words::body(report));
            self.values(ui, context, &activities, "State", |activity| &activity.data);
        });
        if let Some(first) = report.queries.first() {
            section(ui, "Last query", |ui| {
                ui.weak(format!("at {:.2} s", run.seconds_at(first.tick)));
                for made in &report.queries {
                    query::show(ui, made, report.position);
                }
            });
        }
        self.table(ui, context, "Memory", &report.memory, |name| SourceQuery::Memory { name });
        self.table(ui, context, "Public", &report.public, |name| SourceQuery::Public { name });
        self.table(ui, context, "Watches", &report.watches, |name| SourceQuery::Watch { name });
        section(ui, "History", |ui| self.history(ui, context, run, selected));
        section(ui, "Messages", |ui| messages(ui, context, run, selected));
        if activities.iter().any(|activity| self.is_told(activity) && !activity.params.is_empty()) {
            section(ui, "Params", |ui| self.values(ui, context, &activities, "Params", |activity| &activity.params));
        }
    }

    fn is_told(&self, activity: &RunningActivity) -> bool {
        self.detailed || !activity.standard
    }

    /// Some of the `self` of each activity, under its name.
    fn values(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext,
        activities: &[&RunningActivity],
        title: &str,
        fields_of: fn(&RunningActivity) -> &Vec<FieldReport>,
    ) {
        for (depth, activity) in activities.iter().enumerate() {
            if !self.is_told(activity) {
                continue;
            }
            let name = &activity.definition;
            if !fields_of(activity).is_empty() {
                ui.weak(format!("of {name}"));
            }
            let query = |field: String| SourceQuery::SelfField { definition: name.clone(), name: field };
            self.changes.rows(
                ui,
                context,
                &format!("{title} {depth} {name}"),
                words::field_rows(fields_of(activity)),
                query,
            );
        }
    }

    fn header(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run, selected: &Selected, camera: &mut Camera) {
        ui.heading(selected.report.name.to_string());
        ui.horizontal_wrapped(|ui| {
            let follow = widgets::toggle(ui, camera.following, "Follow");
            if follow.on_hover_text("Keep it in the middle of the view (C)").clicked() {
                camera.toggle_following(run.size);
            }
            let tip = "Steer it with the keyboard, seeing only what it sees. Its scripts run on, but their drives do not move it";
            if widgets::toggle(ui, selected.piloted, "Take over").on_hover_text(tip).clicked() {
                toggle_piloting(context, selected);
            }
            let lane = widgets::toggle(ui, run.watched.contains(&selected.report.name), "Lane");
            if lane.on_hover_text("Show its states along the timeline").clicked() {
                context.link.send(Command::ToggleLane(selected.id));
            }
            let tip = "Also show the values and the steps of the standard library's activities";
            self.detailed ^= widgets::toggle(ui, self.detailed, "Details").on_hover_text(tip).clicked();
        });
    }

    fn table(
        &mut self,
        ui: &mut Ui,
        context: &PanelContext,
        title: &str,
        fields: &[FieldReport],
        query: fn(String) -> SourceQuery,
    ) {
        let rows = words::field_rows(fields);
        if rows.is_empty() {
            // An empty table shows nothing, but must be on record for its first key to be lit.
            self.changes.rows(ui, context, title, rows, query);
        } else {
            section(ui, title, |ui| self.changes.rows(ui, context, title, rows, query));
        }
    }

    fn history(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run, selected: &Selected) {
        let wanted = selected.decisions.iter().filter(|decision| self.detailed || !decision.standard);
        let lines = wanted.map(|decision| PastLine {
            tick: decision.tick,
            text: widgets::clipped(&words::decision(&decision.definition, &decision.detail)),
            tone: if decision.standard { Tone::Faint } else { Tone::Plain },
            source: &decision.source,
        });
        past(ui, context, run, "decisions", lines.collect());
    }
}

fn messages(ui: &mut Ui, context: &PanelContext, run: &Run, selected: &Selected) {
    let lines = selected.messages.iter().map(|message| {
        let prefix = if message.handled { "" } else { "unhandled: " };
        PastLine {
            tick: message.tick,
            text: format!("{prefix}{}", widgets::clipped(&words::message(message))),
            tone: if message.handled { Tone::Plain } else { Tone::Warning },
            source: &message.source,
        }
    });
    past(ui, context, run, "messages", lines.collect());
}

fn toggle_piloting(context: &PanelContext, selected: &Selected) {
    let way = (!selected.piloted).then_some(Vec2::ZERO);
    context.link.send(Command::Apply(Input::Pilot { agent: selected.id, way }));
    if way.is_some() {
        context.link.send(Command::Play);
    }
}

/// Whom the agent sees of those nearest, and what keeps it from seeing the others.
fn sight(ui: &mut Ui, context: &PanelContext, selected: &Selected) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for other in &selected.report.sight {
        let tone = match other.not_seen.first() {
            None => Tone::Good,
            Some(
                NotSeen::BehindWall
                | NotSeen::BehindDoor
                | NotSeen::BehindLowWall { .. }
                | NotSeen::OnAnotherFloor { .. },
            ) => Tone::Faint,
            // Only the agent's own senses stand in the way of seeing one in the open, and those can be tweaked.
            Some(NotSeen::OutOfRange { .. } | NotSeen::OutsideCone { .. }) => Tone::Warning,
        };
        let text = format!("{}, {:.1} m: {}", other.agent, other.distance, words::sight(other));
        if widgets::row(ui, RichText::new(text).color(tone.color(ui))).clicked() {
            context.link.send(Command::Select(Some(other.agent.id)));
        }
    }
}

/// Things that happened, newest first. The time leads back to that moment, and the text to its line.
fn past(ui: &mut Ui, context: &PanelContext, run: &Run, id: &str, lines: Vec<PastLine>) {
    if lines.is_empty() {
        ui.weak("none yet");
    }
    let area = ScrollArea::vertical().id_salt(id).max_height(170.0).min_scrolled_height(170.0);
    area.auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for line in lines {
            ui.horizontal_top(|ui| {
                let time = RichText::new(format!("{:6.2}", run.seconds_at(line.tick))).monospace();
                if ui.link(time).on_hover_text("Go back to this moment").clicked() {
                    context.link.send(Command::Seek { tick: line.tick, select: None });
                }
                let text = RichText::new(line.text).color(line.tone.color(ui));
                widgets::source_row(ui, context, text, || line.source.clone());
            });
        }
    });
}
