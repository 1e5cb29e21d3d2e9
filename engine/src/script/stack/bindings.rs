//! Rust functions that Lua can call.

use std::ffi::{CStr, c_int, c_void};

use mlua::ffi::{self, lua_State};

use super::caller::Caller;
use super::positions::Stack;

/// How many results a binding has pushed, or an error to raise in the script.
pub type BindingResult = Result<usize, String>;

pub type BindingOf<R> = fn(&mut Caller<R>) -> BindingResult;

/// A binding that is compiled into a C function of its own, which has no upvalue to fetch and no pointer to call.
pub trait InlinedBinding<R> {
    fn run(caller: &mut Caller<R>) -> BindingResult;
}

const BINDING_UPVALUE: c_int = 1;
const NUMBER_UPVALUE: c_int = 2;

// These are the caller's, not the stack's, so that a binding's `R` is always that of the interpreter it is put in.
impl<R> Caller<'_, '_, R> {
    pub fn push_binding(&self, binding: BindingOf<R>) {
        let state = self.stack.state;
        // SAFETY: Luau makes room, and the closure takes the one upvalue that `run_upvalue` expects.
        unsafe {
            ffi::lua_pushlightuserdata(state, binding as *mut c_void);
            ffi::lua_pushcclosure(state, run_upvalue::<R>, 1);
        }
    }

    /// The binding can ask for its `binding_number`. Luau's messages about its arguments use the `name`.
    pub fn push_numbered_binding(&self, binding: BindingOf<R>, name: &'static CStr, number: usize) {
        let state = self.stack.state;
        // SAFETY: Luau makes room, and the closure takes two upvalues, of which `run_upvalue` expects the first.
        unsafe {
            ffi::lua_pushlightuserdata(state, binding as *mut c_void);
            ffi::lua_pushnumber(state, number as f64);
            ffi::lua_pushcclosured(state, run_upvalue::<R>, name.as_ptr(), 2);
        }
    }

    pub fn push_inlined_binding<B: InlinedBinding<R>>(&self) {
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushcfunction(self.stack.state, run_inlined::<R, B>) }
    }

    /// The number that the running binding was pushed with, or 0 if it has none.
    pub fn binding_number(&self) -> usize {
        // SAFETY: a C function is running, and Luau reads an upvalue that it lacks as nil.
        unsafe { ffi::lua_tonumber(self.stack.state, ffi::lua_upvalueindex(NUMBER_UPVALUE)) as usize }
    }
}

unsafe extern "C-unwind" fn run_upvalue<R>(state: *mut lua_State) -> c_int {
    // SAFETY: a `Caller<R>` made this closure in its own interpreter, with a `BindingOf<R>` in an upvalue that nothing
    // can set.
    unsafe {
        let pointer = ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(BINDING_UPVALUE));
        run(state, std::mem::transmute::<*mut c_void, BindingOf<R>>(pointer))
    }
}

unsafe extern "C-unwind" fn run_inlined<R, B: InlinedBinding<R>>(state: *mut lua_State) -> c_int {
    // SAFETY: a `Caller<R>` made this function in its own interpreter.
    unsafe { run(state, B::run) }
}

/// # Safety
/// `state` must be the main thread of an `Interpreter<R>`, and be running the C function that calls this.
#[inline(always)]
unsafe fn run<R>(state: *mut lua_State, binding: impl FnOnce(&mut Caller<R>) -> BindingResult) -> c_int {
    // SAFETY: that is what has been promised.
    let stack = unsafe { Stack::of(state) };
    // SAFETY: the pointer is null, or to the caller that was lent for the Lua code which is calling us. Whoever lent it
    // is waiting for that code to return.
    let Some(caller) = (unsafe { stack.link.lent_caller.get().cast::<Caller<R>>().as_mut() }) else {
        // None is lent while `luau_load` looks up a global ahead of time, and that discards the error.
        raise(stack, String::new())
    };
    match binding(caller) {
        Ok(results) => {
            // Luau takes the results from the top without looking. One is always there to take, since the function
            // itself lies under its frame, so a release build saves that check on nearly every call.
            if results > 1 || cfg!(debug_assertions) {
                stack.require_values(results);
            }
            results as c_int
        }
        Err(message) => raise(stack, message),
    }
}

#[cold]
fn raise(stack: Stack, message: String) -> ! {
    stack.push_text(message);
    // SAFETY: the message is on top.
    unsafe { ffi::lua_error(stack.state) }
}
