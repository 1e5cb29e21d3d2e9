//! Carrying a running tree over to new definitions.
//!
//! `enter`, `run` and `after` are evaluated once, so an edit to one of them would not show until the state
//! came round again. To find out whether an edit matters, each is rehearsed twice, under the old code and the new,
//! from the same state and with every effect thrown away. Only what comes out differently is replaced.

use std::collections::{BTreeMap, BTreeSet};

use super::life_cycle::Role;
use super::machine::{computed_waits, visit};
use super::{
    Activity, ActivityTree, Call, Callback, Given, Kind, Library, Outbox, Outcome, Slot, Status, Task, Thinker,
};
use crate::base::{Diagnostic, Name, Table, Value};
use crate::locomotion::{Drive, DriveKind};

/// What the old code leaves for the new, for one agent.
#[derive(Default)]
pub struct Migration {
    /// By the scope of the activity.
    rehearsals: BTreeMap<u32, DryRun>,
    root_call: Option<Call>,
    /// False when a save is opened, whose old code is not there to rehearse.
    edited: bool,
    /// Whether the files may have changed, so that what ended in an error gets another go.
    mended: bool,
    /// What had to be restarted or dropped.
    pub notices: Vec<String>,
}

impl Migration {
    /// For opening a save, under the files that it was made with or `others`.
    pub fn from_save(others: bool) -> Self {
        Self { mended: others, ..Self::default() }
    }
}

/// What the once-only parts of an activity come to at this moment.
struct DryRun {
    /// Bound by the `enter` of the activity, and of its state; `None` where that fails out of its time.
    drives: [Option<Vec<Drive>>; 2],
    waits: Option<Vec<f64>>,
    /// `run`, then each of `alongside`.
    calls: Vec<Option<Call>>,
    /// Each of a machine's own `alongside`.
    throughout: Vec<Option<Call>>,
    /// What a task's present method comes to; with `lookahead`, what the whole task does.
    steps: Planned,
    /// What went wrong in any of that.
    faults: Vec<Diagnostic>,
}

type Planned = Option<Vec<Option<Call>>>;

/// Why `activity` cannot go on under `library`.
fn misfit(activity: &Activity, library: &Library) -> Option<String> {
    let name = &activity.name;
    let Some(definition) = library.named(name).map(|key| library.get(key)).filter(|def| def.is_activity()) else {
        return Some(format!("`{name}` is gone"));
    };
    match (&activity.visit, definition.machine()) {
        (Some(visit), Some(machine)) if machine.state_named(&visit.state).is_none() => {
            Some(format!("state `{}` of `{name}` is gone", visit.state))
        }
        (Some(_), None) | (None, Some(_)) => Some(format!("`{name}` has become a {}", definition.kind_name())),
        _ if activity.agenda.is_some() && definition.task().is_none() => {
            Some(format!("`{name}` has stopped being a task"))
        }
        _ if activity.agenda.is_none() && activity.child.is_some() && definition.task().is_some() => {
            Some(format!("`{name}` has become a task"))
        }
        _ if activity.choosing.is_some() != definition.repertoire().is_some()
            && (activity.choosing.is_some() || activity.child.is_some()) =>
        {
            Some(format!("`{name}` has become a {}", definition.kind_name()))
        }
        _ => None,
    }
}

/// Stands for an activity that the new code must start again.
fn displaced() -> Slot {
    Slot::Ended(Outcome { broken: true, ..Outcome::new(Status::Cancelled, Value::Nil) })
}

impl<'a> Thinker<'a> {
    /// The last act of the old code: ends what has no place under `next`, and rehearses the rest. The scripts
    /// that are `unaffected` need no rehearsal.
    pub fn hand_over(mut self, plan: &mut ActivityTree, next: &Library, unaffected: &BTreeSet<Name>) -> Migration {
        let root_call = self.library.root_calls[self.cast_as.index()].call.clone();
        let mut migration = Migration { root_call, edited: true, mended: true, ..Migration::default() };
        plan.root.iter_mut().for_each(|root| self.hand_over_slot(root, (next, unaffected), &mut migration));
        self.publish();
        migration
    }

    fn hand_over_slot(
        &mut self,
        slot: &mut Slot,
        (next, unaffected): (&Library, &BTreeSet<Name>),
        migration: &mut Migration,
    ) {
        let Slot::Running(activity) = slot else { return };
        if let Some(notice) = misfit(activity, next) {
            migration.notices.push(format!("{notice}, so it restarted"));
            self.cancel(slot);
            *slot = displaced();
            return;
        }
        let (key, group) = (next.named(&activity.name).expect("it fits"), self.context.group());
        let (old, new) = (self.library.get(activity.def), next.get(key));
        // A task that looks ahead runs the code of its steps as well.
        let same_code = (old.span.file.standard && new.span.file.standard)
            || (old.script == new.script
                && unaffected.contains(&new.script)
                && new.task().is_none_or(|it| !it.lookahead));
        let untouched = same_code && self.library.params(activity.def, group) == next.params(key, group);
        self.within(activity, |this, activity| {
            if !untouched {
                migration.rehearsals.insert(activity.scope, this.rehearse(activity));
            }
            activity.slots_mut().for_each(|slot| this.hand_over_slot(slot, (next, unaffected), migration));
        });
    }

    /// The first act of the new code. It also opens a save.
    pub fn take_over(mut self, plan: &mut ActivityTree, migration: &mut Migration) {
        plan.root.iter_mut().for_each(|root| self.link(root, migration));
        let library = self.library;
        if migration.mended {
            self.own().failures = Default::default();
        }
        for drive in &mut self.own().motor.drives {
            if let DriveKind::Custom { name, table, .. } = &mut drive.kind {
                *table = None;
                migration.notices.extend(
                    library.drive(name, "").is_err().then(|| format!("the drive `{name}` is gone, so it was unbound")),
                );
            }
        }
        if let Err(fault) = self.sample_drives() {
            self.report(&fault, None, None);
        }
        if let Some(root) = &mut plan.root {
            let call = &self.library.root_calls[self.cast_as.index()].call;
            let before = if migration.edited { migration.root_call.clone() } else { call.clone() };
            // Whatever made it give up, such as a wall or a misspelt place, the edit may have mended.
            let gave_up = migration.mended && root.outcome().is_some_and(|outcome| outcome.status == Status::Failed);
            if gave_up || !self.carry_on(root, before.as_ref(), call.as_ref(), migration) {
                plan.root = None;
            }
        }
        self.publish();
    }

    /// Makes a tree that was serialised under this very library ready to run again.
    pub fn relink(mut self, plan: &mut ActivityTree) {
        plan.root.iter_mut().for_each(|root| self.link(root, &mut Migration::default()));
        // They were sampled without a fault before.
        let _ = self.sample_drives();
    }

    /// Points a tree at the definitions of the same names. What has none is dropped without its `exit`, which
    /// can happen only to a save, whose old code is not there to run.
    fn link(&mut self, slot: &mut Slot, migration: &mut Migration) {
        let Slot::Running(activity) = slot else { return };
        if let Some(notice) = misfit(activity, self.library) {
            migration.notices.push(format!("{notice}, so it restarted"));
            self.abandon(activity);
            *slot = displaced();
            return;
        }
        activity.def = self.library.named(&activity.name).expect("it fits");
        if let Some((visit, machine)) = activity.visit.as_mut().zip(self.library.get(activity.def).machine()) {
            visit.index = machine.state_named(&visit.state).expect("it fits");
        }
        activity.slots_mut().for_each(|slot| self.link(slot, migration));
    }

    fn abandon(&mut self, activity: &mut Activity) {
        activity.scopes().into_iter().for_each(|scope| self.own().release(scope));
        for slot in activity.slots_mut() {
            if let Slot::Running(child) = slot {
                self.abandon(child);
            }
        }
    }

    /// Lets what is in `slot` go on if its call has not changed, or has changed only in its numbers. Otherwise
    /// ends it and returns false, for the caller to start the new call.
    fn carry_on(
        &mut self,
        slot: &mut Slot,
        before: Option<&Call>,
        now: Option<&Call>,
        migration: &mut Migration,
    ) -> bool {
        let activity = match slot {
            Slot::Running(activity) => activity,
            Slot::Ended(outcome) => {
                return before == now && !(outcome.broken && (migration.mended || outcome.status == Status::Cancelled));
            }
        };
        let retuned = match (before, now) {
            _ if before == now => Some(Table::default()),
            (Some(before), Some(now)) if before.name == now.name && activity.then.is_none() => {
                changed_numbers(&before.args, &now.args)
            }
            _ => None,
        };
        let Some(retuned) = retuned else {
            self.cancel(slot);
            return false;
        };
        let refreshed = self.within(activity, |this, activity| {
            this.refresh(activity, &retuned, migration).map_err(|outcome| this.conclude(activity, outcome))
        });
        if let Err(outcome) = refreshed {
            *slot = Slot::Ended(outcome);
        }
        true
    }

    fn refresh(&mut self, activity: &mut Activity, retuned: &Table, migration: &mut Migration) -> Result<(), Outcome> {
        let before = migration
            .rehearsals
            .remove(&activity.scope)
            .or_else(|| (!retuned.is_empty()).then(|| self.rehearse(activity)));
        for (name, value) in retuned.fields() {
            activity.args.set(name, value.clone());
            activity.data.set(name, value.clone());
        }
        let change = before.map(|before| (before, self.rehearse(activity)));
        if let Some((before, now)) = &change {
            // What failed alike under the old code only fails for being out of its time.
            let is_new = |fault: &&Diagnostic| before.faults.iter().all(|old| old.message != fault.message);
            self.context.outbox.problems.extend(now.faults.iter().filter(is_new).cloned().map(Diagnostic::warning));
            for ((before, now), scope) in before
                .drives
                .iter()
                .zip(&now.drives)
                .zip(activity.scopes())
                .take(1 + usize::from(activity.visit.is_some()))
            {
                now.iter().for_each(|now| self.rebind(scope, before.as_deref(), now));
            }
        }
        if let Some(machine) = self.library.get(activity.def).machine() {
            let state = visit(activity).index;
            let altered = change.as_ref().is_some_and(|(before, now)| before.waits != now.waits);
            if altered || visit(activity).waits.len() != computed_waits(machine, state).count() {
                visit(activity).waits = self.waits(activity, machine, state)?;
            }
            let surplus = activity.throughout.split_off(machine.alongside.len().min(activity.throughout.len()));
            surplus.into_iter().for_each(|mut slot| self.cancel(&mut slot));
            for (index, call) in machine.alongside.iter().enumerate() {
                let rehearsed = |rehearsal: &DryRun| rehearsal.throughout.get(index).cloned().flatten();
                let (before, now) =
                    change.as_ref().map_or((None, None), |(before, now)| (rehearsed(before), rehearsed(now)));
                let slot = activity.throughout.get_mut(index);
                if !slot.is_some_and(|slot| {
                    self.carry_on(slot, before.as_ref(), now.as_ref().or(before.as_ref()), migration)
                }) {
                    let started = self.start_given(activity, call)?;
                    activity.throughout.splice(index..activity.throughout.len().min(index + 1), [started]);
                }
            }
        }

        if let Some(task) = self.library.get(activity.def).task() {
            let steps =
                change.filter(|(before, now)| before.steps != now.steps).map(|(before, now)| (before.steps, now.steps));
            self.refresh_task(activity, task, steps, migration);
            return Ok(());
        }

        if self.library.get(activity.def).repertoire().is_some() {
            for slot in activity.slots_mut().filter(|slot| slot.running().is_some()) {
                self.carry_on(slot, None, None, migration);
            }
            self.drop_stale_episode(activity, migration.mended);
            return Ok(());
        }

        let calls = self.calls(activity);
        let slots = 1 + activity.visit.as_ref().map_or(0, |visit| visit.alongside.len());
        for index in 0..calls.len().max(slots) {
            let given = calls.get(index).copied().flatten();
            let rehearsed = |rehearsal: &DryRun| rehearsal.calls.get(index).cloned().flatten();
            let (before, now) =
                change.as_ref().map_or((None, None), |(before, now)| (rehearsed(before), rehearsed(now)));
            // A call that fails when rehearsed out of its time says nothing about whether it has changed.
            let now = if given.is_some() && now.is_none() { before.clone() } else { now };
            let slot = if index == 0 { activity.child.as_mut() } else { visit(activity).alongside.get_mut(index - 1) };
            let goes_on = match slot {
                Some(slot @ Slot::Running(_)) if given.is_none() => {
                    self.cancel(slot);
                    false
                }
                Some(slot) => self.carry_on(slot, before.as_ref(), now.as_ref(), migration),
                None => false,
            };
            if !goes_on {
                let started = given.map(|call| self.start_given(activity, call)).transpose()?;
                match (index, started) {
                    (0, started) => activity.child = started,
                    (_, Some(started)) if index >= slots => visit(activity).alongside.push(started),
                    (_, Some(started)) => visit(activity).alongside[index - 1] = started,
                    (_, None) => {}
                }
            }
        }
        activity.visit.iter_mut().for_each(|visit| visit.alongside.truncate(calls.len() - 1));
        Ok(())
    }

    /// The step in hand goes on unless the edit changed it or took its method away. The rest follow the new code.
    fn refresh_task(
        &mut self,
        activity: &mut Activity,
        task: &Task,
        change: Option<(Planned, Planned)>,
        migration: &mut Migration,
    ) {
        let Some(agenda) = activity.agenda.as_deref_mut() else { return };
        let mut calls = (None, None);
        let mut goes_on = task.methods.iter().any(|method| Some(&method.name) == agenda.method.as_ref());
        match change {
            // A new plan that does not begin with what has been done must be made again from how things stand.
            Some((_, Some(now))) if task.lookahead && now.get(..agenda.next) != agenda.steps.get(..agenda.next) => {
                goes_on = false
            }
            Some((before, Some(now))) => {
                let step = |steps: &[Option<Call>]| steps.get(agenda.next).cloned().flatten();
                calls = (before.as_deref().and_then(step), step(&now));
                // A step that has been taken off the end has nothing to go on as.
                if agenda.next >= now.len() {
                    activity.child.take().iter_mut().for_each(|child| self.cancel(child));
                }
                agenda.steps = now;
            }
            Some((_, None)) => goes_on = false,
            None => {}
        }
        if migration.mended {
            agenda.rejected.clear();
        }
        if !goes_on {
            agenda.method = None;
            activity.child.iter_mut().for_each(|child| self.cancel(child));
        }
        activity
            .child
            .take_if(|child| !goes_on || !self.carry_on(child, calls.0.as_ref(), calls.1.as_ref(), migration));
    }

    fn rehearse_steps(&mut self, activity: &mut Activity) -> Planned {
        let (task, agenda) = (self.library.get(activity.def).task()?, activity.agenda.clone()?);
        let method = task.methods.iter().find(|method| Some(&method.name) == agenda.method.as_ref())?;
        let steps = self.dry(activity, |this, activity| match task.lookahead {
            true => {
                this.own().memory = agenda.planned_from.clone();
                Ok(this.plan_ahead(activity, task)?.map(|(_, steps)| steps))
            }
            false => this.steps_of(activity, method).map(Some),
        });
        (activity.agenda, self.runaway) = (Some(agenda), false);
        steps.flatten()
    }

    /// An activity's `run`, then each call of its state's `alongside`.
    fn calls(&self, activity: &Activity) -> Vec<Option<&'a Given<Call>>> {
        match (&self.library.get(activity.def).kind, &activity.visit) {
            (Kind::Machine(machine), Some(visit)) => {
                let state = &machine.states[visit.index];
                [state.run.as_ref()].into_iter().chain(state.alongside.iter().map(Some)).collect()
            }
            (Kind::Behavior { run } | Kind::Operator { run, .. }, _) => vec![run.as_ref()],
            _ => vec![None],
        }
    }

    fn rehearse(&mut self, activity: &mut Activity) -> DryRun {
        let definition = self.library.get(activity.def);
        let machine = definition.machine().zip(activity.visit.as_ref().map(|visit| visit.index));
        let enters = [definition.enter, machine.and_then(|(machine, state)| machine.states[state].enter)];
        let calls = self.calls(activity).into_iter();
        DryRun {
            steps: self.rehearse_steps(activity),
            drives: enters.map(|enter| match enter {
                None => Some(Vec::new()),
                Some(_) => self.dry(activity, |this, activity| this.bound_by(activity, enter)),
            }),
            waits: machine.and_then(|(machine, state)| match computed_waits(machine, state).next() {
                None => Some(Vec::new()),
                Some(_) => self.dry(activity, |this, activity| this.waits(activity, machine, state)),
            }),
            calls: calls.map(|call| self.rehearse_call(activity, call?)).collect(),
            throughout: machine
                .iter()
                .flat_map(|(machine, _)| &machine.alongside)
                .map(|call| self.rehearse_call(activity, call))
                .collect(),
            faults: std::mem::take(&mut self.rehearsal_faults),
        }
    }

    fn rehearse_call(&mut self, activity: &mut Activity, call: &Given<Call>) -> Option<Call> {
        match call {
            Given::Fixed(call) => Some(call.clone()),
            Given::Computed(_) => self.dry(activity, |this, activity| this.evaluate(activity, call, Call::parse)),
        }
    }

    fn bound_by(&mut self, activity: &mut Activity, enter: Option<Callback>) -> Result<Vec<Drive>, Outcome> {
        self.own().motor.drives.clear();
        self.maybe(activity, enter, &[], Role::Enter(0))?;
        Ok(self.own().motor.drives.drain(..).map(|drive| Drive { serial: 0, ..drive }).collect())
    }

    /// Runs `work` and then undoes everything that it did.
    fn dry<T>(
        &mut self,
        activity: &mut Activity,
        work: impl FnOnce(&mut Self, &mut Activity) -> Result<T, Outcome>,
    ) -> Option<T> {
        let mut saved = (self.own().clone(), activity.data.clone(), std::mem::take::<Outbox>(self.context.outbox));
        self.context.outbox.usage.strikes = std::mem::take(&mut saved.2.usage.rehearsed);
        let result = work(self, activity);
        saved.2.usage.rehearsed = std::mem::take(&mut self.context.outbox.usage.strikes);
        self.rehearsal_faults.append(&mut self.context.outbox.problems);
        (*self.own(), activity.data, *self.context.outbox) = saved;
        result.ok()
    }

    /// Replaces the drives that a scope's `enter` bound, where the edit has changed them; all, if it has mended it.
    fn rebind(&mut self, scope: u32, before: Option<&[Drive]>, now: &[Drive]) {
        if before == Some(now) {
            return;
        }
        let own = self.own();
        let from_enter = |drive: &Drive| drive.scope == scope && drive.entered;
        if let Some(before) = before
            && before.len() == now.len()
            && own.motor.drives.iter().filter(|drive| from_enter(drive)).count() == now.len()
        {
            // One for one, so that handles stay good and a drive whose weight alone changed keeps its goal.
            for (live, (before, now)) in
                own.motor.drives.iter_mut().filter(|drive| from_enter(drive)).zip(before.iter().zip(now))
            {
                (live.weight, live.life) = (now.weight, now.life);
                if before.kind != now.kind {
                    live.kind = now.kind.clone();
                }
            }
            return;
        }
        own.motor.drives.retain(|drive| !from_enter(drive));
        for drive in now {
            let serial = own.next_serial();
            own.motor.drives.push(Drive { serial, scope, ..drive.clone() });
        }
    }
}

/// The arguments that differ, if they are all numbers that both calls have.
fn changed_numbers(before: &Table, now: &Table) -> Option<Table> {
    if before.entries().len() != now.entries().len() {
        return None;
    }
    let changed = before.entries().iter().zip(now.entries()).filter(|(before, now)| before != now);
    let numbers = changed.map(|(before, now)| {
        (before.0 == now.0 && before.1.as_number().and(now.1.as_number()).is_some()).then(|| now.clone())
    });
    numbers.collect::<Option<Vec<_>>>().map(Table::new)
}
