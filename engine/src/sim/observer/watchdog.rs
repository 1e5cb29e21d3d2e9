//! Noticing agents that are getting nowhere. It only reads the run.

use std::collections::BTreeMap;

use super::event_log::EventLog;
use super::explanations::Explanations;
use super::stuck_agents::{StuckAgent, StuckAgents};
use crate::base::{AgentId, Diagnostic, Handle, Name, Span, Value};
use crate::locomotion::DriveKind;
use crate::mind::{DecisionKind, Slot, Trigger};
use crate::sim::claims::{Blocked, find_deadlock};
use crate::sim::event::{Event, Trouble};
use crate::sim::program::Program;
use crate::sim::source_query::SourceQuery;
use crate::sim::state::State;
use crate::sim::workers::Workers;
use crate::world::{Target, World};

/// Turns back and forth between two states that count as dithering, if each is within `FLIP_SECONDS` of the last.
const FLIPS: u32 = 8;
const FLIP_SECONDS: f64 = 0.5;
/// A branch that is interrupted `FLIPS` times, each within this many seconds of the last, counts too.
const INTERRUPTION_SECONDS: f64 = 1.5;
/// Failures in a row of one state or step that count as endless, if each is within `RETRY_SECONDS` of the last.
const FAILURES: u32 = 8;
const RETRY_SECONDS: f64 = 10.0;
/// Seconds before the same trouble of the same agent is told again.
const QUIET_SECONDS: f64 = 30.0;
const MOST_WARNINGS: usize = 20;
/// The agents of a deadlock that its warning names.
const LINKS_TOLD: usize = 4;

#[derive(Default)]
pub struct Watchdog {
    stuck_agents: StuckAgents,
    /// By agent and machine.
    flips: BTreeMap<(AgentId, Name), Flips>,
    failures: BTreeMap<AgentsPart, Streak>,
    interruptions: BTreeMap<AgentsPart, Streak>,
    /// The agents that were in a deadlock at the last look.
    deadlocked: Vec<AgentId>,
    /// The tick at which each trouble of each agent was last told.
    told_at: BTreeMap<(AgentId, Trouble), u64>,
    warnings: Vec<Diagnostic>,
}

#[derive(Default)]
struct Flips {
    last_left: Name,
    streak: Streak,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AgentsPart {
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
        self.stuck_agents.retain_agents(kept);
        self.flips.retain(|(agent, _), _| world.knows(*agent));
        self.failures.retain(|part, _| world.knows(part.agent));
        self.interruptions.retain(|part, _| world.knows(part.agent));
        self.told_at.retain(|(agent, _), _| world.knows(*agent));
    }
}

/// The watchdog at work, at the end of one tick.
pub struct Watch<'a> {
    pub watchdog: &'a mut Watchdog,
    pub log: &'a mut EventLog,
    pub explanations: &'a Explanations,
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
            DecisionKind::Switched { choice, from: Some(from), to, is_hasty, .. } if is_of_the_pack(choice) => {
                let streak = self.count_flip(agent, choice, [from, to], |_| *is_hasty);
                if streak.count >= FLIPS {
                    let [first, second] = [from.min(to), from.max(to)];
                    let what =
                        format!("dithers between `{first}` and `{second}` of `{choice}`; give it more `inertia`");
                    let source =
                        SourceQuery::Option { choice: choice.to_string(), option: first.to_string(), factor: None };
                    self.raise(agent, Trouble::Dithering, streak.first_tick, what, source.locate(library));
                }
            }
            DecisionKind::Interrupted { tree, branch, by, .. } if is_of_the_pack(tree) => {
                let key =
                    AgentsPart { agent, definition: tree.clone(), state_or_step: format!("{branch} {by}").into() };
                let streak = self.watchdog.interruptions.entry(key).or_default();
                streak.add(self.state.tick(), self.state.world.seconds_since(streak.last_tick) <= INTERRUPTION_SECONDS);
                let streak = *streak;
                if streak.count >= FLIPS {
                    let what = format!(
                        "dithers, since `{by}` keeps interrupting `{branch}` of `{tree}`; give its condition a margin, or put a `tree.cooldown` round it"
                    );
                    let line = SourceQuery::of_decision(decision).locate(library);
                    self.raise(agent, Trouble::Dithering, streak.first_tick, what, line);
                }
            }
            _ => {}
        }
    }

    /// `is_hasty` is given the seconds since the last change.
    fn count_flip(
        &mut self,
        agent: AgentId,
        definition: &Name,
        [from, to]: [&Name; 2],
        is_hasty: impl Fn(f64) -> bool,
    ) -> Streak {
        let flips = self.watchdog.flips.entry((agent, definition.clone())).or_default();
        let goes_back = flips.last_left == *to && from != to;
        let seconds = self.state.world.seconds_since(flips.streak.last_tick);
        flips.streak.add(self.state.tick(), goes_back && is_hasty(seconds));
        flips.last_left = from.clone();
        flips.streak
    }

    fn state_changed(&mut self, agent: AgentId, machine: &Name, from: &Name, to: &Name) {
        let streak = self.count_flip(agent, machine, [from, to], |seconds| seconds <= FLIP_SECONDS);
        if streak.count >= FLIPS {
            let first = from.min(to);
            let second = from.max(to);
            let what = format!(
                "dithers between `{first}` and `{second}` of `{machine}`; give their conditions a margin, or one of them an `after`"
            );
            let source = SourceQuery::State { machine: machine.to_string(), state: first.to_string() };
            self.raise(agent, Trouble::Dithering, streak.first_tick, what, source.locate(&self.program.pack.library));
        }
    }

    /// A state or a step has ended. `failure` is why, unless it is done.
    fn part_ended(&mut self, agent: AgentId, definition: &Name, part: &Name, failure: Option<String>) {
        let key = AgentsPart { agent, definition: definition.clone(), state_or_step: part.clone() };
        let Some(why) = failure else {
            self.watchdog.failures.remove(&key);
            return;
        };
        let streak = self.watchdog.failures.entry(key).or_default();
        streak.add(self.state.tick(), self.state.world.seconds_since(streak.last_tick) <= RETRY_SECONDS);
        let streak = *streak;
        if streak.count >= FAILURES {
            let mut what = format!("keeps trying `{part}` of `{definition}`, which keeps failing with {why}");
            if self.program.pack.library.definition_named(definition).is_some_and(|it| it.choice().is_some()) {
                what += "; to give the other options a turn, score it 0 when it cannot be done, or give it a longer `cooldown`";
            }
            let source = SourceQuery::StateOrStep { definition: definition.to_string(), name: part.to_string() };
            self.raise(agent, Trouble::Replanning, streak.first_tick, what, source.locate(&self.program.pack.library));
        }
    }

    pub fn look_for_stuck(&mut self, workers: &Workers) {
        let state = self.state;
        let world = &state.world;
        for StuckAgent { agent, since } in self.watchdog.stuck_agents.look(state, workers) {
            let position = world.body(agent).position;
            let doing = self.program.activity_path(state, agent);
            let mut what = format!("is stuck at [{:.1}, {:.1}], in {doing}", position.x, position.y);
            if let Some(obstacle) = state.mind(agent).data.motor.obstruction(world, agent) {
                what += &format!("; {} is in its way", world.describe(&obstacle.into()));
            }
            self.raise(agent, Trouble::Stuck, since, what, self.line_of_journey(agent));
        }
    }

    /// A circle counts only if it was there at the last look too, since one of its agents may be about to give up.
    pub fn look_for_deadlock(&mut self) {
        let circle = find_deadlock(self.state);
        let agents: Vec<AgentId> = circle.iter().map(|link| link.agent).collect();
        let has_lasted = std::mem::replace(&mut self.watchdog.deadlocked, agents.clone()) == agents;
        let Some(first) = circle.first().filter(|_| has_lasted) else { return };
        let world = &self.state.world;
        let wait = |link: &Blocked| {
            let holder = world.describe(&Target::Agent(link.holder).into());
            format!("waits for {}, which is held by {holder}", world.describe(&link.wanted.into()))
        };
        let waits: Vec<String> = circle.iter().take(LINKS_TOLD).map(wait).collect();
        let what =
            format!("{}; have them claim things in the same order, or give one a `patience`", waits.join(", who "));
        let line = self.line_of_drive(first.agent, first.scope, "claim");
        self.raise(first.agent, Trouble::Deadlock, self.state.tick(), what, line);
    }

    fn line_of_journey(&self, agent: AgentId) -> Option<Span> {
        let drive = self.state.mind(agent).data.motor.journey(&self.state.world, agent)?.drive;
        let verb = match &drive.kind {
            DriveKind::Seek(seek) if seek.path.is_empty() => "attract",
            DriveKind::Seek(_) => "follow",
            _ => "steer",
        };
        self.line_of_drive(agent, drive.scope, verb)
    }

    /// The pack's own line that is behind a drive: where it bound the drive, or called the standard activity that did.
    fn line_of_drive(&self, agent: AgentId, scope: u32, verb: &str) -> Option<Span> {
        let library = &self.program.pack.library;
        let mind = self.state.mind(agent);
        let root = mind.tree.root.as_ref().and_then(Slot::running);
        let Some(callers) = root.and_then(|root| root.line_to_scope(scope)) else {
            return SourceQuery::LastingDrive.locate(library);
        };
        let Some(depth) = callers.iter().rposition(|activity| !library.get(activity.def).span.file.standard) else {
            return Some(library.root_calls[mind.tree.root_group.index()].span.clone());
        };
        let own = callers[depth];
        let definition = library.get(own.def);
        if let Some(called) = callers.get(depth + 1) {
            let call = library.span_of_call(definition, own.machine().map(|visit| visit.index), &called.name);
            return call.or_else(|| Some(definition.span.clone()));
        }
        let state = own.machine().map(|visit| visit.state.to_string());
        SourceQuery::Drive { definition: own.name.to_string(), state, verb: verb.into() }.locate(library)
    }

    fn raise(&mut self, agent: AgentId, kind: Trouble, since: u64, what: String, line: Option<Span>) {
        let world = &self.state.world;
        let told_at = self.watchdog.told_at.get(&(agent, kind));
        if told_at.is_some_and(|&tick| world.seconds_since(tick) < QUIET_SECONDS) {
            return;
        }
        self.watchdog.told_at.insert((agent, kind), self.state.tick());

        let text = format!("{} {what}", world.describe(&Value::Handle(Handle::Agent(agent))));
        let message = format!("from {:.1} s, {text}", since as f64 / world.tick_rate);
        let warning = match line {
            Some(span) => Diagnostic::in_file(&span.file.path, span.line, message),
            None => Diagnostic::error(message),
        };
        let mut warning = warning.with_code(kind.code()).warning();
        if kind == Trouble::Replanning {
            self.explanations.add_to(&mut warning, agent, world);
        }
        let warnings = &mut self.watchdog.warnings;
        match warnings.iter().position(|known| known.code == warning.code && known.location() == warning.location()) {
            Some(index) => warnings[index].count += 1,
            None if warnings.len() < MOST_WARNINGS => warnings.push(warning),
            None => {}
        }
        self.log.add(Event::Trouble { tick: since, agent, kind, text });
    }
}
