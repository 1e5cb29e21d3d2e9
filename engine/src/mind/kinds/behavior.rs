//! Behaviors and operators: an `update`, or a `run` that the activity ends with, or both. An operator is a behavior with
//! an `effect`, which is what a task that looks ahead imagines in its place.

use crate::base::Value;
use crate::mind::activity::Activity;
use crate::mind::callbacks::Role;
use crate::mind::definition::{Call, Callback, Definition, Given};
use crate::mind::outcome::{Outcome, Status};
use crate::mind::reload::dry_run::{DryRun, DryRunPair};
use crate::mind::reload::migration::Migration;
use crate::mind::thinker::Thinker;

pub fn enter(thinker: &mut Thinker, activity: &mut Activity, run: Option<&Given<Call>>) -> Result<(), Outcome> {
    if let Some(run) = run {
        activity.child = Some(thinker.start_given(activity, run)?);
    }
    end_with_child(activity)
}

/// An operator that has nothing to run is only its effect, and so is done at once.
pub fn enter_operator(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    run: Option<&Given<Call>>,
) -> Result<(), Outcome> {
    if run.is_none() && definition.update.is_none() {
        return Err(Outcome::new(Status::Done, Value::Nil));
    }
    enter(thinker, activity, run)
}

#[inline]
pub fn think(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
    thinker.update_activity(activity, definition.update)?;
    thinker.think_child(activity);
    end_with_child(activity)
}

fn end_with_child(activity: &Activity) -> Result<(), Outcome> {
    match activity.child_outcome() {
        Some(outcome) => Err(outcome.inherited()),
        None => Ok(()),
    }
}

/// Applies an operator's `effect`.
pub fn take_effect(thinker: &mut Thinker, activity: &mut Activity, effect: Option<Callback>) -> Result<(), Outcome> {
    thinker.invoke_optional(activity, effect, &[], Role::Act { scope: activity.scope })
}

pub fn dry_run(
    thinker: &mut Thinker,
    activity: &mut Activity,
    definition: &Definition,
    run: Option<&Given<Call>>,
) -> DryRun {
    DryRun {
        drives: thinker.dry_run_enter(activity, definition.enter),
        run: run.and_then(|run| thinker.dry_run_call(activity, run)),
        ..DryRun::default()
    }
}

pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    run: Option<&Given<Call>>,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) -> Result<(), Outcome> {
    thinker.refresh_run(activity, run, dry_runs, migration)
}
