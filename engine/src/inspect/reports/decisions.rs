//! The reports of what agents decide, and of the messages that they get.
//!
//! A crowd makes thousands of decisions in a tick. So a [`Decision`] is kept as the run made it, and becomes a report
//! only if someone looks.

use serde::{Deserialize, Serialize};

use super::inspector::{Inspector, InspectorMut};
use super::machines::CauseReport;
use crate::inspect::values::{AgentName, ValueReport};
use crate::mind::DecisionKind;
use crate::sim::{Decision, SourceQuery};

/// What a [`Decision`] is about. It costs nothing to ask, so it serves to choose which to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecisionTopic<'a> {
    /// A machine entered a state, or a repertoire chose a behavior.
    Entering {
        /// The machine or the repertoire.
        definition: &'a str,
        /// The state or the behavior.
        part: &'a str,
    },
    /// A task's step ended, or a repertoire scored a behavior.
    Outcome {
        /// The task or the repertoire.
        definition: &'a str,
    },
    /// A message came.
    Message {
        /// Its name.
        name: &'a str,
    },
}

/// One thing that a machine, a task or a repertoire decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecisionReport {
    /// When it did.
    pub tick: u64,
    /// The name of the machine, the task or the repertoire.
    pub definition: String,
    /// Whether that is of the standard library.
    pub standard: bool,
    /// What it decided.
    pub detail: DecisionDetail,
    /// Leads to the line of Lua behind it.
    pub source: SourceQuery,
}

/// What was decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DecisionDetail {
    /// A machine started.
    Started {
        /// In this state.
        state: String,
    },
    /// A machine's transition fired.
    Transition {
        /// The state that it left.
        from: String,
        /// The state that it entered.
        to: String,
        /// The transition's conditions.
        cause: CauseReport,
        /// What came with its `on`.
        data: ValueReport,
    },
    /// A task's step succeeded.
    StepDone {
        /// The activity that the step ran.
        step: String,
    },
    /// A task's step failed.
    StepFailed {
        /// The activity that the step ran.
        step: String,
        /// The reason that the step gave.
        why: String,
    },
    /// A reactive node of a tree cancelled a branch.
    Interrupted {
        /// What that is called.
        branch: String,
        /// The condition, or other node, that was the cause.
        by: String,
    },
    /// A choice began an option.
    Switched {
        /// The option that it beat, if one was running.
        from: Option<String>,
        /// Its name.
        to: String,
        /// What it scored.
        score: f64,
    },
    /// A repertoire chose a behavior.
    Chose {
        /// Its name.
        behavior: String,
        /// How likely that choice was, from 0 to 1.
        chance: f32,
    },
    /// A repertoire scored an episode.
    Scored {
        /// The behavior that it was of.
        behavior: String,
        /// What that earned.
        utility: f64,
    },
}

/// A message that an agent got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MessageReport {
    /// When it did.
    pub tick: u64,
    /// The message's name.
    pub name: String,
    /// `None` for the rules.
    pub sender: Option<AgentName>,
    /// What came with it.
    pub data: ValueReport,
    /// Whether anything took notice of it.
    pub handled: bool,
    /// Leads to the line that handled it or, if none did, that sent it.
    pub source: SourceQuery,
}

impl Decision {
    /// What it is about.
    pub fn topic(&self) -> DecisionTopic<'_> {
        match &self.kind {
            DecisionKind::Entered { machine, to, .. } => DecisionTopic::Entering { definition: machine, part: to },
            DecisionKind::Chose { repertoire, behavior, .. } => {
                DecisionTopic::Entering { definition: repertoire, part: behavior }
            }
            DecisionKind::Switched { choice, to, .. } => DecisionTopic::Entering { definition: choice, part: to },
            DecisionKind::Interrupted { tree, .. } => DecisionTopic::Outcome { definition: tree },
            DecisionKind::Stepped { task, .. } => DecisionTopic::Outcome { definition: task },
            DecisionKind::Scored { repertoire, .. } => DecisionTopic::Outcome { definition: repertoire },
            DecisionKind::Received { name, .. } => DecisionTopic::Message { name },
        }
    }
}

impl InspectorMut<'_> {
    /// From now on, keeps a [`Decision`] of everything that agents decide and of every message that they get.
    pub fn record_decisions(&mut self) {
        self.sim.observer.settings.recording = true;
    }

    /// Those since the last call.
    pub fn take_decisions(&mut self) -> Vec<Decision> {
        std::mem::take(&mut self.sim.observer.decisions)
    }
}

impl Inspector<'_> {
    /// Describes a decision of this run, made at this tick or before. `None` if it is a [`message`](Self::message).
    pub fn decision(self, decision: &Decision) -> Option<DecisionReport> {
        let definition = match decision.topic() {
            DecisionTopic::Entering { definition, .. } | DecisionTopic::Outcome { definition } => definition,
            DecisionTopic::Message { .. } => return None,
        };
        Some(DecisionReport {
            tick: decision.tick,
            definition: definition.into(),
            standard: self.is_standard(definition),
            detail: self.decision_detail(&decision.kind)?,
            source: SourceQuery::of_decision(&decision.kind),
        })
    }

    fn decision_detail(self, kind: &DecisionKind) -> Option<DecisionDetail> {
        Some(match kind {
            DecisionKind::Entered { from: None, to, .. } => DecisionDetail::Started { state: to.to_string() },
            DecisionKind::Entered { from: Some(from), to, cause, .. } => DecisionDetail::Transition {
                from: from.to_string(),
                to: to.to_string(),
                cause: CauseReport::of(cause),
                data: ValueReport::of(self.world(), &cause.data),
            },
            DecisionKind::Stepped { step, failure: None, .. } => DecisionDetail::StepDone { step: step.to_string() },
            DecisionKind::Stepped { step, failure: Some(why), .. } => {
                DecisionDetail::StepFailed { step: step.to_string(), why: why.to_string() }
            }
            DecisionKind::Interrupted { branch, by, .. } => {
                DecisionDetail::Interrupted { branch: branch.to_string(), by: by.to_string() }
            }
            DecisionKind::Switched { from, to, score, .. } => DecisionDetail::Switched {
                from: from.as_ref().map(ToString::to_string),
                to: to.to_string(),
                score: *score,
            },
            DecisionKind::Chose { behavior, chance, .. } => {
                DecisionDetail::Chose { behavior: behavior.to_string(), chance: *chance }
            }
            DecisionKind::Scored { behavior, utility, .. } => {
                DecisionDetail::Scored { behavior: behavior.to_string(), utility: *utility }
            }
            DecisionKind::Received { .. } => return None,
        })
    }

    /// Describes a message of this run, got at this tick or before. `None` if it is a [`decision`](Self::decision).
    pub fn message(self, decision: &Decision) -> Option<MessageReport> {
        let DecisionKind::Received { name, sender, data, handled } = &decision.kind else { return None };
        Some(MessageReport {
            tick: decision.tick,
            name: name.to_string(),
            sender: sender.map(|sender| AgentName::of(self.world(), sender)),
            data: ValueReport::of(self.world(), data),
            handled: *handled,
            source: SourceQuery::of_decision(&decision.kind),
        })
    }
}
