//! Luau's own functions that can work for long without being interrupted. Each pays beforehand, by the size of its input.

use std::ffi::CStr;

use super::native::Native;
use super::stack::{BindingResult, Stack};

/// What any metered call costs, whatever its input.
const CALL_FUEL: usize = 2;
/// The most that one call pays for the characters that it returns, since Luau limits how many results there can be.
const MOST_RANGE_FUEL: usize = 4000;

struct MeteredFunction {
    /// `None` for a global.
    library: Option<&'static str>,
    name: &'static CStr,
    /// The fuel for the arguments that are on the stack.
    cost: fn(Stack) -> usize,
}

const fn global(name: &'static CStr, cost: fn(Stack) -> usize) -> MeteredFunction {
    MeteredFunction { library: None, name, cost }
}

const fn in_library(library: &'static str, name: &'static CStr, cost: fn(Stack) -> usize) -> MeteredFunction {
    MeteredFunction { library: Some(library), name, cost }
}

const METERED: [MeteredFunction; 18] = [
    global(c"tonumber", by_bytes),
    global(c"unpack", by_items),
    in_library("string", c"lower", by_bytes),
    in_library("string", c"reverse", by_bytes),
    in_library("string", c"split", |stack| stack.length(1) * (1 + stack.length(2) / 64)),
    in_library("string", c"upper", by_bytes),
    in_library("table", c"clear", by_items),
    in_library("table", c"clone", by_items),
    in_library("table", c"concat", |stack| stack.length(1) * 4),
    in_library("table", c"find", by_items),
    in_library("table", c"insert", |stack| if stack.top() > 2 { by_items_shifted(stack) } else { 0 }),
    in_library("table", c"remove", by_items_shifted),
    in_library("table", c"sort", by_comparisons),
    in_library("table", c"unpack", by_items),
    in_library("utf8", c"codepoint", by_range),
    in_library("utf8", c"len", by_bytes),
    in_library("utf8", c"offset", by_characters_skipped),
    in_library("string", c"byte", by_range),
];

/// The metered functions that the compiler would otherwise do itself, without paying.
pub const INLINED: [&str; 4] = ["tonumber", "unpack", "table.unpack", "string.byte"];

fn by_bytes(stack: Stack) -> usize {
    stack.length(1) / 4
}

fn by_items(stack: Stack) -> usize {
    stack.length(1) / 2
}

/// For the items after a position. With no position, nothing shifts.
fn by_items_shifted(stack: Stack) -> usize {
    stack.number(2).map_or(0, |position| stack.length(1).saturating_sub(position as usize) / 4)
}

fn by_comparisons(stack: Stack) -> usize {
    let items = stack.length(1);
    items * (items + 1).ilog2() as usize / 2
}

/// With no end to the range, there is only one character in it.
fn by_range(stack: Stack) -> usize {
    if stack.top() > 2 { by_bytes(stack).min(MOST_RANGE_FUEL) } else { 0 }
}

fn by_characters_skipped(stack: Stack) -> usize {
    let characters = stack.number(2).unwrap_or_default().abs() as usize;
    characters.min(stack.length(1)) / 4
}

/// Replaces each function with one that pays first. The libraries must not yet be frozen.
pub fn install(native: &mut Native) {
    let stack = native.stack;
    for (number, function) in METERED.iter().enumerate() {
        let name = function.name.to_str().expect("it is ASCII");
        match function.library {
            Some(library) => stack.push_global(library),
            None => stack.push_globals(),
        }
        stack.push_field(-1, name);
        native.registry.metered.push(stack.builtin(-1).expect("Luau has this function"));
        stack.pop(1);
        stack.push_text(name);
        native.push_numbered_binding(pay_and_call, function.name, number);
        stack.set_pair();
        stack.pop(1);
    }
}

fn pay_and_call(native: &mut Native) -> BindingResult {
    let number = native.binding_number();
    native.stack.burn(CALL_FUEL + (METERED[number].cost)(native.stack))?;
    Ok(native.delegate(native.registry.metered[number]))
}
