//! A Luau state, and the protected call inside which everything else happens.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, LuaOptions, StdLib};

use super::budget::{OUT_OF_FUEL, OUT_OF_LARGE_BLOCKS};
use super::caller::Caller;
use super::hooks;
use super::layout;
use super::link::{AtomOf, Link};
use super::positions::{Stack, misuse};
use super::references::Ref;
use super::strings::borrow_string;
use crate::mind::{Context, Fault};

/// The bytes that one VM may hold, garbage included.
const MEMORY_LIMIT_BYTES: usize = 512 << 20;

/// A Luau state whose bindings are given an `R`.
pub struct Interpreter<R> {
    state: *mut lua_State,
    error_handler: Ref,
    job_runner: Ref,
    /// Stays set if a panic passes through Luau, which leaves the state in the middle of a call.
    is_running: bool,
    _lua: Lua,
    /// After `_lua`, so that it outlives the state that points to it. An `Rc`, since a `Box` claims to be the only
    /// pointer to what it holds.
    link: Rc<Link>,
    _registry: PhantomData<fn(&mut R) -> &mut R>,
}

// SAFETY: the state and the link are reached only through the interpreter, and its `Rc` is never cloned.
unsafe impl<R> Send for Interpreter<R> {}

type Job<'j> = &'j mut dyn FnMut();

/// An error that Lua raised, and that nothing in Lua caught.
struct Raised {
    /// `None` if what was raised is not a string.
    message: Option<String>,
    is_out_of_memory: bool,
}

impl<R> Interpreter<R> {
    pub fn new(atom_of: AtomOf) -> Self {
        // Without coroutines, all Lua code runs in the main thread.
        let libraries = StdLib::TABLE
            | StdLib::STRING
            | StdLib::MATH
            | StdLib::UTF8
            | StdLib::BIT
            | StdLib::VECTOR
            | StdLib::BUFFER;
        let link = Rc::new(Link::new(atom_of));
        let lua = Lua::new_with(libraries, LuaOptions::new()).expect("the standard libraries load");
        lua.set_memory_limit(MEMORY_LIMIT_BYTES).expect("Luau has a memory limit");
        lua.globals().raw_set("_VERSION", zaroff_luau::VERSION).expect("a new state has room for a string");
        let mut made = None;
        // SAFETY: the closure runs as a protected C function of the main thread, and leaves its frame as it found it.
        // The link outlives the state, both here and in the struct.
        let outcome = unsafe {
            lua.exec_raw::<()>((), |state| {
                hooks::install(state, Rc::as_ptr(&link));
                layout::check(state);
                let stack = Stack::of(state);
                stack.find_builtins();
                stack.disable_weak_tables();
                ffi::lua_pushcfunction(state, hooks::note_traceback);
                let error_handler = stack.keep();
                ffi::lua_pushcfunction(state, run_job);
                made = Some((state, error_handler, stack.keep()));
            })
        };
        outcome.expect("a new state has room for two functions");
        let (state, error_handler, job_runner) = made.expect("the closure ran");
        Self { state, error_handler, job_runner, is_running: false, _lua: lua, link, _registry: PhantomData }
    }

    /// Runs `body` on an empty stack, and catches whatever Lua raises. `fuel` bounds the loop turns and calls that Lua
    /// may make meanwhile. `body` is `Send` so that it holds no other interpreter's stack, whose errors this one would
    /// catch.
    pub fn protect<T>(
        &mut self,
        registry: &mut R,
        context: Option<&mut Context>,
        fuel: i64,
        body: impl FnOnce(&mut Caller<R>) -> Result<T, Fault> + Send,
    ) -> Result<T, Fault> {
        if std::mem::replace(&mut self.is_running, true) {
            misuse(format_args!("this interpreter is being used after a panic"));
        }
        let link = &*self.link;
        link.budget.refill(fuel);
        // The stack is used only by the job, which is a C function in a protected call.
        let mut caller = Caller { stack: Stack { state: self.state, link }, registry, context, _made_by_protect: () };
        let mut body = Some(body);
        let mut returned = None;
        let raised = self.run_protected(&mut || returned = body.take().map(|body| body(&mut caller)));
        link.lent_caller.set(std::ptr::null_mut());
        self.is_running = false;

        let fault = match returned {
            // A `pcall` that was the function's last act can swallow the interrupt's error.
            Some(Ok(_)) if self.link.budget.is_out_of_fuel() => OUT_OF_FUEL.to_owned().into(),
            Some(Ok(value)) => return Ok(value),
            Some(Err(fault)) => fault,
            None => self.fault_of(raised.expect("only an error keeps the body from returning")),
        };
        Err(self.with_overspending(fault))
    }

    /// The bytes that the last call handed over.
    pub fn handed_over_bytes(&self) -> usize {
        self.link.budget.handed_over_bytes()
    }

    /// Of the last call's.
    #[inline]
    pub fn fuel_left(&self) -> i64 {
        self.link.budget.fuel_left()
    }

    #[inline(always)]
    fn run_protected(&self, mut job: Job) -> Option<Raised> {
        let state = self.state;
        // SAFETY: no call is running, and the base frame has room for three values, so nothing outside `lua_pcall` can
        // raise an error. The job outlives the call. An error leaves one value on top, which is copied before the frame
        // is put back.
        unsafe {
            let base = ffi::lua_gettop(state);
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.error_handler.slot);
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.job_runner.slot);
            ffi::lua_pushlightuserdata(state, (&raw mut job).cast());
            let status = ffi::lua_pcall(state, 1, 0, base + 1);
            let raised = (status != ffi::LUA_OK).then(|| Raised {
                message: borrow_string(state, -1).map(|bytes| String::from_utf8_lossy(bytes).into_owned()),
                is_out_of_memory: status == ffi::LUA_ERRMEM,
            });
            ffi::lua_settop(state, base);
            raised
        }
    }

    fn fault_of(&self, raised: Raised) -> Fault {
        let message = raised.message.unwrap_or_else(|| "`error` was called with something other than a message".into());
        Fault { frames: self.link.traceback.take(), fatal: raised.is_out_of_memory, ..message.into() }
    }

    /// Marks a fault that came of going on too long or too deep.
    fn with_overspending(&self, mut fault: Fault) -> Fault {
        let budget = &self.link.budget;
        // Luau tells of an overflow only in the words of its message.
        fault.runaway = budget.is_out_of_fuel() || fault.message.contains("stack overflow");
        if budget.is_out_of_large_blocks() {
            fault.message = OUT_OF_LARGE_BLOCKS.into();
        }
        fault
    }
}

unsafe extern "C-unwind" fn run_job(state: *mut lua_State) -> c_int {
    // SAFETY: only `run_protected` can reach this function, and it passes a pointer to its live job.
    unsafe {
        let job = ffi::lua_tolightuserdata(state, 1).cast::<Job>();
        ffi::lua_settop(state, 0);
        (*job)();
    }
    0
}
