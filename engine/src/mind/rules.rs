//! The rules of a scenario. They have no life cycle: a callback that fails is reported, and the rest go on.

use serde::{Deserialize, Serialize};

use super::error_location::{CallStack, Link};
use super::usage::{Failures, suspension};
use super::{Actor, Callback, Context, DefKey, Fault, Invocation, Kind, Mind, Outbox, Returns, Scripts, TickContext};
use crate::base::{Handle, Random, Table, Value};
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
    pub finished: bool,
    #[serde(default)]
    pub failures: Failures,
}

/// The rules, ready to be called.
struct Bench<'a> {
    context: Context<'a>,
    scripts: &'a mut dyn Scripts,
    def: DefKey,
    data: &'a mut Table,
    failures: &'a mut Failures,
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

    pub fn start(
        &mut self,
        stage: TickContext,
        world: &mut World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) {
        let Some(def) = stage.library.rules else { return };
        let context = Context::new(stage, Actor::Rules { world, random: &mut self.random }, outbox).among(minds);
        let mut bench = Bench { context, scripts, def, data: &mut self.data, failures: &mut self.failures };
        self.started =
            stage.library.get(def).enter.is_none_or(|start| bench.call(start, &[], Returns::Nothing).is_some());
    }

    /// The handlers for what was emitted, in order, then `update`, then `finished`.
    pub fn tick(
        &mut self,
        stage: TickContext,
        world: &mut World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) {
        let inbox = std::mem::take(&mut self.inbox);
        let Some(def) = stage.library.rules else { return };
        let (rules, dt) = (stage.library.get(def), 1.0 / world.tick_rate);
        let context = Context::new(stage, Actor::Rules { world, random: &mut self.random }, outbox).among(minds);
        let mut bench = Bench { context, scripts, def, data: &mut self.data, failures: &mut self.failures };
        for Message { name, data, sender } in inbox {
            if let Some(&(_, handler)) = rules.on.iter().find(|(handled, _)| *handled == name) {
                bench.call(
                    handler,
                    &[data, sender.map_or(Value::Nil, |id| Value::Handle(Handle::Agent(id)))],
                    Returns::Nothing,
                );
            }
        }
        if let Some(update) = rules.update {
            bench.call(update, &[Value::Number(dt)], Returns::Nothing);
        }
        if let Kind::Rules { finished: Some(finished), .. } = rules.kind {
            self.finished = bench.call(finished, &[], Returns::Truth) == Some(Value::Bool(true));
        }
    }

    pub fn metrics(
        &self,
        stage: TickContext,
        world: &World,
        minds: &[Mind],
        scripts: &mut dyn Scripts,
        outbox: &mut Outbox,
    ) -> Table {
        let Some(def) = stage.library.rules else { return Table::default() };
        let Kind::Rules { metrics: Some(metrics), .. } = stage.library.get(def).kind else { return Table::default() };
        let context = Context::new(stage, Actor::Metrics { world, random: self.random.clone() }, outbox).among(minds);
        let mut bench =
            Bench { context, scripts, def, data: &mut self.data.clone(), failures: &mut Failures::default() };
        match bench.call(metrics, &[], Returns::Values) {
            Some(Value::Table(table)) if table.fields().count() == table.entries().len() => return table,
            None | Some(Value::Nil) => {}
            Some(_) => {
                let message =
                    "`metrics` must return a table of named values, such as { score = self.score }".to_owned();
                bench.report(&Fault { clue: Some("return".into()), ..message.into() }, metrics);
            }
        }
        Table::default()
    }
}

impl Bench<'_> {
    fn call(&mut self, callback: Callback, args: &[Value], returns: Returns) -> Option<Value> {
        if self.context.is_suspended(|| callback.into()) || self.failures.suspends(callback) {
            return None;
        }
        let sent = self.context.outbox.commands.len();
        self.context.def = self.def;
        let invocation = Invocation {
            callback,
            def: self.def,
            this: self.data,
            elapsed: self.context.world().time(),
            args,
            returns,
        };
        let result = self.scripts.call(&mut self.context, invocation);
        let accounted = self.context.account((callback, self.def), sent);
        let result = result.and_then(|values| accounted.map(|()| values).map_err(Fault::from));
        if self.failures.record(callback, result.is_err()) {
            self.context
                .outbox
                .problems
                .push(suspension(self.context.stage.library.span_of(callback), "since it keeps failing"));
        } else if result.as_ref().is_err_and(|fault| fault.runaway) {
            self.context.outbox.usage.strikes.add(callback.into());
        }
        result.map(|[value, _]| value).map_err(|fault| self.report(&fault, callback)).ok()
    }

    fn report(&mut self, fault: &Fault, callback: Callback) {
        let at = CallStack {
            chain: &[Link { def: self.def, state: None }],
            origin: None,
            callback: Some(callback),
            starting: None,
        };
        let mut diagnostic = self.context.stage.library.blame(fault, &at);
        diagnostic.traceback.push(format!("first at tick {}", self.context.world().state.tick));
        self.context.outbox.problems.push(diagnostic);
        self.context.outbox.fatal |= fault.fatal;
    }
}
