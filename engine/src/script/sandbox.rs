//! The globals that a script sees: nothing that reaches outside, and nothing that differs between runs.

use super::api::{self, math};
use super::marshal::tag;
use super::stack::{Binding, Builtin, Native, Ref, Stack, Type};
use super::{metering, modules};
use crate::base::{nearest, suggest};

/// Bytes in a string, or items in a table, that one library call may make.
const LARGEST: f64 = 1e6;

/// What is kept of Luau's own globals, and of its libraries.
const KEPT: [&str; 20] = [
    "assert",
    "error",
    "getmetatable",
    "ipairs",
    "pcall",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "tonumber",
    "type",
    "unpack",
    "xpcall",
    "bit32",
    "utf8",
    "math",
    "string",
    "table",
];
const KEPT_IN_MATH: &[&str] = &[
    "abs", "ceil", "clamp", "deg", "floor", "fmod", "huge", "lerp", "max", "min", "modf", "noise", "pi", "rad",
    "round", "sign", "sqrt",
];
const KEPT_IN_STRING: &[&str] =
    &["byte", "char", "gmatch", "gsub", "len", "lower", "match", "reverse", "split", "sub", "upper"];
const KEPT_IN_TABLE: &[&str] =
    &["clear", "clone", "concat", "find", "freeze", "insert", "pack", "remove", "sort", "unpack"];

type Bindings = &'static [(&'static str, Binding)];

const REPLACED: Bindings = &[("pairs", pairs), ("next", next), ("tostring", tostring)];
/// What `Analysis::rewrite` calls.
const HIDDEN: Bindings = &[("__iterate", iterate), ("__power", math::power)];
const ON_GLOBALS: Bindings = &[
    ("__index", |native| Err(unknown_global(&native.display(2), std::iter::empty()))),
    ("__newindex", |native| Err(global_write(&native.display(2)))),
];
const LIBRARIES: [(&str, &[&str], Bindings); 4] = [
    ("math", KEPT_IN_MATH, math::FUNCTIONS),
    ("string", KEPT_IN_STRING, &[("find", find), ("format", format), ("rep", repeat)]),
    ("table", KEPT_IN_TABLE, &[("move", table_move)]),
    ("debug", &[], api::DEBUG),
];

/// Luau's own versions of the functions that are wrapped here.
#[derive(Clone, Copy)]
pub struct Originals {
    next: (Ref, Builtin),
    tostring: Builtin,
    find: Builtin,
    format: Builtin,
    table_move: Builtin,
}

/// The compiler must not inline a function that we replace. The last two are here because their fast paths
/// depend on the collector, and with them the count of interrupts.
pub fn disabled_builtins() -> impl Iterator<Item = String> {
    let math = math::FUNCTIONS.iter().map(|(name, _)| format!("math.{name}"));
    math.chain(
        ["tostring", "typeof", "string.sub", "string.char"].into_iter().chain(metering::INLINED).map(String::from),
    )
}

pub fn global_names() -> impl Iterator<Item = &'static str> {
    let bound = REPLACED.iter().chain(modules::FUNCTIONS).chain(api::GLOBALS).map(|(name, _)| *name);
    KEPT.into_iter().chain(bound).chain(["debug", "world", "host"])
}

pub fn library_names(library: &str) -> Option<Vec<&'static str>> {
    let (_, kept, bound) = LIBRARIES.iter().find(|(name, ..)| *name == library)?;
    Some(kept.iter().copied().chain(bound.iter().map(|(name, _)| *name)).collect())
}

pub fn unknown_global<'a>(name: &str, locals: impl Iterator<Item = &'a str>) -> String {
    let advice = match name {
        "os" | "io" => "scripts cannot reach files or the clock; use `world.time`".into(),
        "coroutine" => "nothing outlives a call; to wait, use a `machine` or keep your place in `self`".into(),
        "load" | "loadstring" | "dofile" | "loadfile" | "package" => {
            "use `require` for another script of the pack".into()
        }
        "self" | "agent" => "it is a parameter; begin the callback with `function(self, agent)`".into(),
        _ => nearest(name, locals.chain(global_names().map(|name| name as &str)))
            .map_or("declare it with `local`".into(), |name| format!("did you mean `{name}`?")),
    };
    format!("`{name}` is not defined; {advice}")
}

pub fn global_write(name: &str) -> String {
    format!(
        "`{name}` would be a global; write `local {name}`, or keep it in `self` or `agent.memory` if it must outlast the call"
    )
}

pub fn set_up(native: &mut Native) {
    let stack = native.stack;
    let builtin = |library: Option<&str>, name: &str| {
        library.map_or_else(|| stack.push_copy(Stack::GLOBALS), |library| stack.push_field(Stack::GLOBALS, library));
        stack.push_field(-1, name);
        let builtin = stack.builtin(stack.top()).expect("Luau has this function");
        stack.pop(2);
        builtin
    };
    stack.push_field(Stack::GLOBALS, "next");
    native.registry.originals = Some(Originals {
        next: (stack.keep(), builtin(None, "next")),
        tostring: builtin(None, "tostring"),
        find: builtin(Some("string"), "find"),
        format: builtin(Some("string"), "format"),
        table_move: builtin(Some("table"), "move"),
    });

    metering::install(native);
    stack.push_copy(Stack::GLOBALS);
    keep_only(stack, &KEPT);
    for (name, kept, bound) in LIBRARIES {
        stack.push_text(name);
        if kept.is_empty() {
            stack.push_table(0, 4)
        } else {
            stack.push_field(1, name)
        }
        keep_only(stack, kept);
        bind(stack, bound);
        set_metatable(stack, |stack| bind(stack, &[("__index", missing_from_library)]));
        stack.freeze(-1);
        stack.set_pair();
    }
    for library in ["bit32", "utf8"] {
        stack.push_field(1, library);
        stack.freeze(-1);
        stack.pop(1);
    }
    [REPLACED, HIDDEN, modules::FUNCTIONS, api::GLOBALS].iter().for_each(|bindings| bind(stack, bindings));
    stack.push_text("host");
    super::host::push(native);
    stack.set_pair();
    stack.push_text("world");
    stack.push_handle(tag::WORLD, 0);
    stack.set_pair();
    set_metatable(stack, |stack| bind(stack, ON_GLOBALS));
    stack.seal_globals();

    stack.push_handle(tag::WORLD, 0);
    set_metatable(stack, Stack::set_metamethods);
    stack.push_vector(glam::Vec2::ZERO);
    set_metatable(stack, Stack::set_metamethods);
    stack.push_text("");
    assert!(stack.push_metatable(-1), "strings have a metatable");
    stack.freeze(-1);
}

/// Removes every other field from the table on top.
fn keep_only(stack: Stack, kept: &[&str]) {
    let (table, mut cursor) = (stack.top(), 0);
    while stack.next_pair(table, &mut cursor) {
        stack.pop(1);
        if kept.iter().any(|name| stack.bytes(-1) == Some(name.as_bytes())) {
            stack.pop(1);
        } else {
            stack.push_nil();
            stack.set_pair();
        }
    }
}

/// Adds functions to the table on top.
fn bind(stack: Stack, bindings: &[(&str, Binding)]) {
    for &(name, binding) in bindings {
        stack.push_text(name);
        stack.push_binding(binding);
        stack.set_pair();
    }
}

/// Gives the value on top a metatable that scripts can neither see nor change.
fn set_metatable<'a>(stack: Stack<'a>, fill: impl FnOnce(Stack<'a>)) {
    // Luau looks up `__index` for every field of a handle, and room to spare keeps other keys out of its way.
    stack.push_table(0, 32);
    fill(stack);
    stack.push_text("__metatable");
    stack.push_bool(false);
    stack.set_pair();
    stack.freeze(-1);
    stack.set_metatable();
}

fn originals(native: &Native) -> Originals {
    native.registry.originals.expect("the sandbox is set up")
}

fn missing_from_library(native: &mut Native) -> Result<usize, String> {
    let (stack, name) = (native.stack, native.display(2));
    let is_this = |library: &&str| {
        stack.push_field(Stack::GLOBALS, library);
        stack.identity(-1) == stack.identity(1)
    };
    let library = LIBRARIES.map(|(name, ..)| name).into_iter().find(is_this).unwrap_or_default();
    Err(format!(
        "`{library}` has no `{name}`; {}",
        suggest(&name, library_names(library).unwrap_or_default(), "see the Lua reference")
    ))
}

/// A table or function as a key sorts by its address, which differs from run to run.
fn check_keys(stack: Stack) -> Result<(), String> {
    let (mut cursor, mut count) = (0, 0);
    while stack.type_of(1) == Type::Table && stack.next_pair(1, &mut cursor) {
        if matches!(stack.type_of(-2), Type::Table | Type::Function) {
            return Err("this table has tables or functions as keys, so its order would differ from run to run; key it by a name, a number or a handle".into());
        }
        stack.pop(2);
        count += 1;
    }
    stack.burn(count / 4)
}

fn pairs(native: &mut Native) -> Result<usize, String> {
    let stack = native.stack;
    if stack.type_of(1) != Type::Table {
        return Err(format!("`pairs` needs a table, not {}", native.kind(1)));
    }
    check_keys(stack)?;
    stack.push_ref(originals(native).next.0);
    stack.push_copy(1);
    stack.push_nil();
    Ok(3)
}

fn next(native: &mut Native) -> Result<usize, String> {
    if native.stack.type_of(2) == Type::Nil {
        check_keys(native.stack)?;
    }
    Ok(native.delegate(originals(native).next.1))
}

fn iterate(native: &mut Native) -> Result<usize, String> {
    check_keys(native.stack).map(|()| native.stack.top() as usize)
}

/// Luau would show the address of a table or a function.
fn tostring(native: &mut Native) -> Result<usize, String> {
    if matches!(native.stack.type_of(1), Type::Number | Type::Text) {
        return Ok(native.delegate(originals(native).tostring));
    }
    native.stack.push_text(native.display(1));
    Ok(1)
}

/// As in Lua 5.4, `%s` takes any value.
fn format(native: &mut Native) -> Result<usize, String> {
    let stack = native.stack;
    for at in (2..=stack.top()).filter(|&at| !matches!(stack.type_of(at), Type::Number | Type::Text)) {
        stack.push_text(native.display(at));
        stack.replace(at);
    }
    Ok(native.delegate(originals(native).format))
}

/// A plain search is not interrupted, so it pays beforehand for the worst case.
fn find(native: &mut Native) -> Result<usize, String> {
    let length = |at| native.stack.bytes(at).map_or(0, <[u8]>::len);
    native.stack.burn(length(1).saturating_mul(length(2)) / 4096)?;
    Ok(native.delegate(originals(native).find))
}

/// With Lua 5.4's separator, which Luau ignores.
fn repeat(native: &mut Native) -> Result<usize, String> {
    let (stack, count) = (native.stack, native.number(2, "the count")?.max(0.0));
    let text = stack.bytes(1).map_or_else(|| native.display(1).into_bytes(), <[u8]>::to_vec);
    let separator = stack.bytes(3).unwrap_or_default();
    if count * (text.len() + separator.len()).max(1) as f64 > LARGEST {
        return Err("`string.rep` would make a string of more than 1,000,000 bytes".into());
    }
    let repeated = vec![text.as_slice(); count as usize].join(separator);
    stack.burn(repeated.len() / 16)?;
    stack.push_text(repeated);
    Ok(1)
}

fn table_move(native: &mut Native) -> Result<usize, String> {
    let count = native.number(3, "the last position")? - native.number(2, "the first position")?;
    if count > LARGEST {
        return Err("`table.move` would move more than 1,000,000 items".into());
    }
    native.stack.burn(count as usize / 4)?;
    Ok(native.delegate(originals(native).table_move))
}
