//! Compiled scripts, and loading them.

use std::ptr;

use mlua::chunk::Compiler;
use mlua::ffi;

use super::caller::Caller;

/// Luau runs bytecode without checking it, so the only way to have some is from the compiler that is linked in.
pub struct Bytecode(Vec<u8>);

impl Bytecode {
    pub fn compile(compiler: &Compiler, source: &str) -> mlua::Result<Self> {
        compiler.compile(source).map(Self)
    }
}

impl<R> Caller<'_, '_, R> {
    /// Pushes the script as a function, and returns true; or pushes a message, and returns false.
    pub fn load_chunk(&mut self, name: &str, bytecode: &Bytecode) -> bool {
        let stack = self.stack;
        let source = format!("={name}\0");
        let bytes = &bytecode.0;
        // Loading looks up globals ahead of time, which must not run a binding.
        let lent = stack.link.lent_caller.replace(ptr::null_mut());
        // SAFETY: there is room for the one value that is pushed, the name ends in a zero, and the compiler made the
        // bytecode.
        let status = unsafe {
            ffi::lua_rawcheckstack(stack.state, 1);
            ffi::luau_load(stack.state, source.as_ptr().cast(), bytes.as_ptr().cast(), bytes.len(), 0)
        };
        stack.link.lent_caller.set(lent);
        status == ffi::LUA_OK
    }
}
