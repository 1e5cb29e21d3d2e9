//! Strings, and the atoms by which the names of the API are known.

use std::ffi::{CStr, c_char, c_int};
use std::ptr;

use mlua::ffi::{self, lua_State};

use super::layout;
use super::positions::Stack;

/// What Luau remembers for a string that is no name of the API.
pub(super) const NO_ATOM: i16 = -1;

/// The number that Luau remembers for a string, so that a name is found without comparing its letters.
#[derive(Clone, Copy)]
pub struct Atom(c_int);

impl Atom {
    /// The entry for this atom; `None` for what is not a name of the API.
    #[inline(always)]
    pub fn look_up<T>(self, by_atom: &[T]) -> Option<&T> {
        // `NO_ATOM` wraps to beyond the end of any slice.
        by_atom.get(self.0 as usize)
    }
}

/// The bytes at a position, if it holds a string.
///
/// # Safety
/// The position must be readable, and the string must stay there while its bytes are in use.
#[inline(always)]
pub(super) unsafe fn borrow_string<'s>(state: *mut lua_State, at: c_int) -> Option<&'s [u8]> {
    let mut length = 0;
    // SAFETY: the position is readable. Unlike `lua_tolstring`, this converts nothing and so allocates nothing.
    let start = unsafe { ffi::lua_tolstringatom(state, at, &raw mut length, ptr::null_mut()) };
    if start.is_null() {
        return None;
    }
    // SAFETY: those are the bytes of a string, which Luau never changes or moves.
    Some(unsafe { std::slice::from_raw_parts(start.cast(), length) })
}

/// # Safety
/// The pointer must be null, or to a live string that ends in a zero.
pub(super) unsafe fn copy_c_string(pointer: *const c_char) -> Option<String> {
    if pointer.is_null() {
        return None;
    }
    // SAFETY: the caller has promised a live string.
    Some(unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

impl Stack<'_> {
    /// Lends the bytes at `at` to `read`, if it holds a string.
    #[inline]
    pub fn with_bytes<T>(self, at: i32, read: impl FnOnce(&[u8]) -> T + Send) -> Option<T> {
        // SAFETY: the position is readable, and `read` is `Send`, so it has no stack from which to pop the string.
        unsafe { borrow_string(self.state, self.readable(at)) }.map(read)
    }

    /// A copy of the string at `at`, with what is not UTF-8 replaced.
    pub fn text(self, at: i32) -> Option<String> {
        self.with_bytes(at, |bytes| String::from_utf8_lossy(bytes).into_owned())
    }

    /// The bytes in the string at `at`. Anything else has none.
    #[inline]
    pub fn text_length(self, at: i32) -> usize {
        self.with_bytes(at, <[u8]>::len).unwrap_or(0)
    }

    #[inline]
    pub fn is_text(self, at: i32, text: &str) -> bool {
        self.with_bytes(at, |bytes| bytes == text.as_bytes()) == Some(true)
    }

    #[inline]
    pub fn push_text(self, value: impl AsRef<[u8]>) {
        let bytes = value.as_ref();
        // SAFETY: Luau makes room, and copies the bytes. They are not Lua's, so a collection cannot free them first.
        unsafe { ffi::lua_pushlstring_(self.state, bytes.as_ptr().cast(), bytes.len()) }
    }

    #[inline]
    pub fn atom(self, at: i32) -> Atom {
        // SAFETY: this needs only a live state.
        if let Some(atom) = unsafe { layout::known_atom(self.state, self.readable(at)) } {
            return Atom(atom.into());
        }
        let mut atom = NO_ATOM as c_int;
        // SAFETY: the position is readable.
        unsafe { ffi::lua_tostringatom(self.state, self.readable(at), &raw mut atom) };
        Atom(atom)
    }

    /// The atom of the method that was called last. Inside `__namecall`, that is the one being called.
    #[inline]
    pub fn method_atom(self) -> Atom {
        // SAFETY: this needs only a live state.
        if let Some(atom) = unsafe { layout::known_method_atom(self.state) } {
            return Atom(atom.into());
        }
        let mut atom = NO_ATOM as c_int;
        // SAFETY: Luau keeps the last method's name alive, and allows for there being none.
        unsafe { ffi::lua_namecallatom(self.state, &raw mut atom) };
        Atom(atom)
    }

    /// The name of the method that was called last.
    pub fn method_name(self) -> String {
        // SAFETY: Luau keeps the last method's name alive, and gives null if there is none.
        unsafe { copy_c_string(ffi::lua_namecallatom(self.state, ptr::null_mut())) }.unwrap_or_default()
    }
}
