//! Starting, thinking and stopping: the life cycle that every kind of activity shares.
//!
//! Inside it, `Err(outcome)` means "this activity is over". Whoever gets that back runs `stop`, so every
//! `enter` meets exactly one `exit` however the end came.

use smallvec::SmallVec;

use super::error_location::{CallStack, Link};
use super::usage::{Offender, suspension};
use super::{
    Activity, ActivityTree, Actor, AgentData, Call, Callback, Context, Definition, Fault, Given, Invocation, Kind,
    Library, Outcome, Returns, Scripts, Sleep, Slot, Status,
};
use crate::base::{Diagnostic, GroupId, Handle, Name, ROOT, Table, Value};
use crate::locomotion::{DriveKind, Life};
use crate::world::{Command, Message};

/// How deep activities may nest.
const DEEPEST: usize = 200;
/// Activities that one agent may start in one think.
const MOST_STARTS: u32 = 1000;

/// Runs one agent's activities for one think.
pub struct Thinker<'a> {
    pub(super) context: Context<'a>,
    pub(super) scripts: &'a mut dyn Scripts,
    pub(super) library: &'a Library,
    pub(super) messages: Vec<Message>,
    /// Messages that have fired a transition, which the activities it started must not react to again.
    pub(super) spent: SmallVec<[usize; 2]>,
    pub(super) chain: SmallVec<[Link; 8]>,
    pub(super) cast_as: GroupId,
    pub(super) dt: f64,
    pub(super) starts: u32,
    /// Whether recursion has run away in this think, so that no task should try it again by another method.
    pub(super) runaway: bool,
    /// Matches of `find`, each for the activity at that depth of the chain.
    pub(super) findings: Vec<(usize, (Name, Value))>,
    /// Whether a repertoire has already asked the `keep` of the activity that thinks next.
    pub(super) kept: bool,
    /// The scopes of the repertoires that have counted this think's messages.
    pub(super) counted: SmallVec<[u32; 2]>,
    /// Messages that a handler or a transition has taken.
    pub(super) heard: SmallVec<[usize; 2]>,
    pub(super) sleep: Sleep,
    /// The errors of the rehearsal that is under way.
    pub(super) rehearsal_faults: Vec<Diagnostic>,
}

/// Why a callback is called, which decides what it returns and how long its drives last.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Asked a yes-or-no question, perhaps at every think.
    Test,
    Update(u32),
    Enter(u32),
    /// Called once, for its effect, in the given scope.
    Act(u32),
    /// Called once, for its value.
    Compute(u32),
}

fn suspended(name: &str) -> Outcome {
    Outcome::new(Status::Error, Value::text(format!("{name} is suspended until the next save")))
}

impl<'a> Thinker<'a> {
    #[inline(always)]
    pub fn new(context: Context<'a>, scripts: &'a mut dyn Scripts, cast_as: GroupId) -> Self {
        let (library, spent, chain) = (context.stage.library, SmallVec::new(), SmallVec::new());
        Self {
            context,
            scripts,
            library,
            messages: Vec::new(),
            spent,
            chain,
            cast_as,
            dt: 0.0,
            starts: 0,
            runaway: false,
            findings: Vec::new(),
            kept: false,
            counted: SmallVec::new(),
            heard: SmallVec::new(),
            sleep: Sleep::FOR_EVER,
            rehearsal_faults: Vec::new(),
        }
    }

    pub fn think(&mut self, plan: &mut ActivityTree) {
        self.dt = self.context.world().seconds_since(plan.last_think);
        plan.last_think = self.now();
        self.messages = std::mem::take(&mut plan.inbox);
        if plan.root.is_none() || !self.messages.is_empty() {
            self.sleep.wake();
        }
        self.own()
            .motor
            .drives
            .iter_mut()
            .filter(|drive| drive.life == Life::Think)
            .for_each(|drive| drive.life = Life::Expiring);
        let was_over = matches!(plan.root, Some(Slot::Ended(_)));
        if plan.root.is_none() {
            self.cast_as = self.context.group().unwrap_or_default();
            plan.cast_as = self.cast_as;
            plan.root = Some(match &self.library.root_calls[self.cast_as.index()].call {
                Some(call) => self.start(call),
                None => Slot::Ended(Outcome::new(Status::Done, Value::Nil)),
            });
        }
        if let Some(root) = &mut plan.root {
            self.think_slot(root);
            if let Some(failure) = root.outcome().filter(|end| !was_over && end.status == Status::Failed && !end.broken)
            {
                self.report_idle(&failure.value);
            }
        }
        self.own().motor.drives.retain(|drive| drive.life != Life::Expiring);
        self.note_messages();
        self.publish();
        plan.sleep = self.sleep;
    }

    /// Ends whatever the agent is running, so that its next think starts afresh. `unread` are the messages that were
    /// on their way to it, which still count toward an episode.
    pub fn cancel_all(mut self, plan: &mut ActivityTree, unread: Vec<Message>) {
        self.messages = unread;
        if let Some(mut root) = plan.root.take() {
            self.cancel(&mut root);
        }
        self.publish();
    }

    /// Hands on any change that the agent made to its profile.
    pub(super) fn publish(&mut self) {
        if let Actor::Agent { id, own, .. } = &mut self.context.actor
            && let Some(profile) = own.profile.take()
        {
            self.context.outbox.commands.push(Command::Become(*id, *profile));
        }
    }

    pub(super) fn own(&mut self) -> &mut AgentData {
        self.context.own().expect("a thinker's actor is an agent")
    }

    pub(super) fn now(&self) -> u64 {
        self.context.world().state.tick
    }

    /// Runs `work` with `activity` as the innermost link of the chain.
    pub(super) fn within<T>(&mut self, activity: &mut Activity, work: impl FnOnce(&mut Self, &mut Activity) -> T) -> T {
        self.chain.push(Link { def: activity.def, state: activity.visit.as_ref().map(|visit| visit.index) });
        let result = work(self, activity);
        self.chain.pop();
        result
    }

    pub(super) fn start(&mut self, call: &Call) -> Slot {
        let caller = self.chain.last().map_or("", |link| &self.library.get(link.def).script);
        self.start_from(caller, call, None)
    }

    /// Starts a call as the script `caller` means it, with one more field in its `self` if there is a `finding`.
    pub(super) fn start_from(&mut self, caller: &str, call: &Call, finding: Option<(Name, Value)>) -> Slot {
        self.starts += 1;
        let def = match self.library.activity(call, caller) {
            Ok(_) if self.chain.len() >= DEEPEST || self.starts > MOST_STARTS => {
                let caller = self.chain.last().map_or(&call.name, |link| &self.library.get(link.def).name);
                return Slot::Ended(self.runs_away(caller));
            }
            Ok(def) => def,
            Err(message) => return Slot::Ended(self.report(&message.into(), None, Some(&call.name))),
        };
        let name = self.library.get(def).name.clone();
        if self.context.is_suspended(|| Offender::Definition(name.clone())) {
            self.runaway = true;
            return Slot::Ended(suspended(&name));
        }
        if let Some((_, wanted)) = call.unbound() {
            return self.start_search(Call { name, args: call.args.clone() }, wanted);
        }
        let scope = self.own().next_serial();
        let mut activity = Activity::new(name, def, scope, self.now(), call.args.clone());
        finding.into_iter().for_each(|(name, value)| activity.data.set(&name, value));
        let applicable = self.library.get(def).applicable;
        match self.within(&mut activity, |this, activity| this.require(activity, applicable, "is not applicable")) {
            Ok(()) => self.launch(activity),
            Err(refusal) => {
                self.own().release(scope);
                Slot::Ended(refusal)
            }
        }
    }

    /// Starts an activity whose `applicable` a repertoire has already asked.
    pub(super) fn begin(&mut self, activity: Activity) -> Slot {
        self.starts += 1;
        if self.context.is_suspended(|| Offender::Definition(activity.name.clone())) {
            return Slot::Ended(suspended(&activity.name));
        } else if self.chain.len() >= DEEPEST || self.starts > MOST_STARTS {
            return Slot::Ended(self.runs_away(&activity.name));
        }
        let scope = self.own().next_serial();
        self.launch(Activity { scope, ..activity })
    }

    fn launch(&mut self, mut activity: Activity) -> Slot {
        let begun = self.within(&mut activity, |this, activity| {
            this.enter(activity, this.library.get(activity.def)).map_err(|outcome| this.conclude(activity, outcome))
        });
        begun.map_or_else(Slot::Ended, |()| Slot::Running(Box::new(activity)))
    }

    pub(super) fn runs_away(&mut self, name: &Name) -> Outcome {
        // One that recurs is at fault. The last of a long chain may only have been in the wrong place.
        let recurs = self.chain.iter().filter(|link| self.library.get(link.def).name == *name).nth(1).is_some();
        if !std::mem::replace(&mut self.runaway, true) && recurs {
            self.context.outbox.usage.strikes.add(Offender::Definition(name.clone()));
        }
        let advice = match self.library.name_table.versions(name, ROOT).iter().find(|other| *other != name) {
            Some(original) if !name.contains('/') => format!("The one that it overrides is `{original}`"),
            _ => "See \"Loops\" in the manual's page on planning".into(),
        };
        let message = format!("`{name}` keeps starting activities inside one another; does it run itself? {advice}");
        self.report(&message.into(), None, Some(name))
    }

    fn enter(&mut self, activity: &mut Activity, definition: &Definition) -> Result<(), Outcome> {
        self.maybe(activity, definition.enter, &[], Role::Enter(activity.scope))?;
        match &definition.kind {
            Kind::Machine(machine) => self.enter_machine(activity, machine),
            Kind::Behavior { run: Some(run) } | Kind::Operator { run: Some(run), .. } => {
                activity.child = Some(self.start_given(activity, run)?);
                Self::end_with_child(activity)
            }
            Kind::Operator { .. } if definition.update.is_none() => Err(Outcome::new(Status::Done, Value::Nil)),
            _ => Ok(()),
        }
    }

    /// Stops an activity that has ended by itself.
    pub(super) fn conclude(&mut self, activity: &mut Activity, outcome: Outcome) -> Outcome {
        let failed_effect = (outcome.status == Status::Done).then(|| self.take_effect(activity).err()).flatten();
        let outcome = failed_effect.unwrap_or(outcome);
        self.stop(activity, outcome.status);
        outcome
    }

    fn end_with_child(activity: &Activity) -> Result<(), Outcome> {
        activity.child.as_ref().and_then(Slot::outcome).map_or(Ok(()), |outcome| Err(outcome.inherited()))
    }

    pub(super) fn start_given(&mut self, activity: &mut Activity, call: &Given<Call>) -> Result<Slot, Outcome> {
        let call = self.evaluate(activity, call, Call::parse)?;
        Ok(self.start(&call))
    }

    pub(super) fn think_slot(&mut self, slot: &mut Slot) {
        let Slot::Running(activity) = slot else { return };
        let went_on = self.within(activity, |this, activity| {
            let spent = this.spent.len();
            let went_on = this.think_activity(activity);
            this.spent.truncate(spent);
            this.take_findings(activity);
            went_on.map_err(|outcome| this.conclude(activity, outcome))
        });
        match (went_on, activity.then.as_deref()) {
            (Ok(()), _) => {}
            (Err(outcome), None) => *slot = Slot::Ended(outcome),
            (Err(outcome), Some(call)) => *slot = self.after_search(call.clone(), outcome),
        }
    }

    fn think_activity(&mut self, activity: &mut Activity) -> Result<(), Outcome> {
        let definition = self.library.get(activity.def);
        let keep = if std::mem::take(&mut self.kept) { None } else { definition.keep };
        self.require(activity, keep, "was ended by its `keep`")?;
        for index in 0..self.messages.len() {
            let handler = definition.on.iter().find(|(name, _)| *name == self.messages[index].name);
            if let Some(&(_, handler)) = handler.filter(|_| !self.spent.contains(&index)) {
                self.heard.push(index);
                self.invoke(activity, handler, &self.payload(index), Role::Act(activity.scope))?;
            }
        }
        if let Kind::Machine(machine) = &definition.kind {
            return self.think_machine(activity, definition, machine);
        }
        self.update(activity, definition.update, activity.scope)?.map_or(Ok(()), Err)?;
        if let Kind::Task(task) = &definition.kind {
            self.sleep.wake();
            return self.think_task(activity, definition, task);
        } else if let Kind::Repertoire(repertoire) = &definition.kind {
            self.sleep.wake();
            return self.think_repertoire(activity, repertoire);
        }
        if let Some(child) = &mut activity.child {
            self.think_slot(child);
        }
        Self::end_with_child(activity)
    }

    /// A message's `data` and `sender`.
    pub(super) fn payload(&self, index: usize) -> [Value; 2] {
        let Message { data, sender, .. } = &self.messages[index];
        [data.clone(), sender.map_or(Value::Nil, |sender| Value::Handle(Handle::Agent(sender)))]
    }

    /// Calls an `update`, and returns the outcome that it asks for.
    pub(super) fn update(
        &mut self,
        activity: &mut Activity,
        update: Option<Callback>,
        scope: u32,
    ) -> Result<Option<Outcome>, Outcome> {
        let Some(update) = update else { return Ok(None) };
        let [verdict, value] = self.invoke(activity, update, &[Value::Number(self.dt)], Role::Update(scope))?;
        match &verdict {
            // `return agent:attract(x)` is a way of leaving early, not a verdict.
            Value::Nil | Value::Handle(Handle::Drive(..)) => Ok(None),
            Value::Text(word) if word == "done" => Ok(Some(Outcome::new(Status::Done, value))),
            Value::Text(word) if word == "failed" => Ok(Some(Outcome::new(Status::Failed, value))),
            other => {
                let shown = self.context.world().describe(other);
                let message = format!("`update` returned {shown}; return nothing to go on, or \"done\" or \"failed\"");
                let clue = other.as_text().map_or("return".into(), |word| format!("\"{word}\""));
                Err(self.report(&Fault { clue: Some(clue), ..message.into() }, Some(update), None))
            }
        }
    }

    fn require(&mut self, activity: &mut Activity, test: Option<Callback>, otherwise: &str) -> Result<(), Outcome> {
        if self.holds(activity, test, &[])? {
            return Ok(());
        }
        Err(Outcome::new(Status::Failed, Value::text(format!("{} {otherwise}", activity.name))))
    }

    pub(super) fn cancel(&mut self, slot: &mut Slot) {
        if let Slot::Running(activity) = slot {
            self.within(activity, |this, activity| this.stop(activity, Status::Cancelled));
            *slot = Slot::Ended(Outcome::new(Status::Cancelled, Value::Nil));
        }
    }

    /// Children first, then the state, then the activity. An `exit` that fails is reported and changes nothing.
    fn stop(&mut self, activity: &mut Activity, reason: Status) {
        self.sleep.wake();
        let definition = self.library.get(activity.def);
        let _ = self.leave_state(activity, reason);
        activity.throughout.iter_mut().for_each(|slot| self.cancel(slot));
        if let Some(repertoire) = definition.repertoire() {
            self.close_repertoire(activity, repertoire);
        }
        let _ = self.maybe(activity, definition.exit, &[Value::text(reason.word())], Role::Act(activity.scope));
        self.own().release(activity.scope);
    }

    pub(super) fn holds(
        &mut self,
        activity: &mut Activity,
        test: Option<Callback>,
        args: &[Value],
    ) -> Result<bool, Outcome> {
        test.map_or(Ok(true), |test| Ok(self.invoke(activity, test, args, Role::Test)?[0] == Value::Bool(true)))
    }

    pub(super) fn maybe(
        &mut self,
        activity: &mut Activity,
        callback: Option<Callback>,
        args: &[Value],
        role: Role,
    ) -> Result<(), Outcome> {
        callback.map_or(Ok(()), |callback| self.invoke(activity, callback, args, role).map(drop))
    }

    /// The value of a field that may be a function. `parse` checks what the function returns.
    pub(super) fn evaluate<T: Clone>(
        &mut self,
        activity: &mut Activity,
        given: &Given<T>,
        parse: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<T, Outcome> {
        match given {
            Given::Fixed(value) => Ok(value.clone()),
            Given::Computed(callback) => {
                let [value, _] = self.invoke(activity, *callback, &[], Role::Compute(activity.scopes()[1]))?;
                parse(&value).map_err(|message| {
                    self.report(&Fault { clue: Some("return".into()), ..message.into() }, Some(*callback), None)
                })
            }
        }
    }

    pub(super) fn invoke(
        &mut self,
        activity: &mut Activity,
        callback: Callback,
        args: &[Value],
        role: Role,
    ) -> Result<[Value; 2], Outcome> {
        let (returns, scope, life) = match role {
            Role::Test => (Returns::Truth, activity.scopes()[1], Life::Think),
            Role::Update(scope) => (Returns::Values, scope, Life::Think),
            Role::Enter(scope) | Role::Act(scope) => (Returns::Nothing, scope, Life::Scope),
            Role::Compute(scope) => (Returns::Values, scope, Life::Scope),
        };
        self.sleep.wake();
        if self.context.is_suspended(|| callback.into()) || self.own().failures.suspends(callback) {
            return Err(suspended(&activity.name));
        }
        let random = self.own().random.clone();
        let context = &mut self.context;
        (context.def, context.scope, context.life, context.entering) =
            (activity.def, scope, life, matches!(role, Role::Enter(_)));
        let elapsed = context.world().seconds_since(activity.started);
        let (sent, asked) = (context.outbox.commands.len(), context.outbox.requests.len());
        let invocation = Invocation { callback, def: activity.def, this: &mut activity.data, elapsed, args, returns };
        let result = self.scripts.call(context, invocation).and_then(|values| self.sample_drives().map(|()| values));
        let accounted = self.context.account((callback, activity.def), sent);
        let result = result.and_then(|values| accounted.map(|()| values).map_err(Fault::from));
        // The standard library fails for what it is given, and may be given something better next time.
        let failed = result.is_err() && !self.library.span_of(callback).file.standard;
        if self.own().failures.record(callback, failed) {
            self.file(suspension(self.library.span_of(callback), "for the agents that it keeps failing for"));
        }
        result.map_err(|fault| {
            if fault.runaway {
                // How far it got can depend on the VM's history, and the run must not.
                self.own().random = random;
                self.context.outbox.usage.strikes.add(callback.into());
            }
            self.context.outbox.usage.senders.pop_if(|(first, _)| *first >= sent);
            self.context.outbox.commands.truncate(sent);
            self.context.outbox.requests.truncate(asked);
            self.report(&fault, Some(callback), None)
        })
    }

    /// Gives each of the designer's own drives its table, and drops any that cannot have one.
    pub(super) fn sample_drives(&mut self) -> Result<(), Fault> {
        let (library, group) = (self.library, self.context.group());
        let mut result = Ok(());
        let own = self.context.own().expect("a thinker's actor is an agent");
        own.motor.drives.retain_mut(|drive| {
            let DriveKind::Custom { name, params, table: table @ None, .. } = &mut drive.kind else { return true };
            let Some(key) = library.named(name) else { return false };
            let Kind::Drive { stress } = library.get(key).kind else { return false };
            let mut all: Table = library.params(key, group).clone();
            params.fields().for_each(|(name, value)| all.set(name, value.clone()));
            *table = self.scripts.sample(stress, &all).map_err(|fault| result = Err(fault)).ok();
            table.is_some()
        });
        result
    }

    /// Nothing is above the root to handle its failure, so the designer is told why the agent has stopped.
    fn report_idle(&mut self, why: &Value) {
        let root_call = &self.library.root_calls[self.cast_as.index()];
        let name = root_call.call.as_ref().map_or("", |call| &call.name);
        let why = if why.is_nil() { String::new() } else { format!(" with {}", self.context.world().describe(why)) };
        let message = format!(
            "`{name}` failed{why}, so the agent now idles; to carry on, handle that with a transition `on = \"failed\"` or a further method"
        );
        self.file(Diagnostic::at(&root_call.span, message).warning());
    }

    fn file(&mut self, mut diagnostic: Diagnostic) {
        let world = self.context.world();
        let agent = self.context.me().map(|me| world.describe(&Value::Handle(Handle::Agent(me)))).unwrap_or_default();
        diagnostic.traceback.push(format!("first for {agent}, at tick {}", world.state.tick));
        self.context.outbox.problems.push(diagnostic);
    }

    /// Records a script's mistake, and returns the outcome of the activity that made it.
    pub(super) fn report(&mut self, fault: &Fault, callback: Option<Callback>, starting: Option<&Name>) -> Outcome {
        let origin = Some(&self.library.root_calls[self.cast_as.index()].span);
        self.file(self.library.blame(fault, &CallStack { chain: &self.chain, origin, callback, starting }));
        self.context.outbox.fatal |= fault.fatal;
        Outcome::new(Status::Error, Value::text(&fault.message))
    }
}
