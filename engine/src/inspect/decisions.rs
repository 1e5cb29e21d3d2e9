//! What a closely watched run tells of each agent's decisions, and of where its time goes.

use super::tick::PHASES;
use super::{Clue, Sim};
use crate::base::{AgentId, Handle, Value};
use crate::mind::{Note, Probe};

/// One decision of an agent, or one message to it. It is put into words only if someone looks.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Happening {
    pub tick: u64,
    pub agent: AgentId,
    pub(super) note: Note,
}

/// Nanoseconds, since they were last taken.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Timings {
    pub ticks: u64,
    pub phases: Vec<(&'static str, u64)>,
    /// Each definition's name, its calls, and their time on all threads together. The dearest is first.
    pub scripts: Vec<(String, u64, u64)>,
}

impl Happening {
    /// The machine and its state, or the repertoire and its behavior, if one has just been entered.
    pub fn entered(&self) -> Option<(&str, &str)> {
        match &self.note {
            Note::Entered { machine, to, .. } => Some((machine, to)),
            Note::Chose { repertoire, behavior, .. } => Some((repertoire, behavior)),
            _ => None,
        }
    }

    /// The name of a message, and whether anything took notice of it.
    pub fn message(&self) -> Option<(&str, bool)> {
        if let Note::Received { name, handled, .. } = &self.note { Some((name, *handled)) } else { None }
    }

    /// The definition that decided.
    pub fn definition(&self) -> Option<&str> {
        match &self.note {
            Note::Entered { machine: name, .. } | Note::Stepped { task: name, .. } => Some(name),
            Note::Chose { repertoire, .. } | Note::Scored { repertoire, .. } => Some(repertoire),
            Note::Received { .. } => None,
        }
    }

    pub fn clue(&self) -> Clue {
        match &self.note {
            Note::Entered { machine, from: None, .. } => Clue::within(machine, &["start"]),
            Note::Entered { machine, from: Some(from), to, cause } => {
                Clue::state(machine, from).then(cause.telltale().unwrap_or_else(|| format!("\"{to}\"")))
            }
            Note::Stepped { task, step, .. } => Clue::within(task, &[&format!("\"{step}\"")]),
            Note::Chose { behavior, .. } => Clue::within(behavior, &[]),
            Note::Scored { repertoire, .. } => Clue::within(repertoire, &["utility"]),
            Note::Received { name, handled: true, .. } => {
                Clue::anywhere(&[&format!("on = \"{name}\""), &format!("{name} = function"), name])
            }
            Note::Received { name, .. } => Clue::anywhere(&[&format!("\"{name}\"")]),
        }
    }
}

#[doc(hidden)]
impl Sim {
    /// From now on, keeps a `Happening` of every decision and times the work. Neither changes the run.
    pub fn watch_closely(&mut self, clock: fn() -> u64) {
        self.probe = Probe { recording: true, clock: Some(clock) };
    }

    /// From now on, only times the work.
    pub fn time_with(&mut self, clock: fn() -> u64) {
        self.probe.clock = Some(clock);
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.journal.happenings)
    }

    pub fn take_timings(&mut self) -> Timings {
        let library = &self.edition.library;
        let scripts = std::mem::take(&mut self.journal.timings).into_iter();
        let mut scripts: Vec<_> = scripts
            .filter_map(|(key, (calls, time))| Some((library.find(key)?.name.to_string(), calls, time)))
            .collect();
        scripts.sort_by_key(|(.., time)| std::cmp::Reverse(*time));
        Timings {
            ticks: std::mem::take(&mut self.journal.ticks_timed),
            phases: PHASES.into_iter().zip(std::mem::take(&mut self.journal.phases)).collect(),
            scripts,
        }
    }

    pub fn is_standard(&self, definition: &str) -> bool {
        self.edition.library.named(definition).is_some_and(|key| self.edition.library.get(key).spot.file.standard)
    }

    pub fn tell(&self, happening: &Happening) -> String {
        let with =
            |data: &Value| if data.is_nil() { String::new() } else { format!(": {}", self.world.describe(data)) };
        match &happening.note {
            Note::Entered { machine, from: None, to, .. } => format!("{machine} starts in {to}"),
            Note::Entered { machine, from: Some(from), to, cause } => {
                format!("{machine}: {from} to {to}, {cause}{}", with(&cause.data))
            }
            Note::Stepped { task, step, failure: None } => format!("{task}: {step} is done"),
            Note::Stepped { task, step, failure: Some(why) } => format!("{task}: {step} failed: {why}"),
            Note::Chose { repertoire, behavior, chance } => {
                format!("{repertoire} chose {behavior}, at {:.0}%", chance * 100.0)
            }
            Note::Scored { behavior, utility, .. } => {
                format!("{behavior} earned {}", self.world.describe(&Value::Number(*utility)))
            }
            Note::Received { name, sender, data, .. } => {
                let sender = sender
                    .map_or("the rules".into(), |sender| self.world.describe(&Value::Handle(Handle::Agent(sender))));
                format!("{name} from {sender}{}", with(data))
            }
        }
    }
}
