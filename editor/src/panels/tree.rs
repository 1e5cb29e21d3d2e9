//! An agent's activities, from its root down to its drives.

use std::cmp::Ordering;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{DragValue, Grid, Label, ProgressBar, RichText, Sense, Ui};
use zaroff_engine::Overlay;
use zaroff_engine::inspect::{
    ActivityKindReport, ActivityReport, ChoiceReport, RepertoireReport, RunningActivity, SourceQuery, TaskReport,
    UtilityBasis,
};
use zaroff_session::{Command, Selected, Tone};

use super::context::PanelContext;
use super::graph;
use super::widgets::{self, source_row};
use super::{nodes, scores};
use crate::theme::{Colored, legible};
use crate::words;

/// Steps shown on each side of the one in hand.
const STEPS_AROUND: usize = 6;
/// Activities deeper than this are not indented further.
const MOST_INDENTS: usize = 3;
/// Points that must be left beside an activity's title, for its kind and its age to be shown.
const ROOM_FOR_KIND: f32 = 100.0;

pub struct Tree<'a, 'context> {
    pub context: &'a PanelContext<'context>,
    pub selected: &'a Selected,
}

pub fn drive_text(ui: &Ui, drive: &str) -> RichText {
    RichText::new(format!("» {drive}")).color(legible(ui, Overlay::Drives.color()))
}

impl Tree<'_, '_> {
    /// `parent_path` is the names of the activities that it runs inside, each after a slash.
    pub fn activity(&self, ui: &mut Ui, report: &ActivityReport, parent_path: &str) {
        match report {
            ActivityReport::Running(activity) => self.running(ui, activity, parent_path),
            ActivityReport::Ended { status, value } => {
                let text = RichText::new(widgets::clipped(&words::ended(*status, value))).italics();
                ui.add(Label::new(text).wrap());
            }
        }
    }

    fn running(&self, ui: &mut Ui, activity: &RunningActivity, parent_path: &str) {
        let name = &activity.definition;
        let path = format!("{parent_path}/{name}");
        // The standard library's insides are rarely the reason, so they start folded. What they run still shows.
        let state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(&path), !activity.standard);
        let header = state.show_header(ui, |ui| {
            let title = RichText::new(words::activity_title(activity)).strong();
            source_row(ui, self.context, title, || SourceQuery::Definition { definition: name.clone() });
            let about = format!("{}, {:.0} s", words::activity_kind(&activity.kind), activity.elapsed.floor());
            if ui.available_width() > ROOM_FOR_KIND {
                ui.weak(about);
            }
        });
        header.body(|ui| match &activity.kind {
            ActivityKindReport::Behavior | ActivityKindReport::Operator => {}
            ActivityKindReport::Machine(machine) => graph::show(ui, self.context, name, machine),
            ActivityKindReport::Task(task) => self.task(ui, name, task),
            ActivityKindReport::Repertoire(repertoire) => self.repertoire(ui, name, repertoire),
            ActivityKindReport::Tree(nodes) => nodes::show(ui, self.context, name, nodes),
            ActivityKindReport::Choice(options) => scores::show(ui, self.context, name, options),
        });

        let has_anything_below = !activity.drives.is_empty() || !activity.children.is_empty();
        if has_anything_below && parent_path.matches('/').count() < MOST_INDENTS {
            ui.indent("below", |ui| self.drives_and_children(ui, activity, &path));
        } else {
            self.drives_and_children(ui, activity, &path);
        }
    }

    fn drives_and_children(&self, ui: &mut Ui, activity: &RunningActivity, path: &str) {
        for drive in &activity.drives {
            let query = || SourceQuery::Drive {
                definition: activity.definition.clone(),
                state: activity.state().map(str::to_owned),
                verb: drive.kind.verb().into(),
            };
            widgets::source_row(ui, self.context, drive_text(ui, &words::drive(drive)), query);
        }
        for (position, child) in activity.children.iter().enumerate() {
            ui.push_id(position, |ui| self.activity(ui, child, path));
        }
    }

    fn task(&self, ui: &mut Ui, name: &str, task: &TaskReport) {
        for rejected in &task.rejected {
            let text = RichText::new(format!("not \"{}\": {}", rejected.method, rejected.why));
            let query = || SourceQuery::Method { task: name.into(), method: rejected.method.clone() };
            source_row(ui, self.context, text.color(Tone::Warning.color(ui)), query);
        }
        let first_shown = task.current_step.saturating_sub(STEPS_AROUND);
        let end_of_shown = task.steps.len().min(task.current_step + STEPS_AROUND + 1);
        for (index, step) in task.steps.iter().enumerate().take(end_of_shown).skip(first_shown) {
            let arguments = widgets::clipped(&words::step_arguments(step));
            let text = RichText::new(format!("{}. {} {arguments}", index + 1, words::step_name(step)).trim_end());
            let text = match index.cmp(&task.current_step) {
                Ordering::Less => text.weak().strikethrough(),
                Ordering::Equal => widgets::highlighted(ui, text),
                Ordering::Greater => text,
            };
            let query =
                || SourceQuery::Step { task: name.into(), method: task.method.clone().unwrap_or_default(), index };
            source_row(ui, self.context, text, query);
        }
        if end_of_shown < task.steps.len() {
            ui.weak(format!("and {} more", task.steps.len() - end_of_shown));
        }
    }

    fn repertoire(&self, ui: &mut Ui, name: &str, repertoire: &RepertoireReport) {
        if repertoire.choices.is_empty() {
            return;
        }
        Grid::new("choices").striped(true).min_col_width(0.0).spacing([9.0, 2.0]).show(ui, |ui| {
            widgets::column_titles(ui, &["pin", "", "here", "overall", "runs", "chance"]);
            for choice in &repertoire.choices {
                self.choice(ui, name, choice);
            }
        });
        ui.weak(match &repertoire.situation {
            Some(situation) => format!("Here is where it last chose: {}", words::situation(situation)),
            None => "No behavior applies".into(),
        });
    }

    /// One row of the grid of choices.
    fn choice(&self, ui: &mut Ui, repertoire: &str, choice: &ChoiceReport) {
        let behavior = &choice.behavior;
        let mut is_pinned = choice.basis == UtilityBasis::Pinned;
        let was_pinned = is_pinned;
        let pin = widgets::named(ui.checkbox(&mut is_pinned, ""), &format!("Pin {behavior}"));
        let mut changed = pin.on_hover_text("Fix its utility, for the whole group").changed();
        let mut name = RichText::new(behavior);
        if choice.running {
            name = widgets::highlighted(ui, name);
        } else if choice.chance.is_none() {
            name = name.weak();
        }
        if ui.add(Label::new(name).extend().sense(Sense::click())).clicked() {
            self.context.link.send(Command::Reveal(SourceQuery::Definition { definition: behavior.clone() }));
        }

        let mut utility = (choice.utility * 100.0).round() / 100.0;
        if was_pinned {
            let field = DragValue::new(&mut utility).speed(0.02).max_decimals(2).update_while_editing(false);
            changed |= widgets::named(ui.add(field), &format!("Utility of {behavior}")).changed();
        } else {
            ui.monospace(format!("{utility:.2}")).on_hover_text(words::basis(choice.basis));
        }
        ui.monospace(choice.overall.map_or("-".into(), |overall| format!("{overall:.2}")));
        ui.monospace(choice.samples.to_string());
        show_chance(ui, choice);
        if changed {
            self.context.link.send(Command::Pin {
                agent: self.selected.id,
                repertoire: repertoire.into(),
                behavior: behavior.clone(),
                utility: is_pinned.then_some(utility),
            });
        }
        ui.end_row();
    }
}

fn show_chance(ui: &mut Ui, choice: &ChoiceReport) {
    if let Some(chance) = choice.chance {
        let bar = ProgressBar::new(chance as f32).desired_width(52.0).desired_height(14.0).corner_radius(2);
        ui.add(bar.text(format!("{:.0}%", chance * 100.0)));
    } else {
        let why = if choice.basis == UtilityBasis::Broken { words::basis(choice.basis) } else { "It did not apply" };
        ui.weak("n/a").on_hover_text(why);
    }
}
