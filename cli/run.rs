//! `zaroff run`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use zaroff_engine::{Diagnostic, Entry, Live, Problems, Sim, Start};
use zaroff_session::read_save;

use crate::console::{self, FAINT, WARNING, escape};
use crate::outcome::{Outcome, Status};
use crate::recorder::{OutputFiles, Recorder};
use crate::run_report::StepTime;
use crate::target::{DEFAULT_SEED, Target, usual_threads};
use crate::watch::WatchedRun;
use crate::{interrupt, profile, run_report};

/// A run gets a progress bar once it has taken this long.
const LONG_RUN: Duration = Duration::from_millis(700);

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    target: Target,
    /// The same seed gives the same run
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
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
    /// At the end, show the time that each script and each phase has taken, in the mean tick and in the worst
    #[arg(long, conflicts_with = "watch")]
    profile: bool,
    /// Carry on from a save, whose seed replaces --seed
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    files: OutputFiles,
}

enum Session {
    Plain(Box<Sim>),
    Watched(Box<WatchedRun>),
}

impl Session {
    fn sim(&mut self) -> &mut Sim {
        match self {
            Self::Plain(sim) => sim,
            Self::Watched(watched) => watched.sim(),
        }
    }
}

impl Run {
    pub fn execute(self) -> Outcome {
        let stop = interrupt::stop_flag();
        self.files.check(&self.load)?;
        let mut session = self.start(&stop)?;
        let sim = session.sim();
        if self.profile {
            sim.inspector_mut().time_with(profile::clock);
        }
        let last_tick = self.last_tick(sim);
        if self.load.is_some() && last_tick < sim.tick() {
            console::notice(format!("the save is already past tick {last_tick}; give a later --ticks to run on"));
        }
        let mut recorder = Recorder::new(&self.files, sim, last_tick, self.watch)?;
        let bar = ProgressBar::with_draw_target(Some(last_tick), ProgressDrawTarget::hidden());
        bar.set_style(console::progress_style("tick"));

        let step_time = self.play(&mut session, &mut recorder, &bar, &stop);
        interrupt::allow_time_to_finish();
        bar.finish_and_clear();

        let load_errors = match &session {
            Session::Watched(watched) => watched.load_errors(),
            Session::Plain(_) => Vec::new(),
        };
        let sim = session.sim();
        // The rules' `metrics` may print, emit or fail, so it is called before the log and the errors are read.
        let metrics = sim.metrics();
        self.report_log(sim, &mut recorder, &bar);
        let wrote_all = recorder.finish(sim);
        let errors = [sim.errors(), load_errors].concat();
        if !self.watch {
            console::problems(sim.problems());
            console::problems(sim.troubles());
        }
        if self.json {
            run_report::print_json(sim, &metrics, &errors, step_time);
        } else {
            run_report::print_summary(sim, &metrics, errors.len());
        }
        if self.profile {
            profile::show(&sim.inspector_mut().take_timings(), sim.tick_rate());
        }
        if !wrote_all {
            return Ok(Status::BadInput);
        }
        Ok(if stop.load(Ordering::Relaxed) { Status::Interrupted } else { Status::failure_if(!errors.is_empty()) })
    }

    /// A reload may change this.
    fn last_tick(&self, sim: &Sim) -> u64 {
        self.ticks.unwrap_or(sim.last_tick())
    }

    fn start(&self, stop: &AtomicBool) -> Result<Session, Problems> {
        let threads = self.threads.map_or_else(usual_threads, usize::from);
        let project = self.target.project()?.threads(threads);
        let save = self.load.as_deref().map(read_save).transpose()?;
        if !self.watch {
            let sim = match save {
                Some(save) => Sim::load(&project, &save),
                None => Sim::new(&project, self.seed),
            };
            return Ok(Session::Plain(Box::new(sim.map_err(|problems| self.naming_the_save(problems))?)));
        }
        let live = Live::new(project, save.map_or(Start::Seed(self.seed), Start::Save))?;
        // No edit to the pack can mend a bad save, which has no file, or a bad flag, which stands in for a file.
        let is_outside_pack = |problem: &Diagnostic| problem.file.is_empty() || problem.file.starts_with("--");
        if let Some(problems) = live.broken()
            && problems.0.iter().any(is_outside_pack)
        {
            return Err(self.naming_the_save(problems.clone()));
        }
        Ok(Session::Watched(Box::new(WatchedRun::wait_for_start(live, stop)?)))
    }

    fn naming_the_save(&self, problems: Problems) -> Problems {
        match &self.load {
            Some(path) => naming_the_save(problems, path),
            None => problems,
        }
    }

    /// Runs to the end or to Ctrl-C, and returns the time that was spent on ticks.
    fn play(&self, session: &mut Session, recorder: &mut Recorder, bar: &ProgressBar, stop: &AtomicBool) -> StepTime {
        let began = Instant::now();
        let mut step_time = StepTime::default();
        let mut bar_is_pending = !self.watch;
        loop {
            let sim = session.sim();
            self.report_log(sim, recorder, bar);
            recorder.record_tick(sim);
            if let Session::Watched(watched) = session {
                watched.wait_for_next_tick(stop);
            }
            let sim = session.sim();
            if sim.is_finished() || sim.tick() >= self.last_tick(sim) || stop.load(Ordering::Relaxed) {
                return step_time;
            }
            let step_began = Instant::now();
            sim.step();
            step_time.add(step_began.elapsed());
            if bar_is_pending && step_began - began > LONG_RUN {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar_is_pending = false;
            }
            bar.set_position(sim.tick());
        }
    }

    /// Prints or records what has happened since the last call.
    fn report_log(&self, sim: &mut Sim, recorder: &mut Recorder, bar: &ProgressBar) {
        for entry in sim.take_log() {
            match &entry {
                Entry::Printed { tick, agent, text } => {
                    let seconds = *tick as f64 / sim.tick_rate();
                    let who = agent.map_or("rules".into(), |agent| format!("#{}", agent.number()));
                    let line = format!("{FAINT}[{seconds:.2} s, {who}]{FAINT:#} {}", escape(text));
                    bar.suspend(|| if self.json { console::note(line) } else { console::out(line) });
                }
                // In a run that is not watched, errors wait for the end, when their counts are known.
                Entry::Problem(problem) if self.watch => console::problem(problem),
                Entry::Trouble { text, .. } if self.watch => {
                    console::note(format!("{WARNING}warning:{WARNING:#} {}", escape(text)));
                }
                _ => recorder.record_event(&entry),
            }
        }
    }
}

/// The engine is given only the bytes of a save, so it cannot name the file in its errors.
pub fn naming_the_save(mut problems: Problems, path: &Path) -> Problems {
    for problem in problems.0.iter_mut().filter(|problem| problem.file.is_empty()) {
        problem.file = path.display().to_string();
    }
    problems
}
