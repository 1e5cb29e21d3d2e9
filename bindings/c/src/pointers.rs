//! Reading and writing through pointers from C. Each must be null, or valid for what it is taken to be.

use std::ffi::{CStr, c_char};

use zaroff_host::Json;

use crate::status::{Failure, Outcome};

pub fn null(what: &str) -> Failure {
    Failure::bad_argument(format!("`{what}` is null"))
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Outcome<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| Failure::bad_argument(format!("`{what}` is not UTF-8")))
}

pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Outcome<&'a str> {
    unsafe { optional_text(pointer, what) }?.ok_or_else(|| null(what))
}

/// A null pointer is JSON's null.
pub unsafe fn json(pointer: *const c_char, what: &str) -> Outcome<Json> {
    let parsed = serde_json::from_str(unsafe { optional_text(pointer, what) }?.unwrap_or("null"));
    parsed.map_err(|error| Failure::bad_argument(format!("`{what}` is not JSON: {error}")))
}

pub unsafe fn bytes<'a>(pointer: *const u8, length: usize, what: &str) -> Outcome<&'a [u8]> {
    match length {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(what)),
        _ if isize::try_from(length).is_err() => Err(Failure::bad_argument(format!("`{what}` cannot be so long"))),
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, length) }),
    }
}

/// Where to put a result. It is checked before the work is done, so that a null changes nothing.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub unsafe fn new(pointer: *mut T, what: &str) -> Outcome<Self> {
        if pointer.is_null() { Err(null(what)) } else { Ok(Self(pointer)) }
    }

    pub fn put(self, value: T) -> Outcome {
        // SAFETY: whoever made this has vouched for the pointer. What is there may not be initialised.
        unsafe { self.0.write(value) };
        Ok(())
    }
}
