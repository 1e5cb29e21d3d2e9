//! Our versions of the standard functions that would differ between runs, or could do unbounded work.

use super::metering::{COMPARED_BYTES_PER_FUEL, pay_for_strings};
use super::native::{LibraryFunction, Native};
use super::registry::Originals;
use super::stack::{BindingResult, Builtin, Stack, Type};

/// The bytes in a string, or the items in a table, that one library call may make.
const LARGEST_RESULT: f64 = 1e6;
const ITEMS_PER_FUEL: usize = 4;
const REPEATED_BYTES_PER_FUEL: usize = 16;

pub const GLOBALS: &[LibraryFunction] = &[
    LibraryFunction::new("pairs", pairs),
    LibraryFunction::new("next", next),
    LibraryFunction::new("tostring", tostring),
];

pub const STRING: &[LibraryFunction] = &[
    LibraryFunction::new("find", string_find),
    LibraryFunction::new("format", string_format),
    LibraryFunction::new("rep", string_rep),
];

pub const TABLE: &[LibraryFunction] = &[
    LibraryFunction::new("move", table_move),
    LibraryFunction::new("create", table_create),
    LibraryFunction::new("foreach", table_foreach),
];

pub const BUFFER: &[LibraryFunction] = &[LibraryFunction::new("create", buffer_create)];

/// Notes Luau's own functions, before they are replaced.
pub fn keep_originals(native: &mut Native) {
    let stack = native.stack;
    stack.push_global("next");
    native.registry.originals = Some(Originals {
        next_function: stack.keep(),
        next: global_builtin(stack, "next"),
        tostring: global_builtin(stack, "tostring"),
        string_find: library_builtin(stack, "string", "find"),
        string_format: library_builtin(stack, "string", "format"),
        table_move: library_builtin(stack, "table", "move"),
        table_create: library_builtin(stack, "table", "create"),
        table_foreach: library_builtin(stack, "table", "foreach"),
        buffer_create: library_builtin(stack, "buffer", "create"),
    });
}

fn global_builtin(stack: Stack, name: &str) -> Builtin {
    stack.push_global(name);
    let builtin = stack.builtin(-1).expect("Luau has this function");
    stack.pop(1);
    builtin
}

fn library_builtin(stack: Stack, library: &str, name: &str) -> Builtin {
    stack.push_global(library);
    stack.push_field(-1, name);
    let builtin = stack.builtin(-1).expect("Luau has this function");
    stack.pop(2);
    builtin
}

fn originals<'n>(native: &'n Native) -> &'n Originals {
    native.registry.originals.as_ref().expect("the sandbox is set up")
}

/// Refuses argument 1 if it has a table or a function as a key. Those sort by address, which differs from run to run.
pub fn check_keys(stack: Stack) -> Result<(), String> {
    let mut count = 0;
    if stack.type_of(1) == Type::Table {
        let top = stack.top();
        let mut cursor = 0;
        while stack.next_pair(1, &mut cursor) {
            if matches!(stack.type_of(top + 1), Type::Table | Type::Function | Type::Buffer) {
                return Err("this table has tables or functions as keys, so its order would differ from run to run; key it by a name, a number or a handle".into());
            }
            stack.set_top(top);
            count += 1;
        }
    }
    stack.burn(count / ITEMS_PER_FUEL)
}

fn pairs(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    if stack.type_of(1) != Type::Table {
        return Err(format!("`pairs` needs a table, not {}", native.kind(1)));
    }
    check_keys(stack)?;
    stack.push_ref(originals(native).next_function);
    stack.push_copy(1);
    stack.push_nil();
    Ok(3)
}

fn next(native: &mut Native) -> BindingResult {
    if native.stack.is_nil(2) {
        check_keys(native.stack)?;
    }
    Ok(native.delegate(originals(native).next))
}

fn is_number_or_string(stack: Stack, at: i32) -> bool {
    matches!(stack.type_of(at), Type::Number | Type::Text)
}

/// Luau would show the address of a table or a function.
fn tostring(native: &mut Native) -> BindingResult {
    if is_number_or_string(native.stack, 1) {
        return Ok(native.delegate(originals(native).tostring));
    }
    let text = native.show(1)?;
    native.stack.push_text(text);
    Ok(1)
}

/// As in Lua 5.4, `%s` takes any value.
fn string_format(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    if !(2..=stack.top()).all(|at| is_number_or_string(stack, at)) {
        let letters = stack.with_bytes(1, conversion_letters).unwrap_or_default();
        for (at, letter) in (2..=stack.top()).zip(letters) {
            if b"sq*".contains(&letter) && !is_number_or_string(stack, at) {
                let text = native.show(at)?;
                stack.push_text(text);
                stack.replace(at);
            }
        }
    }
    let results = native.delegate(originals(native).string_format);
    pay_for_strings(stack, results)
}

/// The letter that ends each `%` item of a format, such as the `f` of `%5.2f`.
fn conversion_letters(format: &[u8]) -> Vec<u8> {
    let mut letters = Vec::new();
    let mut bytes = format.iter().copied();
    while bytes.any(|byte| byte == b'%') {
        letters.extend(bytes.find(|byte| !b"-+ #.0123456789".contains(byte)).filter(|&letter| letter != b'%'));
    }
    letters
}

/// A plain search is not interrupted, so it pays beforehand for the worst case.
fn string_find(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    let comparisons = stack.text_length(1).saturating_mul(stack.text_length(2));
    stack.burn(comparisons / COMPARED_BYTES_PER_FUEL)?;
    Ok(native.delegate(originals(native).string_find))
}

/// With Lua 5.4's separator, which Luau ignores.
fn string_rep(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    let count = native.lua_number(2, "the count")?.max(0.0);
    let text = stack.with_bytes(1, <[u8]>::to_vec).unwrap_or_else(|| native.display(1).into_bytes());
    if count * (text.len() + stack.text_length(3)).max(1) as f64 > LARGEST_RESULT {
        return Err("`string.rep` would make a string of more than 1,000,000 bytes".into());
    }
    let copies = vec![text.as_slice(); count as usize];
    let repeated = stack.with_bytes(3, |separator| copies.join(separator)).unwrap_or_else(|| copies.concat());
    stack.burn(repeated.len() / REPEATED_BYTES_PER_FUEL)?;
    stack.push_text(repeated);
    Ok(1)
}

fn table_move(native: &mut Native) -> BindingResult {
    let last = native.lua_number(3, "the last position")?;
    let first = native.lua_number(2, "the first position")?;
    let count = last - first;
    if count > LARGEST_RESULT {
        return Err("`table.move` would move more than 1,000,000 items".into());
    }
    native.stack.burn(count as usize / ITEMS_PER_FUEL)?;
    Ok(native.delegate(originals(native).table_move))
}

fn table_create(native: &mut Native) -> BindingResult {
    let count = native.lua_number(1, "the count")?;
    if count > LARGEST_RESULT {
        return Err("`table.create` would make more than 1,000,000 items".into());
    }
    native.stack.burn(count as usize / ITEMS_PER_FUEL)?;
    Ok(native.delegate(originals(native).table_create))
}

fn table_foreach(native: &mut Native) -> BindingResult {
    check_keys(native.stack)?;
    Ok(native.delegate(originals(native).table_foreach))
}

fn buffer_create(native: &mut Native) -> BindingResult {
    if native.lua_number(1, "the size")? > LARGEST_RESULT {
        return Err("`buffer.create` would make a buffer of more than 1,000,000 bytes".into());
    }
    Ok(native.delegate(originals(native).buffer_create))
}
