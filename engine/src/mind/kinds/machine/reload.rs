//! Carrying a machine over to an edited definition. It stays in its state, if that is still there.

use super::states::{compute_waits, wait_functions};
use crate::mind::activity::{Activity, MachineState, Slot, StateVisit};
use crate::mind::definition::{Call, Definition, Given, Machine};
use crate::mind::outcome::Outcome;
use crate::mind::reload::dry_run::{CallChange, DryRun, DryRunPair, MachineDryRun};
use crate::mind::reload::migration::{Migration, Misfit};
use crate::mind::thinker::Thinker;

pub fn misfit(state: &MachineState, edited: &Definition) -> Option<Misfit> {
    let Some(machine) = edited.machine() else { return Some(Misfit::became(edited)) };
    let name = &state.visit.as_ref()?.state;
    machine.state_named(name).is_none().then(|| Misfit::StateGone(name.clone()))
}

pub fn link(state: &mut MachineState, definition: &Definition) {
    let visit = state.visit_mut();
    let index = definition.machine().and_then(|machine| machine.state_named(&visit.state));
    visit.index = index.expect("only a machine that fits is linked");
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition, machine: &Machine) -> DryRun {
    let index = activity.state.machine_mut().visit_mut().index;
    let state = &machine.states[index];
    let drives = thinker.dry_run_enter(activity, definition.enter);
    let state_drives = thinker.dry_run_enter(activity, state.enter);
    let waits = if wait_functions(machine, index).next().is_some() {
        thinker.without_effects(activity, |thinker, activity| compute_waits(thinker, activity, machine, index))
    } else {
        Some(Vec::new())
    };
    let run = state.run.as_ref().and_then(|run| thinker.dry_run_call(activity, run));
    let alongside = state.alongside.iter().map(|call| thinker.dry_run_call(activity, call)).collect();
    let throughout = machine.alongside.iter().map(|call| thinker.dry_run_call(activity, call)).collect();
    DryRun { drives, run, machine: MachineDryRun { state_drives, waits, alongside, throughout }, ..DryRun::default() }
}

pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    machine: &Machine,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    let StateVisit { index, scope, .. } = *activity.state.machine_mut().visit_mut();
    let state = &machine.states[index];
    if let Some(DryRunPair { before, now }) = dry_runs {
        thinker.agent().rebind(scope, before.machine.state_drives.as_deref(), now.machine.state_drives.as_deref());
    }

    let waits_changed = dry_runs.is_some_and(|pair| pair.before.machine.waits != pair.now.machine.waits);
    let waits_held = activity.state.machine_mut().visit_mut().waits.len();
    if waits_changed || waits_held != wait_functions(machine, index).count() {
        activity.state.machine_mut().visit_mut().waits = compute_waits(thinker, activity, machine, index)?;
    }

    cancel_surplus(thinker, Alongside::Machine.slots(activity), machine.alongside.len());
    refresh_alongside(thinker, activity, Alongside::Machine, &machine.alongside, dry_runs, migration)?;
    thinker.refresh_run(activity, state.run.as_ref(), dry_runs, migration)?;
    refresh_alongside(thinker, activity, Alongside::State, &state.alongside, dry_runs, migration)?;
    cancel_surplus(thinker, Alongside::State.slots(activity), state.alongside.len());
    Ok(())
}

/// Whose `alongside` is meant.
#[derive(Clone, Copy)]
enum Alongside {
    Machine,
    State,
}

impl Alongside {
    fn slots(self, activity: &mut Activity) -> &mut Vec<Slot> {
        let state = activity.state.machine_mut();
        match self {
            Self::Machine => &mut state.throughout,
            Self::State => &mut state.visit_mut().alongside,
        }
    }

    fn calls(self, dry_run: &DryRun) -> &[Option<Call>] {
        match self {
            Self::Machine => &dry_run.machine.throughout,
            Self::State => &dry_run.machine.alongside,
        }
    }
}

/// Starts each of the `calls` that is new, or that cannot go on, in the slot at its own position.
fn refresh_alongside(
    thinker: &mut Thinker,
    activity: &mut Activity,
    list: Alongside,
    calls: &[Given<Call>],
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    for (index, call) in calls.iter().enumerate() {
        let change = CallChange::between(dry_runs, |dry_run| list.calls(dry_run).get(index)?.as_ref());
        if let Some(slot) = list.slots(activity).get_mut(index)
            && thinker.carry_on(slot, change.ignoring_failure(), migration)
        {
            continue;
        }
        let started = thinker.start_given(activity, call)?;
        let slots = list.slots(activity);
        match slots.get_mut(index) {
            Some(slot) => *slot = started,
            None => slots.push(started),
        }
    }
    Ok(())
}

/// Cancels and removes the slots beyond the number that is still `wanted`.
fn cancel_surplus(thinker: &mut Thinker, slots: &mut Vec<Slot>, wanted: usize) {
    for slot in slots.iter_mut().skip(wanted) {
        thinker.cancel(slot);
    }
    slots.truncate(wanted);
}
