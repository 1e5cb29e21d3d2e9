//! Making every table strong. What a weak table still holds depends on when the collector last ran, and so on which
//! agents a thread's VM happened to think for.

use mlua::ffi;

use super::positions::Stack;

impl Stack<'_> {
    /// Luau has no switch for this, and a script can set `__mode` on a metatable at any time. But the collector knows
    /// that key by the address of one string, which the state makes at birth and never frees. Once that string is spelt
    /// otherwise, a script's `"__mode"` is a different string, and an ordinary key. A test checks this.
    pub(super) fn disable_weak_tables(self) {
        self.push_text("__mode");
        // SAFETY: the value on top is a string of six bytes, in memory that Luau allocated and does not protect. Luau
        // keeps a string's hash beside it and never works it out again, so its table of strings stays sound. No Rust
        // reference to the bytes exists.
        unsafe { ffi::lua_tolstring(self.state, -1, std::ptr::null_mut()).cast_mut().write(0) };
        self.pop(1);
    }
}
