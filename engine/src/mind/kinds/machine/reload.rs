//! Carrying a machine over to an edited definition. It stays in its state, if that is still there.

use super::states::{compute_waits, wait_functions};
use crate::base::{Name, Table};
use crate::mind::activity::{Activity, MachineState, Slot, StateVisit};
use crate::mind::definition::{Call, Definition, Given, Machine};
use crate::mind::outcome::Outcome;
use crate::mind::reload::alignment::Alignment;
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

    refresh_alongside(thinker, activity, Alongside::Machine, &machine.alongside, dry_runs, migration)?;
    thinker.refresh_run(activity, state.run.as_ref(), dry_runs, migration)?;
    refresh_alongside(thinker, activity, Alongside::State, &state.alongside, dry_runs, migration)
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

/// The calls of an `alongside` on each side of an edit.
struct AlongsideEdit {
    before: Vec<Option<Call>>,
    now: Vec<Option<Call>>,
    alignment: Alignment,
}

impl AlongsideEdit {
    fn between(before: Vec<Option<Call>>, now: Vec<Option<Call>>) -> Self {
        let alignment = Alignment::of_calls(&before, &now);
        Self { before, now, alignment }
    }

    /// A save tells only the names of the activities that are still running, so nothing else is compared.
    fn since_save(thinker: &Thinker, script: &str, slots: &[Slot], calls: &[Given<Call>]) -> Self {
        let by_name = |name: &Name| Call { name: name.clone(), args: Table::default() };
        let running = |slot: &Slot| {
            let activity = slot.running()?;
            Some(by_name(activity.waiting_call.as_ref().map_or(&activity.name, |call| &call.name)))
        };
        let called = |call: &Given<Call>| {
            let Given::Fixed(call) = call else { return None };
            Some(by_name(&thinker.library.get(thinker.library.activity(call, script).ok()?).name))
        };
        let mut before: Vec<_> = slots.iter().map(running).collect();
        let now: Vec<_> = calls.iter().map(called).collect();
        let alignment = Alignment::new(&before, &now, |old, new| old.is_some() && old == new, |_, _| false);
        // What had ended is taken to be of the call that now stands in its place, and so is not started again.
        for (position, call) in before.iter_mut().enumerate().filter(|(_, call)| call.is_none()) {
            *call = alignment.new_position(position).and_then(|new| now[new].clone());
        }
        Self { before, now, alignment }
    }

    fn change_at(&self, position: usize) -> CallChange<'_> {
        let before = self.alignment.old_position(position).and_then(|old| self.before[old].as_ref());
        CallChange { before, now: self.now[position].as_ref() }
    }
}

/// Moves each slot to where its call now is, and starts the calls that are new or that cannot go on.
fn refresh_alongside(
    thinker: &mut Thinker,
    activity: &mut Activity,
    list: Alongside,
    calls: &[Given<Call>],
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    let edit = match dry_runs {
        _ if migration.is_edited_save => {
            let script = &thinker.library.get(activity.def).script;
            Some(AlongsideEdit::since_save(thinker, script, list.slots(activity), calls))
        }
        Some(pair) => Some(AlongsideEdit::between(list.calls(&pair.before).to_vec(), list.calls(&pair.now).to_vec())),
        None => None,
    };
    let new_position = |old: usize| match &edit {
        Some(edit) => edit.alignment.new_position(old),
        None => (old < calls.len()).then_some(old),
    };
    move_slots(thinker, list.slots(activity), calls.len(), new_position);
    for (position, call) in calls.iter().enumerate() {
        let change = edit.as_ref().map_or(CallChange::NONE, |edit| edit.change_at(position));
        if !thinker.carry_on(&mut list.slots(activity)[position], change.ignoring_failure(), migration) {
            list.slots(activity)[position] = thinker.start_given(activity, call)?;
        }
    }
    Ok(())
}

/// Leaves `count` slots. One that has no new position is cancelled, and a position that gets none is left vacant.
fn move_slots(
    thinker: &mut Thinker,
    slots: &mut Vec<Slot>,
    count: usize,
    new_position: impl Fn(usize) -> Option<usize>,
) {
    let vacant = std::iter::repeat_with(Migration::vacant_slot).take(count).collect();
    for (old, mut slot) in std::mem::replace(slots, vacant).into_iter().enumerate() {
        match new_position(old) {
            Some(new) => slots[new] = slot,
            None => thinker.cancel(&mut slot),
        }
    }
}
