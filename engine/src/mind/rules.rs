//! The rules of a scenario. They have no life cycle: a callback that fails is reported, and the rest go on.

use serde::{Deserialize, Serialize};

use super::agent::Mind;
use super::context::{Actor, Context, TickContext};
use super::definition::{Callback, DefKey, Kind};
use super::error_location::{CallStack, StackedActivity};
use super::fault::Fault;
use super::mailbox::Payload;
use super::outbox::Outbox;
use super::scripts::{Invocation, Returns, Scripts};
use super::suspensions::{Failures, suspension_warning};
use crate::base::{Random, Table, Value};
use crate::world::{Message, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RulesState {
    /// The rules' `self`.
    pub data: Table,
    pub random: Random,
    /// Whether `start` has run to its end. If it failed, it is tried again after a reload.
    pub started: bool,
    /// What agents have emitted since the rules last ran.
    pub inbox: Vec<Message>,
    /// What `finished` last returned.
    pub finished: bool,
    pub failures: Failures,
}

impl RulesState {
    pub fn new(random: Random) -> Self {
        Self {
            data: Table::default(),
            random,
            started: false,
            inbox: Vec::new(),
            finished: false,
            failures: Failures::default(),
        }
    }

    /// Calls the rules' `start`.
    pub fn start(
        &mut self,
        tick_context: TickContext,
        world: &mut World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) {
        let Some(def) = tick_context.library.rules else { return };
        let actor = Actor::Rules { world, random: &mut self.random };
        let context = Context::new(tick_context, actor, outbox).among(minds);
        let mut caller = RulesCaller { context, scripts, def, data: &mut self.data, failures: &mut self.failures };
        self.started = match tick_context.library.get(def).enter {
            Some(start) => caller.call(start, &[], Returns::Nothing).is_some(),
            None => true,
        };
    }

    /// Calls the handlers for what was emitted, in order, then `update`, then `finished`.
    pub fn tick(
        &mut self,
        tick_context: TickContext,
        world: &mut World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) {
        let inbox = std::mem::take(&mut self.inbox);
        let Some(def) = tick_context.library.rules else { return };
        let rules = tick_context.library.get(def);
        let dt = 1.0 / world.tick_rate;
        let actor = Actor::Rules { world, random: &mut self.random };
        let context = Context::new(tick_context, actor, outbox).among(minds);
        let mut caller = RulesCaller { context, scripts, def, data: &mut self.data, failures: &mut self.failures };
        for message in inbox {
            if let Some(handler) = rules.handler_of(&message.name) {
                caller.call(handler, Payload::of_message(&message).as_args(), Returns::Nothing);
            }
        }
        if let Some(update) = rules.update {
            caller.call(update, &[Value::Number(dt)], Returns::Nothing);
        }
        if let Kind::Rules { finished: Some(finished), .. } = rules.kind {
            self.finished = caller.call(finished, &[], Returns::Truth) == Some(Value::Bool(true));
        }
    }

    /// Calls the rules' `metrics`, on copies of all that it could change. The table is empty if that fails.
    pub fn metrics(
        &self,
        tick_context: TickContext,
        world: &World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) -> Table {
        let library = tick_context.library;
        let Some(def) = library.rules else { return Table::default() };
        let Kind::Rules { metrics: Some(metrics), .. } = library.get(def).kind else { return Table::default() };
        let actor = Actor::Metrics { world, random: self.random.clone() };
        let context = Context::new(tick_context, actor, outbox).among(minds);
        let mut caller =
            RulesCaller { context, scripts, def, data: &mut self.data.clone(), failures: &mut Failures::default() };
        match caller.call(metrics, &[], Returns::Values) {
            Some(Value::Table(table)) if table.fields().count() == table.entries().len() => table,
            None | Some(Value::Nil) => Table::default(),
            Some(_) => {
                let message = "`metrics` must return a table of named values, such as { score = self.score }";
                caller.report(&Fault::bad_return(message), metrics);
                Table::default()
            }
        }
    }
}

/// The rules, ready to be called.
struct RulesCaller<'a> {
    context: Context<'a>,
    scripts: &'a mut dyn Scripts,
    def: DefKey,
    data: &'a mut Table,
    failures: &'a mut Failures,
}

impl RulesCaller<'_> {
    /// The callback's first result, or `None` if it fails or is suspended.
    fn call(&mut self, callback: Callback, args: &[Value], returns: Returns) -> Option<Value> {
        if self.context.is_suspended(|| callback.into()) || self.failures.suspends(callback) {
            return None;
        }
        let first_command = self.context.outbox.commands.len();
        self.context.def = self.def;
        let elapsed = self.context.world().time();
        let invocation = Invocation { callback, def: self.def, this: self.data, elapsed, args, returns };
        let result = self.scripts.call(&mut self.context, invocation);
        let quota = self.context.check_quota(callback, first_command);
        let result = result.and_then(|values| quota.map(|()| values));
        if self.failures.record(callback, result.is_err()) {
            let span = self.context.tick_context.library.span_of(callback);
            self.context.outbox.problems.push(suspension_warning(span, "since it keeps failing"));
        } else if result.as_ref().is_err_and(|fault| fault.runaway) {
            self.context.outbox.usage.strikes.add_strike(callback.into());
        }
        match result {
            Ok([value, _]) => Some(value),
            Err(fault) => {
                self.report(&fault, callback);
                None
            }
        }
    }

    fn report(&mut self, fault: &Fault, callback: Callback) {
        let chain = [StackedActivity { def: self.def, state: None, step: None }];
        let stack = CallStack { chain: &chain, origin: None, callback: Some(callback), starting: None };
        let mut problem = self.context.tick_context.library.blame(fault, &stack);
        problem.traceback.push(format!("first at tick {}", self.context.world().state.tick));
        self.context.outbox.problems.push(problem);
        self.context.outbox.fatal |= fault.fatal;
    }
}
