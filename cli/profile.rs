//! `zaroff run --profile`: where the time of a tick goes.

use std::sync::LazyLock;
use std::time::Instant;

use zaroff_engine::inspect::{PhaseTiming, ScriptTiming, Timings};

use crate::console::{self, STRONG};

/// Nanoseconds since it was first called.
pub fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

/// On standard error, so that it can go with `--json`.
pub fn show(Timings { ticks, phases, scripts }: Timings) {
    let ticks = ticks.max(1) as f64;
    let milliseconds = |time: u64| time as f64 / ticks / 1e6;
    console::note(format!("{STRONG}{:>10}  phase{STRONG:#}", "ms a tick"));
    for PhaseTiming { name: phase, nanoseconds: time } in phases {
        console::note(format!("{:10.3}  {phase}", milliseconds(time)));
    }
    console::note(format!(
        "{STRONG}{:>10}  {:>12}  script, on all threads together{STRONG:#}",
        "ms a tick", "calls a tick"
    ));
    for ScriptTiming { definition: name, calls, nanoseconds: time } in scripts {
        console::note(format!("{:10.3}  {:12.1}  {}", milliseconds(time), calls as f64 / ticks, console::tame(&name)));
    }
}
