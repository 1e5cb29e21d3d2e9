//! Carrying a task over to an edited definition.

use super::lookahead::plan_ahead;
use super::methods::steps_of;
use crate::mind::activity::{Activity, ActivityState, TaskState};
use crate::mind::definition::{Call, Definition, Given, Method, Steps, Task};
use crate::mind::reload::alignment::Alignment;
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

/// An unnamed method is called by its position, so its name changes when methods above it come or go.
pub fn follow_method(state: &mut TaskState, old: &Definition, edited: &Definition) {
    let (Some(old), Some(edited)) = (old.task(), edited.task()) else { return };
    let is_present = |method: &Method| Some(&method.name) == state.method.as_ref();
    let Some(position) = old.methods.iter().position(|method| method.is_unnamed && is_present(method)) else { return };
    let summaries = |task| Vec::from_iter(MethodSummary::of_each(task));
    let alignment = Alignment::new(&summaries(old), &summaries(edited), MethodSummary::is, MethodSummary::resembles);
    state.method = alignment.new_position(position).map(|position| edited.methods[position].name.clone());
}

/// What a method is recognised by after an edit.
struct MethodSummary<'a> {
    method: &'a Method,
    listed_steps: Option<Vec<Option<Call>>>,
    steps_source: Option<String>,
    applicable_source: Option<String>,
}

impl<'a> MethodSummary<'a> {
    fn of_each(task: &'a Task) -> impl Iterator<Item = Self> {
        task.methods.iter().map(|method| Self {
            method,
            listed_steps: listed_steps(method),
            steps_source: method.written.field("steps").function_source(),
            applicable_source: method.written.field("applicable").function_source(),
        })
    }

    fn is(&self, edited: &Self) -> bool {
        if self.method.is_unnamed {
            self.has_steps_of(edited) && self.applicable_source == edited.applicable_source
        } else {
            self.method.name == edited.method.name
        }
    }

    fn resembles(&self, edited: &Self) -> bool {
        self.method.is_unnamed && (self.has_steps_of(edited) || self.applicable_source == edited.applicable_source)
    }

    fn has_steps_of(&self, other: &Self) -> bool {
        self.listed_steps == other.listed_steps && self.steps_source == other.steps_source
    }
}

/// A method's steps, unless a function gives the whole list.
fn listed_steps(method: &Method) -> Option<Vec<Option<Call>>> {
    let Steps::Listed(steps) = &method.steps else { return None };
    let calls = steps.iter().map(|step| match step {
        Given::Fixed(call) => Some(call.clone()),
        Given::Computed(_) => None,
    });
    Some(calls.collect())
}

/// The steps of the present method on each side of an edit. They are `None` where they could not be worked out.
struct StepsEdit {
    before: Option<Vec<Option<Call>>>,
    now: Option<Vec<Option<Call>>>,
}

/// Lets the running step go on from wherever it now stands, unless the edit has changed it or taken its method away.
/// The steps after it follow the new code.
pub fn refresh(
    thinker: &mut Thinker,
    activity: &mut Activity,
    task: &Task,
    dry_runs: Option<&DryRunPair>,
    migration: &mut Migration,
) {
    let ActivityState::Task(state) = &mut activity.state else { return };
    // A save keeps them, since the edit may be no more than a newer standard library.
    if migration.files_may_differ && !migration.is_edited_save {
        state.rejected.clear();
    }
    let edit = match dry_runs {
        _ if migration.is_edited_save && !task.lookahead => edit_since_save(state, task),
        Some(DryRunPair { before, now }) if before.steps != now.steps => {
            Some(StepsEdit { before: before.steps.clone(), now: now.steps.clone() })
        }
        _ => None,
    };
    let change = match &edit {
        _ if state.method_in(task).is_none() => {
            state.method = None;
            None
        }
        Some(edit) => adopt_steps(state, task, edit),
        None => Some(CallChange::NONE),
    };
    let Some(change) = change else { return thinker.cancel_child(activity) };
    if let Some(child) = &mut activity.child
        && !thinker.carry_on(child, change, migration)
    {
        // The step starts again at the next think.
        activity.child = None;
    }
}

/// Gives a task its new steps. Returns what has become of the running one, or `None` if that cannot go on.
fn adopt_steps<'e>(state: &mut TaskState, task: &Task, edit: &'e StepsEdit) -> Option<CallChange<'e>> {
    let next = state.next;
    // A new plan that does not begin with what has been done must be made again from how things stand.
    let fits_past = |steps: &&Vec<Option<Call>>| !task.lookahead || steps.get(..next) == state.steps.get(..next);
    let Some(steps) = edit.now.as_ref().filter(fits_past) else {
        state.method = None;
        return None;
    };
    state.steps.clone_from(steps);
    let before = edit.before.as_deref().unwrap_or_default();
    if !task.lookahead && next < before.len() {
        let alignment = Alignment::of_calls(before, steps);
        let Some(position) = alignment.new_position(next) else {
            state.next = alignment.place_of(next);
            return None;
        };
        state.next = position;
    }
    Some(CallChange { before: before.get(next).and_then(Option::as_ref), now: steps.get(state.next)?.as_ref() })
}

/// A save holds the steps that its task was carrying out, so an edit to steps that are listed shows without old code.
fn edit_since_save(state: &mut TaskState, task: &Task) -> Option<StepsEdit> {
    find_saved_method(state, task);
    let now = listed_steps(state.method_in(task)?)?;
    // The save holds the calls that functions in the list have returned, where the new list has only the functions.
    let is_listed = |call: &Call| now.iter().flatten().any(|listed| listed.name == call.name);
    let has_functions = now.contains(&None);
    let as_listed = |step: &Option<Call>| step.clone().filter(|call| !has_functions || is_listed(call));
    let is_unchanged = |(saved, listed): (&Option<Call>, &Option<Call>)| listed.is_none() || saved == listed;
    if state.steps.len() == now.len() && state.steps.iter().zip(&now).all(is_unchanged) {
        return None;
    }
    Some(StepsEdit { before: Some(state.steps.iter().map(as_listed).collect()), now: Some(now) })
}

/// If the name of a saved method now means one without the running step, looks for an unnamed method that has it.
fn find_saved_method(state: &mut TaskState, task: &Task) {
    let Some(Some(running)) = state.steps.get(state.next) else { return };
    let has_running =
        |method: &Method| listed_steps(method).is_some_and(|steps| steps.iter().flatten().any(|it| it == running));
    let may_have_it = |method: &Method| listed_steps(method).is_none_or(|steps| steps.contains(&None));
    let stays = state.method_in(task).is_some_and(|it| !it.is_unnamed || has_running(it) || may_have_it(it));
    if state.method.is_some()
        && !stays
        && let Some(method) = task.methods.iter().find(|method| method.is_unnamed && has_running(method))
    {
        state.method = Some(method.name.clone());
    }
}
