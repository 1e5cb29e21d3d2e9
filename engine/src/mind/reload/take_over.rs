//! The first act of the new code: pointing a tree at the new definitions, and replacing what the edit has changed.

use super::dry_run::{CallChange, DryRunPair};
use super::migration::{Migration, OldRootCall};
use crate::base::{Name, Table, Value};
use crate::locomotion::DriveKind;
use crate::mind::activity::{Activity, Slot};
use crate::mind::agent::ActivityTree;
use crate::mind::definition::{Call, Given};
use crate::mind::kinds::dispatch;
use crate::mind::outcome::{Outcome, Status};
use crate::mind::suspensions::Failures;
use crate::mind::thinker::Thinker;

impl Thinker<'_> {
    /// Carries on with a tree that the old code has handed over, or that a save held.
    pub fn take_over(mut self, tree: &mut ActivityTree, migration: &mut Migration) {
        if let Some(root) = &mut tree.root {
            self.link(root, migration);
        }
        if migration.files_may_differ {
            self.agent().failures = Failures::default();
        }
        self.resample_drives(migration);
        if let Some(root) = &mut tree.root
            && !self.carry_on_root(root, migration)
        {
            tree.root = None;
        }
        self.publish_profile();
    }

    /// Makes a tree that was serialised under this very library ready to run again.
    pub fn relink(mut self, tree: &mut ActivityTree) {
        if let Some(root) = &mut tree.root {
            self.link(root, &mut Migration::default());
        }
        // These drives have been sampled before, by the same code and without a fault.
        let _ = self.sample_drives();
    }

    /// Points a tree at the definitions of the same names. An activity that does not fit is dropped without its `exit`.
    /// That can happen only to a save, whose old code is not there to run.
    fn link(&mut self, slot: &mut Slot, migration: &mut Migration) {
        let Slot::Running(activity) = slot else { return };
        match dispatch::successor(activity, self.library) {
            Ok(def) => {
                activity.def = def;
                dispatch::link(activity, self.library.get(def));
                for slot in activity.slots_mut() {
                    self.link(slot, migration);
                }
            }
            Err(misfit) => {
                self.abandon(activity);
                *slot = migration.displace(&activity.name, misfit);
            }
        }
    }

    /// Unbinds the drives of an activity and of all that is below it, and calls no script.
    fn abandon(&mut self, activity: &Activity) {
        for scope in activity.scopes() {
            self.agent().end_scope(scope);
        }
        for child in activity.slots().filter_map(Slot::running) {
            self.abandon(child);
        }
    }

    /// Samples the designer's own drives again, under the new code, and unbinds those that it does not define.
    fn resample_drives(&mut self, migration: &mut Migration) {
        let library = self.library;
        for drive in &mut self.agent().motor.drives {
            if let DriveKind::Custom { name, table, .. } = &mut drive.kind {
                *table = None;
                if library.drive(name, "").is_err() {
                    migration.notices.push(format!("the drive `{name}` is gone, so it was unbound"));
                }
            }
        }
        if let Err(fault) = self.sample_drives() {
            self.report(&fault, None);
        }
    }

    fn carry_on_root(&mut self, root: &mut Slot, migration: &mut Migration) -> bool {
        // Whatever made the root give up, such as a wall or a misspelt place, the edit may have mended.
        if migration.files_may_differ && root.outcome().is_some_and(|outcome| outcome.status == Status::Failed) {
            return false;
        }
        let old_root_call = std::mem::take(&mut migration.old_root_call);
        let root_call = self.own_root_call();
        let change = match &old_root_call {
            OldRootCall::Known(before) => CallChange { before: before.as_ref(), now: root_call.as_ref() },
            OldRootCall::Unknown => CallChange::NONE,
        };
        self.carry_on(root, change, migration)
    }

    /// Lets what is in `slot` go on if its call has not changed, or has changed only in its numbers and the calls that
    /// it is given. Otherwise this ends it and returns false, for the caller to start the new call.
    pub(in crate::mind) fn carry_on(&mut self, slot: &mut Slot, change: CallChange, migration: &mut Migration) -> bool {
        let activity = match slot {
            Slot::Running(activity) => activity,
            Slot::Ended(outcome) => return change.is_unchanged() && !migration.restarts(outcome),
        };
        let Some(retuned) = self.retuned_arguments(activity, change) else {
            self.cancel(slot);
            return false;
        };
        let refreshed =
            self.within_or_conclude(activity, |thinker, activity| thinker.refresh(activity, &retuned, migration));
        if let Err(outcome) = refreshed {
            *slot = Slot::Ended(outcome);
        }
        true
    }

    /// Gives an activity its `retuned` arguments, and replaces whatever they or the edit have changed.
    fn refresh(&mut self, activity: &mut Activity, retuned: &Table, migration: &mut Migration) -> Result<(), Outcome> {
        let definition = self.library.get(activity.def);
        let mut before = migration.dry_runs.remove(&activity.scope);
        if before.is_none() && !retuned.is_empty() {
            // The code is the same, so it can stand in for the old code while the arguments are still the old ones.
            before = Some(dispatch::dry_run(self, activity, definition));
        }
        for (name, value) in retuned.fields() {
            activity.args.set(name, value.clone());
            activity.data.set(name, value.clone());
        }
        let dry_runs = before.map(|before| DryRunPair { before, now: dispatch::dry_run(self, activity, definition) });
        if let Some(pair) = &dry_runs {
            self.warn_of_new_problems(pair);
            self.agent().rebind(activity.scope, pair.before.drives.as_deref(), pair.now.drives.as_deref());
        }
        dispatch::refresh(self, activity, definition, dry_runs.as_ref(), migration)
    }

    /// Warns of what fails only under the new code. What failed alike under the old fails for being out of its time.
    fn warn_of_new_problems(&mut self, dry_runs: &DryRunPair) {
        for problem in &dry_runs.now.problems {
            if dry_runs.before.problems.iter().all(|old| old.message != problem.message) {
                self.context.outbox.problems.push(problem.clone().warning());
            }
        }
    }

    /// Makes an activity's child what its `run`, or that of its state, now calls for.
    pub(in crate::mind) fn refresh_run(
        &mut self,
        activity: &mut Activity,
        run: Option<&Given<Call>>,
        dry_runs: Option<&DryRunPair>,
        migration: &mut Migration,
    ) -> Result<(), Outcome> {
        let change = CallChange::between(dry_runs, |dry_run| dry_run.run.as_ref());
        let goes_on = match (&mut activity.child, run) {
            (Some(child), Some(_)) => self.carry_on(child, change.ignoring_failure(), migration),
            // A state that runs nothing keeps the verdict of its `update` here, until a transition takes it.
            (Some(verdict @ Slot::Ended(_)), None) => self.carry_on(verdict, change, migration),
            (Some(Slot::Running(_)), None) | (None, _) => false,
        };
        if !goes_on {
            self.cancel_child(activity);
            if let Some(run) = run {
                activity.child = Some(self.start_given(activity, run)?);
            }
        }
        Ok(())
    }

    /// The new values of the arguments that have changed, or `None` if the activity must start again to get them.
    fn retuned_arguments(&self, activity: &Activity, change: CallChange) -> Option<Table> {
        if change.is_unchanged() {
            return Some(Table::default());
        }
        let before = change.before?;
        let now = change.now?;
        // A search runs in the slot of the call that waits for it, so the call's arguments are not the search's own.
        if before.name != now.name || activity.waiting_call.is_some() {
            return None;
        }
        let changed = changed_arguments(&before.args, &now.args, &self.library.get(activity.def).calls)?;
        let caller = self.chain.last().map_or("", |link| &self.library.get(link.def).script);
        Some(self.library.arguments(activity.def, &changed, caller))
    }
}

/// The entries that differ, if both tables have them, and they are all numbers or among the `calls`.
fn changed_arguments(before: &Table, now: &Table, calls: &[Name]) -> Option<Table> {
    if before.entries().len() != now.entries().len() {
        return None;
    }
    let mut changed = Vec::new();
    for ((old_key, old_value), (key, value)) in before.entries().iter().zip(now.entries()) {
        if old_key != key {
            return None;
        }
        match (old_value, value) {
            _ if old_value == value => {}
            (Value::Number(_), Value::Number(_)) => changed.push((key.clone(), value.clone())),
            _ if key.as_text().is_some_and(|key| calls.contains(key)) => changed.push((key.clone(), value.clone())),
            _ => return None,
        }
    }
    Some(Table::new(changed))
}
