//! Reading and writing the frame in place, for the few things that every binding does.
//!
//! A method makes some ten calls of the C API, none of which can be inlined, and they take a fifth of a script's time.
//! So the start of each of Luau's structures is mirrored here. `zaroff-luau` pins the version that they are of, and
//! [`check`] compares them with the C API whenever an interpreter is made.

use std::ffi::{c_int, c_void};

use glam::Vec4;
use mlua::ffi::{self, lua_State};

/// What a string has for an atom until Luau has asked for one.
const ATOM_NOT_ASKED_FOR: i16 = i16::MIN;

/// Luau's `TValue`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// A number, a pointer, or the first two parts of a vector.
    pub bits: u64,
    /// The tag of a light userdata, or the third part of a vector.
    pub extra: c_int,
    pub kind: c_int,
}

/// Luau's `lua_State`.
#[repr(C)]
struct Thread {
    _header: [u8; 7],
    top: *mut Slot,
    base: *mut Slot,
    _global: *const c_void,
    call: *const CallInfo,
    _stacks: [*const c_void; 4],
    _sizes: [c_int; 4],
    _lists: [*const c_void; 3],
    method_name: *const Text,
    _finalizers: *const c_void,
    data: *mut c_void,
}

#[repr(C)]
struct CallInfo {
    _base_and_function: [*const Slot; 2],
    /// Where the room for the frame ends.
    top: *const Slot,
}

/// Luau's `TString`.
#[repr(C)]
struct Text {
    _header: [u8; 3],
    atom: i16,
}

/// Luau's `LuaTable`.
#[repr(C)]
struct Table {
    _header: [u8; 8],
    list_size: c_int,
    _boundary: c_int,
    _metatable: *const c_void,
    list: *mut Slot,
}

impl Slot {
    pub const NONE: Self = Self { bits: 0, extra: 0, kind: ffi::LUA_TNONE };

    #[inline(always)]
    pub fn number(number: f64) -> Self {
        Self { bits: number.to_bits(), extra: 0, kind: ffi::LUA_TNUMBER }
    }

    /// Its third part is zero.
    #[inline(always)]
    pub fn vector(x: f32, y: f32) -> Self {
        Self { bits: u64::from(x.to_bits()) | u64::from(y.to_bits()) << u32::BITS, extra: 0, kind: ffi::LUA_TVECTOR }
    }

    #[inline(always)]
    pub fn light_userdata(bits: usize, tag: c_int) -> Self {
        Self { bits: bits as u64, extra: tag, kind: ffi::LUA_TLIGHTUSERDATA }
    }

    /// Luau copies a result in one load, which would stall if the slot had just been written in several stores.
    #[inline(always)]
    fn in_one_register(self) -> Vec4 {
        let parts = [self.bits as u32, (self.bits >> u32::BITS) as u32, self.extra as u32, self.kind as u32];
        Vec4::from_array(parts.map(f32::from_bits))
    }

    #[inline(always)]
    pub fn as_vector(self) -> Option<[f32; 2]> {
        let parts = [self.bits as u32, (self.bits >> u32::BITS) as u32];
        (self.kind == ffi::LUA_TVECTOR).then(|| parts.map(f32::from_bits))
    }
}

/// # Safety
/// For this and every function below, `state` must be live.
#[inline(always)]
pub(super) unsafe fn thread_data(state: *mut lua_State) -> *mut c_void {
    // SAFETY: a state is a `Thread`.
    unsafe { (*state.cast::<Thread>()).data }
}

#[inline(always)]
pub(super) unsafe fn frame_height(state: *mut lua_State) -> c_int {
    let thread = state.cast::<Thread>();
    // SAFETY: both point into the thread's stack.
    unsafe { (*thread).top.offset_from((*thread).base) as c_int }
}

/// The value at a position that counts up from 1, or `Slot::NONE` if the frame has none there.
#[inline(always)]
pub(super) unsafe fn read(state: *mut lua_State, at: c_int) -> Slot {
    let thread = state.cast::<Thread>();
    // SAFETY: only a slot that is in the frame is read. Luau may leave its first two fields unwritten, but it does so in
    // memory that came from C, where any bits are a value.
    unsafe { if (1..=frame_height(state)).contains(&at) { *(*thread).base.add(at as usize - 1) } else { Slot::NONE } }
}

/// The slot must hold nothing that is collected.
#[inline(always)]
pub(super) unsafe fn push(state: *mut lua_State, slot: Slot) {
    let thread = state.cast::<Thread>();
    // SAFETY: there is room at the top, or Luau's own push makes it. The collector has no need to know of such a value.
    unsafe {
        if (*thread).top.cast_const() < (*(*thread).call).top {
            (*thread).top = (*thread).top.add(1);
        } else {
            ffi::lua_pushnil(state);
        }
        (*thread).top.sub(1).cast::<Vec4>().write_unaligned(slot.in_one_register());
    }
}

/// Fills the list part of the table on top, as far as it has room. No slot may hold anything that is collected.
#[inline(always)]
pub(super) unsafe fn fill_list(state: *mut lua_State, slots: impl Iterator<Item = Slot> + Send) {
    // SAFETY: the caller has put a table on top. The iterator is `Send`, so it has no stack to disturb that with.
    unsafe {
        let table = ffi::lua_topointer(state, -1).cast::<Table>();
        for (index, slot) in (0..(*table).list_size as usize).zip(slots) {
            *(*table).list.add(index) = slot;
        }
    }
}

/// `None` unless the position holds a string whose atom has been asked for before.
#[inline(always)]
pub(super) unsafe fn known_atom(state: *mut lua_State, at: c_int) -> Option<i16> {
    // SAFETY: the slot of a string points to it.
    unsafe {
        let slot = read(state, at);
        let text = (slot.kind == ffi::LUA_TSTRING).then_some(std::ptr::with_exposed_provenance(slot.bits as usize));
        atom_of(text?)
    }
}

/// The same, for the name of the method that was called last.
#[inline(always)]
pub(super) unsafe fn known_method_atom(state: *mut lua_State) -> Option<i16> {
    // SAFETY: Luau keeps that name alive, or has null.
    unsafe { atom_of((*state.cast::<Thread>()).method_name) }
}

#[inline(always)]
unsafe fn atom_of(text: *const Text) -> Option<i16> {
    // SAFETY: the caller's pointer is null, or to a live string.
    (!text.is_null()).then(|| unsafe { (*text).atom }).filter(|&atom| atom != ATOM_NOT_ASKED_FOR)
}

/// Panics if another version of Luau has been linked, whose structures differ. A C function must be running, and the
/// thread must have its data. The method's name lies between fields that are checked.
pub(super) unsafe fn check(state: *mut lua_State) {
    // SAFETY: Luau makes room for each value that is pushed, and all are popped.
    unsafe {
        let is_thread_as_expected =
            thread_data(state) == ffi::lua_getthreaddata(state) && frame_height(state) == ffi::lua_gettop(state);
        assert!(is_thread_as_expected, "Luau's threads are not laid out as expected");
        let height = frame_height(state);
        push(state, Slot::vector(1.0, 2.0));
        let is_vector_alike = !ffi::lua_tovector(state, -1).is_null() && *ffi::lua_tovector(state, -1).add(1) == 2.0;
        ffi::lua_createtable(state, 1, 0);
        fill_list(state, [Slot::light_userdata(3, 4)].into_iter());
        ffi::lua_rawgeti_(state, -1, 1);
        let is_list_alike = ffi::lua_tolightuserdatatagged(state, -1, 4).addr() == 3;
        ffi::lua_pushlstring_(state, c"position".as_ptr(), 8);
        let mut atom = 0;
        ffi::lua_tostringatom(state, -1, &raw mut atom);
        let is_text_alike = known_atom(state, frame_height(state)).map(c_int::from) == Some(atom);
        ffi::lua_settop(state, height);
        assert!(is_vector_alike && is_list_alike && is_text_alike, "Luau's values are not laid out as expected");
    }
}
