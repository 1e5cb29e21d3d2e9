//! Which of a task's methods are left to try, and the steps that each comes to.

use crate::base::{Name, Value};
use crate::mind::activity::{Activity, Rejection, TaskState};
use crate::mind::definition::{Call, Given, Method, Steps, Task};
use crate::mind::outcome::Outcome;
use crate::mind::thinker::Thinker;

/// A method that has been chosen, and the steps that it comes to.
pub struct Plan {
    pub method: Name,
    pub steps: Vec<Option<Call>>,
}

impl TaskState {
    /// The method that is being carried out, unless there is none or an edit has taken it away.
    pub(super) fn method_in<'t>(&self, task: &'t Task) -> Option<&'t Method> {
        let name = self.method.as_ref()?;
        task.methods.iter().find(|method| method.name == *name)
    }

    pub(super) fn has_rejected(&self, method: &Method) -> bool {
        self.rejected.iter().any(|rejection| rejection.method == method.name)
    }

    /// Rules out a method that has not been tried.
    pub(super) fn pass_over(&mut self, method: &Method, why: String) {
        self.rejected.push(Rejection { method: method.name.clone(), why, tried: false });
    }
}

/// The plan of the first method that applies and has not been ruled out.
pub fn first_applicable(thinker: &mut Thinker, activity: &mut Activity, task: &Task) -> Result<Option<Plan>, Outcome> {
    for method in &task.methods {
        if activity.state.task_mut().has_rejected(method) {
            continue;
        }
        if thinker.holds(activity, method.applicable, &[])? {
            let steps = steps_of(thinker, activity, method)?;
            return Ok(Some(Plan { method: method.name.clone(), steps }));
        }
        activity.state.task_mut().pass_over(method, "not applicable".into());
    }
    Ok(None)
}

/// A method's steps, with `None` for each that is a function in a list, which `step_call` asks when its turn comes.
pub fn steps_of(thinker: &mut Thinker, activity: &mut Activity, method: &Method) -> Result<Vec<Option<Call>>, Outcome> {
    let known = |step: &Given<Call>| match step {
        Given::Fixed(call) => Some(call.clone()),
        Given::Computed(_) => None,
    };
    match &method.steps {
        Steps::Listed(steps) => Ok(steps.iter().map(known).collect()),
        Steps::Computed(callback) => thinker.evaluate(activity, &Given::Computed(*callback), parse_steps),
    }
}

fn parse_steps(value: &Value) -> Result<Vec<Option<Call>>, String> {
    let Some(list) = value.as_table().and_then(|table| table.as_list()) else {
        return Err("`steps` must return a list of calls, as in `{ \"first\", { \"second\", target = x } }`".into());
    };
    list.map(|step| Call::parse(step).map(Some)).collect()
}

/// The call for the step at `index`, which is worked out now unless it is `known`. It is `None` if an edit has taken
/// away the function that was to give it.
pub fn step_call(
    thinker: &mut Thinker,
    activity: &mut Activity,
    method: &Method,
    index: usize,
    known: Option<Call>,
) -> Result<Option<Call>, Outcome> {
    if known.is_none()
        && let Steps::Listed(steps) = &method.steps
        && let Some(step) = steps.get(index)
    {
        return thinker.evaluate(activity, step, Call::parse).map(Some);
    }
    Ok(known)
}
