//! What Luau knows about functions, and about the calls that are running.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::positions::{Stack, misuse};
use super::strings::copy_c_string;
use crate::mind::Frame;

/// Where a Lua function was written, and how many arguments it can take.
pub struct FunctionInfo {
    pub script: String,
    pub line: u32,
    /// The parameters that it names or, if it takes `...`, as many as can be counted.
    pub arity: usize,
}

impl Stack<'_> {
    /// Pushes an upvalue of the function at `at`, counted from 1, and returns its name. If there is no such upvalue,
    /// it pushes nothing.
    pub fn push_upvalue(self, at: i32, number: i32) -> Option<String> {
        // SAFETY: the position is readable. Luau makes room, checks the type and the number, and gives null or a name
        // that the function keeps alive.
        unsafe { copy_c_string(ffi::lua_getupvalue(self.state, self.readable(at), number)) }
    }

    /// About the value on top; `None` if it is not a function written in Lua.
    pub fn function_info(self) -> Option<FunctionInfo> {
        // A negative level is a position. The letters ask for the source and the arguments.
        let info = self.debug_info(-1, c"sa").filter(|info| info.linedefined >= 0)?;
        // SAFETY: the function is still on the stack, and keeps the name of its source alive.
        let source = unsafe { copy_c_string(info.source) }?;
        let arity = if info.isvararg != 0 { usize::MAX } else { info.nparams.into() };
        Some(FunctionInfo { script: script_name(&source).into(), line: info.linedefined as u32, arity })
    }

    /// The function that is running `level` calls up; `None` if it is not written in Lua.
    pub fn frame(self, level: i32) -> Option<Frame> {
        if level < 0 {
            misuse(format_args!("no call is {level} levels up"));
        }
        // The letters ask for the source, the line and the name.
        let info = self.debug_info(level, c"sln").filter(|info| info.currentline > 0)?;
        // SAFETY: the function is still running, and keeps the name of its source alive.
        let source = unsafe { copy_c_string(info.source) }?;
        // SAFETY: it keeps its own name alive too, if it has one.
        let function = unsafe { copy_c_string(info.name) };
        Some(Frame { script: script_name(&source).into(), line: info.currentline as u32, function })
    }

    fn debug_info(self, level: c_int, what: &CStr) -> Option<ffi::lua_Debug> {
        // SAFETY: the struct holds only numbers and raw pointers, for which zero is valid.
        let mut info = unsafe { std::mem::zeroed() };
        // SAFETY: Luau checks the level.
        let found = unsafe { ffi::lua_getinfo(self.state, level, what.as_ptr(), &raw mut info) };
        (found != 0).then_some(info)
    }
}

/// A script is loaded as `=name`, which tells Luau to show the name as it is.
fn script_name(source: &str) -> &str {
    source.strip_prefix('=').unwrap_or(source)
}
