//! The globals that a script sees: nothing that reaches outside, and nothing that differs between runs.

use glam::Vec2;

use super::api::{curve, debug, dispatch, globals, host, hud, math, vector};
use super::native::{LibraryFunction, Native};
use super::stack::Stack;
use super::{metering, modules, operators, replacements, tree_library};
use crate::base::{nearest, suggest};

/// What is kept of Luau's own globals.
const KEPT_GLOBALS: [&str; 24] = [
    "_VERSION",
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
    "typeof",
    "unpack",
    "xpcall",
    "buffer",
    "vector",
    "bit32",
    "utf8",
    "math",
    "string",
    "table",
];

/// A global table of functions, such as `math`.
struct StandardLibrary {
    name: &'static str,
    /// What is kept of Luau's library of that name. If nothing is, Luau's is not loaded.
    kept: &'static [&'static str],
    ours: &'static [LibraryFunction],
}

#[rustfmt::skip]
const LIBRARIES: [StandardLibrary; 11] = [
    StandardLibrary {
        name: "math",
        kept: &[
            "abs", "ceil", "clamp", "deg", "e", "floor", "fmod", "frexp", "huge", "isfinite", "isinf", "isnan", "ldexp",
            "map", "max", "min", "modf", "nan", "noise", "phi", "pi", "rad", "round", "sign", "sqrt", "sqrt2",
            "tau",
        ],
        ours: math::FUNCTIONS,
    },
    StandardLibrary {
        name: "string",
        kept: &[
            "byte", "char", "gmatch", "gsub", "len", "lower", "match", "pack", "packsize", "reverse", "split", "sub",
            "unpack", "upper",
        ],
        ours: replacements::STRING,
    },
    StandardLibrary {
        name: "table",
        kept: &[
            "clear", "clone", "concat", "find", "foreachi", "freeze", "getn", "insert", "isfrozen", "maxn", "pack",
            "remove", "sort", "unpack",
        ],
        ours: replacements::TABLE,
    },
    StandardLibrary {
        name: "vector",
        kept: &[
            "abs", "ceil", "clamp", "create", "floor", "max", "min", "one", "sign", "zero",
        ],
        ours: vector::FUNCTIONS,
    },
    StandardLibrary {
        name: "bit32",
        kept: &[
            "arshift", "band", "bnot", "bor", "btest", "bxor", "byteswap", "countlz", "countrz", "extract", "lrotate",
            "lshift", "replace", "rrotate", "rshift",
        ],
        ours: &[],
    },
    StandardLibrary {
        name: "buffer",
        kept: &[
            "copy", "fill", "fromstring", "len", "readbits", "readf32", "readf64", "readi16", "readi32", "readi8",
            "readstring", "readu16", "readu32", "readu8", "tostring", "writebits", "writef32", "writef64", "writei16",
            "writei32", "writei8", "writestring", "writeu16", "writeu32", "writeu8",
        ],
        ours: replacements::BUFFER,
    },
    StandardLibrary { name: "utf8", kept: &["char", "charpattern", "codepoint", "codes", "len", "offset"], ours: &[] },
    StandardLibrary { name: "debug", kept: &[], ours: debug::FUNCTIONS },
    StandardLibrary { name: "tree", kept: &[], ours: tree_library::FUNCTIONS },
    StandardLibrary { name: "curve", kept: &[], ours: curve::FUNCTIONS },
    StandardLibrary { name: "hud", kept: &[], ours: hud::FUNCTIONS },
];

const METAMETHODS_OF_GLOBALS: &[LibraryFunction] = &[
    LibraryFunction::new("__index", |native| Err(unknown_global(&native.display(2), std::iter::empty()))),
    LibraryFunction::new("__newindex", |native| Err(global_write(&native.display(2)))),
];

/// Luau looks up `__index` for every field of a handle, and room to spare keeps other keys out of its way.
const METATABLE_ROOM: usize = 32;
const NEW_LIBRARY_ROOM: usize = 4;

/// The functions that the compiler must not inline.
pub fn disabled_builtins() -> impl Iterator<Item = String> {
    let replaced_math = math::FUNCTIONS.iter().map(|function| format!("math.{}", function.name));
    let replaced_vector = vector::FUNCTIONS.iter().map(|function| format!("vector.{}", function.name));
    let replaced = ["tostring"];
    // Their fast paths depend on the collector, and with them the count of interrupts.
    let unrepeatable = ["string.sub", "string.char"];
    replaced_math
        .chain(replaced_vector)
        .chain(replaced.into_iter().chain(unrepeatable).chain(metering::INLINED).map(String::from))
}

pub fn global_names() -> impl Iterator<Item = &'static str> {
    let ours = replacements::GLOBALS.iter().chain(modules::FUNCTIONS).chain(globals::FUNCTIONS);
    KEPT_GLOBALS
        .into_iter()
        .chain(ours.map(|function| function.name))
        .chain(["debug", "tree", "curve", "hud", "world", "host"])
}

/// `None` if there is no such library.
pub fn library_names(library: &str) -> Option<Vec<&'static str>> {
    let library = LIBRARIES.iter().find(|known| known.name == library)?;
    Some(library.kept.iter().copied().chain(library.ours.iter().map(|function| function.name)).collect())
}

/// What to say of a name that a library lacks. `None` if there is no such library, or if it has the name.
pub fn unknown_in_library(library: &str, name: &str) -> Option<String> {
    let members = library_names(library).filter(|members| !members.contains(&name))?;
    let advice = match (library, name) {
        ("tree", "selector") => "here it is called `fallback`".into(),
        _ => suggest(name, members, "see the Lua reference"),
    };
    Some(format!("`{library}` has no `{name}`; {advice}"))
}

pub fn unknown_global<'a>(name: &str, locals: impl Iterator<Item = &'a str>) -> String {
    let advice = match name {
        "os" | "io" => "scripts cannot reach files or the clock; use `world.time`".into(),
        "coroutine" => "nothing outlives a call; to wait, use a `machine` or keep your place in `self`".into(),
        "load" | "loadstring" | "dofile" | "loadfile" | "package" => {
            "use `require` for another script of the pack".into()
        }
        "self" | "agent" => "it is a parameter; begin the callback with `function(self, agent)`".into(),
        _ => match nearest(name, locals.chain(global_names().map(|name| name as &str))) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "declare it with `local`".into(),
        },
    };
    format!("`{name}` is not defined; {advice}")
}

pub fn global_write(name: &str) -> String {
    format!(
        "`{name}` would be a global; write `local {name}`, or keep it in `self` or `agent.memory` if it must outlast the call"
    )
}

/// The order in which a table's keys are set decides the order of `pairs`, so it is part of how scripts behave.
pub fn set_up(native: &mut Native) {
    replacements::keep_originals(native);
    metering::install(native);
    set_up_globals(native);
    set_up_types(native);
}

fn set_up_globals(native: &Native) {
    let stack = native.stack;
    stack.push_globals();
    keep_only(stack, &KEPT_GLOBALS);
    for library in &LIBRARIES {
        stack.push_text(library.name);
        push_library(native, library);
        stack.set_pair();
    }
    for functions in [replacements::GLOBALS, operators::HIDDEN_GLOBALS, modules::FUNCTIONS, globals::FUNCTIONS] {
        add_functions(native, functions);
    }
    stack.push_text("host");
    host::push_table(native);
    stack.set_pair();
    stack.push_text("world");
    stack.push_world();
    stack.set_pair();
    set_hidden_metatable(native, |native| add_functions(native, METAMETHODS_OF_GLOBALS));
    stack.seal_globals();
}

fn push_library(native: &Native, library: &StandardLibrary) {
    let stack = native.stack;
    if library.kept.is_empty() {
        stack.push_table(0, NEW_LIBRARY_ROOM);
    } else {
        stack.push_global(library.name);
    }
    keep_only(stack, library.kept);
    add_functions(native, library.ours);
    if library.name == "vector" {
        // Luau's has a 1 in its hidden third part too, so sums with it would equal no `vec`.
        stack.push_text("one");
        stack.push_vector(Vec2::ONE);
        stack.set_pair();
    }
    stack.freeze(-1);
}

/// All handles share one metatable, as do all vectors and all strings.
fn set_up_types(native: &Native) {
    let stack = native.stack;
    stack.push_world();
    set_hidden_metatable(native, dispatch::add_metamethods);
    stack.push_vector(Vec2::ZERO);
    set_hidden_metatable(native, dispatch::add_metamethods);
    stack.push_text("");
    assert!(stack.push_metatable(-1), "strings have a metatable");
    stack.freeze(-1);
}

/// Removes every other field from the table on top.
fn keep_only(stack: Stack, kept: &[&str]) {
    let table = stack.top();
    let key = table + 1;
    let mut cursor = 0;
    while stack.next_pair(table, &mut cursor) {
        if !kept.iter().any(|name| stack.is_text(key, name)) {
            stack.set_top(key);
            stack.push_nil();
            stack.set_pair();
        }
        stack.set_top(table);
    }
}

/// Adds functions to the table on top.
fn add_functions(native: &Native, functions: &[LibraryFunction]) {
    for function in functions {
        native.stack.push_text(function.name);
        native.push_binding(function.binding);
        native.stack.set_pair();
    }
}

/// Gives the value on top a metatable that scripts can neither see nor change. `fill` finds that table on top.
fn set_hidden_metatable(native: &Native, fill: impl FnOnce(&Native)) {
    let stack = native.stack;
    stack.push_table(0, METATABLE_ROOM);
    fill(native);
    stack.push_text("__metatable");
    stack.push_bool(false);
    stack.set_pair();
    stack.freeze(-1);
    stack.set_metatable();
}
