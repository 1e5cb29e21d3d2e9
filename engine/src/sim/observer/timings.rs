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

const WORST_TICKS_KEPT: usize = 6;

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

/// The longest that each budget has made any agent wait.
#[derive(Clone, Copy, Default)]
pub struct LongestWaits {
    pub for_path: Wait,
    pub for_think: Wait,
}

#[derive(Clone, Copy, Default)]
pub struct Wait {
    pub since: u64,
    pub ticks: u64,
}

impl Wait {
    /// Takes account of an agent that cannot go on before the next tick.
    pub fn note(&mut self, since: u64, now: u64) {
        let ticks = (now + 1).saturating_sub(since);
        if ticks > self.ticks {
            *self = Self { since, ticks };
        }
    }
}

#[derive(Default)]
pub struct TickTimings {
    pub this_tick: TimeSpent,
    /// Since they were last taken.
    pub total: TimeSpent,
    pub ticks: u64,
    /// Since the pack was last loaded, and the worst first.
    pub worst: Vec<WorstTick>,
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
        let nanoseconds = spent.nanoseconds();
        let rank = self.worst.partition_point(|worse| worse.spent.nanoseconds() >= nanoseconds);
        if nanoseconds > 0 && rank < WORST_TICKS_KEPT {
            self.worst.insert(rank, WorstTick { tick, spent });
            self.worst.truncate(WORST_TICKS_KEPT);
        }
    }
}
