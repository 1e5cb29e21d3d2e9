//! Nil, booleans, numbers and vectors.

use glam::Vec2;
use mlua::ffi;

use super::layout::{self, Slot};
use super::positions::Stack;

impl Stack<'_> {
    /// Whether a value is neither nil nor false.
    #[inline]
    pub fn truth(self, at: i32) -> bool {
        // SAFETY: the position is readable.
        unsafe { ffi::lua_toboolean(self.state, self.readable(at)) != 0 }
    }

    /// A string of digits is not taken for a number.
    #[inline]
    pub fn number(self, at: i32) -> Option<f64> {
        let slot = self.slot(at);
        (slot.kind == ffi::LUA_TNUMBER).then_some(f64::from_bits(slot.bits))
    }

    /// A number, or a string that Lua's arithmetic would take for one.
    #[inline]
    pub fn coerced_number(self, at: i32) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: the position is readable.
        let number = unsafe { ffi::lua_tonumberx(self.state, self.readable(at), &raw mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// A number as Lua spells it.
    pub fn spell_number(self, number: f64) -> String {
        self.push_number(number);
        // SAFETY: a number is on top, which this turns into a string in place.
        unsafe { ffi::lua_tolstring(self.state, -1, std::ptr::null_mut()) };
        let text = self.text(-1).unwrap_or_default();
        self.pop(1);
        text
    }

    /// The hidden third part of a vector, which is zero for every `vec`.
    #[inline]
    pub fn depth_of_vector(self, at: i32) -> Option<f32> {
        // SAFETY: the position is readable.
        let parts = unsafe { ffi::lua_tovector(self.state, self.readable(at)) };
        // SAFETY: a vector has three parts, and the stack has not moved since the pointer was taken.
        (!parts.is_null()).then(|| unsafe { *parts.add(2) })
    }

    /// Pushes a vector with a third part of its own.
    pub fn push_deep_vector(self, value: Vec2, z: f32) {
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushvector(self.state, value.x, value.y, z) }
    }

    #[inline]
    pub fn vector(self, at: i32) -> Option<Vec2> {
        self.slot(at).as_vector().map(Vec2::from)
    }

    #[inline]
    pub fn push_nil(self) {
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn push_bool(self, value: bool) {
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushboolean(self.state, value.into()) }
    }

    #[inline]
    pub fn push_number(self, value: f64) {
        // SAFETY: a number is not collected.
        unsafe { layout::push(self.state, Slot::number(value)) }
    }

    #[inline]
    pub fn push_vector(self, value: Vec2) {
        // SAFETY: a vector is not collected.
        unsafe { layout::push(self.state, Slot::vector(value.x, value.y)) }
    }
}
