//! `zaroff run --profile`: where the time of a tick goes.

use std::sync::LazyLock;
use std::time::Instant;

use zaroff_engine::inspect::Timings;

use crate::console::{self, STRONG, escape};

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// Nanoseconds since this was first called.
pub fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

/// Prints on standard error, so that it can go with `--json`.
pub fn show(timings: &Timings) {
    let per_tick = |total: u64| total as f64 / timings.ticks.max(1) as f64;
    let milliseconds_per_tick = |nanoseconds: u64| per_tick(nanoseconds) / NANOSECONDS_PER_MILLISECOND;
    console::note(format!("{STRONG} ms a tick  phase{STRONG:#}"));
    for phase in &timings.phases {
        console::note(format!("{:10.3}  {}", milliseconds_per_tick(phase.nanoseconds), phase.name));
    }
    console::note(format!("{STRONG} ms a tick  calls a tick  script, on all threads together{STRONG:#}"));
    for script in &timings.scripts {
        let milliseconds = milliseconds_per_tick(script.nanoseconds);
        let calls = per_tick(script.calls);
        console::note(format!("{milliseconds:10.3}  {calls:12.1}  {}", escape(&script.definition)));
    }
}
