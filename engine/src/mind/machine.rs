//! State machines.

use super::activity::MachineState;
use super::life_cycle::Role;
use super::{
    Activity, Cause, DecisionKind, Definition, Destination, Event, Given, Machine, Outcome, Slot, Status, Thinker,
    Transition,
};
use crate::base::{Value, suggest};

/// A transition that holds, with the `data` and `sender` it holds for.
struct Firing<'m> {
    transition: &'m Transition,
    payload: [Value; 2],
    message: Option<usize>,
}

impl Thinker<'_> {
    pub(super) fn enter_machine(&mut self, activity: &mut Activity, machine: &Machine) -> Result<(), Outcome> {
        let first = self.evaluate(activity, &machine.start, |value| {
            let name = value
                .as_text()
                .ok_or_else(|| format!("`start` must return the name of a state, not {}", value.kind()))?;
            let advice = || suggest(name, machine.states.iter().map(|state| &state.name), "check `states`");
            machine.state_named(name).ok_or_else(|| format!("there is no state `{name}`; {}", advice()))
        })?;
        self.note(|| DecisionKind::Entered {
            machine: activity.name.clone(),
            from: None,
            to: machine.states[first].name.clone(),
            cause: Cause::default(),
        });
        for call in &machine.alongside {
            let slot = self.start_given(activity, call)?;
            activity.throughout.push(slot);
        }
        let scope = self.own().next_serial();
        self.enter_state(activity, machine, first, scope)
    }

    fn enter_state(
        &mut self,
        activity: &mut Activity,
        machine: &Machine,
        index: usize,
        scope: u32,
    ) -> Result<(), Outcome> {
        let (state, entered) = (&machine.states[index], self.now());
        let (name, waits, alongside) = (state.name.clone(), Vec::new(), Vec::new());
        activity.visit = Some(Box::new(MachineState { state: name, index, scope, entered, waits, alongside }));
        self.chain.last_mut().expect("a machine runs within its link").state = Some(index);
        self.maybe(activity, state.enter, &[], Role::Enter(scope))?;
        visit(activity).waits = self.waits(activity, machine, index)?;
        if let Some(run) = &state.run {
            activity.child = Some(self.start_given(activity, run)?);
        }
        for call in &state.alongside {
            let slot = self.start_given(activity, call)?;
            visit(activity).alongside.push(slot);
        }
        Ok(())
    }

    /// An `after` that is a function is asked once, on entry, so that a random wait is drawn only once.
    pub(super) fn waits(
        &mut self,
        activity: &mut Activity,
        machine: &Machine,
        state: usize,
    ) -> Result<Vec<f64>, Outcome> {
        let seconds = |value: &Value| {
            let number = value.as_number().filter(|number| !number.is_nan());
            number.ok_or_else(|| {
                format!(
                    "`after` needs a number of seconds, not {}",
                    if value.as_number().is_some() { "NaN" } else { value.kind() }
                )
            })
        };
        computed_waits(machine, state).map(|after| self.evaluate(activity, after, seconds)).collect()
    }

    /// Cancels the children and, for a machine, leaves its state.
    pub(super) fn leave_state(&mut self, activity: &mut Activity, reason: Status) -> Result<(), Outcome> {
        let own = activity.slots().count() - activity.throughout.len();
        activity.slots_mut().take(own).for_each(|slot| self.cancel(slot));
        activity.child = None;
        let Some((MachineState { index, scope, .. }, machine)) =
            activity.visit.take().map(|visit| *visit).zip(self.library.get(activity.def).machine())
        else {
            return Ok(());
        };
        let result = self.maybe(activity, machine.states[index].exit, &[Value::text(reason.word())], Role::Act(scope));
        self.own().release(scope);
        result
    }

    pub(super) fn think_machine(
        &mut self,
        activity: &mut Activity,
        definition: &Definition,
        machine: &Machine,
    ) -> Result<(), Outcome> {
        if let Some(firing) = self.first_firing(activity, machine)? {
            self.sleep.wake();
            self.spent.extend(firing.message);
            self.heard.extend(firing.message);
            self.fire(activity, machine, firing)?;
        }
        self.update(activity, definition.update, activity.scope)?.map_or(Ok(()), Err)?;
        let MachineState { index, scope, .. } = *visit(activity);
        if let Some(outcome) = self.update(activity, machine.states[index].update, scope)? {
            // The state's verdict goes to its transitions as a child's would, if one listens; else it is the machine's.
            let event = if outcome.status == Status::Done { Event::Done } else { Event::Failed };
            if machine.exits(index).all(|transition| transition.on.as_ref() != Some(&event)) {
                return Err(outcome);
            }
            activity.child.iter_mut().for_each(|child| self.cancel(child));
            activity.child = Some(Slot::Ended(outcome));
        }
        activity.slots_mut().for_each(|slot| self.think_slot(slot));
        Ok(())
    }

    /// The first transition that holds. Fails if the child has failed and nothing is going to handle that.
    fn first_firing<'m>(
        &mut self,
        activity: &mut Activity,
        machine: &'m Machine,
    ) -> Result<Option<Firing<'m>>, Outcome> {
        let MachineState { index, entered, .. } = *visit(activity);
        let seconds = self.context.world().seconds_since(entered);
        let ended = activity.child.as_ref().and_then(Slot::outcome).map(Outcome::inherited);
        let (mut computed, mut failure_awaited) = (0, false);
        for transition in machine.exits(index) {
            let wait = match transition.after {
                None => 0.0,
                Some(Given::Fixed(wait)) => wait,
                Some(Given::Computed(_)) => {
                    computed += 1;
                    visit(activity).waits[computed - 1]
                }
            };
            // The slack absorbs rounding, so that `after = 0.3` is six ticks of 0.05 and not seven.
            if seconds + 1e-6 < wait {
                self.sleep.set_timer(entered, wait, self.context.world());
                failure_awaited |= transition.on == Some(Event::Failed);
            } else if let Some(firing) = self.try_transition(activity, transition, ended.as_ref())? {
                return Ok(Some(firing));
            }
        }
        ended.filter(|outcome| outcome.status == Status::Failed && !failure_awaited).map_or(Ok(None), Err)
    }

    fn try_transition<'m>(
        &mut self,
        activity: &mut Activity,
        transition: &'m Transition,
        ended: Option<&Outcome>,
    ) -> Result<Option<Firing<'m>>, Outcome> {
        let result_of =
            |status: Status| ended.filter(|outcome| outcome.status == status).map(|outcome| outcome.value.clone());
        let data = match &transition.on {
            None => Some(Value::Nil),
            Some(Event::Done) => result_of(Status::Done),
            Some(Event::Failed) => result_of(Status::Failed),
            Some(Event::Signal(signal)) => {
                self.sleep.listen_for(*signal);
                self.context.raised(*signal, activity.scopes())
            }
            Some(Event::Message(name)) => {
                for index in 0..self.messages.len() {
                    if self.messages[index].name == *name && !self.spent.contains(&index) {
                        let payload = self.payload(index);
                        if self.holds(activity, transition.when, &payload)? {
                            return Ok(Some(Firing { transition, payload, message: Some(index) }));
                        }
                    }
                }
                None
            }
        };
        let Some(payload) = data.map(|data| [data, Value::Nil]) else { return Ok(None) };
        Ok(self.holds(activity, transition.when, &payload)?.then_some(Firing { transition, payload, message: None }))
    }

    /// The old state's `exit`, then the `action`, then the new state's `enter`.
    fn fire(&mut self, activity: &mut Activity, machine: &Machine, firing: Firing) -> Result<(), Outcome> {
        let Firing { transition, payload, .. } = firing;
        let broken = activity.child.as_ref().and_then(Slot::outcome).is_some_and(|outcome| outcome.broken);
        let reason = match (&transition.on, transition.to) {
            (Some(Event::Done), _) => Status::Done,
            (Some(Event::Failed), _) | (_, Destination::Failed) => Status::Failed,
            (_, Destination::Done) => Status::Done,
            (_, Destination::State(_)) => Status::Cancelled,
        };
        let library = self.library;
        self.note_always(|| DecisionKind::Entered {
            machine: activity.name.clone(),
            from: activity.visit.as_ref().map(|visit| visit.state.clone()),
            to: machine.name_of(transition.to),
            cause: Cause::of(transition, payload[0].clone(), library),
        });
        self.leave_state(activity, reason)?;
        if let Destination::State(index) = transition.to {
            // What the action binds belongs to the state that it leads to.
            let scope = self.own().next_serial();
            self.maybe(activity, transition.action, &payload, Role::Act(scope))
                .inspect_err(|_| self.own().release(scope))?;
            return self.enter_state(activity, machine, index, scope);
        }
        self.maybe(activity, transition.action, &payload, Role::Act(activity.scope))?;
        let [value, _] = match &transition.result {
            None => payload,
            Some(Given::Fixed(value)) => [value.clone(), Value::Nil],
            Some(Given::Computed(result)) => self.invoke(activity, *result, &payload, Role::Compute(activity.scope))?,
        };
        let status = if transition.to == Destination::Done { Status::Done } else { Status::Failed };
        Err(Outcome { status, value, broken })
    }
}

pub(super) fn visit(activity: &mut Activity) -> &mut MachineState {
    activity.visit.as_mut().expect("a running machine is in a state")
}

pub(super) fn computed_waits(machine: &Machine, state: usize) -> impl Iterator<Item = &Given<f64>> {
    machine
        .exits(state)
        .filter_map(|transition| transition.after.as_ref().filter(|after| matches!(after, Given::Computed(_))))
}
