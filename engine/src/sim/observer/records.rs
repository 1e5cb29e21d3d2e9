//! The observer itself, and what it collects from each tick.

use std::collections::{BTreeMap, VecDeque};

use super::event_log::EventLog;
use super::explanations::{Explanations, WATCH};
use super::hud::Hud;
use super::problem_list::ProblemList;
use super::timings::{Phase, TickTimings};
use super::watchdog::{Watch, Watchdog};
use crate::base::{AgentId, Diagnostic, Location, Name, Value};
use crate::mind::{AgentDecision, DebugDrawing, DebugItem, DecisionKind, ObserverSettings, Outbox, Print, RootFailure};
use crate::sim::event::Event;
use crate::sim::input::{InputLog, LoggedInput};
use crate::sim::program::Program;
use crate::sim::state::State;
use crate::sim::workers::Workers;
use crate::world::{Message, World};

/// `debug.watch` names kept for one agent.
const MOST_WATCHES: usize = 64;
const MOST_SOUNDS: usize = 64;
/// Agents whose watches and drawings go into a keyframe. In a crowd they would outweigh the state, and they come back
/// as the run goes on.
const MOST_IN_SNAPSHOT: usize = 200;

/// One decision of an agent, or one message to it.
#[derive(Clone, Debug)]
pub struct Decision {
    /// When.
    pub tick: u64,
    /// Who decided, or got the message.
    pub agent: AgentId,
    pub(crate) kind: DecisionKind,
}

/// What one agent, or the rules, drew in the last tick in which it drew anything.
#[derive(Clone, Default)]
pub struct DrawnItems {
    pub tick: u64,
    pub items: Vec<DebugItem>,
}

/// A sound, for showing.
#[derive(Clone)]
pub struct RecentSound {
    pub tick: u64,
    pub name: Name,
    pub source: Location,
    pub range: f32,
}

#[derive(Default)]
pub struct Observer {
    pub settings: ObserverSettings,
    pub problems: ProblemList,
    pub log: EventLog,
    pub watchdog: Watchdog,
    /// `None` unless the run has a history.
    pub input_log: Option<InputLog>,
    /// By agent, or the rules.
    pub watches: BTreeMap<Option<AgentId>, BTreeMap<Name, Value>>,
    /// By agent, or the rules.
    pub drawings: BTreeMap<Option<AgentId>, DrawnItems>,
    /// By agent: the hiding spots that it last considered, or the points of its last queries.
    pub spots: BTreeMap<AgentId, DrawnItems>,
    /// The latest, oldest first.
    pub sounds: VecDeque<RecentSound>,
    pub hud: Hud,
    explanations: Explanations,
    /// Those that the watchdog has not yet seen.
    new_decisions: Vec<AgentDecision>,
    /// Those that nobody has taken yet. They are kept only while the settings ask for it.
    pub decisions: Vec<Decision>,
    pub timings: TickTimings,
}

/// What an observer shows at one moment, without what is waiting to be taken from it.
#[derive(Default)]
pub struct ObserverSnapshot {
    problems: ProblemList,
    watches: BTreeMap<Option<AgentId>, BTreeMap<Name, Value>>,
    drawings: BTreeMap<Option<AgentId>, DrawnItems>,
    spots: BTreeMap<AgentId, DrawnItems>,
    sounds: VecDeque<RecentSound>,
    hud: Hud,
}

impl ObserverSnapshot {
    /// Roughly its size.
    pub fn bytes(&self) -> usize {
        const PROBLEM_BYTES: usize = 1024;
        const ITEM_BYTES: usize = 96;
        let drawn: usize = self.drawings.values().chain(self.spots.values()).map(|drawn| drawn.items.len()).sum();
        let watches: usize = self.watches.values().map(BTreeMap::len).sum();
        self.problems.count() * PROBLEM_BYTES
            + (drawn + watches + self.sounds.len() + self.hud.agents.len() + self.hud.flashes.len()) * ITEM_BYTES
    }
}

/// What the clock read when the last phase ended, in nanoseconds. Without a clock, it stays at 0.
pub struct Stopwatch(u64);

impl Observer {
    pub fn report(&mut self, problem: Diagnostic) {
        if self.problems.add(&problem) {
            self.log.add(Event::Problem(problem));
        }
    }

    pub fn log_input(&mut self, input: LoggedInput) {
        if let Some(log) = &mut self.input_log {
            log.inputs.push(input);
        }
    }

    /// Starts afresh for newly loaded code, with what it was warned of and what it printed as it loaded.
    pub fn pack_loaded(&mut self, warnings: &[Diagnostic], printed: Vec<String>, tick: u64) {
        self.problems.code_replaced();
        self.watches.clear();
        self.timings = TickTimings::default();
        for warning in warnings {
            self.report(warning.clone());
        }
        for text in printed {
            self.log.add(Event::Printed { tick, agent: None, text });
        }
    }

    pub fn record_sound(&mut self, world: &World, source: Location, range: f32, message: &Message) {
        if !self.settings.recording {
            return;
        }
        if self.sounds.len() == MOST_SOUNDS {
            self.sounds.pop_front();
        }
        self.sounds.push_back(RecentSound { tick: world.state.tick, name: message.name.clone(), source, range });
    }

    /// Takes everything from an outbox but its commands and requests.
    pub fn absorb(&mut self, outbox: &mut Outbox, world: &World) {
        let tick = world.state.tick;
        self.problems.is_fatal |= outbox.fatal;
        for Print { agent, text } in outbox.prints.drain(..) {
            self.log.add(Event::Printed { tick, agent, text });
        }
        for problem in outbox.problems.drain(..) {
            self.report(problem);
        }
        self.new_decisions.append(&mut outbox.decisions);
        self.timings.this_tick.add_scripts(&std::mem::take(&mut outbox.script_times));
        for DebugDrawing { agent, item: mark } in outbox.drawings.drain(..) {
            self.record_debug_call(agent, mark, tick);
        }
        for RootFailure { agent, mut warning } in outbox.root_failures.drain(..) {
            self.explanations.add_to(&mut warning, agent, world);
            self.report(warning);
        }
    }

    fn record_debug_call(&mut self, agent: Option<AgentId>, call: DebugItem, tick: u64) {
        if let DebugItem::Explanation(text) = call {
            self.record_debug_call(agent, DebugItem::Watch(WATCH.into(), Value::Text(text.as_str().into())), tick);
            if let Some(agent) = agent {
                self.explanations.record(agent, tick, text);
            }
            return;
        }
        if let DebugItem::Hud(item) = call {
            return self.hud.show(agent, item, tick);
        }
        if let DebugItem::Watch(name, value) = call {
            let watches = self.watches.entry(agent).or_default();
            if watches.len() < MOST_WATCHES || watches.contains_key(&name) {
                watches.insert(name, value);
            }
            return;
        }
        let drawn = match (&call, agent) {
            (DebugItem::Candidate { .. } | DebugItem::Query(_), Some(agent)) => self.spots.entry(agent).or_default(),
            _ => self.drawings.entry(agent).or_default(),
        };
        if drawn.tick != tick {
            drawn.tick = tick;
            drawn.items.clear();
        }
        drawn.items.push(call);
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch(self.settings.clock.map_or(0, |clock| clock()))
    }

    pub fn end_phase(&mut self, phase: Phase, stopwatch: &mut Stopwatch) {
        let now = self.stopwatch();
        self.timings.this_tick.phases[phase as usize] += now.0.saturating_sub(stopwatch.0);
        *stopwatch = now;
    }

    /// Shows the watchdog the decisions since the last tick and, once a second, where everyone is.
    pub fn end_tick(&mut self, state: &State, program: &Program, workers: &Workers) {
        let tick = state.tick();
        let mut watch = Watch {
            watchdog: &mut self.watchdog,
            log: &mut self.log,
            explanations: &self.explanations,
            state,
            program,
        };
        for AgentDecision { agent, kind } in self.new_decisions.drain(..) {
            watch.consider(agent, &kind);
            if self.settings.recording {
                self.decisions.push(Decision { tick, agent, kind });
            }
        }
        if tick.is_multiple_of(state.world.tick_rate.ceil() as u64) {
            watch.look_for_stuck(workers);
            watch.look_for_deadlock();
        }
    }

    /// Drops what it holds of agents that have been forgotten. `kept` is by the rows as they were.
    pub fn retain_agents(&mut self, kept: &[bool], world: &World) {
        let is_known = |agent: &Option<AgentId>| agent.is_none_or(|agent| world.knows(agent));
        self.watches.retain(|agent, _| is_known(agent));
        self.drawings.retain(|agent, _| is_known(agent));
        self.spots.retain(|agent, _| world.knows(*agent));
        self.explanations.retain_agents(world);
        self.hud.retain_agents(world);
        self.watchdog.retain_agents(kept, world);
    }

    pub fn snapshot(&self) -> ObserverSnapshot {
        let mut snapshot = ObserverSnapshot {
            problems: self.problems.clone(),
            sounds: self.sounds.clone(),
            hud: self.hud.copy(MOST_IN_SNAPSHOT),
            ..Default::default()
        };
        if self.watches.len() + self.drawings.len() + self.spots.len() <= MOST_IN_SNAPSHOT {
            snapshot.watches = self.watches.clone();
            snapshot.drawings = self.drawings.clone();
            snapshot.spots = self.spots.clone();
        }
        snapshot
    }

    /// The worst tick is kept if the pack is the same, so that going back to look at it does not lose it.
    pub fn restore(&mut self, snapshot: &ObserverSnapshot, has_same_pack: bool) {
        *self = Self {
            timings: if has_same_pack {
                std::mem::take(&mut self.timings).since_load()
            } else {
                TickTimings::default()
            },
            settings: self.settings,
            problems: snapshot.problems.clone(),
            watches: snapshot.watches.clone(),
            drawings: snapshot.drawings.clone(),
            spots: snapshot.spots.clone(),
            sounds: snapshot.sounds.clone(),
            hud: snapshot.hud.clone(),
            ..Self::default()
        };
    }
}
