//! What a closely watched run tells of each agent's decisions, and of where its time goes.

use crate::base::{Handle, Value};
use crate::mind::{DecisionKind, ObserverSettings};
use crate::sim::PHASES;
use crate::sim::{Decision, Sim, SourceQuery};

/// Nanoseconds, since they were last taken.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Timings {
    pub ticks: u64,
    pub phases: Vec<(&'static str, u64)>,
    /// Each definition's name, its calls, and their time on all threads together. The dearest is first.
    pub scripts: Vec<(String, u64, u64)>,
}

impl Decision {
    /// The machine and its state, or the repertoire and its behavior, if one has just been entered.
    pub fn entered(&self) -> Option<(&str, &str)> {
        match &self.kind {
            DecisionKind::Entered { machine, to, .. } => Some((machine, to)),
            DecisionKind::Chose { repertoire, behavior, .. } => Some((repertoire, behavior)),
            _ => None,
        }
    }

    /// The name of a message, and whether anything took notice of it.
    pub fn message(&self) -> Option<(&str, bool)> {
        if let DecisionKind::Received { name, handled, .. } = &self.kind { Some((name, *handled)) } else { None }
    }

    /// The definition that decided.
    pub fn definition(&self) -> Option<&str> {
        match &self.kind {
            DecisionKind::Entered { machine: name, .. } | DecisionKind::Stepped { task: name, .. } => Some(name),
            DecisionKind::Chose { repertoire, .. } | DecisionKind::Scored { repertoire, .. } => Some(repertoire),
            DecisionKind::Received { .. } => None,
        }
    }

    pub fn clue(&self) -> SourceQuery {
        match &self.kind {
            DecisionKind::Entered { machine, from: None, .. } => SourceQuery::within(machine, &["start"]),
            DecisionKind::Entered { machine, from: Some(from), to, cause } => {
                SourceQuery::state(machine, from).then(cause.telltale().unwrap_or_else(|| format!("\"{to}\"")))
            }
            DecisionKind::Stepped { task, step, .. } => SourceQuery::within(task, &[&format!("\"{step}\"")]),
            DecisionKind::Chose { behavior, .. } => SourceQuery::within(behavior, &[]),
            DecisionKind::Scored { repertoire, .. } => SourceQuery::within(repertoire, &["utility"]),
            DecisionKind::Received { name, handled: true, .. } => {
                SourceQuery::anywhere(&[&format!("on = \"{name}\""), &format!("{name} = function"), name])
            }
            DecisionKind::Received { name, .. } => SourceQuery::anywhere(&[&format!("\"{name}\"")]),
        }
    }
}

#[doc(hidden)]
impl Sim {
    /// From now on, keeps a `Decision` of every decision and times the work. Neither changes the run.
    pub fn watch_closely(&mut self, clock: fn() -> u64) {
        self.observer.settings = ObserverSettings { recording: true, clock: Some(clock) };
    }

    /// From now on, only times the work.
    pub fn time_with(&mut self, clock: fn() -> u64) {
        self.observer.settings.clock = Some(clock);
    }

    pub fn take_decisions(&mut self) -> Vec<Decision> {
        std::mem::take(&mut self.observer.decisions)
    }

    pub fn take_timings(&mut self) -> Timings {
        let library = &self.program.pack.library;
        let scripts = std::mem::take(&mut self.observer.timings).into_iter();
        let mut scripts: Vec<_> = scripts
            .filter_map(|(key, (calls, time))| Some((library.find(key)?.name.to_string(), calls, time)))
            .collect();
        scripts.sort_by_key(|(.., time)| std::cmp::Reverse(*time));
        Timings {
            ticks: std::mem::take(&mut self.observer.ticks_timed),
            phases: PHASES.into_iter().zip(std::mem::take(&mut self.observer.phases)).collect(),
            scripts,
        }
    }

    pub fn is_standard(&self, definition: &str) -> bool {
        self.program
            .pack
            .library
            .named(definition)
            .is_some_and(|key| self.program.pack.library.get(key).span.file.standard)
    }

    pub fn tell(&self, happening: &Decision) -> String {
        let with =
            |data: &Value| if data.is_nil() { String::new() } else { format!(": {}", self.state.world.describe(data)) };
        match &happening.kind {
            DecisionKind::Entered { machine, from: None, to, .. } => format!("{machine} starts in {to}"),
            DecisionKind::Entered { machine, from: Some(from), to, cause } => {
                format!("{machine}: {from} to {to}, {cause}{}", with(&cause.data))
            }
            DecisionKind::Stepped { task, step, failure: None } => format!("{task}: {step} is done"),
            DecisionKind::Stepped { task, step, failure: Some(why) } => format!("{task}: {step} failed: {why}"),
            DecisionKind::Chose { repertoire, behavior, chance } => {
                format!("{repertoire} chose {behavior}, at {:.0}%", chance * 100.0)
            }
            DecisionKind::Scored { behavior, utility, .. } => {
                format!("{behavior} earned {}", self.state.world.describe(&Value::Number(*utility)))
            }
            DecisionKind::Received { name, sender, data, .. } => {
                let sender = sender.map_or("the rules".into(), |sender| {
                    self.state.world.describe(&Value::Handle(Handle::Agent(sender)))
                });
                format!("{name} from {sender}{}", with(data))
            }
        }
    }
}
