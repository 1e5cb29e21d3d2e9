//! One worker's Lua. It holds code and nothing else, so it does not matter which VM an agent thinks in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::api::dispatch;
use super::compiled::Compiled;
use super::invoke::{ELAPSED, invoke};
use super::module_state::Modules;
use super::native::{Engine, Native};
use super::registry::{FUEL, Function, Registry};
use super::{explain, sandbox};
use crate::base::{Problems, Table, Value, fuel};
use crate::locomotion::StressTable;
use crate::mind::{Callback, Context, Fault, Invocation, Library, Scripts};

/// The rules may look at everyone, so they get more fuel than an agent, and more again for each agent.
const RULES_FUEL: i64 = 10 * FUEL;
const RULES_FUEL_PER_AGENT: i64 = 1000;
/// What getting into a callback and out again takes of a `think_budget`.
const CALL_FUEL: usize = 400;
/// For all the calls that sample one drive.
const SAMPLING_FUEL: i64 = 10 * FUEL;
/// The sampled drives that are kept at once.
const MOST_SAMPLED_DRIVES: usize = 256;

pub struct Vm {
    pub(super) engine: Engine,
    pub(super) registry: Registry,
    sampled_drives: Vec<SampledDrive>,
    /// The lines from a console that have been made into functions.
    pub(super) adopted: BTreeMap<String, Callback>,
}

struct SampledDrive {
    stress: Callback,
    params: Table,
    table: Arc<StressTable>,
}

impl Vm {
    /// Runs every script, and also returns what they printed. Each VM that loads the same scripts finds the same library.
    pub fn load(scripts: &Arc<Compiled>) -> Result<(Self, Library, Vec<String>), Problems> {
        let mut engine = Engine::new(dispatch::atom_of);
        let mut registry = Registry::default();
        registry.modules.compiled = scripts.clone();
        let set_up = |native: &mut Native| {
            sandbox::set_up(native);
            Ok(())
        };
        engine.protect(&mut registry, None, FUEL, set_up).expect("the sandbox can be set up");
        let library = Modules::load_all(&mut engine, &mut registry, scripts)?;
        let printed = std::mem::take(&mut registry.modules.printed);
        let vm = Self { engine, registry, sampled_drives: Vec::new(), adopted: BTreeMap::new() };
        Ok((vm, library, printed))
    }
}

impl Scripts for Vm {
    fn call(&mut self, context: &mut Context, mut invocation: Invocation) -> Result<[Value; 2], Fault> {
        let fuel = match context.me() {
            Some(_) => FUEL,
            None => RULES_FUEL + RULES_FUEL_PER_AGENT * context.world().state.bodies.len() as i64,
        };
        let clock = context.tick_context.observer_settings.clock;
        let began = clock.map(|clock| clock());
        let body = |native: &mut Native| invoke(native, &mut invocation);
        let (result, searches) = fuel::measure(|| self.engine.protect(&mut self.registry, Some(context), fuel, body));
        // How far a runaway call got can depend on the VM's history, and the run must not.
        let has_run_away = result.as_ref().is_err_and(|fault| fault.runaway);
        let work = if has_run_away { fuel as usize } else { (fuel - self.engine.fuel_left()) as usize + searches };
        context.outbox.usage.callback_fuel += CALL_FUEL + work;
        context.outbox.usage.last_call_bytes = self.engine.handed_over_bytes();
        if let (Some(clock), Some(began)) = (clock, began) {
            context.outbox.add_script_time(invocation.def, clock().saturating_sub(began));
        }
        result.map_err(|fault| explain_call(fault, context, &invocation))
    }

    fn sample(&mut self, stress: Callback, params: &Table) -> Result<Arc<StressTable>, Fault> {
        if let Some(drive) = self.sampled_drives.iter().find(|drive| drive.stress == stress && drive.params == *params)
        {
            return Ok(drive.table.clone());
        }
        let function = self.registry.functions[stress.0 as usize];
        let body = |native: &mut Native| sample_stress(native, function, params);
        let table = self.engine.protect(&mut self.registry, None, SAMPLING_FUEL, body).map_err(|fault| {
            let fields: Vec<&str> = params.fields().map(|(name, _)| name.as_str()).collect();
            explain::fault(fault, &self.registry.modules.files(), &fields)
        })?;
        let table = Arc::new(table);
        if self.sampled_drives.len() == MOST_SAMPLED_DRIVES {
            self.sampled_drives.clear();
        }
        self.sampled_drives.push(SampledDrive { stress, params: params.clone(), table: table.clone() });
        Ok(table)
    }
}

/// Adds advice to a fault, knowing which fields `self` had.
fn explain_call(fault: Fault, context: &Context, invocation: &Invocation) -> Fault {
    let library = context.tick_context.library;
    let params = library.params(invocation.def, context.group());
    let stored = invocation.this.fields().chain(params.fields()).map(|(name, _)| name.as_str());
    let fields: Vec<&str> = stored.chain([ELAPSED]).collect();
    explain::fault(fault, &library.scripts, &fields)
}

/// Calls `stress(self, distance, angle)` at every point of a table.
fn sample_stress(native: &mut Native, function: Function, params: &Table) -> Result<StressTable, Fault> {
    const SELF: i32 = 1;
    const RESULT: i32 = 2;
    let stack = native.stack;
    stack.push_entries(params, 0, true);
    let takes_angle = function.arity > 2;
    StressTable::sample(takes_angle, |distance, angle| {
        stack.set_top(SELF);
        stack.push_ref(function.kept);
        stack.push_copy(SELF);
        stack.push_number(distance.into());
        stack.push_number(angle.into());
        native.call(3, 1);
        match stack.number(RESULT) {
            Some(stress) if !stress.is_nan() => Ok(stress as f32),
            _ => Err(Fault::from(format!(
                "`stress` must return a number, but at distance {distance:.2} and angle {angle:.2} it does not"
            ))),
        }
    })
}
