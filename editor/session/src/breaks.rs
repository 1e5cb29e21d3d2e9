//! Pausing when something happens.

use serde::{Deserialize, Serialize};
use zaroff_engine::inspect::{Decision, DecisionTopic};
use zaroff_engine::{AgentId, Entry, Severity, Sim};

/// What to pause on. Each applies to the selected agent or, with none selected, to anyone. An empty text is off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Breaks {
    /// Entering a state or a behavior, named as `pursue` or `guard:pursue`.
    pub state: String,
    /// Getting a message, or emitting an event, of this name.
    pub message: String,
    /// A new script error.
    pub error: bool,
    /// An agent that is stuck, dithers or keeps failing.
    pub trouble: bool,
    /// A Lua expression coming true, for the selected agent or the rules.
    pub condition: String,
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
    breaks: Breaks,
    /// Whether the condition held at the last tick. It pauses only as it comes true, or there would be no playing on.
    condition_held: bool,
}

impl BreakDetector {
    pub fn set(&mut self, breaks: Breaks) {
        *self = Self { breaks, condition_held: false };
    }

    pub fn check_output(&self, entries: &[Entry], decisions: &[Decision], selected: Option<AgentId>) -> Option<Break> {
        let mut watched = decisions.iter().filter(|decision| is_watched(decision.agent, selected));
        let decided = watched.find_map(|decision| self.check_decision(decision));
        decided.or_else(|| entries.iter().find_map(|entry| self.check_entry(entry, selected)))
    }

    fn check_decision(&self, decision: &Decision) -> Option<Break> {
        let state = self.breaks.state.trim();
        match decision.topic() {
            DecisionTopic::Entering { definition, part }
                if part == state || state.split_once(':') == Some((definition, part)) =>
            {
                Some(Break::because(decision.agent, &format!("entered {definition}:{part}")))
            }
            DecisionTopic::Message { name } if name == self.breaks.message.trim() => {
                Some(Break::because(decision.agent, &format!("got {name}")))
            }
            _ => None,
        }
    }

    fn check_entry(&self, entry: &Entry, selected: Option<AgentId>) -> Option<Break> {
        match entry {
            Entry::Event { agent: Some(agent), name, .. }
                if name == self.breaks.message.trim() && is_watched(*agent, selected) =>
            {
                Some(Break::because(*agent, &format!("emitted {name}")))
            }
            Entry::Problem(problem) if self.breaks.error && problem.severity == Severity::Error => {
                Some(Break { reason: problem.message.clone(), agent: None })
            }
            Entry::Trouble { agent, text, .. } if self.breaks.trouble && is_watched(*agent, selected) => {
                Some(Break { reason: text.clone(), agent: Some(*agent) })
            }
            _ => None,
        }
    }

    /// A condition that cannot be evaluated counts as true, so that the designer hears of it once.
    pub fn check_condition(&mut self, sim: &mut Sim, selected: Option<AgentId>) -> Option<Break> {
        let condition = &self.breaks.condition;
        if condition.trim().is_empty() {
            return None;
        }
        let reason = match sim.inspector_mut().holds(selected, condition) {
            Ok(false) => None,
            Ok(true) => Some(format!("{condition} is true")),
            Err(problems) => Some(format!("the condition cannot be evaluated: {}", problems.0[0].message)),
        };
        let held_before = std::mem::replace(&mut self.condition_held, reason.is_some());
        reason.filter(|_| !held_before).map(|reason| Break { reason, agent: selected })
    }
}

fn is_watched(agent: AgentId, selected: Option<AgentId>) -> bool {
    selected.is_none_or(|selected| selected == agent)
}
