//! `zaroff run --watch`: keeping a run to real time, and reloading its files between ticks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use zaroff_engine::{Diagnostic, Live, Sim, Update};

use crate::console::{self, GOOD, WARNING, escape};

/// How often the files are looked at during a wait.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A [`Live`] whose pack has loaded at least once.
pub struct WatchedRun {
    live: Live,
    /// When the latest tick was due; `None` before the first.
    tick_due: Option<Instant>,
}

impl WatchedRun {
    /// If the pack does not load, this waits for an edit that mends it.
    pub fn wait_for_start(mut live: Live, stop: &AtomicBool) -> Result<Self, Diagnostic> {
        if let Some(problems) = live.broken() {
            console::problems(&problems.0);
            console::note(format!("{WARNING}waiting{WARNING:#} for an edit that mends this"));
        }
        while live.sim().is_none() {
            if stop.load(Ordering::Relaxed) {
                return Err(Diagnostic::error("stopped before the pack had loaded"));
            }
            reload_until(&mut live, Instant::now() + POLL_INTERVAL, stop);
        }
        console::note(format!("{GOOD}watching{GOOD:#} {}; Ctrl-C stops", live.project().name()));
        Ok(Self { live, tick_due: None })
    }

    pub fn sim(&mut self) -> &mut Sim {
        self.live.sim_mut().expect("a watched run is made only once it has started")
    }

    /// Why the files do not load as they are now. It is empty if they do.
    pub fn load_errors(&self) -> Vec<Diagnostic> {
        self.live.broken().map_or(Vec::new(), |problems| problems.0.clone())
    }

    pub fn wait_for_next_tick(&mut self, stop: &AtomicBool) {
        let now = Instant::now();
        // After a stall the run carries on from now, rather than racing to catch up.
        let previous = self.tick_due.unwrap_or(now).max(now - POLL_INTERVAL);
        let due = previous + Duration::from_secs_f64(1.0 / self.sim().tick_rate());
        self.tick_due = Some(due);
        reload_until(&mut self.live, due, stop);
    }
}

/// Reloads after every edit, until the deadline or Ctrl-C.
fn reload_until(live: &mut Live, deadline: Instant, stop: &AtomicBool) {
    loop {
        if let Some(update) = live.poll() {
            announce(&update, live.sim().map(Sim::tick));
        }
        let time_left = deadline.saturating_duration_since(Instant::now());
        if time_left.is_zero() || stop.load(Ordering::Relaxed) {
            return;
        }
        std::thread::sleep(time_left.min(POLL_INTERVAL));
    }
}

/// `tick` is `None` if the run has not started.
fn announce(update: &Update, tick: Option<u64>) {
    let names: Vec<String> = update.files.iter().map(|file| file.display().to_string()).collect();
    let files = escape(&names.join(", "));
    match &update.result {
        Ok(notices) => {
            console::note(format!("{GOOD}reloaded{GOOD:#} {files} at tick {}", tick.unwrap_or(0)));
            for notice in notices {
                console::notice(escape(notice));
            }
        }
        Err(problems) => {
            console::problems(&problems.0);
            let meanwhile = if tick.is_some() { "the old code keeps running" } else { "still waiting" };
            console::note(format!("{WARNING}not loaded{WARNING:#} after the change to {files}; {meanwhile}"));
        }
    }
}
