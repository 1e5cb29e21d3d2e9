//! Keeping Lua values alive while they are not on the stack.

use std::ffi::c_int;

use mlua::ffi;

use super::positions::{Stack, misuse};

/// Keeps a Lua value alive for as long as its interpreter is.
#[derive(Clone, Copy, Debug)]
pub struct Ref {
    /// In Luau's registry.
    pub(super) slot: c_int,
    interpreter_serial: u64,
}

/// Keeps a Lua value alive until it is released. It cannot be copied, so it is never used or released after that.
#[derive(Debug)]
pub struct TemporaryRef(Ref);

impl Stack<'_> {
    /// Pops the top value and keeps it.
    pub fn keep(self) -> Ref {
        let top = self.occupied(-1);
        // SAFETY: the position holds a value, and it is the last.
        let slot = unsafe {
            let slot = ffi::lua_ref(self.state, top);
            ffi::lua_pop(self.state, 1);
            slot
        };
        Ref { slot, interpreter_serial: self.link.serial }
    }

    /// Pops the top value and keeps it until it is released.
    pub fn keep_temporarily(self) -> TemporaryRef {
        TemporaryRef(self.keep())
    }

    #[inline]
    pub fn push_ref(self, kept: Ref) {
        // SAFETY: the registry is a table, and Luau makes room.
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, self.slot_of(kept)) };
    }

    #[inline]
    pub fn push_temporary(self, kept: &TemporaryRef) {
        self.push_ref(kept.0);
    }

    pub fn release(self, kept: TemporaryRef) {
        // SAFETY: the slot is one that this state gave out, and its only holder has been consumed.
        unsafe { ffi::lua_unref(self.state, self.slot_of(kept.0)) };
    }

    #[inline(always)]
    fn slot_of(self, kept: Ref) -> c_int {
        if kept.interpreter_serial != self.link.serial {
            misuse(format_args!("this reference belongs to another interpreter"));
        }
        kept.slot
    }
}
