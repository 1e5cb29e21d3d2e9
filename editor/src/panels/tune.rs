//! Searching settings for a target value of a metric, or for its best.

use eframe::egui::{Button, DragValue, TextEdit, Ui, vec2};
use zaroff_engine::{Diagnostic, Project};
use zaroff_session::{Command, Run, Tone};
use zaroff_trials::Row;
use zaroff_trials::tuning::{Answer, Goal, Keeper, Question, Stopped, tune};

use super::background::{Background, Progress};
use super::context::{Action, PanelContext};
use super::varied::{self, Form, Varied};
use super::widgets;
use crate::theme::Colored;

#[derive(Clone, Copy, Default, PartialEq)]
enum Aim {
    #[default]
    Target,
    Most,
    Least,
}

#[derive(Default)]
struct SoFar {
    runs: usize,
    /// `None` until it is over, and if it was stopped.
    outcome: Option<Result<Answer, String>>,
}

struct Started {
    /// The name of the scenario that it is of.
    scenario: String,
    question: Question,
    search: Background<SoFar>,
}

pub struct Tune {
    varied: Vec<Varied>,
    metric: String,
    aim: Aim,
    target: f64,
    /// Empty for the usual number.
    runs: String,
    /// A search runs the scripts that are on disk, so it waits for a save.
    is_waiting_to_start: bool,
    /// Why it could not be started.
    mistake: Option<String>,
    started: Option<Started>,
}

impl Default for Tune {
    fn default() -> Self {
        Self {
            varied: vec![Varied::default()],
            metric: String::new(),
            aim: Aim::default(),
            target: 0.5,
            runs: String::new(),
            is_waiting_to_start: false,
            mistake: None,
            started: None,
        }
    }
}

/// It only counts the runs.
struct Counter<'a>(&'a Progress<SoFar>);

impl Keeper for Counter<'_> {
    fn earlier(&mut self, _: &str, _: u64) -> Option<Row> {
        None
    }

    fn finished(&mut self, _: &str, _: u64, _: &Row) -> Result<(), Diagnostic> {
        self.0.update(|so_far| so_far.runs += 1);
        Ok(())
    }
}

impl Tune {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, run: &Run) {
        let frame = context.frame;
        if let Some(project) =
            frame.project.as_ref().filter(|_| self.is_waiting_to_start && context.link.is_answered_by(frame))
        {
            self.is_waiting_to_start = false;
            self.mistake = self.start(ui, &project.clone().threads(1), &frame.file.name).err();
        }
        self.started.take_if(|started| started.scenario != frame.file.name);
        varied::show_rows(ui, run, &mut self.varied, Form::Range);
        self.goal(ui, run);
        ui.horizontal(|ui| self.buttons(ui, context));
        if let Some(mistake) = &self.mistake {
            ui.colored_label(Tone::Bad.color(ui), mistake);
        }
        ui.separator();
        let Some(Started { question, search, .. }) = &self.started else {
            ui.weak("This searches the ranges for you, over many seeds, and then confirms its answer on others.");
            return;
        };
        let so_far = search.so_far();
        search.show_progress(ui, so_far.runs, question.runs);
        match &so_far.outcome {
            Some(Ok(answer)) => show_answer(ui, context, question, answer),
            Some(Err(why)) => drop(ui.colored_label(Tone::Bad.color(ui), why)),
            None => {}
        }
    }

    fn goal(&mut self, ui: &mut Ui, run: &Run) {
        ui.horizontal_wrapped(|ui| {
            ui.label("until the mean of");
            widgets::named(
                ui.add(TextEdit::singleline(&mut self.metric).hint_text("a metric").desired_width(120.0)),
                "Metric",
            );
            for metric in
                run.lists.metrics.iter().filter(|metric| metric.value.is_number() || metric.value.is_boolean())
            {
                widgets::choice(ui, &mut self.metric, metric.name.clone(), &metric.name);
            }
        });
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.aim, Aim::Target, "is");
            widgets::named(
                ui.add_enabled(self.aim == Aim::Target, DragValue::new(&mut self.target).speed(0.01)),
                "Target",
            );
            ui.radio_value(&mut self.aim, Aim::Most, "is highest");
            ui.radio_value(&mut self.aim, Aim::Least, "is lowest");
        });
    }

    fn buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let label = if context.has_unsaved_typing { "Save, and search" } else { "Search" };
        if ui.add(Button::new(label).min_size(vec2(110.0, 26.0))).clicked() {
            context.action = context.has_unsaved_typing.then_some(Action::Save);
            self.is_waiting_to_start = true;
            ui.ctx().request_repaint();
        }
        let runs = TextEdit::singleline(&mut self.runs).hint_text("the usual").desired_width(70.0);
        ui.label("in");
        widgets::named(ui.add(runs), "Runs").on_hover_text("Four times as many runs halve the error");
        ui.label("runs");
        if ui.button("Vary another too").on_hover_text("An empty row is left out").clicked() {
            self.varied.push(Varied::default());
        }
    }

    fn start(&mut self, ui: &Ui, project: &Project, scenario: &str) -> Result<(), String> {
        let goal = match self.aim {
            Aim::Target => Goal::Target(self.target),
            Aim::Most => Goal::Most,
            Aim::Least => Goal::Least,
        };
        let runs = Some(self.runs.trim()).filter(|runs| !runs.is_empty()).map(str::parse).transpose();
        let runs = runs.map_err(|_| "give a whole number of runs, or leave that empty")?;
        let question = Question::new(project, &varied::as_arguments(&self.varied), &self.metric, goal, runs);
        let question = question.map_err(|problems| problems.0[0].message.clone())?;
        let asked = question.clone();
        let search = Background::start(ui.ctx(), SoFar::default(), move |workers, progress| {
            let outcome = match tune(&asked, 1, workers, &mut Counter(progress)) {
                Ok(answer) => Some(Ok(answer)),
                Err(Stopped::Interrupted) => None,
                Err(Stopped::RunFailed(problem) | Stopped::Refused(problem)) => Some(Err(problem.message)),
            };
            progress.update(|so_far| so_far.outcome = outcome);
        });
        self.started = Some(Started { scenario: scenario.into(), question, search });
        Ok(())
    }
}

fn show_answer(ui: &mut Ui, context: &PanelContext, question: &Question, answer: &Answer) {
    for (setting, value) in question.settings.iter().zip(&answer.values) {
        ui.heading(format!("{} = {value}", setting.key));
    }
    ui.label(answer.describe(question));
    for finding in &answer.findings {
        ui.colored_label(Tone::Warning.color(ui), finding.describe(question));
    }
    if ui.button("Use these values").on_hover_text("As an edit, which Save writes and Undo takes back").clicked() {
        context.link.send(Command::TrySettings { assignments: answer.assignments.clone(), seed: context.frame.seed });
    }
}
