//! Entering and leaving a machine's states.

use crate::base::Value;
use crate::mind::activity::{Activity, StateVisit};
use crate::mind::callbacks::Role;
use crate::mind::definition::{Given, Machine};
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::Thinker;

/// Enters the state at `index`, whose drives are to be bound under `scope`.
pub fn enter_state(
    thinker: &mut Thinker,
    activity: &mut Activity,
    machine: &Machine,
    index: usize,
    scope: u32,
) -> Result<(), Outcome> {
    let state = &machine.states[index];
    activity.state.machine_mut().visit = Some(StateVisit {
        state: state.name.clone(),
        index,
        scope,
        entered: thinker.now(),
        waits: Vec::new(),
        alongside: Vec::new(),
    });
    thinker.chain.last_mut().expect("a machine runs within its link").state = Some(index);
    thinker.invoke_optional(activity, state.enter, &[], Role::Enter { scope })?;
    activity.state.machine_mut().visit_mut().waits = compute_waits(thinker, activity, machine, index)?;
    if let Some(run) = &state.run {
        activity.child = Some(thinker.start_given(activity, run)?);
    }
    for call in &state.alongside {
        let slot = thinker.start_given(activity, call)?;
        activity.state.machine_mut().visit_mut().alongside.push(slot);
    }
    Ok(())
}

/// Cancels what the state runs, calls its `exit`, and unbinds its drives.
pub fn leave_state(
    thinker: &mut Thinker,
    activity: &mut Activity,
    machine: &Machine,
    reason: Status,
) -> Result<(), Outcome> {
    thinker.cancel_child(activity);
    let Some(mut visit) = activity.state.machine_mut().visit.take() else { return Ok(()) };
    for slot in &mut visit.alongside {
        thinker.cancel(slot);
    }
    let exit = machine.states[visit.index].exit;
    let result =
        thinker.invoke_optional(activity, exit, &[Value::text(reason.word())], Role::Act { scope: visit.scope });
    thinker.agent().end_scope(visit.scope);
    result
}

/// An `after` or an `every` that is a function.
pub struct WaitFunction<'m> {
    given: &'m Given<f64>,
    parse: fn(&Value) -> Result<f64, String>,
}

/// Those of the transitions that are checked in the state at `index`. A transition's `after` comes before its `every`.
pub fn wait_functions(machine: &Machine, index: usize) -> impl Iterator<Item = WaitFunction<'_>> {
    let waits = machine.exits(index).flat_map(|transition| {
        let after = transition.after.iter().map(|given| WaitFunction { given, parse: parse_wait });
        after.chain(transition.every.iter().map(|given| WaitFunction { given, parse: parse_every }))
    });
    waits.filter(|wait| matches!(wait.given, Given::Computed(_)))
}

/// Asks each of the `wait_functions`. That is done once, on entry, so that a random wait is drawn only once.
pub fn compute_waits(
    thinker: &mut Thinker,
    activity: &mut Activity,
    machine: &Machine,
    index: usize,
) -> Result<Vec<f64>, Outcome> {
    wait_functions(machine, index).map(|wait| thinker.evaluate(activity, wait.given, wait.parse)).collect()
}

fn parse_every(value: &Value) -> Result<f64, String> {
    let found = match value {
        Value::Number(seconds) if *seconds > 0.0 => return Ok(*seconds),
        Value::Number(seconds) => seconds.to_string(),
        other => other.kind().into(),
    };
    Err(format!("`every` needs a number of seconds above 0, not {found}"))
}

fn parse_wait(value: &Value) -> Result<f64, String> {
    let found = match value {
        Value::Number(seconds) if !seconds.is_nan() => return Ok(*seconds),
        Value::Number(_) => "NaN",
        other => other.kind(),
    };
    Err(format!("`after` needs a number of seconds, not {found}"))
}
