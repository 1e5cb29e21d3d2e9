//! Playing a scenario as text, where there is no window.

use std::io::{IsTerminal, Write};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use zaroff_engine::{Diagnostic, Entry, Live, Project, Start, Update};

use crate::level_figures::LevelFigures;
use crate::outcome::{Outcome, Status};
use crate::text_frame::text_frame;
use crate::{console, interrupt, run_report};

/// Frames that are printed when the output is a file or a pipe.
const STILL_FRAMES: u64 = 3;

/// On a terminal it plays in real time and reloads. Into anything else it runs flat out and prints a few frames.
pub fn play(project: Project, start: Start) -> Outcome {
    let is_animated = std::io::stdout().is_terminal();
    let stop = interrupt::stop_flag();
    let mut live = Live::new(project, start)?;
    if let Some(problems) = live.broken() {
        return Err(problems.clone());
    }
    let mut level = LevelFigures::default();
    let mut news = String::new();
    let mut lines_drawn = 0;
    loop {
        let began = Instant::now();
        if let Some(update) = live.poll() {
            news = news_of_update(update);
        }
        let sim = live.sim_mut().expect("the pack has loaded");
        for entry in sim.take_log() {
            if let Some(latest) = news_of_entry(entry, sim.tick_rate()) {
                news = latest;
            }
        }
        let is_over = sim.is_finished() || sim.tick() >= sim.last_tick() || stop.load(Ordering::Relaxed);
        let ticks_between_stills = sim.last_tick().div_ceil(STILL_FRAMES - 1).max(1);
        if is_animated || is_over || sim.tick().is_multiple_of(ticks_between_stills) {
            let frame = text_frame(sim, &mut level, &news);
            if is_animated && lines_drawn > 0 {
                erase_lines(lines_drawn);
            }
            lines_drawn = frame.lines().count();
            console::out(frame);
        }
        if is_over {
            let metrics = sim.metrics();
            let error_count = sim.errors().len();
            console::problems(sim.problems());
            run_report::print_summary(sim, &metrics, error_count);
            return Ok(Status::failure_if(error_count > 0));
        }
        sim.step();
        if is_animated {
            let tick_length = Duration::from_secs_f64(1.0 / sim.tick_rate());
            std::thread::sleep(tick_length.saturating_sub(began.elapsed()));
        }
    }
}

fn news_of_update(update: Update) -> String {
    match update.result {
        Ok(mut notices) => {
            notices.insert(0, "reloaded".into());
            notices.join("; ")
        }
        Err(problems) => news_of_problem(&problems.0[0]),
    }
}

fn news_of_entry(entry: Entry, tick_rate: f64) -> Option<String> {
    match entry {
        Entry::Event { tick, name, .. } => Some(format!("{name} at {:.1} s", tick as f64 / tick_rate)),
        Entry::Printed { text, .. } => Some(text),
        Entry::Problem(problem) => Some(news_of_problem(&problem)),
        _ => None,
    }
}

fn news_of_problem(problem: &Diagnostic) -> String {
    format!("{}: {}", problem.location(), problem.message)
}

/// Backs up over the last frame, leaving what was printed before it. This does not go through `console`, whose filter
/// for stripping colour would strip the cursor's moves too.
fn erase_lines(count: usize) {
    let _ = write!(std::io::stdout(), "\x1b[{count}A\x1b[J");
}
