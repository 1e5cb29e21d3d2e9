//! What a run tells whoever is watching. None of it is state: it is neither hashed nor saved.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

use super::Decision;
use super::tick::PHASES;
use super::watchdog::{Trouble, Watchdog};
use crate::base::{AgentId, Diagnostic, Name, Severity, Value};
use crate::mind::{DebugMark, DecisionKind, DefKey, Outbox};
use crate::world::{Message, World};

/// Entries kept for a caller that never takes them.
const LONGEST_LOG: usize = 1 << 20;
/// `debug.watch` names kept for one agent.
const MOST_WATCHES: usize = 64;
/// A warning can quote a value, and so be new every time.
const MOST_WARNINGS: usize = 100;
const MOST_NOISES: usize = 64;
/// Agents whose watches and drawings go into a keyframe.
const MOST_KEPT: usize = 200;

/// One line of a run's log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A script called `print`.
    Printed {
        /// When.
        tick: u64,
        /// Who; `None` for the rules, and while loading.
        agent: Option<AgentId>,
        /// What.
        text: String,
    },
    /// An agent called `emit`.
    Event {
        /// When.
        tick: u64,
        /// Who.
        agent: Option<AgentId>,
        /// The event's name.
        name: String,
        /// Its data, with agents as their numbers and places and doors as their names.
        data: serde_json::Value,
    },
    /// An error or warning, the first time it happens.
    Problem(Diagnostic),
    /// An agent seems to be getting nowhere.
    Trouble {
        /// When it began.
        tick: u64,
        /// Who.
        agent: AgentId,
        /// In what way.
        kind: Trouble,
        /// What it was doing, in a sentence.
        text: String,
    },
}

/// An event's data is put into JSON only if someone asks for it.
#[derive(Clone)]
enum Line {
    Ready(Entry),
    Emitted(u64, Message),
}

/// A sound, for showing.
#[derive(Clone)]
pub struct Noise {
    pub tick: u64,
    pub name: Name,
    pub position: Vec2,
    pub range: f32,
}

#[derive(Clone, Default)]
pub struct Observer {
    pub problems: Vec<Diagnostic>,
    earlier_errors: Vec<Diagnostic>,
    log: VecDeque<Line>,
    pub fatal: bool,
    /// By agent, or the rules.
    pub watches: BTreeMap<Option<AgentId>, BTreeMap<Name, Value>>,
    /// By agent, or the rules: the last tick at which it drew anything, and what.
    pub drawings: BTreeMap<Option<AgentId>, (u64, Vec<DebugMark>)>,
    /// By agent: the last tick at which it considered any spots, and those.
    pub spots: BTreeMap<AgentId, (u64, Vec<DebugMark>)>,
    /// The latest, oldest first.
    pub noises: VecDeque<Noise>,
    /// Those of this tick, until the watchdog has had them.
    pub notes: Vec<(AgentId, DecisionKind)>,
    pub happenings: Vec<Decision>,
    pub watchdog: Watchdog,
    /// Nanoseconds in each phase, and calls and nanoseconds by definition, since they were last taken.
    pub phases: [u64; PHASES.len()],
    pub ticks_timed: u64,
    pub timings: BTreeMap<DefKey, (u64, u64)>,
}

/// Messages on one line often differ only in a value, so a line's problems are counted as one.
fn same(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.severity, a.line, &a.file) == (b.severity, b.line, &b.file)
        && (a.severity == Severity::Error || a.message == b.message)
}

impl Observer {
    fn write(&mut self, line: Line) {
        if self.log.len() == LONGEST_LOG {
            self.log.pop_front();
        }
        self.log.push_back(line);
    }

    /// Starts afresh for newly loaded code.
    pub fn loaded(&mut self, warnings: &[Diagnostic], printed: Vec<String>, tick: u64) {
        (self.earlier_errors, self.fatal) = (self.errors(), false);
        self.problems.clear();
        self.watches.clear();
        self.timings.clear();
        warnings.iter().for_each(|warning| self.note(warning.clone()));
        printed.into_iter().for_each(|text| self.write(Line::Ready(Entry::Printed { tick, agent: None, text })));
    }

    pub fn has(&self, problem: &Diagnostic) -> bool {
        self.problems.iter().any(|known| same(known, problem))
    }

    pub fn note(&mut self, problem: Diagnostic) {
        if let Some(known) = self.problems.iter_mut().find(|known| same(known, &problem)) {
            known.count += 1;
            return;
        }
        if problem.severity == Severity::Warning && self.problems.len() >= MOST_WARNINGS {
            return;
        }
        // A warning that a line will fail has served its purpose once the line has failed.
        self.problems.retain(|known| {
            known.severity == Severity::Error
                || problem.severity != Severity::Error
                || known.location() != problem.location()
        });
        self.problems.push(problem.clone());
        self.write(Line::Ready(Entry::Problem(problem)));
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = self.earlier_errors.clone();
        for error in self.problems.iter().filter(|problem| problem.severity == Severity::Error) {
            match errors.iter_mut().find(|known| same(known, error) && known.message == error.message) {
                Some(known) => known.count += error.count,
                None => errors.push(error.clone()),
            }
        }
        errors
    }

    pub fn emitted(&mut self, message: &Message, tick: u64) {
        self.write(Line::Emitted(tick, message.clone()));
    }

    pub fn troubled(&mut self, entry: Entry) {
        self.write(Line::Ready(entry));
    }

    pub fn heard(&mut self, world: &World, range: f32, message: &Message) {
        if self.noises.len() == MOST_NOISES {
            self.noises.pop_front();
        }
        let noise = |source| Noise {
            tick: world.state.tick,
            name: message.name.clone(),
            position: world.body(source).position,
            range,
        };
        self.noises.extend(message.sender.map(noise));
    }

    /// What stands at this moment, without what is waiting to be taken.
    pub fn standing(&self) -> Self {
        let Self { problems, earlier_errors, fatal, watches, drawings, spots, noises, .. } = self;
        // In a crowd, these would outweigh the state. They come back as the run goes on.
        let few = watches.len() + drawings.len() + spots.len() <= MOST_KEPT;
        let shown = if few { (watches.clone(), drawings.clone(), spots.clone()) } else { Default::default() };
        let (problems, earlier_errors, noises) = (problems.clone(), earlier_errors.clone(), noises.clone());
        Self {
            problems,
            earlier_errors,
            fatal: *fatal,
            watches: shown.0,
            drawings: shown.1,
            spots: shown.2,
            noises,
            ..Self::default()
        }
    }

    /// Roughly the bytes that `standing` holds.
    pub fn weight(&self) -> usize {
        let marks: usize = self.drawings.values().chain(self.spots.values()).map(|(_, marks)| marks.len()).sum();
        let watches: usize = self.watches.values().map(BTreeMap::len).sum();
        (self.problems.len() + self.earlier_errors.len()) * 1024 + (marks + watches + self.noises.len()) * 96
    }

    /// Takes everything but the commands and requests.
    pub fn absorb(&mut self, outbox: &mut Outbox, tick: u64) {
        self.fatal |= outbox.fatal;
        outbox.prints.drain(..).for_each(|(agent, text)| self.write(Line::Ready(Entry::Printed { tick, agent, text })));
        outbox.problems.drain(..).for_each(|problem| self.note(problem));
        self.notes.append(&mut outbox.notes);
        for (def, (calls, nanoseconds)) in std::mem::take(&mut outbox.timings) {
            let total = self.timings.entry(def).or_default();
            *total = (total.0 + calls, total.1 + nanoseconds);
        }
        for (agent, mark) in outbox.marks.drain(..) {
            if let DebugMark::Watch(name, value) = mark {
                let watches = self.watches.entry(agent).or_default();
                if watches.len() < MOST_WATCHES || watches.contains_key(&name) {
                    watches.insert(name, value);
                }
            } else {
                let (drawn, marks) = match (&mark, agent) {
                    (DebugMark::Candidate { .. }, Some(agent)) => self.spots.entry(agent).or_default(),
                    _ => self.drawings.entry(agent).or_default(),
                };
                if std::mem::replace(drawn, tick) != tick {
                    marks.clear();
                }
                marks.push(mark);
            }
        }
    }

    pub fn take(&mut self, world: &World) -> Vec<Entry> {
        let entry = |line: Line| match line {
            Line::Ready(entry) => entry,
            Line::Emitted(tick, Message { name, data, sender }) => {
                Entry::Event { tick, agent: sender, name: name.into(), data: world.to_json(&data) }
            }
        };
        self.log.drain(..).map(entry).collect()
    }
}
