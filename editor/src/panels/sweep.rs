//! Setting up a sweep, and running it.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use eframe::egui::{Button, ScrollArea, TextEdit, Ui, vec2};
use zaroff_engine::{Project, Sim, parse_seeds};
use zaroff_session::{Run, Tone};
use zaroff_trials::{Design, FinishedRun, Job, Row};

use super::background::Background;
use super::context::{Action, PanelContext};
use super::sweep_results::Results;
use super::varied::{self, Form, Varied};
use super::widgets;
use crate::theme::Colored;

struct Started {
    /// The name of the scenario that it is of.
    scenario: String,
    design: Arc<Design>,
    rows: Background<BTreeMap<Job, Row>>,
    results: Results,
}

pub struct Sweep {
    varied: Vec<Varied>,
    seeds: String,
    /// A sweep runs the scripts that are on disk, so it waits for a save.
    is_waiting_to_start: bool,
    /// Why it could not be started.
    mistake: Option<String>,
    started: Option<Started>,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            varied: vec![Varied::default()],
            seeds: "1..20".into(),
            is_waiting_to_start: false,
            mistake: None,
            started: None,
        }
    }
}

impl Sweep {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, run: &Run) {
        if let Some(project) = context.frame.project.as_ref().filter(|_| self.is_waiting_to_start)
            && context.link.is_answered_by(context.frame)
        {
            self.is_waiting_to_start = false;
            self.mistake = self.start(ui, &project.clone().threads(1), &context.frame.file.name).err();
        }
        self.started.take_if(|started| started.scenario != context.frame.file.name);
        varied::show_rows(ui, run, &mut self.varied, Form::Values);
        ui.horizontal(|ui| self.buttons(ui, context));
        if let Some(mistake) = &self.mistake {
            ui.colored_label(Tone::Bad.color(ui), mistake);
        }
        ui.separator();
        let Some(Started { design, rows, results, .. }) = &mut self.started else {
            ui.weak("A sweep runs each value of a setting on the same seeds, and compares what the rules' `metrics` returns.");
            return;
        };
        let finished = rows.so_far();
        rows.show_progress(ui, finished.len(), design.variants.len() * design.seeds.len());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| results.show(ui, context, design, &finished));
    }

    fn buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let label = if context.has_unsaved_typing { "Save, and run the sweep" } else { "Run the sweep" };
        if ui.add(Button::new(label).min_size(vec2(110.0, 26.0))).clicked() {
            context.action = context.has_unsaved_typing.then_some(Action::Save);
            self.is_waiting_to_start = true;
            ui.ctx().request_repaint();
        }
        ui.label("on the seeds");
        widgets::named(ui.add(TextEdit::singleline(&mut self.seeds).desired_width(70.0)), "Seeds");
        if ui.button("Vary another too").on_hover_text("Every combination is run. An empty row is left out").clicked() {
            self.varied.push(Varied::default());
        }
    }

    fn start(&mut self, ui: &Ui, project: &Project, scenario: &str) -> Result<(), String> {
        let seeds = parse_seeds(&self.seeds)?;
        let varied = varied::as_arguments(&self.varied);
        let design = Arc::new(Design::new(project, &varied, seeds).map_err(|problem| problem.message)?);
        // A slip in a key would otherwise fail every run.
        Sim::new(&design.variants[0].project, design.seeds[0]).map_err(|problems| problems.0[0].message.clone())?;

        let shared = design.clone();
        let rows = Background::start(ui.ctx(), BTreeMap::new(), move |workers, progress| {
            let mut jobs: Vec<Job> = shared.jobs(None).collect();
            // Seed by seed, so that the variants can be compared from the first.
            jobs.sort_by_key(|job| job.seed);
            let mut digests = BTreeMap::new();
            let keep = |&job: &Job, mut run: FinishedRun| {
                if run.digest.is_some_and(|digest| *digests.entry(job.variant).or_insert(digest) != digest) {
                    run.row.error = Some("the pack was edited during the sweep; run it again".into());
                }
                progress.update(|rows| drop(rows.insert(job, run.row)));
                Ok::<(), Infallible>(())
            };
            let Ok(()) = workers.run_jobs(&jobs, |&job| FinishedRun::of_job(&shared, job, None, workers), keep);
        });
        self.started = Some(Started { scenario: scenario.into(), design, rows, results: Results::default() });
        Ok(())
    }
}
