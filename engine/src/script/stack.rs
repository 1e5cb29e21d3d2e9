//! The Lua stack, and the only code that touches `mlua::ffi`.
//!
//! A think makes several calls into Lua and dozens back out, so they go through the C API directly. What keeps
//! that sound:
//!
//! - A [`Stack`] exists only inside [`Engine::protect`], so whatever Lua raises is caught. Luau raises C++
//!   exceptions, which unwind Rust frames and run their destructors.
//! - Lua code runs only inside [`Native::call`], which takes the `Native` mutably and lends it to the bindings.
//! - Callers pass only the positions of values that they have pushed or been given, and check a value's
//!   [`Type`] before they treat it as a table or a function.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_void};

use glam::Vec2;
use mlua::ffi::{self, lua_State};
use mlua::{Lua, LuaOptions, StdLib};

use super::api;
use super::vm::Registry;
use crate::mind::{Context, Fault, Frame};

/// Bytes that one VM may hold, garbage included.
const MEMORY_LIMIT: usize = 512 << 20;
/// Bytes in a large block, and bytes of those that a call may allocate for each unit of its fuel.
const LARGE: usize = 2048;
const BULK: i64 = 32;
/// Levels of a traceback that are worth collecting.
const LEVELS: c_int = 24;

pub const OUT_OF_FUEL: &str =
    "this ran for too long and was stopped; look for a loop that never ends, or spread the work over several thinks";

const OUT_OF_BULK: &str = "this made too many large strings or tables and was stopped; look for one that keeps growing, and join strings with `table.concat`";

/// A function of ours that Lua can call. It returns how many results it has pushed, or an error to raise.
pub type Binding = fn(&mut Native) -> Result<usize, String>;

/// One of Luau's own library functions, kept so that a wrapper can fall back on it.
#[derive(Clone, Copy)]
pub struct Builtin(ffi::lua_CFunction);

/// Keeps a Lua value alive until it is released.
#[derive(Clone, Copy, Debug)]
pub struct Ref(c_int);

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
    Other,
}

/// What the C callbacks can reach.
#[derive(Default)]
struct Link {
    fuel: Cell<i64>,
    /// Bytes that the call may still allocate in large blocks. Joining two strings is one instruction, however long
    /// they are, so fuel alone would not bound it.
    bulk: Cell<i64>,
    /// Bytes that the call has handed to the engine.
    load: Cell<usize>,
    native: Cell<*mut c_void>,
    frames: RefCell<Vec<Frame>>,
}

/// A Luau state.
pub struct Engine {
    state: *mut lua_State,
    handler: Ref,
    entry: Ref,
    _lua: Lua,
    /// After `_lua`, so that it outlives the state that points to it.
    link: Box<Link>,
}

// SAFETY: the state and the link are reached only through `&mut Engine`.
unsafe impl Send for Engine {}

/// What a binding works with.
pub struct Native<'a, 'c> {
    pub stack: Stack<'a>,
    pub registry: &'a mut Registry,
    /// `None` while scripts load and while a drive is sampled.
    pub context: Option<&'a mut Context<'c>>,
}

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    state: *mut lua_State,
    link: &'a Link,
}

/// Where a Lua function was written, and how many parameters it names.
pub struct FunctionInfo {
    pub script: String,
    pub line: u32,
    pub arity: usize,
}

type Job<'j> = &'j mut dyn FnMut();

impl Engine {
    pub fn new() -> Self {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT;
        let lua = Lua::new_with(libraries, LuaOptions::new()).expect("the standard libraries load");
        lua.set_memory_limit(MEMORY_LIMIT).expect("Luau has a memory limit");
        let link = Box::<Link>::default();
        let mut made = None;
        // SAFETY: the closure leaves the stack as it found it, and `link` outlives the state.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                ffi::lua_setthreaddata(state, (&raw const *link).cast_mut().cast());
                (*ffi::lua_callbacks(state)).interrupt = Some(interrupt);
                (*ffi::lua_callbacks(state)).useratom = Some(atom);
                (*ffi::lua_callbacks(state)).onallocate = Some(allocated);
                let [handler, entry] = [trace as ffi::lua_CFunction, run_job].map(|function| {
                    ffi::lua_pushcfunction(state, function);
                    Stack { state, link: &link }.keep()
                });
                made = Some((state, handler, entry));
            })
        }
        .expect("a new state has room for two functions");
        let (state, handler, entry) = made.expect("the closure ran");
        Self { state, handler, entry, _lua: lua, link }
    }

    /// Runs `body` on an empty stack. `fuel` bounds the loop turns and calls that Lua may make meanwhile.
    pub fn protect<T>(
        &mut self,
        registry: &mut Registry,
        context: Option<&mut Context>,
        fuel: i64,
        body: impl FnOnce(&mut Native) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let stack = Stack { state: self.state, link: &self.link };
        let mut native = Native { stack, registry, context };
        let (mut body, mut result) = (Some(body), None);
        let mut job: Job = &mut || result = body.take().map(|body| body(&mut native));
        self.link.fuel.set(fuel);
        self.link.bulk.set(fuel * BULK);
        self.link.load.set(0);
        // SAFETY: `job` outlives the call, and the stack is put back afterwards.
        let (status, message) = unsafe {
            let base = ffi::lua_gettop(self.state);
            stack.push_ref(self.handler);
            stack.push_ref(self.entry);
            ffi::lua_pushlightuserdata(self.state, (&raw mut job).cast());
            let status = ffi::lua_pcall(self.state, 1, 0, base + 1);
            let message =
                (status != ffi::LUA_OK).then(|| stack.bytes(-1).map(|text| String::from_utf8_lossy(text).into_owned()));
            ffi::lua_settop(self.state, base);
            (status, message.flatten())
        };
        self.link.native.set(std::ptr::null_mut());
        let result = match result {
            // A `pcall` that was the function's last act can swallow the interrupt's error.
            Some(Ok(_)) if self.link.fuel.get() < 0 => Err(OUT_OF_FUEL.to_owned().into()),
            Some(result) => result,
            None => Err(Fault {
                message: message.unwrap_or_else(|| "`error` was called with something other than a message".into()),
                frames: self.link.frames.take(),
                clue: None,
                fatal: status == ffi::LUA_ERRMEM,
                runaway: false,
            }),
        };
        result.map_err(|fault| {
            let runaway = self.link.fuel.get() < 0 || fault.message.contains("stack overflow");
            let message = if self.link.bulk.get() < 0 { OUT_OF_BULK.into() } else { fault.message };
            Fault { message, runaway, ..fault }
        })
    }

    /// The bytes that the last call handed over.
    pub fn load(&self) -> usize {
        self.link.load.get()
    }
}

unsafe extern "C-unwind" fn run_job(state: *mut lua_State) -> c_int {
    // SAFETY: only `protect` calls this, with a pointer to its live job.
    unsafe {
        let job = ffi::lua_tolightuserdata(state, 1).cast::<Job>();
        ffi::lua_settop(state, 0);
        (*job)();
    }
    0
}

unsafe extern "C-unwind" fn trace(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with the state that it was installed in.
    let stack = unsafe { Stack::of(state) };
    *stack.link.frames.borrow_mut() = (1..LEVELS).filter_map(|level| stack.frame(level)).collect();
    1
}

unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector: c_int) {
    // The collector's interrupts depend on the VM's history, so they must not count.
    // SAFETY: Luau calls this with the state that it was installed in.
    let stack = unsafe { Stack::of(state) };
    if collector < 0 && stack.burn(1).is_err() {
        stack.reserve(1);
        stack.push_text(OUT_OF_FUEL);
        // SAFETY: Luau allows its interrupt to raise, outside the collector.
        unsafe { ffi::lua_error(state) }
    }
}

unsafe extern "C-unwind" fn allocated(
    state: *mut lua_State,
    _: *mut c_void,
    old: usize,
    new: usize,
    _: u8,
    _: c_int,
    _: c_int,
) {
    if new >= old + LARGE {
        // SAFETY: the pointer is null, or to the link, which outlives the state.
        let Some(link) = (unsafe { ffi::lua_getthreaddata(state).cast::<Link>().as_ref() }) else { return };
        link.bulk.set(link.bulk.get().saturating_sub((new - old) as i64));
        if link.bulk.get() < 0 {
            link.fuel.set(-1);
        }
    }
}

unsafe extern "C-unwind" fn atom(_: *mut lua_State, text: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes one of its strings.
    api::atom(unsafe { std::slice::from_raw_parts(text.cast(), length) })
}

unsafe extern "C-unwind" fn run_binding(state: *mut lua_State) -> c_int {
    // SAFETY: `push_binding` put a `Binding` in the upvalue.
    unsafe {
        let binding: Binding = std::mem::transmute(ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)));
        run(state, binding)
    }
}

/// Every field and method goes through one of these, so each has a function of its own, with no upvalue to fetch.
unsafe extern "C-unwind" fn run_metamethod<const NUMBER: usize>(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with the state that it was installed in.
    unsafe { run(state, const { api::METAMETHODS[NUMBER].1 }) }
}

/// `state` must be an `Engine`'s, inside a C function.
#[inline(always)]
unsafe fn run(state: *mut lua_State, binding: Binding) -> c_int {
    // SAFETY: the `Native` is the one that `call` has lent out; there is none only when `luau_load` looks up a global
    // ahead of time, and it discards the error.
    unsafe {
        let stack = Stack::of(state);
        let message = match stack.link.native.get().cast::<Native>().as_mut().map(binding) {
            Some(Ok(results)) => return results as c_int,
            Some(Err(message)) => message,
            None => String::new(),
        };
        stack.reserve(1);
        stack.push_text(&message);
        drop(message);
        ffi::lua_error(state)
    }
}

impl Native<'_, '_> {
    /// Calls the function that lies under `arguments` values, leaving `results` in their place.
    pub fn call(&mut self, arguments: usize, results: usize) {
        let stack = self.stack;
        stack.link.native.set(std::ptr::from_mut(self).cast());
        // SAFETY: `self` is not used again until the call returns.
        unsafe { ffi::lua_call(stack.state, arguments as c_int, results as c_int) }
    }

    /// Runs a library function on the arguments of the current binding.
    pub fn delegate(&mut self, builtin: Builtin) -> usize {
        let stack = self.stack;
        stack.link.native.set(std::ptr::from_mut(self).cast());
        // SAFETY: `Stack::builtin` takes only C functions without upvalues, which need nothing but the stack.
        unsafe { builtin.0(stack.state) as usize }
    }

    /// Pushes the function that `bytecode` compiles to, or returns false.
    pub fn load(&mut self, name: &str, bytecode: &[u8]) -> bool {
        let (stack, name) = (self.stack, format!("={name}\0"));
        let lent = stack.link.native.replace(std::ptr::null_mut());
        // SAFETY: the bytecode comes from the compiler that is linked in.
        let status =
            unsafe { ffi::luau_load(stack.state, name.as_ptr().cast(), bytecode.as_ptr().cast(), bytecode.len(), 0) };
        stack.link.native.set(lent);
        status == 0
    }
}

// SAFETY, for every block below: the state is live and inside a protected call, and positions are valid.
impl Stack<'_> {
    pub const GLOBALS: i32 = ffi::LUA_GLOBALSINDEX;

    /// `state` must be an `Engine`'s.
    #[inline]
    unsafe fn of(state: *mut lua_State) -> Self {
        Self { state, link: unsafe { &*ffi::lua_getthreaddata(state).cast::<Link>() } }
    }

    /// Charges the call's budget for work done natively.
    #[inline]
    pub fn burn(self, fuel: usize) -> Result<(), String> {
        let left = self.link.fuel.get().saturating_sub(fuel.min(i64::MAX as usize) as i64);
        self.link.fuel.set(left);
        if left < 0 { Err(OUT_OF_FUEL.into()) } else { Ok(()) }
    }

    /// Notes bytes that the engine will have to hold for the call.
    #[inline]
    pub fn hand_over(self, bytes: usize) {
        self.link.load.set(self.link.load.get().saturating_add(bytes));
    }

    /// The bytes of a string, or the items of a list.
    pub fn length(self, at: i32) -> usize {
        let has_one = matches!(self.type_of(at), Type::Text | Type::Table);
        if has_one { unsafe { ffi::lua_objlen(self.state, at) as usize } } else { 0 }
    }

    #[inline]
    pub fn top(self) -> i32 {
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub fn set_top(self, top: i32) {
        unsafe { ffi::lua_settop(self.state, top) }
    }

    #[inline]
    pub fn pop(self, count: i32) {
        self.set_top(-count - 1);
    }

    #[inline]
    pub fn reserve(self, slots: i32) {
        unsafe { ffi::lua_rawcheckstack(self.state, slots) }
    }

    /// Pops the top value into position `at`.
    pub fn replace(self, at: i32) {
        unsafe { ffi::lua_replace(self.state, at) }
    }

    #[inline]
    pub fn type_of(self, at: i32) -> Type {
        match unsafe { ffi::lua_type(self.state, at) } {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Type::Nil,
            ffi::LUA_TBOOLEAN => Type::Bool,
            ffi::LUA_TNUMBER => Type::Number,
            ffi::LUA_TVECTOR => Type::Vector,
            ffi::LUA_TSTRING => Type::Text,
            ffi::LUA_TTABLE => Type::Table,
            ffi::LUA_TFUNCTION => Type::Function,
            ffi::LUA_TLIGHTUSERDATA => Type::Handle,
            _ => Type::Other,
        }
    }

    #[inline]
    pub fn truth(self, at: i32) -> bool {
        unsafe { ffi::lua_toboolean(self.state, at) != 0 }
    }

    #[inline]
    pub fn number(self, at: i32) -> Option<f64> {
        (self.type_of(at) == Type::Number).then(|| unsafe { ffi::lua_tonumber(self.state, at) })
    }

    #[inline]
    pub fn vector(self, at: i32) -> Option<Vec2> {
        let parts = unsafe { ffi::lua_tovector(self.state, at) };
        (!parts.is_null()).then(|| unsafe { Vec2::new(*parts, *parts.add(1)) })
    }

    /// The string at `at`. It must stay on the stack while the bytes are in use.
    #[inline]
    pub fn bytes(&self, at: i32) -> Option<&[u8]> {
        (self.type_of(at) == Type::Text).then(|| unsafe {
            let mut length = 0;
            let start = ffi::lua_tolstring(self.state, at, &raw mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }

    /// What `api::atom` made of the string at `at`; negative if it is not a name of the API.
    #[inline]
    pub fn atom(self, at: i32) -> i32 {
        let mut atom = -1;
        unsafe { ffi::lua_tostringatom(self.state, at, &raw mut atom) };
        atom
    }

    /// Inside `__namecall`: the method's atom.
    #[inline]
    pub fn method_atom(self) -> i32 {
        let mut atom = -1;
        unsafe { ffi::lua_namecallatom(self.state, &raw mut atom) };
        atom
    }

    /// Inside `__namecall`: the method's name.
    pub fn method_name(self) -> String {
        text(unsafe { ffi::lua_namecallatom(self.state, std::ptr::null_mut()) }).unwrap_or_default()
    }

    /// A light userdata's tag and bits.
    #[inline]
    pub fn handle(self, at: i32) -> Option<(i32, usize)> {
        let tag = self.tag(at);
        (tag > 0).then(|| (tag, unsafe { ffi::lua_tolightuserdatatagged(self.state, at, tag) }.addr()))
    }

    /// A light userdata's tag; for anything else, a negative number.
    #[inline]
    pub fn tag(self, at: i32) -> i32 {
        unsafe { ffi::lua_lightuserdatatag(self.state, at) }
    }

    /// The bits of a light userdata, if it has this tag.
    #[inline]
    pub fn tagged(self, at: i32, tag: i32) -> Option<usize> {
        let bits = unsafe { ffi::lua_tolightuserdatatagged(self.state, at, tag) }.addr();
        (bits != 0 || self.tag(at) == tag).then_some(bits)
    }

    /// What tells one table or function from another.
    #[inline]
    pub fn identity(self, at: i32) -> usize {
        unsafe { ffi::lua_topointer(self.state, at) }.addr()
    }

    pub fn builtin(self, at: i32) -> Option<Builtin> {
        let plain = self.push_upvalue(at, 1).inspect(|_| self.pop(1)).is_none();
        unsafe { ffi::lua_tocfunction(self.state, at) }.filter(|_| plain).map(Builtin)
    }

    #[inline]
    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn push_bool(self, value: bool) {
        unsafe { ffi::lua_pushboolean(self.state, value.into()) }
    }

    #[inline]
    pub fn push_number(self, value: f64) {
        unsafe { ffi::lua_pushnumber(self.state, value) }
    }

    #[inline]
    pub fn push_vector(self, value: Vec2) {
        unsafe { ffi::lua_pushvector(self.state, value.x, value.y, 0.0) }
    }

    #[inline]
    pub fn push_text(self, value: impl AsRef<[u8]>) {
        let bytes = value.as_ref();
        unsafe { ffi::lua_pushlstring_(self.state, bytes.as_ptr().cast(), bytes.len()) }
    }

    #[inline]
    pub fn push_handle(self, tag: i32, bits: usize) {
        unsafe { ffi::lua_pushlightuserdatatagged(self.state, std::ptr::without_provenance_mut(bits), tag) }
    }

    #[inline]
    pub fn push_copy(self, at: i32) {
        unsafe { ffi::lua_pushvalue(self.state, at) }
    }

    #[inline]
    pub fn push_table(self, listed: usize, keyed: usize) {
        unsafe { ffi::lua_createtable(self.state, listed as c_int, keyed as c_int) }
    }

    pub fn push_binding(self, binding: Binding) {
        unsafe {
            ffi::lua_pushlightuserdata(self.state, binding as *mut c_void);
            ffi::lua_pushcclosure(self.state, run_binding, 1);
        }
    }

    /// Sets `api::METAMETHODS` in the table on top.
    pub fn set_metamethods(self) {
        let functions: [ffi::lua_CFunction; api::METAMETHODS.len()] =
            [run_metamethod::<0>, run_metamethod::<1>, run_metamethod::<2>, run_metamethod::<3>];
        for ((name, _), function) in api::METAMETHODS.into_iter().zip(functions) {
            self.push_text(name);
            unsafe { ffi::lua_pushcfunction(self.state, function) };
            self.set_pair();
        }
    }

    /// The binding can ask for its `binding_number`. Luau's messages about its arguments use the `name`.
    pub fn push_numbered_binding(self, binding: Binding, name: &'static CStr, number: usize) {
        unsafe {
            ffi::lua_pushlightuserdata(self.state, binding as *mut c_void);
            self.push_number(number as f64);
            ffi::lua_pushcclosured(self.state, run_binding, name.as_ptr(), 2);
        }
    }

    pub fn binding_number(self) -> usize {
        self.number(ffi::lua_upvalueindex(2)).unwrap_or_default() as usize
    }

    /// Pops the top value and keeps it.
    pub fn keep(self) -> Ref {
        let kept = Ref(unsafe { ffi::lua_ref(self.state, -1) });
        self.pop(1);
        kept
    }

    #[inline]
    pub fn push_ref(self, kept: Ref) {
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, kept.0) };
    }

    pub fn release(self, kept: Ref) {
        unsafe { ffi::lua_unref(self.state, kept.0) };
    }

    /// Pushes a field of the table at `at`, ignoring its metatable.
    pub fn push_field(self, at: i32, name: &str) {
        self.push_text(name);
        unsafe { ffi::lua_rawget(self.state, if (-1000..0).contains(&at) { at - 1 } else { at }) };
    }

    /// Pops a value and the key under it into the table under both.
    #[inline]
    pub fn set_pair(self) {
        unsafe { ffi::lua_rawset(self.state, -3) }
    }

    /// Pops a value into a list position of the table under it.
    #[inline]
    pub fn set_item(self, position: usize) {
        unsafe { ffi::lua_rawseti_(self.state, -2, position as c_int) }
    }

    /// Pushes the next key and value of the table at `at`, starting from a `cursor` of 0.
    #[inline]
    pub fn next_pair(self, at: i32, cursor: &mut i32) -> bool {
        *cursor = unsafe { ffi::lua_rawiter(self.state, at, *cursor) };
        *cursor >= 0
    }

    pub fn freeze(self, at: i32) {
        unsafe { ffi::lua_setreadonly(self.state, at, 1) }
    }

    /// Tells Luau that the globals will not change, which lets it use its fast paths.
    pub fn seal_globals(self) {
        self.freeze(Self::GLOBALS);
        unsafe { ffi::lua_setsafeenv(self.state, Self::GLOBALS, 1) }
    }

    /// Pushes the metatable of the value at `at`, if it has one.
    pub fn push_metatable(self, at: i32) -> bool {
        unsafe { ffi::lua_getmetatable(self.state, at) != 0 }
    }

    /// Pops a table and makes it the metatable of the value under it or, if that is not a table, of its type.
    pub fn set_metatable(self) {
        unsafe { ffi::lua_setmetatable(self.state, -2) };
    }

    /// Pushes an upvalue of the function at `at`, counted from 1, and returns its name.
    pub fn push_upvalue(self, at: i32, number: i32) -> Option<String> {
        text(unsafe { ffi::lua_getupvalue(self.state, at, number) })
    }

    /// For the function on top; `None` if it is not written in Lua.
    pub fn function_info(self) -> Option<FunctionInfo> {
        let info = self.debug(-1, c"sa").filter(|info| info.linedefined >= 0)?;
        let arity = if info.isvararg != 0 { usize::MAX } else { info.nparams.into() };
        Some(FunctionInfo { script: text(info.source)?.split_off(1), line: info.linedefined as u32, arity })
    }

    /// The Lua function that is running `level` calls up.
    pub fn frame(self, level: i32) -> Option<Frame> {
        let info = self.debug(level, c"sln").filter(|info| info.currentline > 0)?;
        Some(Frame { script: text(info.source)?[1..].into(), line: info.currentline as u32, function: text(info.name) })
    }

    fn debug(self, level: i32, what: &CStr) -> Option<ffi::lua_Debug> {
        unsafe {
            let mut info = std::mem::zeroed();
            (ffi::lua_getinfo(self.state, level, what.as_ptr(), &raw mut info) != 0).then_some(info)
        }
    }
}

fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: Luau's strings end in a zero, and this one has just been handed over.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}
