//! `host`: the functions of a game that embeds Zaroff.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::Value as Json;

use super::stack::Native;
use crate::base::{Name, Value};

type Function = Arc<dyn Fn(&[Json]) -> Result<Json, String> + Send + Sync>;

#[derive(Clone, Default)]
pub struct HostFunctions(BTreeMap<Name, Function>);

impl HostFunctions {
    pub fn add(&mut self, name: &str, function: Function) {
        self.0.insert(name.into(), function);
    }
}

impl std::fmt::Debug for HostFunctions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Pushes the table. A name that it lacks is nil, so that a script can ask whether it is in a game.
pub fn push(native: &Native) {
    let (stack, functions) = (native.stack, &native.registry.modules.compiled.functions.0);
    stack.push_table(0, functions.len());
    for (number, name) in functions.keys().enumerate() {
        stack.push_text(name.as_str());
        stack.push_numbered_binding(call, c"host", number);
        stack.set_pair();
    }
    stack.freeze(-1);
}

fn call(native: &mut Native) -> Result<usize, String> {
    let compiled = native.registry.modules.compiled.clone();
    let (name, function) =
        compiled.functions.0.iter().nth(native.stack.binding_number()).expect("`push` numbered them");
    let values = (1..=native.stack.top()).map(|at| native.value(at, "an argument")).collect::<Result<Vec<_>, _>>()?;
    let world = native.context()?.world();
    let arguments: Vec<Json> = values.iter().map(|value| world.to_json(value)).collect();
    // A panic must not unwind through Lua's own frames.
    let result = catch_unwind(AssertUnwindSafe(|| function(&arguments))).unwrap_or_else(|_| Err("it panicked".into()));
    let value =
        result.and_then(|json| Value::from_json(&json)).map_err(|why| format!("`host.{name}` failed: {why}"))?;
    native.stack.push(&value, false);
    Ok(1)
}
