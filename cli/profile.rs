//! `zaroff run --profile`: where the time of a tick goes.

use std::sync::LazyLock;
use std::time::Instant;

use zaroff_engine::inspect::{PhaseTiming, ScriptTiming, Timings};

use crate::console::{self, STRONG, escape};

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// Nanoseconds since this was first called.
pub fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

/// Prints on standard error, so that it can go with `--json`.
pub fn show(timings: &Timings, tick_rate: f64) {
    console::note(format!("{STRONG}The mean tick{STRONG:#}"));
    show_table(&timings.phases, &timings.scripts, timings.ticks);
    if let Some(worst) = &timings.worst {
        let milliseconds = worst.nanoseconds() as f64 / NANOSECONDS_PER_MILLISECOND;
        let when = format!("tick {} ({:.2} s)", worst.tick, worst.tick as f64 / tick_rate);
        console::note(format!("\n{STRONG}The worst tick{STRONG:#} was {when}, which took {milliseconds:.3} ms"));
        show_table(&worst.phases, &worst.scripts, 1);
    }
    if !timings.next_worst.is_empty() {
        console::note(format!("\n{STRONG}The next worst{STRONG:#}\n{STRONG}        ms      tick  mostly{STRONG:#}"));
    }
    for tick in &timings.next_worst {
        let milliseconds = tick.nanoseconds() as f64 / NANOSECONDS_PER_MILLISECOND;
        console::note(format!("{milliseconds:10.3}  {:8}  {}", tick.tick, tick.dearest_phase()));
    }
    for wait in &timings.waits {
        console::note(format!("\n{wait}"));
    }
}

fn show_table(phases: &[PhaseTiming], scripts: &[ScriptTiming], ticks: u64) {
    let per_tick = |total: u64| total as f64 / ticks.max(1) as f64;
    let milliseconds_per_tick = |nanoseconds: u64| per_tick(nanoseconds) / NANOSECONDS_PER_MILLISECOND;
    console::note(format!("{STRONG} ms a tick  phase{STRONG:#}"));
    for phase in phases {
        console::note(format!("{:10.3}  {}", milliseconds_per_tick(phase.nanoseconds), phase.name));
    }
    if !scripts.is_empty() {
        console::note(format!("{STRONG} ms a tick  calls a tick  script, on all threads together{STRONG:#}"));
    }
    for script in scripts {
        let milliseconds = milliseconds_per_tick(script.nanoseconds);
        let calls = per_tick(script.calls);
        console::note(format!("{milliseconds:10.3}  {calls:12.1}  {}", escape(&script.definition)));
    }
}
