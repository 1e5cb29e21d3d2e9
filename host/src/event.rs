//! What a run tells its game.

use serde_json::Value as Json;
use zaroff_engine::{AgentId, Code, Diagnostic, Entry};

/// One `act` of one agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActId {
    /// Whose it is.
    pub agent: AgentId,
    /// No other act of that agent has it.
    pub number: u32,
}

/// One thing that has happened in a run. In its data, agents are their numbers, and places and doors their names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// An agent is in the world, whoever has put it there.
    Spawned { agent: AgentId },
    /// An agent has left the world, whoever has taken it out.
    Removed { agent: AgentId },
    /// The engine has put a body that the game moves somewhere else, as by a link. The game must follow its pose.
    Teleported { agent: AgentId },
    /// An agent waits for the game to do something, until [`Game::end_act`](crate::Game::end_act). `arguments` is an
    /// object of all but the name.
    ActStarted { act: ActId, name: String, arguments: Json },
    /// An agent no longer waits for an act, so the game should stop it.
    ActCancelled { act: ActId, name: String },
    /// An agent or, with none, the rules called `emit`.
    Emitted { agent: Option<AgentId>, name: String, data: Json },
    /// An agent or, with none, the rules called `print`.
    Printed { agent: Option<AgentId>, text: String },
    /// An error or a warning, the first time that it happens. The run goes on.
    Problem(Diagnostic),
    /// The pack's files have changed, and the run has taken them up. The notices are for its designer.
    Reloaded { notices: Vec<String> },
}

impl Event {
    pub(crate) fn of_entry(entry: Entry) -> Option<Self> {
        Some(match entry {
            Entry::Printed { agent, text, .. } => Self::Printed { agent, text },
            Entry::Event { agent, name, data, .. } => Self::Emitted { agent, name, data },
            Entry::Problem(problem) => Self::Problem(problem),
            Entry::Trouble { kind, text, .. } => {
                let mut warning = Diagnostic::error(text).with_code(Code::from(kind));
                warning.severity = zaroff_engine::Severity::Warning;
                Self::Problem(warning)
            }
            _ => return None,
        })
    }
}
