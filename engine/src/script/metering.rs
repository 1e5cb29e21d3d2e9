//! Luau's own functions that can work for long without being interrupted. Each pays by the size of its input or,
//! where that says nothing, of its result.

use std::ffi::CStr;

use super::native::Native;
use super::stack::{BindingResult, Stack, Type};

/// What any metered call costs, whatever its input.
const CALL_FUEL: usize = 2;
/// The most that one call pays for the characters that it returns, since Luau limits how many results there can be.
const MOST_RANGE_FUEL: usize = 4000;

pub const COMPARED_BYTES_PER_FUEL: usize = 4096;
const COPIED_BYTES_PER_FUEL: usize = 256;

struct MeteredFunction {
    /// `None` for a global.
    library: Option<&'static str>,
    name: &'static CStr,
    /// The fuel for the arguments that are on the stack. With `None`, it pays afterwards for the strings that it gives.
    cost: Option<fn(Stack) -> usize>,
}

const fn global(name: &'static CStr, cost: fn(Stack) -> usize) -> MeteredFunction {
    MeteredFunction { library: None, name, cost: Some(cost) }
}

const fn in_library(library: &'static str, name: &'static CStr, cost: fn(Stack) -> usize) -> MeteredFunction {
    MeteredFunction { library: Some(library), name, cost: Some(cost) }
}

const fn by_result(name: &'static CStr) -> MeteredFunction {
    MeteredFunction { library: Some("string"), name, cost: None }
}

const METERED: [MeteredFunction; 31] = [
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
    in_library("string", c"pack", by_packed_bytes),
    in_library("string", c"packsize", by_bytes),
    in_library("string", c"unpack", |stack| by_bytes(stack) + stack.length(2) / COMPARED_BYTES_PER_FUEL),
    in_library("table", c"maxn", by_entries),
    in_library("buffer", c"copy", by_bytes_copied),
    in_library("buffer", c"fill", by_bytes_copied),
    in_library("buffer", c"fromstring", by_bytes_copied),
    in_library("buffer", c"tostring", by_bytes_copied),
    in_library("buffer", c"readstring", |stack| stack.number(3).unwrap_or_default() as usize / COPIED_BYTES_PER_FUEL),
    in_library("buffer", c"writestring", |stack| stack.length(3) / COPIED_BYTES_PER_FUEL),
    by_result(c"sub"),
    by_result(c"match"),
    by_result(c"gsub"),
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

fn by_bytes_copied(stack: Stack) -> usize {
    stack.length(1) / COPIED_BYTES_PER_FUEL
}

/// A number in the format, as in `c1000`, may be a count of bytes to fill.
fn by_packed_bytes(stack: Stack) -> usize {
    let sum_of_numbers = |format: &[u8]| {
        let numbers =
            format.split(|byte| !byte.is_ascii_digit()).filter_map(|run| str::from_utf8(run).ok()?.parse().ok());
        numbers.fold(0, usize::saturating_add)
    };
    let given_bytes: usize = (2..=stack.top()).map(|at| stack.text_length(at)).sum();
    by_bytes(stack) + stack.with_bytes(1, sum_of_numbers).unwrap_or(0) / 4 + given_bytes / COPIED_BYTES_PER_FUEL
}

/// Adds up what `cost` makes of each value of the table that is argument 1. It finds the value on top.
fn sum_over_values(stack: Stack, cost: impl Fn() -> usize) -> usize {
    let mut sum = 0;
    let mut cursor = 0;
    while stack.type_of(1) == Type::Table && stack.next_pair(1, &mut cursor) {
        sum += cost();
        stack.pop(2);
    }
    sum
}

fn by_entries(stack: Stack) -> usize {
    sum_over_values(stack, || 1) / 2
}

fn by_comparisons(stack: Stack) -> usize {
    let items = stack.length(1);
    let long_strings = sum_over_values(stack, || stack.text_length(-1) / COMPARED_BYTES_PER_FUEL);
    (items + 2 * long_strings) * (items + 1).ilog2() as usize / 2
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
    let original = native.registry.metered[number];
    let Some(cost) = METERED[number].cost else {
        let results = native.delegate(original);
        return pay_for_strings(native.stack, results);
    };
    native.stack.burn(CALL_FUEL.saturating_add(cost(native.stack)))?;
    Ok(native.delegate(original))
}

/// Pays for the strings among the `results` on top, and passes those on. A string that Luau already holds is found
/// rather than allocated, so the limit on large blocks does not see it.
pub fn pay_for_strings(stack: Stack, results: usize) -> BindingResult {
    let bytes: usize = (1..=results as i32).map(|from_top| stack.text_length(-from_top)).sum();
    stack.burn(bytes / COPIED_BYTES_PER_FUEL)?;
    Ok(results)
}
