//! `zaroff run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::json;
use zaroff_engine::{Diagnostic, Entry, Live, Problems, Sim, Start, Update};

use crate::Outcome;
use crate::console::{self, FAINT, GOOD, STRONG, WARNING};
use crate::interrupt::{self, interrupted};
use crate::profile;
use crate::recorder::{Files, Recorder};
use crate::target::{Target, usual_threads};

/// A run gets a progress bar once it has taken this long.
const LONG_RUN: Duration = Duration::from_millis(700);
/// How often `--watch` looks for changes while it waits.
const WATCH_EVERY: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    target: Target,
    /// The same seed gives the same run
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// The tick to stop at, in place of the scenario's duration
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Threads to use; the results do not depend on it [default: one a core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print the result as one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
    /// Run in real time, reloading files as they are saved
    #[arg(long)]
    watch: bool,
    /// At the end, show the time that each script and each phase of the tick has taken
    #[arg(long, conflicts_with = "watch")]
    profile: bool,
    /// Carry on from a save, whose seed replaces --seed
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
}

/// A run, watched or not.
enum Session {
    Plain(Box<Sim>),
    Watched(Box<Live>),
}

impl Session {
    fn sim(&mut self) -> &mut Sim {
        match self {
            Self::Plain(sim) => sim,
            Self::Watched(live) => live.sim_mut().expect("a watched session waits until it has started"),
        }
    }
}

impl Run {
    pub fn execute(self) -> Outcome {
        let stop = interrupted();
        let mut session = self.begin(&stop)?;
        if self.profile {
            session.sim().inspector_mut().time_with(profile::clock);
        }
        let last_tick = |sim: &Sim| self.ticks.unwrap_or(sim.last_tick());
        let planned = last_tick(session.sim());
        if self.load.is_some() && planned < session.sim().tick() {
            console::note(format!(
                "{WARNING}note:{WARNING:#} the save is already past tick {planned}; give a later --ticks to run on"
            ));
        }
        let mut recorder = Recorder::new(&self.files, session.sim(), planned, self.watch)?;
        let style =
            ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {eta} left").expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(planned), ProgressDrawTarget::hidden()).with_style(style);
        let (began, mut stepping, mut shown) = (Instant::now(), Duration::ZERO, self.watch);
        let mut due = began;
        loop {
            let sim = session.sim();
            self.log(sim, &mut recorder, &bar)?;
            recorder.tick(sim)?;
            if let Session::Watched(live) = &mut session {
                // After a stall it carries on from now, rather than racing to catch up.
                due = due.max(Instant::now() - WATCH_EVERY)
                    + Duration::from_secs_f64(1.0 / live.sim().map_or(1.0, Sim::tick_rate));
                follow_files(live, due, &stop);
            }
            let sim = session.sim();
            if sim.is_finished() || sim.tick() >= last_tick(sim) || stop.load(Ordering::Relaxed) {
                break;
            }
            let before = Instant::now();
            sim.step();
            stepping += before.elapsed();
            if !shown && before - began > LONG_RUN {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                shown = true;
            }
            bar.set_position(sim.tick());
        }
        interrupt::heed();
        bar.finish_and_clear();

        let unmended = if let Session::Watched(live) = &session {
            live.broken().map_or(Vec::new(), |problems| problems.0.clone())
        } else {
            Vec::new()
        };
        let sim = session.sim();
        let metrics = sim.metrics();
        self.log(sim, &mut recorder, &bar)?;
        recorder.finish(sim)?;
        let errors = [sim.errors(), unmended].concat();
        self.summarise(sim, &metrics, &errors, stepping);
        if self.profile {
            profile::show(sim.inspector_mut().take_timings());
        }
        Ok(ExitCode::from(if stop.load(Ordering::Relaxed) { 130 } else { u8::from(!errors.is_empty()) }))
    }

    fn begin(&self, stop: &AtomicBool) -> Result<Session, Problems> {
        let project = self.target.project()?.threads(self.threads.map_or_else(usual_threads, usize::from));
        let read = |path: &PathBuf| {
            std::fs::read(path)
                .map_err(|error| Diagnostic::in_file(path.display(), 0, format!("this save cannot be read: {error}")))
        };
        let save = self.load.as_ref().map(read).transpose()?;
        let name_the_save = |mut problems: Problems| {
            let fileless = problems.0.iter_mut().filter(|problem| problem.file.is_empty());
            fileless.for_each(|problem| {
                problem.file = self.load.as_ref().map(|path| path.display().to_string()).unwrap_or_default()
            });
            problems
        };
        if !self.watch {
            let sim = save.map_or_else(|| Sim::new(&project, self.seed), |save| Sim::load(&project, &save));
            return sim.map(|sim| Session::Plain(Box::new(sim))).map_err(name_the_save);
        }
        let mut live = Live::new(project, save.map_or(Start::Seed(self.seed), Start::Save))?;
        if let Some(problems) = live.broken() {
            // No edit to the pack can mend a bad save or a bad flag.
            if problems.0.iter().any(|problem| problem.file.is_empty() || problem.file.starts_with("--")) {
                return Err(name_the_save(problems.clone()));
            }
            problems.0.iter().for_each(console::problem);
            console::note(format!("{WARNING}waiting{WARNING:#} for a save that mends this"));
        }
        while live.sim().is_none() {
            if stop.load(Ordering::Relaxed) {
                return Err(Diagnostic::error("stopped before the pack had loaded").into());
            }
            follow_files(&mut live, Instant::now() + WATCH_EVERY, stop);
        }
        console::note(format!("{GOOD}watching{GOOD:#} {}; Ctrl-C stops", live.project().name()));
        Ok(Session::Watched(Box::new(live)))
    }

    fn log(&self, sim: &mut Sim, recorder: &mut Recorder, bar: &ProgressBar) -> Result<(), Diagnostic> {
        for entry in sim.take_log() {
            match &entry {
                Entry::Printed { tick, agent, text } => {
                    let who = agent.map_or("rules".into(), |agent| format!("#{}", agent.number()));
                    let line = format!(
                        "{FAINT}[{:.2} s, {who}]{FAINT:#} {}",
                        *tick as f64 / sim.tick_rate(),
                        console::tame(text)
                    );
                    bar.suspend(|| if self.json { console::note(line) } else { console::out(line) });
                }
                // Unwatched, errors wait for the end, when their counts are known.
                Entry::Problem(problem) if self.watch => console::problem(problem),
                Entry::Trouble { text, .. } if self.watch => {
                    console::note(format!("{WARNING}warning:{WARNING:#} {}", console::tame(text)))
                }
                _ => recorder.event(&entry)?,
            }
        }
        Ok(())
    }

    fn summarise(
        &self,
        sim: &Sim,
        metrics: &serde_json::Map<String, serde_json::Value>,
        errors: &[Diagnostic],
        stepping: Duration,
    ) {
        if !self.watch {
            sim.problems().iter().chain(sim.troubles()).for_each(console::problem);
        }
        if self.json {
            let errors = errors.iter().map(|e| json!({ "file": e.file, "line": e.line, "message": e.message, "count": e.count, "traceback": e.traceback }));
            let (ticks, hash, errors) = (sim.tick(), format!("{:016x}", sim.hash()), errors.collect::<Vec<_>>());
            return console::out(
                json!({ "ticks": ticks, "hash": hash, "metrics": metrics, "errors": errors, "step_seconds": stepping.as_secs_f64() }),
            );
        }
        summary(sim, metrics, errors.len());
    }
}

pub fn summary(sim: &Sim, metrics: &serde_json::Map<String, serde_json::Value>, errors: usize) {
    let ending = if sim.is_finished() { "finished" } else { "stopped" };
    let errors = if errors == 0 { String::new() } else { format!(", with {}", console::count(errors, "script error")) };
    console::out(format!(
        "{STRONG}{ending}{STRONG:#} at tick {} ({:.2} s){errors}; seed {}, hash {:016x}",
        sim.tick(),
        sim.time(),
        sim.seed(),
        sim.hash()
    ));
    for (name, value) in metrics {
        let shown = value
            .as_f64()
            .filter(|_| value.is_f64())
            .map_or_else(|| value.to_string(), |number| format!("{number:.5e}").parse().unwrap_or(number).to_string());
        console::out(format!("  {} = {}", console::tame(name), console::tame(&shown)));
    }
}

/// Reloads on every save until `due`.
fn follow_files(live: &mut Live, due: Instant, stop: &AtomicBool) {
    loop {
        if let Some(update) = live.poll() {
            announce(&update, live.sim().map(Sim::tick));
        }
        let left = due.saturating_duration_since(Instant::now());
        if left.is_zero() || stop.load(Ordering::Relaxed) {
            return;
        }
        std::thread::sleep(left.min(WATCH_EVERY));
    }
}

fn announce(update: &Update, tick: Option<u64>) {
    let files =
        console::tame(&update.files.iter().map(|file| file.display().to_string()).collect::<Vec<_>>().join(", "));
    match &update.result {
        Ok(notices) => {
            console::note(format!("{GOOD}reloaded{GOOD:#} {files} at tick {}", tick.unwrap_or(0)));
            notices
                .iter()
                .for_each(|notice| console::note(format!("{WARNING}note:{WARNING:#} {}", console::tame(notice))));
        }
        Err(problems) => {
            problems.0.iter().for_each(console::problem);
            let meanwhile = if tick.is_some() { "the old code keeps running" } else { "still waiting" };
            console::note(format!("{WARNING}not loaded{WARNING:#} after the change to {files}; {meanwhile}"));
        }
    }
}
