//! Running one of Luau's own library functions in a binding's frame, which is cheaper than calling it.

use mlua::ffi;

use super::caller::Caller;
use super::positions::Stack;

/// The functions that need nothing but their arguments. Others, such as `pcall`, use the closure that they run as.
const PLAIN_GLOBALS: [&str; 4] = ["next", "tonumber", "tostring", "unpack"];
const PLAIN_LIBRARIES: [&str; 4] = ["buffer", "string", "table", "utf8"];

/// One of Luau's own library functions, kept so that a wrapper can fall back on it.
#[derive(Clone, Copy)]
pub struct Builtin(ffi::lua_CFunction);

impl Stack<'_> {
    /// The value at `at`, if it is a library function that a binding can delegate to.
    pub fn builtin(self, at: i32) -> Option<Builtin> {
        let function = self.c_function(at)?;
        self.link.builtins.get()?.contains(&(function as usize)).then_some(Builtin(function))
    }

    /// Notes which functions may be a `Builtin`. The globals must still be Luau's own.
    pub(super) fn find_builtins(self) {
        let mut found = Vec::new();
        for name in PLAIN_GLOBALS {
            self.push_global(name);
            found.extend(self.plain_function_address());
            self.pop(1);
        }
        for library in PLAIN_LIBRARIES {
            self.push_global(library);
            let mut cursor = 0;
            while self.next_pair(-1, &mut cursor) {
                found.extend(self.plain_function_address());
                self.pop(2);
            }
            self.pop(1);
        }
        self.link.builtins.get_or_init(|| found);
    }

    /// Of the value on top, if it is a C function with no upvalues.
    fn plain_function_address(self) -> Option<usize> {
        if self.push_upvalue(-1, 1).is_some() {
            self.pop(1);
            return None;
        }
        self.c_function(-1).map(|function| function as usize)
    }

    fn c_function(self, at: i32) -> Option<ffi::lua_CFunction> {
        // SAFETY: the position is readable.
        unsafe { ffi::lua_tocfunction(self.state, self.readable(at)) }
    }
}

impl<R> Caller<'_, '_, R> {
    /// Runs a library function with the values in the frame as its arguments, and returns how many results it has.
    pub fn delegate(&mut self, builtin: Builtin) -> usize {
        let state = self.stack.state;
        self.lend();
        // SAFETY: a builtin checks its own arguments, and needs only the spare room that any C function starts with.
        // `self` is lent to whatever it calls back, and is not used again until it returns.
        unsafe {
            ffi::lua_rawcheckstack(state, ffi::LUA_MINSTACK);
            builtin.0(state) as usize
        }
    }
}
