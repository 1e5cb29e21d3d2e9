//! Making what a script leaves behind read-only.
//!
//! A table that could change, or a local that a function could assign to, would be state that no save, reload or
//! second thread knows about.

use super::compiled::Compiled;
use super::native::Native;
use super::stack::{Ref, Type};

const KEPT_BUFFER: &str = "this script keeps a buffer, which all agents would share and which cannot be made read-only; \
    keep `buffer.tostring` of it, or make it inside the callback";

/// Freezes every table that can be reached from `roots`, and refuses a function that assigns to a local which
/// outlives it.
pub fn freeze(native: &mut Native, roots: Vec<Ref>) -> Result<(), String> {
    let stack = native.stack;
    let mut pending = roots;
    while let Some(value) = pending.pop() {
        stack.push_ref(value);
        match stack.type_of(-1) {
            Type::Table => freeze_table(native, &mut pending),
            Type::Function => check_function(native, &mut pending)?,
            Type::Buffer => return Err(KEPT_BUFFER.into()),
            _ => {}
        }
        stack.pop(1);
    }
    Ok(())
}

fn freeze_table(native: &mut Native, pending: &mut Vec<Ref>) {
    let stack = native.stack;
    let table = stack.top();
    stack.freeze(table);
    let mut cursor = 0;
    while stack.next_pair(table, &mut cursor) {
        // The value, and then the key.
        pop_into(native, pending);
        pop_into(native, pending);
    }
    if stack.push_metatable(table) {
        pop_into(native, pending);
    }
}

fn check_function(native: &mut Native, pending: &mut Vec<Ref>) -> Result<(), String> {
    let stack = native.stack;
    let function = stack.top();
    let Some(info) = stack.function_info() else { return Ok(()) };
    for upvalue in (1..).map_while(|number| stack.push_upvalue(function, number)) {
        if let Some(line) = line_that_assigns(&native.registry.modules.compiled, &info.script, info.line, &upvalue) {
            return Err(format!(
                "{}:{line}: `{upvalue}` belongs to the script, which all agents share and a reload replaces, so it cannot change; keep the value in `self.{upvalue}` or `agent.memory.{upvalue}`",
                info.script
            ));
        }
        pop_into(native, pending);
    }
    Ok(())
}

fn line_that_assigns(compiled: &Compiled, script: &str, function_line: u32, local: &str) -> Option<u32> {
    let writes = &compiled.scripts.get(script)?.analysis.outer_writes;
    let write = writes.iter().find(|write| write.function_line == function_line && write.name == local)?;
    Some(write.line)
}

/// Pops a value, and queues it if it is a table or a function that has not been met. What is queued stays referenced,
/// so that no later table can take its address and pass as frozen.
fn pop_into(native: &mut Native, pending: &mut Vec<Ref>) {
    let stack = native.stack;
    let has_contents = matches!(stack.type_of(-1), Type::Table | Type::Function | Type::Buffer);
    if has_contents && native.registry.modules.frozen.insert(stack.identity(-1)) {
        pending.push(stack.keep());
    } else {
        stack.pop(1);
    }
}
