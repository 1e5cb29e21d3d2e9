//! Luau's own functions that can work for long without being interrupted. Each pays beforehand, by the size of its input.

use std::ffi::CStr;

use super::stack::{Native, Stack};

type Cost = fn(Stack) -> usize;

const BY_BYTES: Cost = |stack| stack.length(1) / 4;
const BY_ITEMS: Cost = |stack| stack.length(1) / 2;
/// The items after a position that is given.
const SHIFTED: Cost = |stack| stack.length(1).saturating_sub(stack.number(2).unwrap_or(f64::MAX) as usize) / 4;

/// Each with its library, which is empty for a global.
const METERED: [(&str, &CStr, Cost); 18] = [
    ("", c"tonumber", BY_BYTES),
    ("", c"unpack", BY_ITEMS),
    ("string", c"lower", BY_BYTES),
    ("string", c"reverse", BY_BYTES),
    ("string", c"split", |stack| stack.length(1) * (1 + stack.length(2) / 64)),
    ("string", c"upper", BY_BYTES),
    ("table", c"clear", BY_ITEMS),
    ("table", c"clone", BY_ITEMS),
    ("table", c"concat", |stack| stack.length(1) * 4),
    ("table", c"find", BY_ITEMS),
    ("table", c"insert", |stack| if stack.top() > 2 { SHIFTED(stack) } else { 0 }),
    ("table", c"remove", SHIFTED),
    ("table", c"sort", |stack| stack.length(1) * (stack.length(1) + 1).ilog2() as usize / 2),
    ("table", c"unpack", BY_ITEMS),
    ("utf8", c"codepoint", |stack| if stack.top() > 2 { BY_BYTES(stack).min(4000) } else { 0 }),
    ("utf8", c"len", BY_BYTES),
    ("utf8", c"offset", |stack| (stack.number(2).unwrap_or_default().abs() as usize).min(stack.length(1)) / 4),
    ("string", c"byte", |stack| if stack.top() > 2 { BY_BYTES(stack).min(4000) } else { 0 }),
];

/// Those that the compiler would otherwise do itself, without paying.
pub const INLINED: [&str; 4] = ["tonumber", "unpack", "table.unpack", "string.byte"];

/// Replaces each function with one that pays first. The libraries must not yet be frozen.
pub fn install(native: &mut Native) {
    let stack = native.stack;
    for (number, (library, name, _)) in METERED.into_iter().enumerate() {
        if library.is_empty() {
            stack.push_copy(Stack::GLOBALS)
        } else {
            stack.push_field(Stack::GLOBALS, library)
        }
        stack.push_field(-1, name.to_str().expect("it is ASCII"));
        native.registry.metered.push(stack.builtin(stack.top()).expect("Luau has this function"));
        stack.pop(1);
        stack.push_text(name.to_bytes());
        stack.push_numbered_binding(pay_and_call, name, number);
        stack.set_pair();
        stack.pop(1);
    }
}

fn pay_and_call(native: &mut Native) -> Result<usize, String> {
    let number = native.stack.binding_number();
    native.stack.burn(2 + METERED[number].2(native.stack))?;
    Ok(native.delegate(native.registry.metered[number]))
}
