//! What a run tells whoever is watching. None of it is state: it is neither hashed nor saved.

use std::collections::{BTreeMap, VecDeque};

use serde_json::json;

use crate::base::{AgentId, Diagnostic, Handle, Name, Severity, Value};
use crate::mind::{Mark, Outbox};
use crate::world::{Message, World};

/// Entries kept for a caller that never takes them.
const LONGEST_LOG: usize = 1 << 20;
/// `debug.watch` names kept for one agent.
const MOST_WATCHES: usize = 64;
/// A warning can quote a value, and so be new every time.
const MOST_WARNINGS: usize = 100;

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
}

/// An event's data is put into JSON only if someone asks for it.
enum Line {
    Ready(Entry),
    Emitted(u64, Message),
}

#[derive(Default)]
pub struct Journal {
    pub problems: Vec<Diagnostic>,
    earlier_errors: Vec<Diagnostic>,
    log: VecDeque<Line>,
    pub fatal: bool,
    /// By agent, or the rules.
    pub watches: BTreeMap<Option<AgentId>, BTreeMap<Name, Value>>,
    /// By agent, or the rules: the last tick at which it drew anything, and what.
    pub drawings: BTreeMap<Option<AgentId>, (u64, Vec<Mark>)>,
}

/// Messages on one line often differ only in a value, so a line's problems are counted as one.
fn same(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.severity, a.line, &a.file) == (b.severity, b.line, &b.file)
        && (a.severity == Severity::Error || a.message == b.message)
}

impl Journal {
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

    pub fn dropped(&mut self, message: &Message) {
        let text = format!(
            "an agent had 10,000 messages waiting, so a `{}` for it was dropped; send fewer, or less often",
            message.name
        );
        self.note(Diagnostic::error(text).warning());
    }

    /// Takes everything but the commands and requests.
    pub fn absorb(&mut self, outbox: &mut Outbox, tick: u64) {
        self.fatal |= outbox.fatal;
        outbox.prints.drain(..).for_each(|(agent, text)| self.write(Line::Ready(Entry::Printed { tick, agent, text })));
        outbox.problems.drain(..).for_each(|problem| self.note(problem));
        for (agent, mark) in outbox.marks.drain(..) {
            if let Mark::Watch(name, value) = mark {
                let watches = self.watches.entry(agent).or_default();
                if watches.len() < MOST_WATCHES || watches.contains_key(&name) {
                    watches.insert(name, value);
                }
            } else {
                let (drawn, marks) = self.drawings.entry(agent).or_default();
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
                Entry::Event { tick, agent: sender, name: name.into(), data: to_json(world, &data) }
            }
        };
        self.log.drain(..).map(entry).collect()
    }
}

/// Whole numbers lose their `.0`; NaN and the infinities, which JSON lacks, become null.
pub fn to_json(world: &World, value: &Value) -> serde_json::Value {
    match value {
        Value::Nil | Value::Handle(Handle::Drive(..)) => json!(null),
        Value::Bool(flag) => json!(flag),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => json!(*number as i64),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text.as_str()),
        Value::Vector(vector) => json!([vector.x, vector.y]),
        Value::Handle(Handle::Agent(agent)) => json!(agent.number()),
        Value::Handle(Handle::Place(id)) => json!(world.level.places[id.index()].name.as_str()),
        Value::Handle(Handle::Door(id)) => json!(world.level.doors[id.index()].frame.name.as_str()),
        Value::Handle(Handle::Wall(id)) => json!(world.level.walls[id.index()].name.as_str()),
        Value::Handle(Handle::Node(node)) => json!([f64::from(node.0) / 100.0, f64::from(node.1) / 100.0]),
        Value::Table(table) => match table.as_list() {
            Some(items) => items.map(|item| to_json(world, item)).collect(),
            None => {
                let key = |key: &Value| {
                    to_json(world, key).as_str().map_or_else(|| to_json(world, key).to_string(), str::to_owned)
                };
                table.entries().iter().map(|(name, value)| (key(name), to_json(world, value))).collect()
            }
        },
    }
}
