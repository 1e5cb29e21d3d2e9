//! The report of where the time of a tick goes.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::inspector::InspectorMut;
use crate::mind::{Library, ScriptTime};
use crate::sim::{PHASES, TimeSpent};

/// The time that some ticks took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timings {
    /// How many ticks there were.
    pub ticks: u64,
    /// Each phase of a tick, in order.
    pub phases: Vec<PhaseTiming>,
    /// Each definition that was called, the dearest first.
    pub scripts: Vec<ScriptTiming>,
    /// The longest tick since the pack was last loaded, which need not be one of these.
    pub worst: Option<WorstTickTiming>,
    /// The few that come after it, the longest first.
    pub next_worst: Vec<WorstTickTiming>,
    /// For each budget that has made an agent wait since then, the longest that it has.
    pub waits: Vec<WaitTiming>,
}

/// How long a budget made an agent wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitTiming {
    /// `path` or `think`.
    pub what: String,
    /// The tick at which the wait began.
    pub since: u64,
    /// Of the run's time.
    pub seconds: f64,
}

impl std::fmt::Display for WaitTiming {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { what, since, seconds } = self;
        write!(
            formatter,
            "Under the `{what}_budget`, the longest wait for a {what} was {seconds:.2} s, from tick {since}."
        )
    }
}

/// The time that one tick took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstTickTiming {
    /// Which tick.
    pub tick: u64,
    /// Each of its phases, in order.
    pub phases: Vec<PhaseTiming>,
    /// Each definition that was called in it, the dearest first.
    pub scripts: Vec<ScriptTiming>,
}

impl WorstTickTiming {
    /// Of the whole tick.
    pub fn nanoseconds(&self) -> u64 {
        self.phases.iter().map(|phase| phase.nanoseconds).sum()
    }

    /// The name of the phase that took longest.
    pub fn dearest_phase(&self) -> &str {
        self.phases.iter().max_by_key(|phase| phase.nanoseconds).map_or("", |phase| &phase.name)
    }
}

/// The time of one phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PhaseTiming {
    /// As the manual names it.
    pub name: String,
    /// Over all the ticks.
    pub nanoseconds: u64,
}

/// The time of one definition's functions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptTiming {
    /// Its name.
    pub definition: String,
    /// Over all the ticks.
    pub calls: u64,
    /// Over all the ticks, and on all threads together.
    pub nanoseconds: u64,
}

impl InspectorMut<'_> {
    /// From now on, times the work. The engine has no clock of its own, so `clock` gives the nanoseconds from any
    /// fixed moment.
    pub fn time_with(&mut self, clock: fn() -> u64) {
        self.sim.observer.settings.clock = Some(clock);
    }

    /// Those since the last call.
    pub fn take_timings(&mut self) -> Timings {
        let library = &self.sim.program.pack.library;
        let timings = &mut self.sim.observer.timings;
        let total = std::mem::take(&mut timings.total);
        let mut worst = timings.worst.iter().map(|worst| WorstTickTiming {
            tick: worst.tick,
            phases: phases_of(&worst.spent),
            scripts: scripts_of(&worst.spent, library),
        });
        let tick_rate = self.sim.state.world.tick_rate;
        let waits = [("path", timings.longest_waits.for_path), ("think", timings.longest_waits.for_think)];
        let waits = waits.into_iter().filter(|(_, wait)| wait.ticks > 0).map(|(what, wait)| WaitTiming {
            what: what.into(),
            since: wait.since,
            seconds: wait.ticks as f64 / tick_rate,
        });
        Timings {
            ticks: std::mem::take(&mut timings.ticks),
            phases: phases_of(&total),
            scripts: scripts_of(&total, library),
            worst: worst.next(),
            next_worst: worst.collect(),
            waits: waits.collect(),
        }
    }
}

fn phases_of(spent: &TimeSpent) -> Vec<PhaseTiming> {
    let phases = PHASES.into_iter().zip(spent.phases);
    phases.map(|(name, nanoseconds)| PhaseTiming { name: name.into(), nanoseconds }).collect()
}

fn scripts_of(spent: &TimeSpent, library: &Library) -> Vec<ScriptTiming> {
    let mut scripts = Vec::new();
    for (&key, &ScriptTime { calls, nanoseconds }) in &spent.scripts {
        if let Some(definition) = library.find(key) {
            scripts.push(ScriptTiming { definition: definition.name.to_string(), calls, nanoseconds });
        }
    }
    scripts.sort_by_key(|script| Reverse(script.nanoseconds));
    scripts
}
