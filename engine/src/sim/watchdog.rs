//! Noticing agents that are getting nowhere. It only reads the run.

use std::collections::BTreeMap;

use glam::Vec2;
use rayon::prelude::*;

use super::workers::MANY;
use super::{Decision, Entry, Sim, SourceQuery};
use crate::base::{AgentId, Diagnostic, Handle, Name, Value};
use crate::locomotion::Motor;
use crate::mind::{DecisionKind, Event};

/// Seconds on one spot, while bound elsewhere, that count as stuck: alone, and among others who want to move.
const STUCK: [f64; 2] = [8.0, 40.0];
/// Metres that count as leaving a spot.
const SPOT: f32 = 0.6;
/// Turns back and forth between two states, each within `HASTY` seconds of the last, that count as dithering.
const FLIPS: u32 = 8;
const HASTY: f64 = 0.5;
/// Failures in a row of one state or step, each within `RETRY` seconds of the last, that count as endless.
const FAILURES: u32 = 8;
const RETRY: f64 = 10.0;
/// Seconds before the same trouble of the same agent is told again.
const QUIET: f64 = 30.0;
const MOST_FOUND: usize = 20;

/// A way of getting nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Trouble {
    /// It is bound somewhere, and has not moved for a while.
    Stuck,
    /// A machine flips between two states.
    Dithering,
    /// One state or step fails again and again.
    Replanning,
}

#[derive(Clone, Default)]
pub struct Watchdog {
    /// By agent: where it has been since which tick.
    spots: Vec<(Vec2, u64)>,
    /// By agent and machine: the state that it last left, when, and the flips so far with the tick of the first.
    flips: BTreeMap<(AgentId, Name), (Name, u64, Streak)>,
    /// By agent, definition, and state or step: when it last failed, and the failures so far.
    failures: BTreeMap<(AgentId, Name, Name), (u64, Streak)>,
    told: BTreeMap<(AgentId, Trouble), u64>,
    pub found: Vec<Diagnostic>,
}

/// How many, since which tick.
type Streak = (u32, u64);

impl Sim {
    /// Goes through the notes taken since the last tick and, once a second, looks at who is stuck.
    pub(crate) fn keep_watch(&mut self) {
        let (tick, mut notes) = (self.tick(), std::mem::take(&mut self.observer.notes));
        for (agent, note) in notes.drain(..) {
            self.weigh_note(agent, &note);
            if self.observer.settings.recording {
                self.observer.happenings.push(Decision { tick, agent, note });
            }
        }
        self.observer.notes = notes;
        if tick.is_multiple_of(self.state.world.tick_rate.ceil() as u64) {
            self.look_for_stuck();
        }
    }

    fn weigh_note(&mut self, agent: AgentId, note: &DecisionKind) {
        let is_own = |name: &Name| {
            self.program
                .pack
                .library
                .named(name)
                .is_some_and(|key| !self.program.pack.library.get(key).span.file.standard)
        };
        match note {
            DecisionKind::Entered { machine, from: Some(from), to, cause } if is_own(machine) => match cause.on {
                Some(Event::Done) => self.ended(agent, machine, from, None),
                Some(Event::Failed) => self.ended(agent, machine, from, Some(self.state.world.describe(&cause.data))),
                // One that is told to, or that waits on a timer, is doing as it was written to.
                None | Some(Event::Signal(_))
                    if cause.after.is_none() && (cause.when.is_some() || cause.on.is_some()) =>
                {
                    self.flipped(agent, machine, from, to)
                }
                _ => {}
            },
            DecisionKind::Stepped { task, step, failure } if is_own(task) => {
                self.ended(agent, task, step, failure.as_ref().map(Name::to_string))
            }
            _ => {}
        }
    }

    fn flipped(&mut self, agent: AgentId, machine: &Name, from: &Name, to: &Name) {
        let now = self.tick();
        let (left, when, streak) = self.observer.watchdog.flips.entry((agent, machine.clone())).or_default();
        *streak = if left == to && from != to && self.state.world.seconds_since(*when) <= HASTY {
            (streak.0 + 1, streak.1)
        } else {
            (1, now)
        };
        (*left, *when) = (from.clone(), now);
        if let (FLIPS.., since) = *streak {
            let (a, b) = (from.min(to), from.max(to));
            let what = format!(
                "dithers between `{a}` and `{b}` of `{machine}`; give their conditions a margin, or one of them an `after`"
            );
            self.raise(agent, Trouble::Dithering, since, what, &SourceQuery::state(machine, a));
        }
    }

    fn ended(&mut self, agent: AgentId, definition: &Name, part: &Name, failure: Option<String>) {
        let (key, now) = ((agent, definition.clone(), part.clone()), self.tick());
        let Some(why) = failure else {
            self.observer.watchdog.failures.remove(&key);
            return;
        };
        let (last, streak) = self.observer.watchdog.failures.entry(key).or_insert((now, (0, now)));
        *streak = if self.state.world.seconds_since(std::mem::replace(last, now)) <= RETRY {
            (streak.0 + 1, streak.1)
        } else {
            (1, now)
        };
        if let (FAILURES.., since) = *streak {
            let what = format!("keeps trying `{part}` of `{definition}`, which keeps failing with {why}");
            self.raise(
                agent,
                Trouble::Replanning,
                since,
                what,
                &SourceQuery::within(definition, &[part]).then(format!("{part} =")),
            );
        }
    }

    fn look_for_stuck(&mut self) {
        let (world, now, spots) = (&self.state.world, self.tick(), &mut self.observer.watchdog.spots);
        spots.resize(self.state.minds.len(), (Vec2::MAX, now));
        let check = |(at, (spot, since)): (usize, &mut (Vec2, u64))| {
            let id = AgentId::at(at);
            let position = Some(world.body(id)).filter(|body| body.alive)?.position;
            if spot.distance(position) > SPOT || !self.state.minds[at].own.motor.is_bound_somewhere(world, id) {
                (*spot, *since) = (position, now);
                return None;
            }
            let patience = STUCK[usize::from(Motor::is_queueing(world, id))];
            (world.seconds_since(*since) >= patience).then_some((id, *since, position))
        };
        let stuck: Vec<_> = self.runtime.workers.with_threads(self.state.minds.len() >= MANY, |shared| match shared {
            true => spots.par_iter_mut().enumerate().filter_map(check).collect(),
            false => spots.iter_mut().enumerate().filter_map(check).collect(),
        });
        for (id, since, position) in stuck {
            let what = format!("is stuck at [{:.1}, {:.1}], in {}", position.x, position.y, self.activity(id));
            let root = self.state.mind(id).plan.root.as_ref().and_then(|root| root.running());
            let clue = root.map_or_else(SourceQuery::default, |root| SourceQuery::within(&root.name, &[]));
            self.raise(id, Trouble::Stuck, since, what, &clue);
        }
    }

    fn raise(&mut self, agent: AgentId, kind: Trouble, since: u64, what: String, clue: &SourceQuery) {
        let told = self.observer.watchdog.told.get(&(agent, kind)).copied();
        if told.is_some_and(|told| self.state.world.seconds_since(told) < QUIET) {
            return;
        }
        self.observer.watchdog.told.insert((agent, kind), self.tick());
        let text = format!("{} {what}", self.state.world.describe(&Value::Handle(Handle::Agent(agent))));
        let message = format!("from {:.1} s, {text}", since as f64 / self.state.world.tick_rate);
        let warning = self
            .span_of(clue)
            .map_or_else(|| Diagnostic::error(&message), |spot| Diagnostic::at(&spot, &message))
            .warning();
        let verb = what.split(' ').next().unwrap_or_default();
        let found = &mut self.observer.watchdog.found;
        match found
            .iter()
            .position(|known| known.location() == warning.location() && known.message.contains(&format!(" {verb} ")))
        {
            Some(at) => found[at].count += 1,
            None if found.len() < MOST_FOUND => found.push(Diagnostic { excerpt: Vec::new(), ..warning }),
            None => {}
        }
        self.observer.troubled(Entry::Trouble { tick: since, agent, kind, text });
    }
}
