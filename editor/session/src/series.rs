//! Numbers that are read from a run as it goes, to be plotted.

use std::collections::BTreeMap;

use zaroff_engine::{AgentId, Sim};

use crate::metrics::flat_metrics;

const MOST_SERIES: usize = 400;
/// A series with this many samples loses every other one.
const MOST_SAMPLES: usize = 4000;
/// Simulated seconds between readings.
const READ_EVERY: f64 = 0.5;
/// With more agents than this, only the selected one's watches and utilities are read.
const MOST_AGENTS_READ: usize = 32;

/// Where the numbers of a series come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SeriesKind {
    /// The rules' `metrics`.
    Metric,
    /// `debug.watch`.
    Watch,
    /// What a behavior has earned an agent.
    Utility,
}

/// What one series is of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeriesKey {
    /// Where its numbers come from.
    pub kind: SeriesKind,
    /// `None` for the rules.
    pub agent: Option<AgentId>,
    /// The name of the metric, the watch or the behavior.
    pub name: String,
}

/// One point of a series.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Simulated seconds.
    pub time: f64,
    /// What was read then.
    pub value: f64,
}

/// The value of the last of some samples that is not after a time.
pub fn value_at(samples: &[Sample], time: f64) -> Option<f64> {
    samples[..samples.partition_point(|sample| sample.time <= time)].last().map(|sample| sample.value)
}

pub struct SeriesReading {
    key: SeriesKey,
    value: f64,
}

/// Every series of a run.
#[derive(Clone, Default)]
pub struct AllSeries {
    samples: BTreeMap<SeriesKey, Vec<Sample>>,
    tick_rate: f64,
}

pub fn is_reading_due(sim: &Sim) -> bool {
    sim.tick().is_multiple_of((READ_EVERY * sim.tick_rate()).ceil() as u64)
}

pub fn take_readings(sim: &mut Sim, selected: Option<AgentId>) -> Vec<SeriesReading> {
    let mut readings = Vec::new();
    let mut add = |kind, agent, name, value: f64| {
        if value.is_finite() {
            readings.push(SeriesReading { key: SeriesKey { kind, agent, name }, value });
        }
    };
    for metric in flat_metrics(sim) {
        if let Some(value) = metric.value.as_f64().or(metric.value.as_bool().map(f64::from)) {
            add(SeriesKind::Metric, None, metric.name, value);
        }
    }

    let is_crowd = sim.poses().nth(MOST_AGENTS_READ).is_some();
    let agents: Vec<AgentId> =
        if is_crowd { selected.into_iter().collect() } else { sim.poses().map(|pose| pose.id).collect() };
    for agent in agents.into_iter().map(Some).chain([None]) {
        let read = sim.inspector().readings(agent);
        for watch in read.watches {
            add(SeriesKind::Watch, agent, watch.name, watch.value);
        }
        for utility in read.utilities {
            add(SeriesKind::Utility, agent, utility.name, utility.value);
        }
    }
    readings
}

impl AllSeries {
    /// Each series, with its samples from the oldest on.
    pub fn iter(&self) -> impl Iterator<Item = (&SeriesKey, &[Sample])> {
        self.samples.iter().map(|(key, samples)| (key, samples.as_slice()))
    }

    /// The samples of one series, from the oldest on.
    pub fn get(&self, key: &SeriesKey) -> &[Sample] {
        self.samples.get(key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn add(&mut self, sim: &Sim, readings: Vec<SeriesReading>) {
        self.tick_rate = sim.tick_rate();
        for SeriesReading { key, value } in readings {
            let has_room = self.samples.len() < MOST_SERIES || self.samples.contains_key(&key) || self.make_room(sim);
            if !has_room {
                continue;
            }
            let samples = self.samples.entry(key).or_default();
            if samples.len() == MOST_SAMPLES {
                *samples = samples.iter().copied().step_by(2).collect();
            }
            samples.pop_if(|last| last.time == sim.time());
            samples.push(Sample { time: sim.time(), value });
        }
    }

    /// Drops one series of a removed agent, and returns whether there was one. Otherwise, where agents come and go,
    /// the first few hundred would keep all those after them from being plotted.
    fn make_room(&mut self, sim: &Sim) -> bool {
        let is_removed = |agent: AgentId| sim.inspector().motion_of(agent).is_none();
        let of_removed = self.samples.keys().filter(|key| key.agent.is_some_and(is_removed));
        let earliest = of_removed.min_by_key(|key| key.agent).cloned();
        earliest.is_some_and(|key| self.samples.remove(&key).is_some())
    }

    pub(crate) fn remove_all(&mut self, kind: SeriesKind) {
        self.samples.retain(|key, _| key.kind != kind);
    }

    /// Forgets what came after a tick.
    pub(crate) fn truncate(&mut self, tick: u64) {
        let time = tick as f64 / self.tick_rate;
        for samples in self.samples.values_mut() {
            samples.retain(|sample| sample.time <= time);
        }
    }
}
