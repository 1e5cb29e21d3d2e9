//! The side panel: the selected agent's activity tree and data or, with none selected, the run as a whole.

use std::collections::BTreeMap;

use eframe::egui::{CollapsingHeader, Grid, Label, RichText, ScrollArea, Ui};
use zaroff_engine::{ActivityReport, AgentId, AgentReport, Live, Row, Sim};

use crate::canvas::color;

/// Characters shown of one value.
const LONGEST: usize = 300;
/// Agents listed by name under each group.
const LISTED: usize = 30;

/// The metrics are Lua and may be dear, so they are asked for a few times a second rather than every frame.
#[derive(Default)]
pub struct Overview {
    metrics: Vec<Row>,
    /// The tick they were measured at, and when by the window's clock.
    measured: Option<(u64, f64)>,
}

pub fn show(ui: &mut Ui, live: &mut Live, selected: &mut Option<AgentId>, overview: &mut Overview) {
    ui.add_space(6.0);
    let Some(sim) = live.sim_mut() else { return ui.take_available_space() };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match selected.and_then(|agent| sim.inspect(agent)) {
        Some(report) => agent(ui, &report, selected),
        None => run(ui, sim, selected, overview),
    });
}

fn run(ui: &mut Ui, sim: &mut Sim, selected: &mut Option<AgentId>, overview: &mut Overview) {
    let now = ui.input(|input| input.time);
    if overview.measured.is_none_or(|(tick, at)| tick != sim.tick() && now - at > 0.25) {
        let shown = |value: serde_json::Value| {
            value.as_f64().filter(|_| value.is_f64()).map_or_else(|| value.to_string(), |number| format!("{number:.2}"))
        };
        *overview = Overview {
            metrics: sim.metrics().into_iter().map(|(name, value)| (name, shown(value))).collect(),
            measured: Some((sim.tick(), now)),
        };
    }
    ui.heading("Agents");
    ui.weak("Click one, here or in the world, to see what it is doing.");
    let mut groups = BTreeMap::<&str, Vec<_>>::new();
    sim.poses().for_each(|pose| groups.entry(pose.group).or_default().push(pose));
    for (name, members) in groups {
        let title = RichText::new(format!("{name} ({})", members.len())).color(color(members[0].color));
        CollapsingHeader::new(title).id_salt(name).default_open(members.len() <= LISTED).show(ui, |ui| {
            for pose in members.iter().take(LISTED) {
                ui.horizontal(|ui| {
                    if ui.small_button(format!("#{}", pose.id.number())).clicked() {
                        *selected = Some(pose.id);
                    }
                    ui.add(Label::new(sim.activity(pose.id)).truncate());
                });
            }
            if members.len() > LISTED {
                ui.weak(format!("and {} more", members.len() - LISTED));
            }
        });
    }
    section(ui, "Metrics", &overview.metrics);
    section(ui, "Rules", &sim.inspect_rules());
}

fn agent(ui: &mut Ui, report: &AgentReport, selected: &mut Option<AgentId>) {
    ui.horizontal(|ui| {
        ui.heading(&report.title);
        if ui.small_button("All agents").on_hover_text("Select nobody (Esc)").clicked() {
            *selected = None;
        }
    });
    rows(ui, &report.body);
    // Above the tree, whose height changes all the time.
    ui.separator();
    ui.strong("Memory");
    if report.memory.is_empty() {
        ui.weak("empty");
    }
    rows(ui, &report.memory);
    section(ui, "Public", &report.public);
    section(ui, "Watches", &report.watches);
    ui.separator();
    ui.strong("Activity");
    drives(ui, &report.lasting_drives);
    match &report.activity {
        Some(root) => activity(ui, root, 0),
        None => drop(ui.weak("nothing")),
    }
}

fn activity(ui: &mut Ui, report: &ActivityReport, position: usize) {
    if report.ended {
        ui.label(RichText::new(&report.name).italics());
        return;
    }
    let title = RichText::new(&report.name).strong();
    let shown = CollapsingHeader::new(title).id_salt((position, &report.name)).default_open(true).show(ui, |ui| {
        for (method, why) in &report.rejected {
            ui.add(Label::new(RichText::new(format!("not {method}: {why}")).weak()).truncate());
        }
        if let Some((current, seconds)) = report.state {
            ui.horizontal_wrapped(|ui| {
                report.states.iter().enumerate().for_each(|(index, state)| chip(ui, state, index == current));
                ui.add(Label::new(RichText::new(format!("{seconds:.1} s")).monospace().weak()).extend())
                    .on_hover_text("Time in this state");
            });
        } else if !report.steps.is_empty() {
            ui.horizontal_wrapped(|ui| report.steps.iter().for_each(|(step, live)| chip(ui, step, *live)));
        }
        choices(ui, report);
        rows(ui, &report.data);
        drives(ui, &report.drives);
        report.children.iter().enumerate().for_each(|(position, child)| activity(ui, child, position));
    });
    shown.header_response.on_hover_text(format!("{}\nrunning for {:.1} s", report.location, report.elapsed));
}

/// A repertoire's behaviors, as they stood at its last choice.
fn choices(ui: &mut Ui, report: &ActivityReport) {
    if report.choices.is_empty() {
        return;
    }
    ui.weak(report.situation.as_deref().unwrap_or("nothing applies"));
    Grid::new("choices").striped(true).min_col_width(0.0).show(ui, |ui| {
        ["", "utility", "runs", "chance"].into_iter().for_each(|title| drop(ui.weak(title)));
        ui.end_row();
        for choice in &report.choices {
            chip(ui, &choice.behavior, choice.running);
            ui.monospace(format!("{:.2}", choice.utility)).on_hover_text(choice.basis);
            ui.monospace(choice.samples.to_string());
            ui.monospace(choice.chance.map_or("-".into(), |chance| format!("{:.0}%", chance * 100.0)));
            ui.end_row();
        }
    });
}

/// A state or a step, lit if it is the present one.
fn chip(ui: &mut Ui, name: &str, live: bool) {
    let (text, lit) = (RichText::new(name), ui.visuals().selection);
    ui.add(
        Label::new(if live { text.color(lit.stroke.color).background_color(lit.bg_fill) } else { text.weak() })
            .extend(),
    );
}

fn drives(ui: &mut Ui, drives: &[String]) {
    for drive in drives {
        ui.label(RichText::new(format!("» {drive}")).color(ui.visuals().warn_fg_color)).on_hover_text("A bound drive");
    }
}

fn section(ui: &mut Ui, title: &str, contents: &[Row]) {
    if !contents.is_empty() {
        ui.separator();
        ui.strong(title);
        rows(ui, contents);
    }
}

fn rows(ui: &mut Ui, rows: &[Row]) {
    for (name, value) in rows {
        let cut = value.floor_char_boundary(LONGEST);
        let text = format!("{name} = {}{}", &value[..cut], if cut < value.len() { "…" } else { "" });
        ui.add(Label::new(RichText::new(text).monospace()).truncate());
    }
}
