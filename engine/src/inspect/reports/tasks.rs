//! The report of a task.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::{Name, Value};
use crate::inspect::values::ValueReport;
use crate::mind::{Activity, Call, WANTED};

/// How far a task has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskReport {
    /// The method that it is carrying out, once it has chosen one.
    pub method: Option<String>,
    /// The steps of that.
    pub steps: Vec<StepReport>,
    /// The position of the step that is running, or that starts next.
    pub current_step: usize,
    /// The methods that it has passed over.
    pub rejected: Vec<RejectedMethod>,
}

/// One step of a method.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepReport {
    /// What it runs; `None` if a function decides that when its turn comes.
    pub activity: Option<String>,
    /// What it passes to that.
    pub arguments: Vec<StepArgument>,
}

/// One argument of a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepArgument {
    /// The name of the param.
    pub name: String,
    /// The argument or, if it is to be found, what was passed to `find`.
    pub value: ValueReport,
    /// Whether it is written `find(...)`.
    pub to_be_found: bool,
}

/// A method that a task has passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RejectedMethod {
    /// Its name.
    pub method: String,
    /// The reason, as the task's own failure would give it to a script.
    pub why: String,
}

impl Inspector<'_> {
    pub(super) fn task(self, activity: &Activity) -> TaskReport {
        let Some(task) = activity.task() else { return TaskReport::default() };
        let step = |step: &Option<Call>| step.as_ref().map(|call| self.step(call)).unwrap_or_default();
        let rejected = task.rejected.iter();
        TaskReport {
            method: task.method.as_ref().map(Name::to_string),
            steps: task.steps.iter().map(step).collect(),
            current_step: task.next,
            rejected: rejected
                .map(|rejection| RejectedMethod { method: rejection.method.to_string(), why: rejection.why.clone() })
                .collect(),
        }
    }

    fn step(self, call: &Call) -> StepReport {
        let argument = |(name, value): (&Name, &Value)| {
            let wanted = value.as_table().and_then(|table| table.get(WANTED));
            let value = ValueReport::of(self.world(), wanted.unwrap_or(value));
            StepArgument { name: name.to_string(), value, to_be_found: wanted.is_some() }
        };
        StepReport { activity: Some(call.name.to_string()), arguments: call.args.fields().map(argument).collect() }
    }
}
