//! What a run tells whoever is outside it.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::{AgentId, Code, Diagnostic};

/// One thing that has happened in a run. `agent` is `None` for the rules, and while the scripts load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// A script called `print`.
    Printed { tick: u64, agent: Option<AgentId>, text: String },
    /// An agent called `emit`. In `data`, agents are their numbers, and places and doors their names.
    Emitted { tick: u64, agent: Option<AgentId>, name: String, data: Json },
    /// An error or warning, the first time that it happens.
    Problem(Diagnostic),
    /// An agent has been getting nowhere since `tick`. `text` is the sentence of the warning.
    Trouble { tick: u64, agent: AgentId, kind: Trouble, text: String },
}

/// A way of getting nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trouble {
    /// It is bound somewhere, and has not moved for a while.
    Stuck,
    /// A machine flips between two states.
    Dithering,
    /// One state or step fails again and again.
    Replanning,
    /// It waits for what another holds, who waits for what it holds.
    Deadlock,
}

impl Trouble {
    pub(super) fn code(self) -> Code {
        match self {
            Self::Stuck => Code::Stuck,
            Self::Dithering => Code::Dithering,
            Self::Replanning => Code::Replanning,
            Self::Deadlock => Code::Deadlock,
        }
    }
}

impl From<Trouble> for Code {
    fn from(trouble: Trouble) -> Self {
        trouble.code()
    }
}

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
        data: Json,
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

impl Event {
    /// As `Sim::take_log` gives it. That form is promised, so it stays as it is while events grow.
    pub(super) fn into_entry(self) -> Entry {
        match self {
            Self::Printed { tick, agent, text } => Entry::Printed { tick, agent, text },
            Self::Emitted { tick, agent, name, data } => Entry::Event { tick, agent, name, data },
            Self::Problem(problem) => Entry::Problem(problem),
            Self::Trouble { tick, agent, kind, text } => Entry::Trouble { tick, agent, kind, text },
        }
    }
}
