//! Finding the transition that holds, and taking it.

use super::beats::is_on_beat;
use super::states::{enter_state, leave_state};
use crate::base::{Name, Value};
use crate::mind::activity::{Activity, StateVisit};
use crate::mind::callbacks::Role;
use crate::mind::decision::{Cause, DecisionKind};
use crate::mind::definition::{Destination, Given, Machine, Transition, Trigger};
use crate::mind::mailbox::Payload;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::thinker::Thinker;

/// A transition that holds, with what it holds for.
pub struct Firing<'m> {
    transition: &'m Transition,
    payload: Payload,
    /// The position in the mailbox of the message that it holds for, if it is on one.
    message: Option<usize>,
}

/// The first transition that holds. The machine fails if its child has failed and nothing is going to handle that.
pub fn first_firing<'m>(
    thinker: &mut Thinker,
    activity: &mut Activity,
    machine: &'m Machine,
) -> Result<Option<Firing<'m>>, Outcome> {
    let StateVisit { index, entered, .. } = *activity.state.machine_mut().visit_mut();
    let waited = thinker.seconds_waited(entered);
    let child_outcome = activity.child_outcome().map(Outcome::inherited);
    let mut computed_waits_used = 0;
    let mut failure_is_awaited = false;
    for transition in machine.exits(index) {
        let mut seconds_of = |given: &Given<f64>| match given {
            Given::Fixed(seconds) => *seconds,
            Given::Computed(_) => {
                let seconds = activity.state.machine_mut().visit_mut().waits[computed_waits_used];
                computed_waits_used += 1;
                seconds
            }
        };
        let wait = transition.after.as_ref().map_or(0.0, &mut seconds_of);
        let every = transition.every.as_ref().map(seconds_of);
        let is_waiting = if waited < wait {
            thinker.sleep.set_timer(entered, wait, thinker.context.world());
            true
        } else {
            every.is_some_and(|every| !is_on_beat(thinker, activity.started, every))
        };
        if is_waiting {
            failure_is_awaited |= transition.on == Some(Trigger::Failed);
        } else if let Some(firing) = try_transition(thinker, activity, transition, child_outcome.as_ref())? {
            return Ok(Some(firing));
        }
    }
    match child_outcome {
        Some(outcome) if outcome.status == Status::Failed && !failure_is_awaited => Err(outcome),
        _ => Ok(None),
    }
}

/// Checks the `on` and the `when` of a transition whose wait is over.
fn try_transition<'m>(
    thinker: &mut Thinker,
    activity: &mut Activity,
    transition: &'m Transition,
    child_outcome: Option<&Outcome>,
) -> Result<Option<Firing<'m>>, Outcome> {
    let result_if =
        |status: Status| child_outcome.filter(|ended| ended.status == status).map(|ended| ended.value.clone());
    let data = match &transition.on {
        None => Some(Value::Nil),
        Some(Trigger::Done) => result_if(Status::Done),
        Some(Trigger::Failed) => result_if(Status::Failed),
        Some(Trigger::Signal(signal)) => {
            thinker.sleep.listen_for(*signal);
            thinker.context.raised(*signal, activity.scopes())
        }
        Some(Trigger::Message(name)) => return try_messages(thinker, activity, transition, name),
    };
    let Some(payload) = data.map(Payload::of_data) else { return Ok(None) };
    let holds = thinker.holds(activity, transition.when, payload.as_args())?;
    Ok(holds.then_some(Firing { transition, payload, message: None }))
}

/// Checks a transition's `when` with each message of the name that it is on.
fn try_messages<'m>(
    thinker: &mut Thinker,
    activity: &mut Activity,
    transition: &'m Transition,
    name: &Name,
) -> Result<Option<Firing<'m>>, Outcome> {
    for index in 0..thinker.mailbox.messages.len() {
        let message = &thinker.mailbox.messages[index];
        if message.name != *name || thinker.mailbox.is_spent(index) {
            continue;
        }
        let payload = Payload::of_message(message);
        if thinker.holds(activity, transition.when, payload.as_args())? {
            return Ok(Some(Firing { transition, payload, message: Some(index) }));
        }
    }
    Ok(None)
}

/// Calls the old state's `exit`, then the transition's `action`, then the new state's `enter`.
pub fn fire(thinker: &mut Thinker, activity: &mut Activity, machine: &Machine, firing: Firing) -> Result<(), Outcome> {
    let Firing { transition, payload, message } = firing;
    thinker.sleep.wake();
    if let Some(index) = message {
        thinker.mailbox.spent.push(index);
        thinker.mailbox.heard.push(index);
    }
    thinker.record_for_watchdog(|| DecisionKind::Entered {
        machine: activity.name.clone(),
        from: activity.machine().map(|visit| visit.state.clone()),
        to: machine.name_of(transition.to),
        cause: Cause::new(transition, payload.data().clone()),
    });
    let broken = activity.child_outcome().is_some_and(|outcome| outcome.broken);
    leave_state(thinker, activity, machine, reason_for_leaving(transition))?;
    let status = match transition.to {
        Destination::State(index) => {
            // What the action binds belongs to the state that it leads to.
            let scope = thinker.agent().next_serial();
            if let Err(error) =
                thinker.invoke_optional(activity, transition.action, payload.as_args(), Role::Act { scope })
            {
                thinker.agent().end_scope(scope);
                return Err(error);
            }
            return enter_state(thinker, activity, machine, index, scope);
        }
        Destination::Done => Status::Done,
        Destination::Failed => Status::Failed,
    };
    thinker.invoke_optional(activity, transition.action, payload.as_args(), Role::Act { scope: activity.scope })?;
    let value = match &transition.result {
        None => payload.data().clone(),
        Some(Given::Fixed(value)) => value.clone(),
        Some(Given::Computed(result)) => thinker.compute(activity, *result, payload.as_args())?,
    };
    Err(Outcome { status, value, broken })
}

/// The `reason` that a transition gives to the `exit` of the state that it leaves.
fn reason_for_leaving(transition: &Transition) -> Status {
    match (&transition.on, transition.to) {
        (Some(Trigger::Done), _) => Status::Done,
        (Some(Trigger::Failed), _) | (_, Destination::Failed) => Status::Failed,
        (_, Destination::Done) => Status::Done,
        (_, Destination::State(_)) => Status::Cancelled,
    }
}
