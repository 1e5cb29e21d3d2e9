//! Tasks: trying methods in order, and carrying out their steps.
//!
//! A task expands only as far as its next action. A step that is itself a task becomes a child and chooses its
//! method when its turn comes, with what the agent knows by then.

use serde::{Deserialize, Serialize};

use super::life_cycle::Role;
use super::{
    Activity, Call, DecisionKind, Definition, Given, Kind, Method, Outcome, Slot, Status, Steps, Task, Thinker,
};
use crate::base::{Name, Table, Value};

/// Activities that an agent starts in one think before its tasks leave the rest for the next.
const STARTS_BEFORE_RESTING: u32 = 500;
/// Times that a task may turn straight into itself without finishing a step.
const MOST_SPINS: u32 = 200;
/// Seconds before the first replan. Each later one waits twice as long, up to 64 times this.
const BACK_OFF: f64 = 0.1;

/// How far a task has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TaskState {
    /// The method being carried out; `None` until one is chosen.
    pub method: Option<Name>,
    /// `None` is a function in a list of steps, which is asked when its turn comes.
    pub steps: Vec<Option<Call>>,
    pub next: usize,
    pub rejected: Vec<Rejection>,
    /// What the last step that finished returned.
    result: Value,
    replans: u32,
    spins: u32,
    /// The tick before which it does nothing.
    resting_until: u64,
    /// The `memory` that a whole plan was made from, for making it again under edited code.
    pub(super) planned_from: Table,
    broken: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejection {
    pub method: Name,
    pub why: String,
    /// Whether it was tried and failed, rather than only found not to apply.
    pub tried: bool,
}

impl TaskState {
    pub(super) fn has_rejected(&self, method: &Method) -> bool {
        self.rejected.iter().any(|rejection| rejection.method == method.name)
    }

    pub(super) fn reject(&mut self, method: &Name, why: impl Into<String>, tried: bool) {
        self.rejected.push(Rejection { method: method.clone(), why: why.into(), tried });
    }
}

pub(super) fn agenda(activity: &mut Activity) -> &mut TaskState {
    activity.agenda.get_or_insert_default()
}

impl Thinker<'_> {
    pub(super) fn think_task(
        &mut self,
        activity: &mut Activity,
        definition: &Definition,
        task: &Task,
    ) -> Result<(), Outcome> {
        loop {
            activity.child.iter_mut().for_each(|child| self.think_slot(child));
            self.take_findings(activity);
            match activity.child.take_if(|child| child.outcome().is_some()) {
                Some(Slot::Ended(outcome)) => self.step_ended(activity, task, &outcome)?,
                _ if activity.child.is_some() => return Ok(()),
                _ => {}
            }
            if self.now() < agenda(activity).resting_until || self.starts >= STARTS_BEFORE_RESTING {
                return Ok(());
            }
            if agenda(activity).method.is_none() {
                self.choose(activity, task)?;
            } else {
                self.start_step(activity, definition, task)?;
            }
        }
    }

    fn step_ended(&mut self, activity: &mut Activity, task: &Task, outcome: &Outcome) -> Result<(), Outcome> {
        // This think's messages were for the step that has just ended.
        self.spent.extend(0..self.messages.len());
        if self.runaway {
            return Err(outcome.inherited());
        }
        let (now, rate) = (self.now(), self.context.world().tick_rate);
        let reason =
            outcome.value.as_text().map_or_else(|| self.context.world().describe(&outcome.value), Name::to_string);
        let (name, agenda) = (activity.name.clone(), agenda(activity));
        let step =
            agenda.steps.get(agenda.next).and_then(Option::as_ref).map_or("a step".into(), |call| call.name.clone());
        let failure = (outcome.status != Status::Done).then(|| reason.as_str().into());
        self.note_always(|| DecisionKind::Stepped { task: name, step: step.clone(), failure });
        if outcome.status == Status::Done {
            (agenda.result, agenda.next, agenda.spins) = (outcome.value.clone(), agenda.next + 1, 0);
            return Ok(());
        }
        agenda.broken |= outcome.broken;
        let method = agenda.method.take().unwrap_or_default();
        if task.lookahead && agenda.replans < task.retries {
            agenda.back_off(now, rate);
        } else {
            agenda.reject(&method, format!("{step} failed: {reason}"), true);
            agenda.replans *= u32::from(!task.lookahead);
        }
        Ok(())
    }

    fn choose(&mut self, activity: &mut Activity, task: &Task) -> Result<(), Outcome> {
        if let Some((method, steps)) =
            if task.lookahead { self.plan_ahead(activity, task)? } else { self.first_applicable(activity, task)? }
        {
            let agenda = agenda(activity);
            (agenda.method, agenda.steps, agenda.next) = (Some(method), steps, 0);
            return Ok(());
        }
        let (name, now, rate) = (activity.name.clone(), self.now(), self.context.world().tick_rate);
        let agenda = agenda(activity);
        if !task.lookahead && agenda.replans < task.retries {
            agenda.rejected.clear();
            agenda.back_off(now, rate);
            return Ok(());
        }
        let reasons: Vec<String> =
            agenda.rejected.iter().map(|rejection| format!("{}: {}", rejection.method, rejection.why)).collect();
        let mut why = format!("{name} has no method left ({})", reasons.join("; "));
        // Each task quotes the one below it, which must not grow without bound.
        why.truncate(why.floor_char_boundary(400));
        Err(Outcome { broken: agenda.broken, ..Outcome::new(Status::Failed, Value::text(why)) })
    }

    fn first_applicable(&mut self, activity: &mut Activity, task: &Task) -> Result<Option<Chosen>, Outcome> {
        for method in &task.methods {
            if agenda(activity).has_rejected(method) {
                continue;
            } else if self.holds(activity, method.applicable, &[])? {
                return Ok(Some((method.name.clone(), self.steps_of(activity, method)?)));
            }
            agenda(activity).reject(&method.name, "not applicable", false);
        }
        Ok(None)
    }

    pub(super) fn steps_of(&mut self, activity: &mut Activity, method: &Method) -> Result<Vec<Option<Call>>, Outcome> {
        match &method.steps {
            Steps::Listed(steps) => Ok(steps
                .iter()
                .map(|step| if let Given::Fixed(call) = step { Some(call.clone()) } else { None })
                .collect()),
            Steps::Computed(steps) => self.evaluate(activity, &Given::Computed(*steps), |value| {
                let list = value.as_table().and_then(|table| table.as_list());
                let list = list
                    .ok_or("`steps` must return a list of calls, as in `{ \"first\", { \"second\", target = x } }`")?;
                list.map(|step| Call::parse(step).map(Some)).collect()
            }),
        }
    }

    /// The call for the step at `index` of a method's `steps`.
    pub(super) fn step_call(
        &mut self,
        activity: &mut Activity,
        method: &Method,
        index: usize,
        known: Option<Call>,
    ) -> Result<Option<Call>, Outcome> {
        match (known, &method.steps) {
            (None, Steps::Listed(steps)) => {
                steps.get(index).map(|step| self.evaluate(activity, step, Call::parse)).transpose()
            }
            (known, _) => Ok(known),
        }
    }

    fn start_step(&mut self, activity: &mut Activity, definition: &Definition, task: &Task) -> Result<(), Outcome> {
        let TaskState { method, steps, next, result, .. } = agenda(activity);
        let (index, last) = (*next, *next + 1 == steps.len());
        let Some(known) = steps.get(index).cloned() else { return Err(Outcome::new(Status::Done, result.clone())) };
        let method = task.methods.iter().find(|other| Some(&other.name) == method.as_ref());
        let Some(call) = method.map(|method| self.step_call(activity, method, index, known)).transpose()?.flatten()
        else {
            // A save has outlived the method that it was in.
            agenda(activity).method = None;
            return Ok(());
        };
        agenda(activity).steps[index] = Some(call.clone());
        let plain = definition.enter.is_none() && definition.exit.is_none() && definition.applicable.is_none();
        let itself = self.library.activity(&call, &definition.script) == Ok(activity.def) && call.unbound().is_none();
        if !(last && plain && itself) {
            activity.child = Some(self.start(&call));
            return Ok(());
        }
        // A task whose last step is itself starts over in place, so a loop written that way can run for ever.
        self.starts += 1;
        let (spins, result) = (agenda(activity).spins + 1, std::mem::take(&mut agenda(activity).result));
        (activity.data, activity.args, activity.started) = (call.args.clone(), call.args, self.now());
        *agenda(activity) = TaskState { spins, result, ..TaskState::default() };
        if spins > MOST_SPINS { Err(self.runs_away(&definition.name)) } else { Ok(()) }
    }

    /// An operator's `effect` applies once it is done, before its `exit`.
    pub(super) fn take_effect(&mut self, activity: &mut Activity) -> Result<(), Outcome> {
        let Kind::Operator { effect, .. } = self.library.get(activity.def).kind else { return Ok(()) };
        self.maybe(activity, effect, &[], Role::Act(activity.scope))
    }
}

/// A method's name, and the steps that it comes to.
pub(super) type Chosen = (Name, Vec<Option<Call>>);

impl TaskState {
    fn back_off(&mut self, now: u64, tick_rate: f64) {
        self.resting_until = now + (BACK_OFF * f64::from(1u32 << self.replans.min(6)) * tick_rate).ceil() as u64;
        self.replans += 1;
    }
}
