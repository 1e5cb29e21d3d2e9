//! The report of a machine.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::Value;
use crate::mind::{Activity, Cause, Destination, Given, Machine, Transition, Wait};
use crate::sim::SourceQuery;

/// A machine as a graph, and where in it an agent is. A state is known by its position in `states`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MachineReport {
    /// The names of the states, in the order written.
    pub states: Vec<String>,
    /// Those that end the machine are left out.
    pub transitions: Vec<TransitionReport>,
    /// The state that it starts in; the first, if a function chooses.
    pub start: usize,
    /// The state that it is in.
    pub current: usize,
    /// How long it has been in that.
    pub seconds_in_state: f64,
}

/// An edge of a machine's graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransitionReport {
    /// `None` if it is checked in every state.
    pub from: Option<usize>,
    /// The state that it leads to.
    pub to: usize,
    /// What makes it fire.
    pub cause: CauseReport,
    /// Leads to its line.
    pub source: SourceQuery,
}

/// The conditions of a transition. With none of them, it fires at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CauseReport {
    /// Its `on`: a message, a signal, `done` or `failed`.
    pub on: Option<String>,
    /// Its `after`.
    pub after: Option<WaitReport>,
    /// Its `every`.
    pub every: Option<WaitReport>,
    /// Its `when`.
    pub when: Option<ConditionReport>,
}

/// A transition's `after` or `every`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaitReport {
    /// It is a number.
    Seconds(f32),
    /// It is a function.
    Computed,
}

/// A transition's `when`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConditionReport {
    /// What the function returns, if that is all that it does; else its name, if it has one.
    pub code: Option<String>,
}

impl CauseReport {
    pub(super) fn of(cause: &Cause) -> Self {
        let report = |wait: Wait| match wait {
            Wait::Seconds(seconds) => WaitReport::Seconds(seconds),
            Wait::Computed => WaitReport::Computed,
        };
        let after = cause.after.map(report);
        let every = cause.every.map(report);
        let when = cause.when.as_ref().map(|when| ConditionReport { code: when.text.as_deref().map(str::to_owned) });
        Self { on: cause.on.as_ref().map(|event| event.name().to_owned()), after, every, when }
    }
}

impl Inspector<'_> {
    pub(super) fn machine(self, machine: &Machine, activity: &Activity) -> MachineReport {
        let mut transitions = Vec::new();
        for (from, state) in machine.states.iter().enumerate() {
            transitions.extend(
                state
                    .transitions
                    .iter()
                    .filter_map(|transition| TransitionReport::of(activity, Some(from), transition)),
            );
        }
        transitions.extend(
            machine.transitions.iter().filter_map(|transition| TransitionReport::of(activity, None, transition)),
        );

        let visit = activity.machine().expect("between thinks, a running machine is in a state");
        MachineReport {
            states: machine.states.iter().map(|state| state.name.to_string()).collect(),
            transitions,
            start: if let Given::Fixed(start) = machine.start { start } else { 0 },
            current: visit.index,
            seconds_in_state: self.world().seconds_since(visit.entered),
        }
    }
}

impl TransitionReport {
    fn of(activity: &Activity, from: Option<usize>, transition: &Transition) -> Option<Self> {
        let Destination::State(to) = transition.to else { return None };
        let cause = CauseReport::of(&Cause::new(transition, Value::Nil));
        let source = SourceQuery::Transition { machine: activity.name.to_string(), transition: transition.id.clone() };
        Some(Self { from, to, cause, source })
    }
}
