//! The `host` global, which holds the functions of a game that embeds Zaroff.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value as Json;

use crate::base::Value;
use crate::script::host_functions::HostCall;
use crate::script::native::Native;
use crate::script::stack::BindingResult;

/// A name that the table lacks is nil, so that a script can ask whether it is in a game.
pub fn push_table(native: &Native) {
    let stack = native.stack;
    let functions = native.registry.modules.compiled.functions.iter();
    stack.push_table(0, functions.len());
    for (number, (name, _)) in functions.enumerate() {
        stack.push_text(name.as_str());
        native.push_numbered_binding(call, c"host", number);
        stack.set_pair();
    }
    stack.freeze(-1);
}

fn call(native: &mut Native) -> BindingResult {
    let compiled = native.registry.modules.compiled.clone();
    let (name, function) = compiled.functions.iter().nth(native.binding_number()).expect("`push_table` numbered them");
    let values = (1..=native.stack.top()).map(|at| native.value(at, "an argument")).collect::<Result<Vec<_>, _>>()?;
    let world = native.world()?;
    let arguments: Vec<Json> = values.iter().map(|value| world.to_json(value)).collect();
    let tick = world.state.tick;
    let call = HostCall { tick, caller: native.context()?.me(), arguments: &arguments };
    // A panic that unwound through Luau would leave the VM unusable.
    let result = catch_unwind(AssertUnwindSafe(|| function(call))).unwrap_or_else(|_| Err("it panicked".into()));
    let value = result.and_then(|json| Value::from_json(&json));
    native.give(value.map_err(|why| format!("`host.{name}` failed: {why}"))?)
}
