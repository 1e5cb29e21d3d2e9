//! What callbacks leave for the simulation to act on, or to show.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::decision::DecisionKind;
use super::definition::DefKey;
use super::path_usage::PathUsage;
use super::quotas::Usage;
use crate::base::{AgentId, Color, Diagnostic, Location, Name, Value};
use crate::sense::JudgedPoint;
use crate::world::Command;

/// What one block of agents, or the rules, has left.
#[derive(Default)]
pub struct Outbox {
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
    /// The agents that have bound a claim.
    pub claimants: Vec<AgentId>,
    pub problems: Vec<Diagnostic>,
    pub root_failures: Vec<RootFailure>,
    /// Whether one of the problems means that the run cannot go on repeatably.
    pub fatal: bool,
    pub usage: Usage,
    pub paths: PathUsage,
    pub prints: Vec<Print>,
    pub drawings: Vec<DebugDrawing>,
    pub decisions: Vec<AgentDecision>,
    /// The time spent in each definition's callbacks. It is kept only if the observer has given a clock.
    pub script_times: BTreeMap<DefKey, ScriptTime>,
}

/// What is to be done to an agent's mind once nobody is thinking.
#[derive(Clone, Debug)]
pub enum Request {
    Remove(AgentId),
    Restart(AgentId),
    /// Forget what has been learned of one repertoire or, with `None`, of all.
    Forget(AgentId, Option<Name>),
    /// Learn what a neighbour knows of a repertoire.
    Learn(AgentId, Name),
}

/// The warning that an agent's root activity has failed.
pub struct RootFailure {
    pub agent: AgentId,
    pub warning: Diagnostic,
}

/// A line that a script printed.
pub struct Print {
    /// `None` for the rules.
    pub agent: Option<AgentId>,
    pub text: String,
}

/// Something that a script asked to have shown.
pub struct DebugDrawing {
    /// `None` for the rules.
    pub agent: Option<AgentId>,
    pub item: DebugItem,
}

/// What a `debug.*` call shows.
#[derive(Clone, Debug)]
pub enum DebugItem {
    Watch(Name, Value),
    /// Why an activity is failing.
    Explanation(String),
    Point(Location, Color),
    Line(Location, Vec2, Color),
    Text(Location, String, Color),
    /// A hiding spot that was considered: by `spots`, with its distance, or by a script, with its score.
    Candidate {
        at: Location,
        value: f32,
        scored: bool,
    },
    /// What an `agent:query` made of each of its points.
    Query(Arc<[JudgedPoint]>),
    Hud(HudItem),
}

/// What a `hud.*` call shows. `None` takes away what was there.
#[derive(Clone, Debug)]
pub enum HudItem {
    Bar {
        name: Name,
        share: Option<f32>,
    },
    Speech(Option<String>),
    /// If it is `on` an agent, it goes with that.
    Flash {
        at: Location,
        on: Option<AgentId>,
        color: [u8; 4],
    },
    Score {
        name: Name,
        value: Option<String>,
    },
    Banner(Option<String>),
}

/// A decision, and the agent that made it.
pub struct AgentDecision {
    pub agent: AgentId,
    pub kind: DecisionKind,
}

/// The time spent in some callbacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptTime {
    pub calls: u64,
    pub nanoseconds: u64,
}

impl Outbox {
    pub fn print(&mut self, agent: Option<AgentId>, text: String) {
        self.prints.push(Print { agent, text });
    }

    pub fn draw(&mut self, agent: Option<AgentId>, mark: DebugItem) {
        self.drawings.push(DebugDrawing { agent, item: mark });
    }

    pub(super) fn add_decision(&mut self, agent: AgentId, kind: DecisionKind) {
        self.decisions.push(AgentDecision { agent, kind });
    }

    /// Counts one call of a definition's callbacks.
    pub fn add_script_time(&mut self, def: DefKey, nanoseconds: u64) {
        let total = self.script_times.entry(def).or_default();
        total.calls += 1;
        total.nanoseconds += nanoseconds;
    }
}
