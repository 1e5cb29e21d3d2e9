//! A task's part in the life cycle.

use super::lookahead::plan_ahead;
use super::methods::{first_applicable, step_call};
use crate::base::{Name, Value};
use crate::mind::activity::{Activity, Rejection, TaskState};
use crate::mind::decision::DecisionKind;
use crate::mind::definition::{Call, Definition, Task};
use crate::mind::error_location::StepPosition;
use crate::mind::kinds::find;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::Thinker;

/// The activities that an agent starts in one think before its tasks leave the rest for the next.
const STARTS_BEFORE_RESTING: u32 = 500;
/// The times that a task may turn straight into itself without finishing a step.
const MOST_SPINS: u32 = 200;
/// The seconds before the first replan. Each later one waits twice as long as the one before.
const FIRST_BACK_OFF: f64 = 0.1;
/// The times that the wait before a replan is doubled, after which it stays as it is.
const MOST_DOUBLINGS: u32 = 6;
/// The size at which the reason for a failure is cut off. Each task quotes the one below it, so it could grow without
/// bound.
const LONGEST_REASON_BYTES: usize = 400;

/// Goes through steps, and methods, until it comes to a step that takes time.
pub fn think(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    task: &Task,
) -> Result<(), Outcome> {
    thinker.update_activity(activity, definition.update)?;
    thinker.sleep.wake();
    loop {
        stack_step(thinker, activity.state.task_mut(), task);
        thinker.think_child(activity);
        find::take_matches(thinker, activity);
        if let Some(outcome) = activity.take_child_outcome() {
            end_step(thinker, activity, task, outcome)?;
        } else if activity.child.is_some() {
            return Ok(());
        }
        let state = activity.state.task_mut();
        if thinker.now() < state.resting_until || thinker.starts >= STARTS_BEFORE_RESTING {
            return Ok(());
        }
        stack_step(thinker, state, task);
        if state.method.is_none() {
            choose_method(thinker, activity, task)?;
        } else {
            start_step(thinker, activity, definition, task)?;
        }
    }
}

/// Notes the step in hand in the call stack, so that an error below it is blamed on that step's line.
fn stack_step(thinker: &mut Thinker, state: &TaskState, task: &Task) {
    let method = task.methods.iter().position(|method| Some(&method.name) == state.method.as_ref());
    let stacked = thinker.chain.last_mut().expect("a task thinks within its place in the chain");
    stacked.step = method.map(|method| StepPosition { method: method as u32, index: state.next as u32 });
}

pub fn path_part(state: &TaskState) -> Option<&Name> {
    state.method.as_ref()
}

/// Moves on from a step that has ended: to the next if it is done, and otherwise away from its method.
fn end_step(thinker: &mut Thinker, activity: &mut Activity, task: &Task, outcome: Outcome) -> Result<(), Outcome> {
    // This think's messages were for the step that has just ended.
    thinker.mailbox.spend_all();
    if thinker.has_run_away {
        return Err(outcome.inherited());
    }
    let state = activity.state.task_mut();
    let step = match state.steps.get(state.next) {
        Some(Some(call)) => call.name.clone(),
        _ => "a step".into(),
    };
    let failure = (outcome.status != Status::Done).then(|| match &outcome.value {
        Value::Text(reason) => reason.clone(),
        other => thinker.context.world().describe(other).into(),
    });
    thinker.record_for_watchdog(|| DecisionKind::Stepped {
        task: activity.name.clone(),
        step: step.clone(),
        failure: failure.clone(),
    });
    let Some(reason) = failure else {
        state.result = outcome.value;
        state.next += 1;
        state.spins = 0;
        return Ok(());
    };
    state.broken |= outcome.broken;
    let method = state.method.take().unwrap_or_default();
    // With `lookahead`, the retries are for each method. Without it they are for the whole list: see `choose_method`.
    if task.lookahead {
        if state.replans < task.retries {
            back_off(thinker, state);
            return Ok(());
        }
        state.replans = 0;
    }
    state.rejected.push(Rejection { method, why: format!("{step} failed: {reason}"), tried: true });
    Ok(())
}

/// Takes up the next method. If none is left, the task uses a retry or fails.
fn choose_method(thinker: &mut Thinker, activity: &mut Activity, task: &Task) -> Result<(), Outcome> {
    let plan =
        if task.lookahead { plan_ahead(thinker, activity, task)? } else { first_applicable(thinker, activity, task)? };
    let state = activity.state.task_mut();
    if let Some(plan) = plan {
        state.method = Some(plan.method);
        state.steps = plan.steps;
        state.next = 0;
        return Ok(());
    }
    if !task.lookahead && state.replans < task.retries {
        state.rejected.clear();
        back_off(thinker, state);
        return Ok(());
    }
    let reasons: Vec<String> =
        state.rejected.iter().map(|rejection| format!("{}: {}", rejection.method, rejection.why)).collect();
    let mut why = format!("{} has no method left ({})", activity.name, reasons.join("; "));
    why.truncate(why.floor_char_boundary(LONGEST_REASON_BYTES));
    Err(Outcome { status: Status::Failed, value: Value::text(why), broken: state.broken })
}

/// Uses up a retry, and has the task rest before it plans again.
fn back_off(thinker: &Thinker, state: &mut TaskState) {
    let seconds = FIRST_BACK_OFF * f64::from(1u32 << state.replans.min(MOST_DOUBLINGS));
    let ticks = (seconds * thinker.context.world().tick_rate).ceil() as u64;
    state.resting_until = thinker.now() + ticks;
    state.replans += 1;
}

/// Starts the next step. If there is none, the task is done.
fn start_step(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    task: &Task,
) -> Result<(), Outcome> {
    let state = activity.state.task_mut();
    let index = state.next;
    let Some(known) = state.steps.get(index).cloned() else {
        return Err(Outcome::new(Status::Done, state.result.clone()));
    };
    let is_last = index + 1 == state.steps.len();
    let call = match state.method_in(task) {
        Some(method) => step_call(thinker, activity, method, index, known)?,
        None => None,
    };
    let Some(call) = call else {
        // A save has outlived the method that it was in.
        activity.state.task_mut().method = None;
        return Ok(());
    };
    activity.state.task_mut().steps[index] = Some(call.clone());
    if is_last && can_start_over(thinker, activity, definition, &call) {
        return start_over(thinker, activity, definition, call);
    }
    activity.child = Some(thinker.start(&call));
    Ok(())
}

/// Whether a call is of the task itself, and nothing could tell starting over in place from running it as a child.
fn can_start_over(thinker: &Thinker, activity: &Activity, definition: &Definition, call: &Call) -> bool {
    definition.enter.is_none()
        && definition.exit.is_none()
        && definition.applicable.is_none()
        && thinker.library.activity(call, &definition.script) == Ok(activity.def)
        && find::unbound_argument(call).is_none()
}

/// Starts a task whose last step is itself over in place, so that a loop written that way can run for ever.
fn start_over(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    call: Call,
) -> Result<(), Outcome> {
    thinker.starts += 1;
    activity.data = call.args.clone();
    activity.args = call.args;
    activity.started = thinker.now();
    let state = activity.state.task_mut();
    *state = TaskState { spins: state.spins + 1, result: std::mem::take(&mut state.result), ..TaskState::default() };
    if state.spins > MOST_SPINS {
        return Err(thinker.report_runaway(&definition.name));
    }
    Ok(())
}
