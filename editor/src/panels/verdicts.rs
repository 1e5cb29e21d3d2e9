//! Running the pack's tests, and how each went.

use std::convert::Infallible;

use eframe::egui::{Button, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use zaroff_engine::{Diagnostic, Project, Sim};
use zaroff_session::{Command, ScenarioLocation, Tone};
use zaroff_trials::{SeedResult, Verdict, Workers};

use super::background::{Background, Progress};
use super::context::{Action, PanelContext};
use super::file_forms::FileKind;
use super::widgets;
use crate::theme::Colored;
use crate::words;

/// For one test: the failing seeds whose problems are spelled out, and how many more have only a button.
const MOST_EXPLAINED: usize = 4;
const MOST_LISTED: usize = 40;

struct Trial {
    location: ScenarioLocation,
    /// From the pack's folder.
    path: String,
    expectations: usize,
    /// Why it does not load, if it does not.
    verdict: Result<Verdict, Vec<Diagnostic>>,
}

#[derive(Default)]
pub struct Verdicts {
    /// The tests run what is on disk, so they wait for a save.
    is_waiting_to_start: bool,
    /// The pack that was tested, as a command's target.
    pack: String,
    trials: Option<Background<Vec<Trial>>>,
    /// That of the frame when they were started.
    changes_on_disk: u64,
}

fn run_tests(pack: &Project, workers: &Workers, progress: &Progress<Vec<Trial>>) {
    let tests = pack.tests();
    let mut jobs = Vec::new();
    for (number, test) in tests.iter().enumerate() {
        let loaded = Sim::new(test, 1).map(|sim| sim.test()).map_err(|problems| problems.0);
        jobs.extend(loaded.iter().flat_map(|test| &test.seeds).map(|&seed| (number, seed)));
        let trial = Trial {
            location: ScenarioLocation::of(test),
            path: test.editing().scenario_path().unwrap_or_default(),
            expectations: loaded.as_ref().map_or(0, |test| test.expectations),
            verdict: loaded.map(|spec| Verdict::new(test, &spec, None)),
        };
        progress.update(|trials| trials.push(trial));
    }
    let count_in = |&(number, _): &(usize, u64), result: SeedResult| {
        progress.update(|trials| {
            if let Ok(verdict) = &mut trials[number].verdict {
                verdict.add(result);
            }
        });
        Ok::<(), Infallible>(())
    };
    let Ok(()) = workers.run_jobs(&jobs, |&(number, seed)| SeedResult::of_run(&tests[number], seed, workers), count_in);
}

impl Verdicts {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(pack) = context.frame.project.as_ref().map(|project| project.editing().pack().threads(1)) else {
            return;
        };
        if self.is_waiting_to_start && context.link.is_answered_by(context.frame) {
            self.is_waiting_to_start = false;
            self.pack = pack_identity(&pack);
            self.changes_on_disk = context.frame.changes_on_disk;
            let tested = pack.clone();
            self.trials = Some(Background::start(ui.ctx(), Vec::new(), move |workers, progress| {
                run_tests(&tested, workers, progress)
            }));
        }
        self.trials.take_if(|_| self.pack != pack_identity(&pack));
        ui.horizontal(|ui| self.buttons(ui, context));
        let Some(background) = &self.trials else {
            ui.weak("A test runs a scenario on many seeds, and checks its metrics at the end of each.");
            return;
        };
        if self.changes_on_disk != context.frame.changes_on_disk {
            ui.colored_label(Tone::Warning.color(ui), "The files have changed since these tests ran.");
        }
        let trials = background.so_far();
        let verdicts = || trials.iter().filter_map(|trial| trial.verdict.as_ref().ok());
        background.show_progress(ui, verdicts().map(Verdict::done).sum(), verdicts().map(|it| it.seeds.len()).sum());
        if !background.is_running() && verdicts().all(Verdict::is_complete) {
            let passed = verdicts().filter(|verdict| verdict.has_passed()).count();
            ui.heading(match trials.len() {
                0 => "This pack has no tests yet".into(),
                count => format!("{}: {passed} passed, {} failed", words::counted(count, "test"), count - passed),
            });
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for trial in trials.iter() {
                ui.separator();
                show_trial(ui, context, trial);
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let label = if context.unsaved { "Save, and run the tests" } else { "Run the tests" };
        if ui.add(Button::new(label).min_size(vec2(110.0, 26.0))).clicked() {
            context.action = context.unsaved.then_some(Action::Save);
            self.is_waiting_to_start = true;
            ui.ctx().request_repaint();
        }
        if ui.add(Button::new("New test…").min_size(vec2(0.0, 26.0))).clicked() {
            context.action = Some(Action::NewFile(FileKind::Test));
        }
    }
}

/// It is the same whether the pack was reached by a relative path or an absolute one.
fn pack_identity(pack: &Project) -> String {
    let folder =
        pack.editing().folder().and_then(|folder| std::path::absolute(std::path::Path::new(".").join(folder)).ok());
    folder.map_or_else(
        || pack.target(),
        |folder| folder.components().collect::<std::path::PathBuf>().display().to_string(),
    )
}

fn show_trial(ui: &mut Ui, context: &mut PanelContext, trial: &Trial) {
    let (word, tone) = match &trial.verdict {
        Ok(verdict) if !verdict.is_complete() => ("…", Tone::Faint),
        Ok(verdict) if verdict.has_passed() => ("Passed", Tone::Good),
        _ => ("Failed", Tone::Bad),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(word).strong().color(tone.color(ui)));
        if ui.link(&trial.path).on_hover_text("Show it in Source").clicked() {
            context.action = Some(Action::GoToLine { file: trial.path.clone(), line: 0 });
        }
        if let Ok(Verdict { held, needed, seeds, .. }) = &trial.verdict {
            ui.label(format!("held on {held} of {}, and needs {needed}", words::counted(seeds.len(), "seed")));
        }
    });
    match &trial.verdict {
        Ok(verdict) => {
            seed_bar(ui, verdict);
            if trial.expectations == 0 {
                ui.weak("Its `expect` is empty, so it checks only that no script fails.");
            }
            show_problems(ui, context, &verdict.unmet_overall);
            failures(ui, context, trial, verdict);
        }
        Err(problems) => show_problems(ui, context, problems),
    }
}

/// The seeds that held, then those that failed, with a mark at how many must hold.
fn seed_bar(ui: &mut Ui, verdict: &Verdict) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 8.0), Sense::hover());
    let x_of = |count: usize| rect.left() + rect.width() * count as f32 / verdict.seeds.len() as f32;
    let until = |count: usize| Rect::from_x_y_ranges(rect.left()..=x_of(count), rect.y_range());
    ui.painter().rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    ui.painter().rect_filled(until(verdict.done()), 2.0, Tone::Bad.color(ui));
    ui.painter().rect_filled(until(verdict.held), 2.0, Tone::Good.color(ui));
    ui.painter().vline(x_of(verdict.needed), rect.expand(3.0).y_range(), (2.0, ui.visuals().strong_text_color()));
}

fn failures(ui: &mut Ui, context: &mut PanelContext, trial: &Trial, verdict: &Verdict) {
    let seed_button = |ui: &mut Ui, context: &mut PanelContext, seed: u64| {
        if ui.button(format!("Open seed {seed}")).clicked() {
            context.leave_for(Command::OpenWithSeed { location: trial.location.clone(), seed });
        }
    };
    let failures = verdict.failures();
    for failure in failures.iter().take(MOST_EXPLAINED) {
        ui.horizontal_top(|ui| {
            seed_button(ui, context, failure.seed);
            ui.vertical(|ui| show_problems(ui, context, &failure.problems));
        });
    }
    if failures.len() > MOST_EXPLAINED {
        ui.horizontal_wrapped(|ui| {
            for failure in failures.iter().skip(MOST_EXPLAINED).take(MOST_LISTED) {
                seed_button(ui, context, failure.seed);
            }
        });
    }
}

fn show_problems(ui: &mut Ui, context: &mut PanelContext, problems: &[Diagnostic]) {
    for problem in problems {
        if widgets::row(ui, words::problem(problem, context.frame).into()).clicked() {
            context.show_line_of(problem);
        }
    }
}
