//! Pausing when something happens.

use zaroff_engine::inspect::Decision;
use zaroff_engine::{AgentId, Entry, Severity, Sim};

/// Each applies to the selected agent or, with none selected, to anyone. An empty text is off.
#[derive(Clone, Default, PartialEq)]
pub struct Breaks {
    /// A state or a behavior, as `pursue` or `guard:pursue`.
    pub state: String,
    /// A message or an event.
    pub message: String,
    pub error: bool,
    pub trouble: bool,
    /// Lua, for the selected agent or the rules.
    pub condition: String,
    /// Whether that held at the last tick. It pauses only as it comes true, or there would be no playing on.
    pub(super) held: bool,
}

type Fired = Option<(String, Option<AgentId>)>;

impl Breaks {
    pub(super) fn fired(&self, entries: &[Entry], happenings: &[Decision], selected: Option<AgentId>) -> Fired {
        let concerns = |agent: AgentId| selected.is_none_or(|selected| selected == agent);
        let (state, message) = (self.state.trim(), self.message.trim());
        let did = |agent: AgentId, what: String| Some((format!("#{} {what}", agent.number()), Some(agent)));
        let happened =
            happenings.iter().filter(|it| concerns(it.agent)).find_map(|it| match (it.entered(), it.message()) {
                (Some((owner, name)), _) if name == state || state.split_once(':') == Some((owner, name)) => {
                    did(it.agent, format!("entered {owner}:{name}"))
                }
                (_, Some((name, _))) if name == message => did(it.agent, format!("got {name}")),
                _ => None,
            });
        happened.or_else(|| {
            entries.iter().find_map(|entry| match entry {
                Entry::Event { agent: Some(agent), name, .. } if name == message && concerns(*agent) => {
                    did(*agent, format!("emitted {name}"))
                }
                Entry::Problem(problem) if self.error && problem.severity == Severity::Error => {
                    Some((problem.message.clone(), None))
                }
                Entry::Trouble { agent, text, .. } if self.trouble && concerns(*agent) => {
                    Some((text.clone(), Some(*agent)))
                }
                _ => None,
            })
        })
    }

    pub(super) fn came_true(&mut self, sim: &mut Sim, selected: Option<AgentId>) -> Fired {
        let verdict = if self.condition.trim().is_empty() { Ok(false) } else { sim.holds(selected, &self.condition) };
        let why = match &verdict {
            Ok(_) => format!("{} is true", self.condition),
            Err(why) => format!("the condition cannot be evaluated: {why}"),
        };
        let held = std::mem::replace(&mut self.held, verdict != Ok(false));
        (self.held && !held).then_some((why, selected))
    }
}
