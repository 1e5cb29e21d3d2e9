//! Luau's C API as safe functions. This folder is the only code that touches `mlua::ffi`, and the only `unsafe`.
//!
//! A think makes several calls into Lua and dozens back out, so they go through the C API directly. That API checks
//! almost nothing in a release build. Here a slip is a compile error, a script error or a panic:
//!
//! | The C API assumes | What sees to it |
//! |---|---|
//! | something will catch the C++ exception that is a Lua error | a [`Stack`] exists only inside [`Interpreter::protect`] |
//! | a position is in the frame | every position is checked, at no cost if it is a small constant |
//! | there are enough values to pop, call or return | the height of the frame is checked |
//! | a value is a table | its type is checked, unless the same function has just made it |
//! | there is room to push | Luau itself grows the stack at every push |
//! | a string is not collected while it is read | its bytes are lent only to a closure that cannot reach the stack |
//! | a reference is this state's, and is released once | [`Ref`] and [`TemporaryRef`] |
//! | its structures are as `layout.rs` mirrors them | the version is pinned, and each new interpreter checks them |
//! | bytecode is well formed | only the compiler makes [`Bytecode`] |
//! | the Rust data that a binding uses is not in use elsewhere | Lua runs only while the one [`Caller`] is lent to it |
//!
//! A `Stack` is neither `Send` nor `Sync`. So a bound of `Send` on a closure or an iterator proves that it holds
//! none, and the stack is as it was when it returns. No thread is involved.
//!
//! A Lua error unwinds Rust's frames, and runs their destructors.

mod bindings;
mod budget;
mod builtins;
mod bytecode;
mod caller;
mod debug_info;
mod handles;
mod hooks;
mod interpreter;
mod layout;
mod link;
mod plain_data;
mod positions;
mod references;
mod scalars;
mod strings;
mod tables;
#[cfg(test)]
mod tests;
mod weak_tables;

pub use bindings::{BindingOf, BindingResult, InlinedBinding};
pub use builtins::Builtin;
pub use bytecode::Bytecode;
pub use caller::Caller;
pub use handles::tag;
pub use interpreter::Interpreter;
pub use positions::{Stack, Type};
pub use references::{Ref, TemporaryRef};
pub use strings::Atom;
