//! Starting, thinking and stopping: the life cycle that every kind of activity shares.
//!
//! Here and in `kinds`, `Err(outcome)` means "this activity is over". Whoever gets that back calls `conclude`, so every
//! `enter` meets exactly one `exit` however the end came.

use super::activity::{Activity, Slot};
use super::agent::ActivityTree;
use super::callbacks::Role;
use super::definition::{Call, Callback, Definition, Given};
use super::kinds::{dispatch, find};
use super::mailbox::Payload;
use super::outcome::{Outcome, Status};
use super::suspensions::Offender;
use super::thinker::{NamedMatch, Thinker};
use crate::base::{Code, Value};
use crate::locomotion::Life;
use crate::world::Message;

/// How deep activities may nest.
const DEEPEST_NESTING: usize = 200;
/// The activities that one agent may start in one think.
const MOST_STARTS: u32 = 1000;

impl Thinker<'_> {
    pub fn think(&mut self, tree: &mut ActivityTree) {
        self.dt = self.context.world().seconds_since(tree.last_think);
        self.last_think = tree.last_think;
        tree.last_think = self.now();
        self.mailbox.messages = std::mem::take(&mut tree.inbox);
        if tree.root.is_none() || !self.mailbox.messages.is_empty() {
            self.sleep.wake();
        }
        // The drives of the last think stay in force until this one is over, so that their signals can be read.
        for drive in &mut self.agent().motor.drives {
            if drive.life == Life::Think {
                drive.life = Life::Expiring;
            }
        }
        self.think_root(tree);
        self.agent().motor.drives.retain(|drive| drive.life != Life::Expiring);
        self.record_messages();
        self.publish_profile();
        tree.sleep = self.sleep;
    }

    #[inline]
    fn think_root(&mut self, tree: &mut ActivityTree) {
        let root = match &mut tree.root {
            Some(Slot::Ended(_)) => return,
            Some(root) => root,
            None => {
                self.root_group = self.context.group().unwrap_or_default();
                tree.root_group = self.root_group;
                tree.root.insert(self.start_root())
            }
        };
        self.think_slot(root);
        // A failure that came of a script error has been reported as that.
        if let Slot::Ended(Outcome { status: Status::Failed, broken: false, value }) = root {
            self.report_root_failure(value);
        }
    }

    fn start_root(&mut self) -> Slot {
        match &self.own_root_call() {
            Some(call) => self.start(call),
            None => Slot::Ended(Outcome::new(Status::Done, Value::Nil)),
        }
    }

    /// Ends whatever the agent is running, so that its next think starts afresh. `unread` are the messages that were
    /// on their way to it, which still count toward an episode.
    pub fn cancel_all(mut self, tree: &mut ActivityTree, unread: Vec<Message>) {
        self.mailbox.messages = unread;
        if let Some(mut root) = tree.root.take() {
            self.cancel(&mut root);
        }
        self.publish_profile();
    }

    /// Starts a call that may be left to a function of the activity.
    pub(super) fn start_given(&mut self, activity: &mut Activity, call: &Given<Call>) -> Result<Slot, Outcome> {
        let call = self.evaluate(activity, call, Call::parse)?;
        Ok(self.start(&call))
    }

    /// Starts a call of the activity that is thinking, whose script's own definitions it may name by their short names.
    pub(super) fn start(&mut self, call: &Call) -> Slot {
        let script = self.chain.last().map_or("", |link| &self.library.get(link.def).script);
        self.start_from_script(script, call, None)
    }

    /// Starts a call that no script wrote, so that no script's short names can change what it means. If the call has
    /// waited for a `find` with an `as`, what was `found` becomes a field of its `self`.
    pub(super) fn start_by_full_name(&mut self, call: &Call, found: Option<NamedMatch>) -> Slot {
        self.start_from_script("", call, found)
    }

    pub(super) fn start_from_script(&mut self, script: &str, call: &Call, found: Option<NamedMatch>) -> Slot {
        self.starts += 1;
        let def = match self.library.activity(call, script) {
            Ok(def) => def,
            Err(message) => return Slot::Ended(self.report_bad_start(&call.name, Code::BadCall, message)),
        };
        if self.has_started_too_much() {
            let caller = self.chain.last().map_or(&call.name, |link| &self.library.get(link.def).name);
            return Slot::Ended(self.report_runaway(caller));
        }
        let definition = self.library.get(def);
        let name = definition.name.clone();
        if self.context.is_suspended(|| Offender::Definition(name.clone())) {
            self.has_run_away = true;
            return Slot::Ended(Outcome::suspended(&name));
        }
        let args = self.library.arguments(def, &call.args, script);
        if let Some(argument) = find::unbound_argument(call) {
            return find::enter(self, Call { name, args }, argument.wanted);
        }
        let scope = self.agent().next_serial();
        let mut activity = Activity::new(name, def, scope, self.now(), args);
        if let Some(found) = found {
            activity.data.set(&found.name, found.value);
        }
        let applies = self.within(&mut activity, |thinker, activity| {
            thinker.require(activity, definition.applicable, "is not applicable")
        });
        if let Err(refusal) = applies {
            self.agent().end_scope(scope);
            return Slot::Ended(refusal);
        }
        self.enter(activity)
    }

    /// Starts an activity whose `applicable` has already been asked, and has held.
    pub(super) fn start_applicable(&mut self, activity: Activity) -> Slot {
        self.starts += 1;
        if self.context.is_suspended(|| Offender::Definition(activity.name.clone())) {
            return Slot::Ended(Outcome::suspended(&activity.name));
        }
        if self.has_started_too_much() {
            return Slot::Ended(self.report_runaway(&activity.name));
        }
        let scope = self.agent().next_serial();
        self.enter(Activity { scope, ..activity })
    }

    fn has_started_too_much(&self) -> bool {
        self.chain.len() >= DEEPEST_NESTING || self.starts > MOST_STARTS
    }

    /// Fails the activity unless a test holds. The failure's value is the activity's name, followed by `otherwise`.
    fn require(&mut self, activity: &mut Activity, test: Option<Callback>, otherwise: &str) -> Result<(), Outcome> {
        if self.holds(activity, test, &[])? {
            return Ok(());
        }
        Err(Outcome::new(Status::Failed, Value::text(format!("{} {otherwise}", activity.name))))
    }

    /// Runs `work`, which tries something in place of the `slots`. They are cancelled just before it first calls an
    /// `enter`, so that two rivals never hold drives at once. If it calls none, they run on undisturbed.
    pub(super) fn in_place_of<T>(&mut self, slots: &mut [&mut Slot], work: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.set_aside.len();
        self.set_aside.extend(slots.iter_mut().map(|slot| std::mem::replace(&mut **slot, cancelled())));
        let result = work(self);
        for (slot, set_aside) in slots.iter_mut().zip(self.set_aside.drain(first..)) {
            **slot = set_aside;
        }
        result
    }

    fn cancel_what_is_set_aside(&mut self) {
        for position in 0..self.set_aside.len() {
            let mut slot = std::mem::replace(&mut self.set_aside[position], cancelled());
            self.cancel(&mut slot);
        }
    }

    fn enter(&mut self, mut activity: Activity) -> Slot {
        self.entries += 1;
        let definition = self.library.get(activity.def);
        if definition.enter.is_some() || definition.machine().is_some() {
            self.cancel_what_is_set_aside();
        }
        let entered = self.within_or_conclude(&mut activity, |thinker, activity| {
            thinker.invoke_optional(activity, definition.enter, &[], Role::Enter { scope: activity.scope })?;
            dispatch::enter(thinker, activity, definition)
        });
        match entered {
            Ok(()) => Slot::Running(Box::new(activity)),
            Err(outcome) => Slot::Ended(outcome),
        }
    }

    /// Lets the activity in a slot think, and leaves its outcome there if it ends.
    pub(super) fn think_slot(&mut self, slot: &mut Slot) {
        let Slot::Running(activity) = slot else { return };
        let went_on = self.within_or_conclude(activity, |thinker, activity| {
            // A message that is spent within this activity is still new to those alongside it.
            let spent_above = thinker.mailbox.spent.len();
            let went_on = thinker.think_activity(activity);
            thinker.mailbox.spent.truncate(spent_above);
            find::take_matches(thinker, activity);
            went_on
        });
        if let Err(outcome) = went_on {
            *slot = match activity.waiting_call.take() {
                Some(call) => find::start_waiting_call(self, *call, outcome),
                None => Slot::Ended(outcome),
            };
        }
    }

    /// Lets the activity's child think, if it has one.
    #[inline]
    pub(super) fn think_child(&mut self, activity: &mut Activity) {
        if let Some(child) = &mut activity.child {
            self.think_slot(child);
        }
    }

    fn think_activity(&mut self, activity: &mut Activity) -> Result<(), Outcome> {
        let definition = self.library.get(activity.def);
        if !std::mem::take(&mut self.keep_already_asked) {
            self.require(activity, definition.keep, "was ended by its `keep`")?;
        }
        self.call_handlers(activity, definition)?;
        dispatch::think(self, activity, definition)
    }

    /// Hands each message to the activity's handler for it, in the order in which they came.
    #[inline]
    fn call_handlers(&mut self, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
        for index in 0..self.mailbox.messages.len() {
            let message = &self.mailbox.messages[index];
            let Some(handler) = definition.handler_of(&message.name) else { continue };
            if self.mailbox.is_spent(index) {
                continue;
            }
            let payload = Payload::of_message(message);
            self.mailbox.heard.push(index);
            self.invoke_optional(activity, Some(handler), payload.as_args(), Role::Act { scope: activity.scope })?;
        }
        Ok(())
    }

    /// Runs `work` with the activity as the innermost link of the chain, and stops the activity if that ends it.
    #[inline]
    pub(super) fn within_or_conclude<T>(
        &mut self,
        activity: &mut Activity,
        work: impl FnOnce(&mut Self, &mut Activity) -> Result<T, Outcome>,
    ) -> Result<T, Outcome> {
        self.within(activity, |thinker, activity| {
            work(thinker, activity).map_err(|outcome| thinker.conclude(activity, outcome))
        })
    }

    /// Stops an activity that has ended by itself, and returns its final outcome.
    fn conclude(&mut self, activity: &mut Activity, mut outcome: Outcome) -> Outcome {
        if outcome.status == Status::Done
            && let Err(error) = dispatch::succeed(self, activity, self.library.get(activity.def))
        {
            outcome = error;
        }
        self.stop(activity, outcome.status);
        outcome
    }

    /// Stops the activity in a slot from outside, if it is still running.
    pub(super) fn cancel(&mut self, slot: &mut Slot) {
        if let Slot::Running(activity) = slot {
            self.within(activity, |thinker, activity| thinker.stop(activity, Status::Cancelled));
            *slot = cancelled();
        }
    }

    /// Cancels an activity's child, if it has one, and leaves it with none.
    pub(super) fn cancel_child(&mut self, activity: &mut Activity) {
        if let Some(mut child) = activity.child.take() {
            self.cancel(&mut child);
        }
    }

    /// Stops the child, then whatever else the activity's kind holds, then the activity itself.
    fn stop(&mut self, activity: &mut Activity, reason: Status) {
        self.sleep.wake();
        let definition = self.library.get(activity.def);
        self.cancel_child(activity);
        dispatch::stop(self, activity, definition, reason);
        // An `exit` that fails has been reported, and changes nothing: the activity is ending anyway.
        let role = Role::Act { scope: activity.scope };
        let _ = self.invoke_optional(activity, definition.exit, &[Value::text(reason.word())], role);
        self.agent().end_scope(activity.scope);
    }
}

fn cancelled() -> Slot {
    Slot::Ended(Outcome::new(Status::Cancelled, Value::Nil))
}
