//! A machine's part in the life cycle.

use super::states::{enter_state, leave_state};
use super::transitions::{fire, first_firing};
use crate::base::{Name, Value, suggest};
use crate::mind::activity::{Activity, ActivityState, MachineState, Slot, SlotLists, SlotListsMut, StateVisit};
use crate::mind::decision::{Cause, DecisionKind};
use crate::mind::definition::{Definition, Machine, Trigger};
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::Thinker;

pub fn enter(thinker: &mut Thinker, activity: &mut Activity, machine: &Machine) -> Result<(), Outcome> {
    activity.state = ActivityState::Machine(Box::default());
    let first = thinker.evaluate(activity, &machine.start, |value| parse_start(value, machine))?;
    thinker.record(|| DecisionKind::Entered {
        machine: activity.name.clone(),
        from: None,
        to: machine.states[first].name.clone(),
        cause: Cause::default(),
    });
    for call in &machine.alongside {
        let slot = thinker.start_given(activity, call)?;
        activity.state.machine_mut().throughout.push(slot);
    }
    let scope = thinker.agent().next_serial();
    enter_state(thinker, activity, machine, first, scope)
}

/// The position of the state that a `start` function has named.
fn parse_start(value: &Value, machine: &Machine) -> Result<usize, String> {
    let Value::Text(name) = value else {
        return Err(format!("`start` must return the name of a state, not {}", value.kind()));
    };
    machine.state_named(name).ok_or_else(|| {
        let advice = suggest(name, machine.states.iter().map(|state| &state.name), "check `states`");
        format!("there is no state `{name}`; {advice}")
    })
}

/// Takes at most one transition, then calls the machine's `update` and the state's, then lets the children think.
pub fn think(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    machine: &Machine,
) -> Result<(), Outcome> {
    if let Some(firing) = first_firing(thinker, activity, machine)? {
        fire(thinker, activity, machine, firing)?;
    }
    thinker.update_activity(activity, definition.update)?;
    update_state(thinker, activity, machine)?;
    thinker.think_child(activity);
    for list in slots_mut(activity.state.machine_mut()) {
        for slot in list {
            thinker.think_slot(slot);
        }
    }
    Ok(())
}

/// Calls the state's `update`. Its verdict goes to the transitions as a child's would, if one of them listens for it.
/// Otherwise the machine ends with it.
#[inline]
fn update_state(thinker: &mut Thinker, activity: &mut Activity, machine: &Machine) -> Result<(), Outcome> {
    let StateVisit { index, scope, .. } = *activity.state.machine_mut().visit_mut();
    let Some(verdict) = thinker.update(activity, machine.states[index].update, scope)? else { return Ok(()) };
    let event = if verdict.status == Status::Done { Trigger::Done } else { Trigger::Failed };
    if !machine.exits(index).any(|transition| transition.on.as_ref() == Some(&event)) {
        return Err(verdict);
    }
    thinker.cancel_child(activity);
    activity.child = Some(Slot::Ended(verdict));
    Ok(())
}

pub fn stop(thinker: &mut Thinker, activity: &mut Activity, machine: &Machine, reason: Status) {
    // A machine whose own `enter` has failed has started nothing.
    if matches!(activity.state, ActivityState::Stateless) {
        return;
    }
    // A state's `exit` that fails has been reported, and changes nothing: the machine is ending anyway.
    let _ = leave_state(thinker, activity, machine, reason);
    for slot in &mut activity.state.machine_mut().throughout {
        thinker.cancel(slot);
    }
}

pub fn slots(state: &MachineState) -> SlotLists<'_> {
    let alongside = state.visit.as_ref().map(|visit| visit.alongside.as_slice());
    [alongside.unwrap_or_default(), &state.throughout]
}

#[inline]
pub fn slots_mut(state: &mut MachineState) -> SlotListsMut<'_> {
    let alongside = state.visit.as_mut().map(|visit| visit.alongside.as_mut_slice());
    [alongside.unwrap_or_default(), &mut state.throughout]
}

pub fn path_part(state: &MachineState) -> Option<&Name> {
    state.visit.as_ref().map(|visit| &visit.state)
}
