//! Where the time of the ticks has gone. Without a clock, nothing takes any.

use std::collections::BTreeMap;

use crate::mind::{DefKey, ScriptTime};

#[derive(Clone, Copy)]
pub enum Phase {
    Think,
    Apply,
    Paths,
    SenseAndMove,
    Rules,
    /// Forgetting what is no longer needed, and the watchdog.
    Upkeep,
}

/// The name of each `Phase`.
pub const PHASES: [&str; 6] = ["think", "apply", "paths", "sense and move", "rules", "upkeep"];

/// In nanoseconds.
#[derive(Clone, Default)]
pub struct TimeSpent {
    pub phases: [u64; PHASES.len()],
    pub scripts: BTreeMap<DefKey, ScriptTime>,
}

#[derive(Clone)]
pub struct WorstTick {
    pub tick: u64,
    pub spent: TimeSpent,
}

/// The most ticks that the budgets have made any agent wait.
#[derive(Clone, Copy, Default)]
pub struct LongestWaits {
    pub for_path: u64,
    pub for_think: u64,
}

#[derive(Default)]
pub struct TickTimings {
    pub this_tick: TimeSpent,
    /// Since they were last taken.
    pub total: TimeSpent,
    pub ticks: u64,
    /// Since the pack was last loaded.
    pub worst: Option<WorstTick>,
    /// Since then too.
    pub longest_waits: LongestWaits,
}

impl TimeSpent {
    pub fn add_scripts(&mut self, scripts: &BTreeMap<DefKey, ScriptTime>) {
        for (&definition, time) in scripts {
            let total = self.scripts.entry(definition).or_default();
            total.calls += time.calls;
            total.nanoseconds += time.nanoseconds;
        }
    }

    fn nanoseconds(&self) -> u64 {
        self.phases.iter().sum()
    }
}

impl TickTimings {
    /// Keeps only what is counted from the last load of the pack.
    pub fn since_load(self) -> Self {
        Self { worst: self.worst, longest_waits: self.longest_waits, ..Self::default() }
    }

    /// What scripts have done between two ticks, as for a reload, belongs to neither.
    pub fn begin_tick(&mut self) {
        self.this_tick.scripts.clear();
    }

    pub fn end_tick(&mut self, tick: u64) {
        let spent = std::mem::take(&mut self.this_tick);
        self.ticks += 1;
        self.total.add_scripts(&spent.scripts);
        for (total, nanoseconds) in self.total.phases.iter_mut().zip(spent.phases) {
            *total += nanoseconds;
        }
        if spent.nanoseconds() > self.worst.as_ref().map_or(0, |worst| worst.spent.nanoseconds()) {
            self.worst = Some(WorstTick { tick, spent });
        }
    }
}
