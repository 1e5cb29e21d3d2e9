//! The report of where the time of a tick goes.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::inspector::InspectorMut;
use crate::mind::ScriptTime;
use crate::sim::PHASES;

/// The time that some ticks took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timings {
    /// How many ticks there were.
    pub ticks: u64,
    /// Each phase of a tick, in order.
    pub phases: Vec<PhaseTiming>,
    /// Each definition that was called, the dearest first.
    pub scripts: Vec<ScriptTiming>,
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
        let observer = &mut self.sim.observer;
        let mut scripts = Vec::new();
        for (key, ScriptTime { calls, nanoseconds }) in std::mem::take(&mut observer.timings) {
            if let Some(definition) = library.find(key) {
                let definition = definition.name.to_string();
                scripts.push(ScriptTiming { definition, calls, nanoseconds });
            }
        }
        scripts.sort_by_key(|script| Reverse(script.nanoseconds));

        let phases = PHASES.into_iter().zip(std::mem::take(&mut observer.phases));
        Timings {
            ticks: std::mem::take(&mut observer.ticks_timed),
            phases: phases.map(|(name, nanoseconds)| PhaseTiming { name: name.into(), nanoseconds }).collect(),
            scripts,
        }
    }
}
