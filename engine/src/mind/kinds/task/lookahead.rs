//! Planning a task to its end before acting: depth first and left to right, on a copy of `memory`.

use std::rc::Rc;

use super::methods::{Plan, step_call, steps_of};
use crate::base::{Code, Name, Table};
use crate::mind::activity::{Activity, UNUSED_SCOPE};
use crate::mind::definition::{Call, DefKey, Kind, Method, Task};
use crate::mind::kinds::{behavior, find};
use crate::mind::outcome::Outcome;
use crate::mind::thinker::Thinker;

/// The steps that one search may try, counting those that it takes back.
const MOST_TRIES: usize = 20_000;
/// How deep tasks may be expanded inside one another.
const DEEPEST_EXPANSION: usize = 1000;

/// The steps that are still to be planned, as a linked list. Choice points share its tails, so going back costs nothing.
type PendingSteps = Option<Rc<PendingStep>>;

struct PendingStep {
    call: Call,
    /// The task that named the step.
    caller: DefKey,
    /// How many tasks the step is inside.
    depth: usize,
    rest: PendingSteps,
}

impl Drop for PendingStep {
    /// Drops the rest in a loop, since a long list would overflow the stack if each step dropped the next.
    fn drop(&mut self) {
        while let Some(mut next) = self.rest.take().and_then(Rc::into_inner) {
            self.rest = next.rest.take();
        }
    }
}

/// A step that is a task, with the methods that are still to be tried and the state to try them from.
struct ChoicePoint {
    step: Rc<PendingStep>,
    def: DefKey,
    next_method: usize,
    memory: Table,
    /// How many actions had been planned when the step was reached.
    actions_planned: usize,
}

/// What has been planned so far, and where to go back to from a dead end.
#[derive(Default)]
struct PartialPlan {
    actions: Vec<Call>,
    choice_points: Vec<ChoicePoint>,
}

enum Planned {
    Actions(Vec<Call>),
    /// There is no plan. This says what the last dead end was.
    DeadEnd(String),
}

/// The first method of `task` that leads to a whole plan, with that plan's actions as its steps.
pub fn plan_ahead(thinker: &mut Thinker, activity: &mut Activity, task: &Task) -> Result<Option<Plan>, Outcome> {
    let state = activity.state.task_mut();
    state.rejected.retain(|rejection| rejection.tried);
    state.planned_from = thinker.agent().memory.clone();
    for method in &task.methods {
        if activity.state.task_mut().has_rejected(method) {
            continue;
        }
        match search_and_undo(thinker, activity, method)? {
            Planned::Actions(actions) => {
                let steps = actions.into_iter().map(Some).collect();
                return Ok(Some(Plan { method: method.name.clone(), steps }));
            }
            Planned::DeadEnd(why) => activity.state.task_mut().pass_over(method, why),
        }
    }
    Ok(None)
}

/// Searches for a plan, and then takes back all that the imagined steps stored, sent and printed.
fn search_and_undo(thinker: &mut Thinker, activity: &mut Activity, method: &Method) -> Result<Planned, Outcome> {
    let agent_before = thinker.agent().clone();
    let commands_before = thinker.context.outbox.commands.len();
    let prints_before = thinker.context.outbox.prints.len();
    let planned = search(thinker, activity, method);
    *thinker.agent() = agent_before;
    thinker.context.outbox.commands.truncate(commands_before);
    thinker.context.outbox.prints.truncate(prints_before);
    planned
}

fn search(thinker: &mut Thinker, root: &mut Activity, method: &Method) -> Result<Planned, Outcome> {
    let library = thinker.library;
    let Some(mut pending) = expand(thinker, root, method, 0, None)? else {
        return Ok(Planned::DeadEnd("not applicable".into()));
    };
    let mut plan = PartialPlan::default();
    for _ in 0..MOST_TRIES {
        let Some(step) = pending else { return Ok(Planned::Actions(plan.actions)) };
        let def = resolve(thinker, &step)?;
        let definition = library.get(def);
        let mut imagined = imagine(thinker, def, &step.call);
        // What a `find` will turn up is not known yet, so its step is taken on trust, as an action.
        let awaits_find = find::unbound_argument(&step.call).is_some();
        let applies = awaits_find
            || thinker
                .within(&mut imagined, |thinker, imagined| thinker.holds(imagined, definition.applicable, &[]))?;
        if applies && (awaits_find || definition.task().is_none()) {
            if let Kind::Operator { effect, .. } = definition.kind {
                thinker.within(&mut imagined, |thinker, imagined| behavior::take_effect(thinker, imagined, effect))?;
            }
            plan.actions.push(Call { name: definition.name.clone(), args: step.call.args.clone() });
            pending = step.rest.clone();
            continue;
        }
        if applies {
            let memory = thinker.agent().memory.clone();
            let actions_planned = plan.actions.len();
            plan.choice_points.push(ChoicePoint { step, def, next_method: 0, memory, actions_planned });
        }
        let Some(branch) = next_branch(thinker, &mut plan)? else {
            let why = if applies { "has no applicable method" } else { "is not applicable" };
            return Ok(Planned::DeadEnd(format!("{} {why}", definition.name)));
        };
        pending = branch;
    }
    let message = format!(
        "planning `{}` tried 20,000 steps without finding a plan; make its methods' `applicable` stricter",
        root.name
    );
    Err(thinker.report_mistake(Code::Runaway, message))
}

/// The definition that a step calls. A step that is wrong, or nested too deep, ends the task that is planning.
fn resolve(thinker: &mut Thinker, step: &PendingStep) -> Result<DefKey, Outcome> {
    let library = thinker.library;
    let caller = library.get(step.caller);
    match library.activity(&step.call, &caller.script) {
        Err(message) => Err(thinker.report_bad_start(&step.call.name, Code::BadCall, message)),
        Ok(_) if step.depth > DEEPEST_EXPANSION => Err(thinker.report_runaway(&caller.name)),
        Ok(def) => Ok(def),
    }
}

/// Goes back to the latest task that has another method, even one that was expanded in full, and returns what is then
/// left to plan. It is `None` if no task has.
fn next_branch(thinker: &mut Thinker, plan: &mut PartialPlan) -> Result<Option<PendingSteps>, Outcome> {
    while let Some(point) = plan.choice_points.last_mut() {
        let task = thinker.library.get(point.def).task();
        let Some(method) = task.and_then(|task| task.methods.get(point.next_method)) else {
            plan.choice_points.pop();
            continue;
        };
        point.next_method += 1;
        thinker.agent().memory = point.memory.clone();
        plan.actions.truncate(point.actions_planned);
        let step = &point.step;
        let mut imagined = imagine(thinker, point.def, &step.call);
        let branch = thinker.within(&mut imagined, |thinker, imagined| {
            expand(thinker, imagined, method, step.depth, step.rest.clone())
        })?;
        if branch.is_some() {
            return Ok(branch);
        }
    }
    Ok(None)
}

/// Puts a method's steps in front of the `rest`. It is `None` if the method does not apply.
fn expand(
    thinker: &mut Thinker,
    task: &mut Activity,
    method: &Method,
    depth: usize,
    rest: PendingSteps,
) -> Result<Option<PendingSteps>, Outcome> {
    if !thinker.holds(task, method.applicable, &[])? {
        return Ok(None);
    }
    let mut calls = Vec::new();
    for (index, known) in steps_of(thinker, task, method)?.into_iter().enumerate() {
        calls.extend(step_call(thinker, task, method, index, known)?);
    }
    let mut pending = rest;
    for call in calls.into_iter().rev() {
        pending = Some(Rc::new(PendingStep { call, caller: task.def, depth: depth + 1, rest: pending }));
    }
    Ok(Some(pending))
}

/// An activity that is never entered, and is only a `self` for its callbacks.
fn imagine(thinker: &Thinker, def: DefKey, call: &Call) -> Activity {
    Activity::new(Name::default(), def, UNUSED_SCOPE, thinker.now(), call.args.clone())
}
