//! What a binding works with, and calls from Rust into Lua.

use std::ffi::c_int;

use mlua::ffi;

use super::positions::{Stack, misuse};
use crate::mind::Context;

/// The call into Lua that is under way. `R` is what the interpreter's owner knows about the values in it.
pub struct Caller<'a, 'c, R> {
    pub stack: Stack<'a>,
    pub registry: &'a mut R,
    /// `None` while scripts load and while a drive is sampled.
    pub context: Option<&'a mut Context<'c>>,
    /// The bindings find the caller through a pointer, which stays set after `call` returns. It cannot dangle, since
    /// the only caller is the one that `Interpreter::protect` makes, and that outlives them.
    pub(super) _made_by_protect: (),
}

impl<R> Caller<'_, '_, R> {
    /// Calls the function that lies under `arguments` values, leaving `results` in their place.
    pub fn call(&mut self, arguments: usize, results: usize) {
        let stack = self.stack;
        stack.require_values(arguments.saturating_add(1));
        if results > ffi::LUA_MINSTACK as usize {
            misuse(format_args!("a call cannot be asked for {results} results"));
        }
        self.lend();
        // SAFETY: the frame holds the arguments and a value under them. Luau makes room for the results, and raises an
        // error if the value cannot be called. `self` is lent, and is not used again until the call returns.
        unsafe { ffi::lua_call(stack.state, arguments as c_int, results as c_int) }
    }

    /// Lets the bindings use this caller. Whatever can run Lua code does this first.
    #[inline(always)]
    pub(super) fn lend(&mut self) {
        let link = self.stack.link;
        link.lent_caller.set(std::ptr::from_mut(self).cast());
    }
}
