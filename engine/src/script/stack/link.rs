//! The Rust data that a C callback can reach from a Luau state.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use mlua::ffi::lua_State;

use super::budget::Budget;
use super::layout;
use crate::mind::Frame;

/// Gives a string its atom, if it is a name of the API.
pub type AtomOf = fn(&[u8]) -> Option<i16>;

pub struct Link {
    /// Tells this interpreter's references from every other's. No run depends on its value.
    pub serial: u64,
    pub budget: Budget,
    /// The `Caller` that is lent to the bindings, or null.
    pub lent_caller: Cell<*mut c_void>,
    /// Where the last error was raised, innermost first.
    pub traceback: RefCell<Vec<Frame>>,
    pub atom_of: AtomOf,
    /// The addresses of the library functions that may be a `Builtin`.
    pub builtins: OnceCell<Vec<usize>>,
}

impl Link {
    pub fn new(atom_of: AtomOf) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            budget: Budget::default(),
            lent_caller: Cell::default(),
            traceback: RefCell::default(),
            atom_of,
            builtins: OnceCell::new(),
        }
    }

    /// The link of an interpreter's main thread. It is null for the thread in which mlua keeps its own references.
    ///
    /// # Safety
    /// `state` must be a thread of an `Interpreter`.
    #[inline(always)]
    pub unsafe fn of(state: *mut lua_State) -> *const Self {
        // SAFETY: the state is live.
        unsafe { layout::thread_data(state) }.cast()
    }
}
