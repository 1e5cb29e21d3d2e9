//! Noticing agents that are getting nowhere. It only reads the run.

use std::collections::BTreeMap;

use glam::Vec2;
use rayon::prelude::*;

use super::event_log::EventLog;
use crate::base::{AgentId, Diagnostic, Handle, Name, Value};
use crate::locomotion::is_queueing;
use crate::mind::{DecisionKind, Slot, Trigger};
use crate::sim::event::{Event, Trouble};
use crate::sim::program::Program;
use crate::sim::source_query::SourceQuery;
use crate::sim::state::State;
use crate::sim::workers::{MANY_AGENTS, Workers};
use crate::world::{World, retain_rows};

/// Seconds in one place, while bound elsewhere, that count as stuck.
const STUCK_SECONDS: f64 = 8.0;
/// The same, for an agent among others who want to move.
const STUCK_SECONDS_IN_QUEUE: f64 = 40.0;
/// Metres that count as leaving a place.
const LEAVING_DISTANCE: f32 = 0.6;
/// Turns back and forth between two states that count as dithering, if each is within `FLIP_SECONDS` of the last.
const FLIPS: u32 = 8;
const FLIP_SECONDS: f64 = 0.5;
/// Failures in a row of one state or step that count as endless, if each is within `RETRY_SECONDS` of the last.
const FAILURES: u32 = 8;
const RETRY_SECONDS: f64 = 10.0;
/// Seconds before the same trouble of the same agent is told again.
const QUIET_SECONDS: f64 = 30.0;
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Watchdog {
    /// By row.
    standstills: Vec<Standstill>,
    /// By agent and machine.
    flips: BTreeMap<(AgentId, Name), Flips>,
    failures: BTreeMap<FailingPart, Streak>,
    /// The tick at which each trouble of each agent was last told.
    told_at: BTreeMap<(AgentId, Trouble), u64>,
    warnings: Vec<Diagnostic>,
}

/// Where an agent has been since a tick.
#[derive(Clone)]
struct Standstill {
    position: Vec2,
    since: u64,
}

#[derive(Default)]
struct Flips {
    last_left: Name,
    streak: Streak,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FailingPart {
    agent: AgentId,
    definition: Name,
    state_or_step: Name,
}

/// Things of one kind that have come one after another.
#[derive(Clone, Copy, Default)]
struct Streak {
    count: u32,
    first_tick: u64,
    last_tick: u64,
}

impl Streak {
    fn add(&mut self, now: u64, is_unbroken: bool) {
        if self.count == 0 || !is_unbroken {
            *self = Self { count: 0, first_tick: now, last_tick: now };
        }
        self.count += 1;
        self.last_tick = now;
    }
}

impl Watchdog {
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub fn retain_agents(&mut self, kept: &[bool], world: &World) {
        retain_rows(&mut self.standstills, kept);
        self.flips.retain(|(agent, _), _| world.knows(*agent));
        self.failures.retain(|part, _| world.knows(part.agent));
        self.told_at.retain(|(agent, _), _| world.knows(*agent));
    }
}

/// The watchdog at work, at the end of one tick.
pub struct Watch<'a> {
    pub watchdog: &'a mut Watchdog,
    pub log: &'a mut EventLog,
    pub state: &'a State,
    pub program: &'a Program,
}

impl Watch<'_> {
    pub fn consider(&mut self, agent: AgentId, decision: &DecisionKind) {
        let library = &self.program.pack.library;
        let is_of_the_pack = |name: &Name| library.named(name).is_some_and(|key| !library.get(key).span.file.standard);
        match decision {
            DecisionKind::Entered { machine, from: Some(from), to, cause, .. } if is_of_the_pack(machine) => {
                let has_condition = cause.when.is_some() || cause.on.is_some();
                match cause.on {
                    Some(Trigger::Done) => self.part_ended(agent, machine, from, None),
                    Some(Trigger::Failed) => {
                        self.part_ended(agent, machine, from, Some(self.state.world.describe(&cause.data)))
                    }
                    // A machine that follows a message, or waits on a timer, is doing as it was written to.
                    None | Some(Trigger::Signal(_)) if has_condition && cause.after.is_none() => {
                        self.state_changed(agent, machine, from, to)
                    }
                    _ => {}
                }
            }
            DecisionKind::Stepped { task, step, failure, .. } if is_of_the_pack(task) => {
                self.part_ended(agent, task, step, failure.as_ref().map(Name::to_string))
            }
            _ => {}
        }
    }

    fn state_changed(&mut self, agent: AgentId, machine: &Name, from: &Name, to: &Name) {
        let flips = self.watchdog.flips.entry((agent, machine.clone())).or_default();
        let goes_back = flips.last_left == *to && from != to;
        let is_hasty = self.state.world.seconds_since(flips.streak.last_tick) <= FLIP_SECONDS;
        flips.streak.add(self.state.tick(), goes_back && is_hasty);
        flips.last_left = from.clone();
        let streak = flips.streak;
        if streak.count >= FLIPS {
            let first = from.min(to);
            let second = from.max(to);
            let what = format!(
                "dithers between `{first}` and `{second}` of `{machine}`; give their conditions a margin, or one of them an `after`"
            );
            let source = SourceQuery::State { machine: machine.to_string(), state: first.to_string() };
            self.raise(agent, Trouble::Dithering, streak.first_tick, what, Some(source));
        }
    }

    /// A state or a step has ended. `failure` is why, unless it is done.
    fn part_ended(&mut self, agent: AgentId, definition: &Name, part: &Name, failure: Option<String>) {
        let key = FailingPart { agent, definition: definition.clone(), state_or_step: part.clone() };
        let Some(why) = failure else {
            self.watchdog.failures.remove(&key);
            return;
        };
        let streak = self.watchdog.failures.entry(key).or_default();
        streak.add(self.state.tick(), self.state.world.seconds_since(streak.last_tick) <= RETRY_SECONDS);
        let streak = *streak;
        if streak.count >= FAILURES {
            let what = format!("keeps trying `{part}` of `{definition}`, which keeps failing with {why}");
            let source = SourceQuery::StateOrStep { definition: definition.to_string(), name: part.to_string() };
            self.raise(agent, Trouble::Replanning, streak.first_tick, what, Some(source));
        }
    }

    pub fn look_for_stuck(&mut self, workers: &Workers) {
        let state = self.state;
        let standstills = &mut self.watchdog.standstills;
        standstills.resize(state.minds.len(), Standstill { position: Vec2::MAX, since: state.tick() });
        let stuck_row = |(row, standstill): (usize, &mut Standstill)| is_stuck(state, row, standstill).then_some(row);
        let stuck_rows: Vec<usize> = workers.with_threads(state.minds.len() >= MANY_AGENTS, |threaded| {
            if threaded {
                standstills.par_iter_mut().enumerate().filter_map(stuck_row).collect()
            } else {
                standstills.iter_mut().enumerate().filter_map(stuck_row).collect()
            }
        });
        for row in stuck_rows {
            let agent = state.world.id_at(row);
            let position = state.world.body(agent).position;
            let doing = self.program.activity_path(state, agent);
            let what = format!("is stuck at [{:.1}, {:.1}], in {doing}", position.x, position.y);
            let root = state.minds[row].tree.root.as_ref().and_then(Slot::running);
            let source = root.map(|root| SourceQuery::Definition { definition: root.name.to_string() });
            self.raise(agent, Trouble::Stuck, self.watchdog.standstills[row].since, what, source);
        }
    }

    fn raise(&mut self, agent: AgentId, kind: Trouble, since: u64, what: String, source: Option<SourceQuery>) {
        let world = &self.state.world;
        let told_at = self.watchdog.told_at.get(&(agent, kind));
        if told_at.is_some_and(|&tick| world.seconds_since(tick) < QUIET_SECONDS) {
            return;
        }
        self.watchdog.told_at.insert((agent, kind), self.state.tick());

        let text = format!("{} {what}", world.describe(&Value::Handle(Handle::Agent(agent))));
        let message = format!("from {:.1} s, {text}", since as f64 / world.tick_rate);
        let warning = match source.and_then(|source| source.locate(&self.program.pack.library)) {
            Some(span) => Diagnostic::in_file(&span.file.path, span.line, message),
            None => Diagnostic::error(message),
        };
        let warning = warning.with_code(kind.code()).warning();
        let warnings = &mut self.watchdog.warnings;
        match warnings.iter().position(|known| known.code == warning.code && known.location() == warning.location()) {
            Some(index) => warnings[index].count += 1,
            None if warnings.len() < MOST_WARNINGS => warnings.push(warning),
            None => {}
        }
        self.log.add(Event::Trouble { tick: since, agent, kind, text });
    }
}

/// Brings an agent's standstill up to date, and tells whether that has lasted too long.
fn is_stuck(state: &State, row: usize, standstill: &mut Standstill) -> bool {
    let world = &state.world;
    let agent = world.id_at(row);
    let body = &world.state.bodies[row];
    if !body.alive {
        return false;
    }
    let has_left = standstill.position.distance(body.position) > LEAVING_DISTANCE;
    if has_left || !state.minds[row].data.motor.is_bound_somewhere(world, agent) {
        *standstill = Standstill { position: body.position, since: state.tick() };
        return false;
    }
    let patience = if is_queueing(world, agent) { STUCK_SECONDS_IN_QUEUE } else { STUCK_SECONDS };
    world.seconds_since(standstill.since) >= patience
}
