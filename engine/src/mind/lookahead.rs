//! Planning a task to its end before acting: depth first and left to right, on a copy of `memory`.

use std::rc::Rc;

use super::task::{Chosen, agenda};
use super::{Activity, Call, DefKey, Kind, Method, Outcome, Task, Thinker};
use crate::base::{Name, Table};

/// Steps that one search may try, counting those that it takes back.
const MOST_TRIES: usize = 20_000;
/// How deep tasks may be expanded inside one another.
const DEEPEST: usize = 1000;

/// What is still to do. Choice points share its tails, so going back costs nothing.
type Pending = Option<Rc<Item>>;

struct Item {
    call: Call,
    /// The task that named it.
    caller: DefKey,
    depth: usize,
    rest: Pending,
}

impl Drop for Item {
    /// A long list would overflow the stack if each item dropped the next.
    fn drop(&mut self) {
        while let Some(mut next) = self.rest.take().and_then(Rc::into_inner) {
            self.rest = next.rest.take();
        }
    }
}

/// A task with methods still to try, and the state to try them from.
struct Choice {
    item: Rc<Item>,
    def: DefKey,
    method: usize,
    memory: Table,
    planned: usize,
}

impl Thinker<'_> {
    /// The first method of `task` that leads to a whole plan, with that plan's actions.
    pub(super) fn plan_ahead(&mut self, activity: &mut Activity, task: &Task) -> Result<Option<Chosen>, Outcome> {
        agenda(activity).rejected.retain(|rejection| rejection.tried);
        agenda(activity).planned_from = self.own().memory.clone();
        for method in &task.methods {
            if agenda(activity).has_rejected(method) {
                continue;
            }
            let (own, outbox) = (self.own().clone(), &self.context.outbox);
            let (sent, printed) = (outbox.commands.len(), outbox.prints.len());
            let found = self.search(activity, method);
            *self.own() = own;
            self.context.outbox.commands.truncate(sent);
            self.context.outbox.prints.truncate(printed);
            match found? {
                Ok(actions) => return Ok(Some((method.name.clone(), actions.into_iter().map(Some).collect()))),
                Err(why) => agenda(activity).reject(&method.name, why, false),
            }
        }
        Ok(None)
    }

    /// The actions, or the last dead end.
    fn search(&mut self, root: &mut Activity, method: &Method) -> Result<Result<Vec<Call>, String>, Outcome> {
        let Some(mut pending) = self.expand(root, method, 0, None)? else { return Ok(Err("not applicable".into())) };
        let (mut actions, mut choices) = (Vec::new(), Vec::<Choice>::new());
        for _ in 0..MOST_TRIES {
            let Some(item) = pending.clone() else { return Ok(Ok(actions)) };
            let def = self.library.activity(&item.call, &self.library.get(item.caller).script);
            let def = def.map_err(|message| self.report(&message.into(), None, Some(&item.call.name)))?;
            let definition = self.library.get(def);
            if item.depth > DEEPEST {
                return Err(self.runs_away(&self.library.get(item.caller).name));
            }
            // What a `find` will turn up is not known yet, so its step is taken on trust.
            let (unbound, mut step) = (item.call.unbound().is_some(), self.imagine(def, &item.call));
            let applies =
                unbound || self.within(&mut step, |this, step| this.holds(step, definition.applicable, &[]))?;
            let mut dead_end = format!("{} is not applicable", definition.name);
            if applies && (unbound || !matches!(definition.kind, Kind::Task(_))) {
                self.within(&mut step, Self::take_effect)?;
                actions.push(Call { name: definition.name.clone(), args: item.call.args.clone() });
                pending = item.rest.clone();
                continue;
            } else if applies {
                dead_end = format!("{} has no applicable method", definition.name);
                choices.push(Choice {
                    item,
                    def,
                    method: 0,
                    memory: self.own().memory.clone(),
                    planned: actions.len(),
                });
            }
            match self.next_branch(&mut choices, &mut actions)? {
                Some(branch) => pending = branch,
                None => return Ok(Err(dead_end)),
            }
        }
        let message = format!(
            "planning `{}` tried 20,000 steps without finding a plan; make its methods' `applicable` stricter",
            root.name
        );
        Err(self.report(&message.into(), None, None))
    }

    /// Goes back to the latest task that has another method, even one that was expanded in full.
    fn next_branch(&mut self, choices: &mut Vec<Choice>, actions: &mut Vec<Call>) -> Result<Option<Pending>, Outcome> {
        while let Some(choice) = choices.last_mut() {
            let Some(method) = self.library.get(choice.def).task().and_then(|task| task.methods.get(choice.method))
            else {
                choices.pop();
                continue;
            };
            choice.method += 1;
            self.own().memory = choice.memory.clone();
            actions.truncate(choice.planned);
            let (mut task, item) = (self.imagine(choice.def, &choice.item.call), &choice.item);
            if let Some(branch) =
                self.within(&mut task, |this, task| this.expand(task, method, item.depth, item.rest.clone()))?
            {
                return Ok(Some(branch));
            }
        }
        Ok(None)
    }

    /// A method's steps in front of `rest`, if it applies.
    fn expand(
        &mut self,
        task: &mut Activity,
        method: &Method,
        depth: usize,
        rest: Pending,
    ) -> Result<Option<Pending>, Outcome> {
        if !self.holds(task, method.applicable, &[])? {
            return Ok(None);
        }
        let steps = self.steps_of(task, method)?.into_iter().enumerate();
        let calls: Vec<Option<Call>> =
            steps.map(|(index, known)| self.step_call(task, method, index, known)).collect::<Result<_, _>>()?;
        let push = |rest: Pending, call: Call| Some(Rc::new(Item { call, caller: task.def, depth: depth + 1, rest }));
        Ok(Some(calls.into_iter().flatten().rev().fold(rest, push)))
    }

    /// An activity that is never entered: only a `self` for its callbacks.
    fn imagine(&self, def: DefKey, call: &Call) -> Activity {
        Activity::new(Name::default(), def, 0, self.now(), call.args.clone())
    }
}
