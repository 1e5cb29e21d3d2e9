//! Carrying a task over to an edited definition.

use super::lookahead::plan_ahead;
use super::methods::steps_of;
use crate::mind::activity::{Activity, ActivityState};
use crate::mind::definition::{Call, Definition, Task};
use crate::mind::reload::dry_run::{CallChange, DryRun, DryRunPair};
use crate::mind::reload::migration::{Migration, Misfit};
use crate::mind::thinker::Thinker;

pub fn misfit(edited: &Definition) -> Option<Misfit> {
    if edited.task().is_some() {
        None
    } else if edited.machine().is_some() {
        Some(Misfit::became(edited))
    } else {
        Some(Misfit::NoLongerTask)
    }
}

pub fn dry_run(thinker: &mut Thinker, activity: &mut Activity, definition: &Definition, task: &Task) -> DryRun {
    DryRun {
        steps: dry_run_steps(thinker, activity, task),
        drives: thinker.dry_run_enter(activity, definition.enter),
        ..DryRun::default()
    }
}

/// The steps that the present method comes to or, with `lookahead`, that the whole task does.
fn dry_run_steps(thinker: &mut Thinker, activity: &mut Activity, task: &Task) -> Option<Vec<Option<Call>>> {
    let state_before = activity.task()?.clone();
    let method = state_before.method_in(task)?;
    let steps = thinker.without_effects(activity, |thinker, activity| {
        if !task.lookahead {
            return steps_of(thinker, activity, method).map(Some);
        }
        thinker.agent().memory = state_before.planned_from.clone();
        Ok(plan_ahead(thinker, activity, task)?.map(|plan| plan.steps))
    });
    *activity.state.task_mut() = state_before;
    thinker.has_run_away = false;
    steps.flatten()
}

/// Lets the running step go on, unless the edit has changed it or taken its method away. The steps after it follow the
/// new code.
pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    task: &Task,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) {
    let ActivityState::Task(state) = &mut activity.state else { return };
    if migration.files_may_differ {
        state.rejected.clear();
    }
    let next = state.next;
    let mut method_goes_on = state.method_in(task).is_some();
    let mut step_is_gone = false;
    let mut change = CallChange::NONE;
    if let Some(pair) = dry_runs.filter(|pair| pair.before.steps != pair.now.steps) {
        match &pair.now.steps {
            None => method_goes_on = false,
            // A new plan that does not begin with what has been done must be made again from how things stand.
            Some(steps) if task.lookahead && steps.get(..next) != state.steps.get(..next) => method_goes_on = false,
            Some(steps) => {
                change = CallChange::between(dry_runs, |dry_run| dry_run.steps.as_ref()?.get(next)?.as_ref());
                step_is_gone = next >= steps.len();
                state.steps.clone_from(steps);
            }
        }
    }
    if !method_goes_on {
        state.method = None;
    }
    if !method_goes_on || step_is_gone {
        thinker.cancel_child(activity);
    } else if let Some(child) = &mut activity.child
        && !thinker.carry_on(child, change, migration)
    {
        // The step starts again at the next think.
        activity.child = None;
    }
}
