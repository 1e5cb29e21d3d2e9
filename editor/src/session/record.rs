//! What has happened in a run, for the panels to read. Every list is capped, and loses its oldest first.

use std::collections::{BTreeMap, VecDeque};

use zaroff_engine::inspect::Decision;
use zaroff_engine::{AgentId, Entry, Severity, Sim};

const MOST_LINES: usize = 20_000;
const MOST_MARKS: usize = 5000;
const MOST_HAPPENINGS: usize = 100_000;
const MOST_SERIES: usize = 400;
/// A series with more points than this loses every other one.
const MOST_POINTS: usize = 4000;
/// Simulated seconds between readings.
const READ_EVERY: f64 = 0.5;
/// With more agents than this, only the selected one's watches and utilities are read.
const FEW: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Warning,
    Bad,
}

pub struct Line {
    pub tick: u64,
    pub tone: Tone,
    pub text: String,
}

/// Of a mark on the timeline, from the least to the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Event,
    Change,
    Pause,
    Trouble,
    Error,
}

pub struct Mark {
    pub tick: u64,
    pub kind: Kind,
    pub agent: Option<AgentId>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Series {
    Metric,
    Watch,
    Utility,
}

/// What is plotted, whose it is, and its name.
type Key = (Series, Option<AgentId>, String);

/// Something that the designer must decide.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// The scenario's file has changed since the first unsaved edit.
    ChangedOnDisk(String),
    /// What was learned would replace this file.
    Replace(String),
}

#[derive(Default)]
pub struct Record {
    pub log: VecDeque<Line>,
    pub marks: VecDeque<Mark>,
    pub happenings: VecDeque<Decision>,
    /// Each point is a time and a value.
    pub series: BTreeMap<Key, Vec<[f64; 2]>>,
    pub console: Vec<(Tone, String)>,
    pub status: Option<(Tone, String)>,
    pub question: Option<Question>,
    /// A file and a line for the window to show.
    pub jump: Option<(String, u32)>,
    tick_rate: f64,
}

fn push<T>(list: &mut VecDeque<T>, most: usize, item: T) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}

pub(super) fn is_due(sim: &Sim) -> bool {
    sim.tick().is_multiple_of((READ_EVERY * sim.tick_rate()).ceil() as u64)
}

/// The metrics by dotted name, with tables opened up.
pub(super) fn metrics(sim: &mut Sim) -> Vec<(String, serde_json::Value)> {
    let (mut pending, mut flat) = (sim.metrics().into_iter().collect::<VecDeque<_>>(), Vec::new());
    while let Some((name, value)) = pending.pop_front() {
        match value {
            serde_json::Value::Object(fields) => {
                pending.extend(fields.into_iter().map(|(key, value)| (format!("{name}.{key}"), value)))
            }
            serde_json::Value::Array(items) if items.is_empty() => {}
            value => flat.push((name, value)),
        }
    }
    flat
}

pub(super) fn readings(sim: &mut Sim, selected: Option<AgentId>) -> Vec<(Key, f64)> {
    let number = |(name, value): (String, serde_json::Value)| {
        Some(((Series::Metric, None, name), value.as_f64().or(value.as_bool().map(f64::from))?))
    };
    let mut found: Vec<(Key, f64)> = metrics(sim).into_iter().filter_map(number).collect();
    let agents: Vec<AgentId> = if sim.poses().nth(FEW).is_none() {
        sim.poses().map(|pose| pose.id).collect()
    } else {
        selected.into_iter().collect()
    };
    for owner in agents.into_iter().map(Some).chain([None]) {
        for (series, values) in [Series::Watch, Series::Utility].into_iter().zip(sim.readings(owner)) {
            found.extend(values.into_iter().map(|(name, value)| ((series, owner, name.to_owned()), value)));
        }
    }
    found
}

impl Record {
    /// For a new run. The console is the designer's own, and stays.
    pub(super) fn clear(&mut self) {
        *self = Self { console: std::mem::take(&mut self.console), ..Self::default() };
    }

    pub(super) fn write(&mut self, tick: u64, tone: Tone, text: String) {
        push(&mut self.log, MOST_LINES, Line { tick, tone, text: text.replace('\n', " ") });
    }

    pub(super) fn mark(&mut self, tick: u64, kind: Kind, agent: Option<AgentId>, text: String) {
        if self.marks.iter().rev().take(8).any(|mark| (mark.tick, &mark.text) == (tick, &text)) {
            return;
        }
        if self.marks.len() == MOST_MARKS {
            // Events can come by the thousand, and must not push out the one error.
            self.marks.remove(self.marks.iter().position(|mark| mark.kind == Kind::Event).unwrap_or(0));
        }
        self.marks.push_back(Mark { tick, kind, agent, text });
    }

    /// Forgets what came after a tick.
    pub(super) fn truncate(&mut self, tick: u64) {
        self.log.retain(|line| line.tick <= tick);
        self.marks.retain(|mark| mark.tick <= tick);
        self.happenings.retain(|happening| happening.tick <= tick);
        let time = tick as f64 / self.tick_rate;
        self.series.values_mut().for_each(|points| points.retain(|point| point[0] <= time));
    }

    pub(super) fn absorb(
        &mut self,
        sim: &Sim,
        entries: Vec<Entry>,
        happenings: Vec<Decision>,
        readings: Vec<(Key, f64)>,
    ) {
        self.tick_rate = sim.tick_rate();
        let (now, who) =
            (sim.tick(), |agent: Option<AgentId>| agent.map_or("rules".into(), |agent| format!("#{}", agent.number())));
        for entry in entries {
            let (tone, text, mark) = match entry {
                Entry::Printed { agent, text, .. } => (Tone::Plain, format!("{}: {text}", who(agent)), None),
                Entry::Event { agent, name, data, .. } => {
                    let data = if data.is_null() { String::new() } else { format!(" {data}") };
                    (Tone::Faint, format!("{} emitted {name}{data}", who(agent)), Some((now, Kind::Event, agent)))
                }
                Entry::Problem(problem) if problem.severity == Severity::Error => {
                    (Tone::Bad, format!("{}: {}", problem.location(), problem.message), Some((now, Kind::Error, None)))
                }
                Entry::Problem(problem) => {
                    (Tone::Warning, format!("{}: {}", problem.location(), problem.message), None)
                }
                Entry::Trouble { tick, agent, text, .. } => {
                    (Tone::Warning, text, Some((tick, Kind::Trouble, Some(agent))))
                }
                _ => continue,
            };
            mark.into_iter().for_each(|(tick, kind, agent)| self.mark(tick, kind, agent, text.clone()));
            self.write(now, tone, text);
        }
        happenings.into_iter().for_each(|happening| push(&mut self.happenings, MOST_HAPPENINGS, happening));
        for (key, value) in readings.into_iter().filter(|(_, value)| value.is_finite()) {
            if self.series.len() < MOST_SERIES || self.series.contains_key(&key) {
                let points = self.series.entry(key).or_default();
                if points.len() == MOST_POINTS {
                    *points = points.iter().copied().step_by(2).collect();
                }
                points.push([sim.time(), value]);
            }
        }
    }
}
