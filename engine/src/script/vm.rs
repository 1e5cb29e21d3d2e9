//! One worker's Lua. It holds code and nothing else, so it does not matter which VM an agent thinks in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::marshal::Unstorable;
use super::modules::Modules;
use super::sandbox::{self, Originals};
use super::stack::{Builtin, Engine, Native, Ref};
use super::{Compiled, explain};
use crate::base::{AgentId, GroupId, Handle, Name, Problems, Table, Value};
use crate::locomotion::StressTable;
use crate::mind::{Callback, Context, DefKey, Fault, Invocation, Library, Returns, Scripts};

/// Loop turns and calls that one of an agent's callbacks may make.
pub const FUEL: i64 = 1_000_000;
/// The rules may look at everyone, so they get this much more for each agent, on top of ten times `FUEL`.
const FUEL_PER_AGENT: i64 = 1000;
/// Sampled drives kept at once.
const SAMPLES: usize = 256;

pub struct Vm {
    pub(super) engine: Engine,
    pub(super) registry: Registry,
    samples: Vec<(Callback, Table, Arc<StressTable>)>,
    /// The lines from a console that have been made into functions.
    pub(super) adopted: BTreeMap<String, Callback>,
}

/// What a VM knows about the Lua values in it.
#[derive(Default)]
pub struct Registry {
    pub modules: Modules,
    pub originals: Option<Originals>,
    /// In the order of `metering`'s list.
    pub metered: Vec<Builtin>,
    /// By callback.
    pub functions: Vec<Function>,
    /// By the identity of a definition's table, which stands for its name wherever data is expected.
    pub definition_names: BTreeMap<usize, Name>,
    /// The metatables that show params through `self`, and their identities.
    params: BTreeMap<(DefKey, Option<GroupId>), Ref>,
    pub self_metatables: BTreeSet<usize>,
    /// The stores that this call has asked for, as the tables that it was given.
    pub touched: BTreeMap<Store, Ref>,
}

#[derive(Clone, Copy)]
pub struct Function {
    pub kept: Ref,
    /// How many parameters it names.
    pub arity: usize,
    /// Building `self` and reading it back is most of the cost of a call, so one that never looks at it gets none.
    pub wants_self: bool,
}

/// Data that becomes a Lua table only if a script asks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    Memory,
    Public(AgentId),
    /// A `public` that this caller may only read.
    Borrowed(Handle),
}

impl Vm {
    /// Runs every script. Each VM that loads the same scripts finds the same library.
    pub fn load(scripts: &Arc<Compiled>) -> Result<(Self, Library, Vec<String>), Problems> {
        let mut vm = Self {
            engine: Engine::new(),
            registry: Registry::default(),
            samples: Vec::new(),
            adopted: BTreeMap::new(),
        };
        vm.registry.modules.compiled = scripts.clone();
        let set_up = |native: &mut Native| {
            sandbox::set_up(native);
            Ok(())
        };
        vm.engine.protect(&mut vm.registry, None, FUEL, set_up).expect("the sandbox can be set up");
        let library = Modules::load_all(&mut vm.engine, &mut vm.registry, scripts)?;
        let printed = std::mem::take(&mut vm.registry.modules.printed);
        Ok((vm, library, printed))
    }
}

impl Scripts for Vm {
    fn call(&mut self, context: &mut Context, mut invocation: Invocation) -> Result<[Value; 2], Fault> {
        let agents = context.world().state.bodies.len() as i64;
        let fuel = if context.me().is_some() { FUEL } else { 10 * FUEL + FUEL_PER_AGENT * agents };
        let began = context.stage.probe.clock.map(|clock| (clock, clock()));
        let result =
            self.engine.protect(&mut self.registry, Some(context), fuel, |native| invoke(native, &mut invocation));
        context.outbox.usage.last_load = self.engine.load();
        if let Some((clock, began)) = began {
            let (calls, nanoseconds) = context.outbox.timings.entry(invocation.def).or_default();
            (*calls, *nanoseconds) = (*calls + 1, *nanoseconds + clock().saturating_sub(began));
        }
        result.map_err(|fault| {
            let params = context.stage.library.params(invocation.def, context.group());
            let fields = invocation.this.fields().chain(params.fields()).map(|(name, _)| name.as_str());
            explain::fault(fault, &context.stage.library.scripts, &fields.chain(["elapsed"]).collect::<Vec<_>>())
        })
    }

    fn sample(&mut self, stress: Callback, params: &Table) -> Result<Arc<StressTable>, Fault> {
        if let Some((.., table)) = self.samples.iter().find(|(callback, with, _)| *callback == stress && with == params)
        {
            return Ok(table.clone());
        }
        let Function { kept: function, arity, .. } = self.registry.functions[stress.0 as usize];
        let sampled = self.engine.protect(&mut self.registry, None, 10 * FUEL, |native| {
            let stack = native.stack;
            stack.push_entries(params, 0, true);
            StressTable::sample(arity > 2, |distance, angle| {
                stack.set_top(1);
                stack.push_ref(function);
                stack.push_copy(1);
                stack.push_number(distance.into());
                stack.push_number(angle.into());
                native.call(3, 1);
                let stress = stack.number(2).filter(|stress| !stress.is_nan()).map(|stress| stress as f32);
                stress.ok_or_else(|| {
                    Fault::from(format!(
                        "`stress` must return a number, but at distance {distance:.2} and angle {angle:.2} it does not"
                    ))
                })
            })
        });
        let fields: Vec<&str> = params.fields().map(|(name, _)| name.as_str()).collect();
        let table = Arc::new(sampled.map_err(|fault| explain::fault(fault, &self.registry.modules.files(), &fields))?);
        if self.samples.len() == SAMPLES {
            self.samples.clear();
        }
        self.samples.push((stress, params.clone(), table.clone()));
        Ok(table)
    }
}

fn unstorable(root: &str) -> impl Fn(Unstorable) -> Fault {
    move |bad| Fault { clue: bad.clue(), ..bad.explain(root).into() }
}

fn invoke(native: &mut Native, invocation: &mut Invocation) -> Result<[Value; 2], Fault> {
    let stack = native.stack;
    // A call that failed leaves its tables behind.
    if !native.registry.touched.is_empty() {
        std::mem::take(&mut native.registry.touched).into_values().for_each(|table| stack.release(table));
    }
    let Function { kept: function, wants_self, .. } = native.registry.functions[invocation.callback.0 as usize];
    if wants_self {
        push_self(native, invocation);
    } else {
        stack.push_nil();
    }
    stack.push_ref(function);
    stack.push_copy(1);
    if let Some(me) = native.context()?.me() {
        stack.push(&Value::Handle(Handle::Agent(me)), false);
    }
    invocation.args.iter().for_each(|argument| stack.push(argument, false));
    native.call(stack.top() as usize - 2, 2);

    let results = match invocation.returns {
        Returns::Nothing => [Value::Nil, Value::Nil],
        Returns::Truth => [Value::Bool(stack.truth(2)), Value::Nil],
        Returns::Values => {
            [native.read(2).map_err(unstorable("result"))?, native.read(3).map_err(unstorable("result"))?]
        }
    };
    let this = wants_self.then(|| native.read_back(1, Some("elapsed"), invocation.this));
    let this = this.transpose().map_err(unstorable("self"))?;
    let mut stores = Vec::new();
    for (&store, &table) in native.registry.touched.iter().filter(|(store, _)| !matches!(store, Store::Borrowed(_))) {
        stack.push_ref(table);
        let root = if store == Store::Memory { "agent.memory" } else { "agent.public" };
        stores.push((store, native.read(stack.top()).map_err(unstorable(root))?));
        stack.pop(1);
    }
    stack.burn(0)?;

    // Everything has been read, so nothing can fail half way through keeping it.
    if let Some(Value::Table(this)) = this {
        *invocation.this = this;
    }
    let context = native.context()?;
    for (store, value) in stores {
        match (store, value) {
            (Store::Memory, Value::Table(memory)) => context.own().expect("only an agent has a memory").memory = memory,
            (Store::Public(agent), Value::Table(public)) if public != context.profile(agent).public => {
                context.set_profile(agent, crate::world::Profile { public, ..context.profile(agent).clone() });
            }
            _ => {}
        }
    }
    Ok(results)
}

/// `self` holds the activity's data. Its params show through a metatable, so a reload changes them at once.
fn push_self(native: &mut Native, invocation: &Invocation) {
    let (stack, registry) = (native.stack, &mut *native.registry);
    stack.push_entries(invocation.this, 1, false);
    stack.push_text("elapsed");
    stack.push_number(invocation.elapsed);
    stack.set_pair();
    let Some(context) = &native.context else { return };
    let params = context.stage.library.params(invocation.def, context.group());
    if !params.is_empty() {
        let metatable = *registry.params.entry((invocation.def, context.group())).or_insert_with(|| {
            stack.push_entries(&Table::record([("__index", Value::Table(params.clone()))]), 0, true);
            registry.self_metatables.insert(stack.identity(-1));
            stack.keep()
        });
        stack.push_ref(metatable);
        stack.set_metatable();
    }
}
