//! The functions that Luau calls of its own accord.

use std::ffi::{c_char, c_int, c_void};

use mlua::ffi::{self, lua_State};

use super::budget::{Budget, OUT_OF_FUEL};
use super::link::Link;
use super::positions::Stack;
use super::strings::NO_ATOM;

/// The levels of a traceback that are worth collecting.
const TRACEBACK_LEVELS: c_int = 24;

/// # Safety
/// `state` must be a main thread, and `link` must outlive it.
pub unsafe fn install(state: *mut lua_State, link: *const Link) {
    // SAFETY: the callbacks are part of the live state, and the link that they use is set before any of them.
    unsafe {
        ffi::lua_setthreaddata(state, link.cast_mut().cast());
        let callbacks = ffi::lua_callbacks(state);
        (*callbacks).interrupt = Some(burn_fuel);
        (*callbacks).useratom = Some(assign_atom);
        (*callbacks).onallocate = Some(charge_allocation);
    }
}

/// The error handler of every protected call. It notes the calls that are running, and passes the error on.
pub unsafe extern "C-unwind" fn note_traceback(state: *mut lua_State) -> c_int {
    // SAFETY: only `Interpreter::protect` names this function, for its own main thread.
    let stack = unsafe { Stack::of(state) };
    *stack.link.traceback.borrow_mut() = (1..TRACEBACK_LEVELS).filter_map(|level| stack.frame(level)).collect();
    1
}

/// Called at every loop turn, call and return, and with a `collector_state` that is not negative during a collection.
unsafe extern "C-unwind" fn burn_fuel(state: *mut lua_State, collector_state: c_int) {
    // The collector's interrupts depend on the VM's history, so they must not count.
    if collector_state >= 0 {
        return;
    }
    // SAFETY: with no coroutines, Lua code runs only in the main thread, which has a link.
    let link = unsafe { &*Link::of(state) };
    if !link.budget.burn(1) {
        // SAFETY: Luau allows its interrupt to raise an error outside the collector. The message is given room.
        unsafe {
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushlstring_(state, OUT_OF_FUEL.as_ptr().cast(), OUT_OF_FUEL.len());
            ffi::lua_error(state)
        }
    }
}

unsafe extern "C-unwind" fn charge_allocation(
    state: *mut lua_State,
    _: *mut c_void,
    old_bytes: usize,
    new_bytes: usize,
    _: u8,
    _: c_int,
    _: c_int,
) {
    if !Budget::is_large_growth(old_bytes, new_bytes) {
        return;
    }
    // SAFETY: the pointer is null, or to a link that outlives the state.
    if let Some(link) = unsafe { Link::of(state).as_ref() } {
        link.budget.charge_large_growth(new_bytes - old_bytes);
    }
}

unsafe extern "C-unwind" fn assign_atom(state: *mut lua_State, text: *const c_char, length: usize) -> i16 {
    // SAFETY: the pointer is null, or to a link that outlives the state.
    let link = unsafe { Link::of(state).as_ref() };
    // SAFETY: Luau passes one of its live strings.
    let name = unsafe { std::slice::from_raw_parts(text.cast(), length) };
    link.and_then(|link| (link.atom_of)(name)).unwrap_or(NO_ATOM)
}
