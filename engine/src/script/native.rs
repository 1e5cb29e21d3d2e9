//! The types of `stack`, as they are with our registry.

use super::registry::Registry;
use super::stack::{BindingOf, Caller, Interpreter};

pub type Engine = Interpreter<Registry>;

/// What a binding works with: the stack, the registry, and the context of the callback.
pub type Native<'a, 'c> = Caller<'a, 'c, Registry>;

/// A function of ours that Lua can call.
pub type Binding = BindingOf<Registry>;

/// A global function, or one in a library such as `math`.
#[derive(Clone, Copy)]
pub struct LibraryFunction {
    pub name: &'static str,
    pub binding: Binding,
}

impl LibraryFunction {
    pub const fn new(name: &'static str, binding: Binding) -> Self {
        Self { name, binding }
    }
}
