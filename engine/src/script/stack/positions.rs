//! The frame of the running C function, and positions in it.
//!
//! Positions count up from 1 at the first argument, or down from -1 at the top. An argument that was left out reads
//! as nil.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::budget::OUT_OF_FUEL;
use super::layout::{self, Slot};
use super::link::Link;

/// While one of these can be used, its state is live, is in a protected call, and is running a C function. The
/// `SAFETY` comments of this folder take that for granted, and say what else a call needs.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub(super) state: *mut lua_State,
    pub(super) link: &'a Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Nil,
    Bool,
    Number,
    Vector,
    Text,
    Table,
    Function,
    Handle,
    Buffer,
    Other,
}

/// Panics over a mistake in the Rust that uses the stack. No script can cause one.
#[cold]
#[inline(never)]
pub(super) fn misuse(what: std::fmt::Arguments) -> ! {
    panic!("misuse of the Lua stack: {what}")
}

impl Stack<'_> {
    /// # Safety
    /// `state` must be the main thread of an `Interpreter`, and be running a C function for as long as the result is used.
    #[inline(always)]
    pub(super) unsafe fn of(state: *mut lua_State) -> Self {
        // SAFETY: a main thread has a link, which outlives it.
        Self { state, link: unsafe { &*Link::of(state) } }
    }

    /// A position that Luau can read. Every C function's frame has room for `LUA_MINSTACK` values, filled or not.
    #[inline(always)]
    pub(super) fn readable(self, at: i32) -> c_int {
        if matches!(at, 1..=ffi::LUA_MINSTACK) { at } else { self.occupied(at) }
    }

    #[inline(always)]
    pub(super) fn slot(self, at: i32) -> Slot {
        // SAFETY: this needs only a live state.
        unsafe { layout::read(self.state, self.readable(at)) }
    }

    /// The position of a value that is in the frame, counted from the bottom.
    #[inline]
    pub(super) fn occupied(self, at: i32) -> c_int {
        let top = self.top();
        let from_bottom = if at < 0 { top + 1 + at } else { at };
        if from_bottom < 1 || from_bottom > top {
            misuse(format_args!("position {at} is not in a frame of {top} values"));
        }
        from_bottom
    }

    /// Panics unless the frame holds this many values.
    #[inline]
    pub(super) fn require_values(self, count: usize) {
        let top = self.top();
        if count > top as usize {
            misuse(format_args!("{count} values are needed, and the frame has {top}"));
        }
    }

    /// How many values the frame holds, which is also the position of the last.
    #[inline(always)]
    pub fn top(self) -> i32 {
        // SAFETY: this needs only a live state.
        unsafe { layout::frame_height(self.state) }
    }

    /// Pops values, or pushes nils, until the frame holds `top` of them.
    #[inline]
    pub fn set_top(self, top: i32) {
        if top < 0 {
            misuse(format_args!("a frame cannot hold {top} values"));
        }
        // SAFETY: the height is not negative, and Luau makes room for it or raises an error.
        unsafe { ffi::lua_settop(self.state, top) }
    }

    #[inline]
    pub fn pop(self, count: i32) {
        // A negative count becomes one that no frame holds.
        self.require_values(count as usize);
        // SAFETY: the frame holds that many values.
        unsafe { ffi::lua_pop(self.state, count) }
    }

    #[inline]
    pub fn push_copy(self, at: i32) {
        // SAFETY: the position is readable.
        unsafe { ffi::lua_pushvalue(self.state, self.readable(at)) }
    }

    /// Pops the top value into position `at`.
    pub fn replace(self, at: i32) {
        // SAFETY: the position holds a value, so there is one to pop too.
        unsafe { ffi::lua_replace(self.state, self.occupied(at)) }
    }

    #[inline]
    pub fn type_of(self, at: i32) -> Type {
        match self.slot(at).kind {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Type::Nil,
            ffi::LUA_TBOOLEAN => Type::Bool,
            ffi::LUA_TNUMBER => Type::Number,
            ffi::LUA_TVECTOR => Type::Vector,
            ffi::LUA_TSTRING => Type::Text,
            ffi::LUA_TTABLE => Type::Table,
            ffi::LUA_TFUNCTION => Type::Function,
            ffi::LUA_TLIGHTUSERDATA => Type::Handle,
            ffi::LUA_TBUFFER => Type::Buffer,
            _ => Type::Other,
        }
    }

    #[inline]
    pub fn is_nil(self, at: i32) -> bool {
        self.type_of(at) == Type::Nil
    }

    /// What tells one table or function from another, for as long as it is alive.
    #[inline]
    pub fn identity(self, at: i32) -> usize {
        // SAFETY: the position is readable.
        unsafe { ffi::lua_topointer(self.state, self.readable(at)) }.addr()
    }

    /// The bytes of a string or a buffer, or the items of a list. Anything else has none.
    pub fn length(self, at: i32) -> usize {
        if !matches!(self.type_of(at), Type::Text | Type::Table | Type::Buffer) {
            return 0;
        }
        // SAFETY: the position is readable.
        unsafe { ffi::lua_objlen(self.state, self.readable(at)) }
    }

    /// Charges the call's budget for work that is done in Rust.
    #[inline]
    pub fn burn(self, fuel: usize) -> Result<(), String> {
        if self.link.budget.burn(fuel) { Ok(()) } else { Err(OUT_OF_FUEL.into()) }
    }

    /// Like `burn`, but running dry is noticed only at the next interrupt, or when the call returns.
    #[inline]
    pub fn burn_on_credit(self, fuel: usize) {
        self.link.budget.burn(fuel);
    }

    /// Gives back what calling the running binding has cost, since the script did not write that call.
    #[inline]
    pub fn refund_call(self) {
        self.link.budget.refund_call();
    }

    /// Notes bytes that the engine will have to hold for the call.
    #[inline]
    pub fn hand_over(self, bytes: usize) {
        self.link.budget.hand_over(bytes);
    }
}
