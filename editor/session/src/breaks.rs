//! Pausing when something happens.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use zaroff_engine::inspect::{ActivityKindReport, Decision, DecisionDetail, DecisionTopic, Inspector, NodeStatus};
use zaroff_engine::{AgentId, Entry, Severity, Sim};

/// What to pause on. An empty text is off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Breaks {
    /// The one agent to watch; with `None`, it is anyone.
    pub only: Option<AgentId>,
    /// Entering a state or a behavior, named as `pursue` or `guard:pursue`.
    pub state: String,
    /// Getting a message, or emitting an event, of this name.
    pub message: String,
    /// A new script error.
    pub error: bool,
    /// An agent that is stuck, dithers or keeps failing.
    pub trouble: bool,
    /// A Lua expression coming true, for the one agent or else for the rules.
    pub condition: String,
    /// Those that were set in a graph.
    pub points: BTreeSet<Breakpoint>,
}

/// A part of a machine or a tree to pause at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Breakpoint {
    /// Entering a state of a machine.
    State { machine: String, state: String },
    /// Going from one state of a machine, or with `None` from any, to another.
    Transition { machine: String, from: Option<String>, to: String },
    /// A node of a tree starting, or a condition coming true. `node` is its position, and `label` what it is called.
    Node { tree: String, node: usize, label: String },
}

/// Why a run should pause.
pub struct Break {
    pub reason: String,
    pub agent: Option<AgentId>,
}

impl Break {
    fn because(agent: AgentId, did: &str) -> Self {
        Self { reason: format!("#{} {did}", agent.number()), agent: Some(agent) }
    }
}

#[derive(Default)]
pub struct BreakDetector {
    pub breaks: Breaks,
    /// Whether the condition held at the last tick. It pauses only as it comes true, or there would be no playing on.
    condition_held: bool,
    /// The status of each node that has a breakpoint, for each agent, before the tick.
    node_statuses: NodeStatuses,
}

type NodeStatuses = BTreeMap<(AgentId, Breakpoint), NodeStatus>;

impl BreakDetector {
    pub fn set(&mut self, breaks: Breaks) {
        *self = Self { breaks, ..Self::default() };
    }

    pub fn toggle(&mut self, point: Breakpoint) {
        if !self.breaks.points.remove(&point) {
            self.breaks.points.insert(point);
        }
    }

    fn is_watched(&self, agent: AgentId) -> bool {
        self.breaks.only.is_none_or(|only| only == agent)
    }

    /// Why each name that has been typed can never be met.
    pub fn mistakes(&self, inspector: Inspector) -> Vec<String> {
        let state = Some(self.breaks.state.trim()).filter(|name| !name.is_empty());
        let message = Some(self.breaks.message.trim()).filter(|name| !name.is_empty());
        let checks = [
            state.map(|name| inspector.check_state_name(name)),
            message.map(|name| inspector.check_message_name(name)),
        ];
        checks.into_iter().flatten().filter_map(Result::err).collect()
    }

    pub fn check_output(&self, inspector: Inspector, entries: &[Entry], decisions: &[Decision]) -> Option<Break> {
        let mut watched = decisions.iter().filter(|decision| self.is_watched(decision.agent));
        let decided = watched.find_map(|decision| self.check_decision(inspector, decision));
        decided.or_else(|| entries.iter().find_map(|entry| self.check_entry(entry)))
    }

    fn check_decision(&self, inspector: Inspector, decision: &Decision) -> Option<Break> {
        match decision.topic() {
            DecisionTopic::Entering { definition, part } => {
                let typed = self.breaks.state.trim();
                let comes_from = |state: &String| {
                    let detail = inspector.decision(decision).map(|report| report.detail);
                    matches!(detail, Some(DecisionDetail::Transition { from, .. }) if from == *state)
                };
                let is_at = |point: &Breakpoint| match point {
                    Breakpoint::State { machine, state } => machine == definition && state == part,
                    Breakpoint::Transition { machine, from, to } => {
                        machine == definition && to == part && from.as_ref().is_none_or(comes_from)
                    }
                    Breakpoint::Node { .. } => false,
                };
                let is_typed = part == typed || typed.split_once(':') == Some((definition, part));
                let is_met = is_typed || self.breaks.points.iter().any(is_at);
                is_met.then(|| Break::because(decision.agent, &format!("entered {definition}:{part}")))
            }
            DecisionTopic::Message { name } if name == self.breaks.message.trim() => {
                Some(Break::because(decision.agent, &format!("got {name}")))
            }
            _ => None,
        }
    }

    fn check_entry(&self, entry: &Entry) -> Option<Break> {
        match entry {
            Entry::Event { agent: Some(agent), name, .. }
                if name == self.breaks.message.trim() && self.is_watched(*agent) =>
            {
                Some(Break::because(*agent, &format!("emitted {name}")))
            }
            Entry::Problem(problem) if self.breaks.error && problem.severity == Severity::Error => {
                Some(Break { reason: problem.message.clone(), agent: None })
            }
            Entry::Trouble { agent, text, .. } if self.breaks.trouble && self.is_watched(*agent) => {
                Some(Break { reason: text.clone(), agent: Some(*agent) })
            }
            _ => None,
        }
    }

    /// A condition that cannot be evaluated counts as true, so that the designer hears of it once.
    pub fn check_condition(&mut self, sim: &mut Sim) -> Option<Break> {
        let Breaks { condition, only, .. } = &self.breaks;
        if condition.trim().is_empty() {
            return None;
        }
        let reason = match sim.inspector_mut().holds(*only, condition) {
            Ok(false) => None,
            Ok(true) => Some(format!("{condition} is true")),
            Err(problems) => Some(format!("the condition cannot be evaluated: {}", problems.0[0].message)),
        };
        let held_before = std::mem::replace(&mut self.condition_held, reason.is_some());
        reason.filter(|_| !held_before).map(|reason| Break { reason, agent: *only })
    }

    /// A tree records no decision as a node starts, so its nodes are looked at before each tick and after it.
    pub fn look_at_nodes(&mut self, sim: &Sim) {
        self.node_statuses = self.statuses_now(sim);
    }

    pub fn check_nodes(&self, sim: &Sim) -> Option<Break> {
        self.statuses_now(sim).into_iter().find_map(|(key, now)| {
            let before = self.node_statuses.get(&key).copied();
            let has_begun = matches!(now, NodeStatus::Running | NodeStatus::Done)
                && before != Some(now)
                && before != Some(NodeStatus::Running);
            let (agent, Breakpoint::Node { tree, label, .. }) = key else { return None };
            has_begun.then(|| Break::because(agent, &format!("came to {label} in {tree}")))
        })
    }

    fn statuses_now(&self, sim: &Sim) -> NodeStatuses {
        let mut statuses = NodeStatuses::new();
        for point in &self.breaks.points {
            let Breakpoint::Node { tree, node, .. } = point else { continue };
            for agent in sim.poses().map(|pose| pose.id).filter(|&agent| self.is_watched(agent)) {
                let Some(root) = sim.inspector().root_activity(agent) else { continue };
                for activity in root.all_running().into_iter().filter(|activity| activity.definition == *tree) {
                    if let ActivityKindReport::Tree(nodes) = &activity.kind
                        && let Some(report) = nodes.get(*node)
                    {
                        statuses.insert((agent, point.clone()), report.status);
                    }
                }
            }
        }
        statuses
    }
}
