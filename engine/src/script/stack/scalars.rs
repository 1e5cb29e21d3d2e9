//! Nil, booleans, numbers and vectors.

use glam::Vec2;
use mlua::ffi;

use super::positions::{Stack, Type};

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
        if self.type_of(at) != Type::Number {
            return None;
        }
        // SAFETY: `type_of` has checked the position.
        Some(unsafe { ffi::lua_tonumber(self.state, at) })
    }

    #[inline]
    pub fn vector(self, at: i32) -> Option<Vec2> {
        // SAFETY: the position is readable.
        let parts = unsafe { ffi::lua_tovector(self.state, self.readable(at)) };
        if parts.is_null() {
            return None;
        }
        // SAFETY: a vector has three parts, and the stack has not moved since the pointer was taken.
        Some(unsafe { Vec2::new(*parts, *parts.add(1)) })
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
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushnumber(self.state, value) }
    }

    #[inline]
    pub fn push_vector(self, value: Vec2) {
        // SAFETY: Luau makes room.
        unsafe { ffi::lua_pushvector(self.state, value.x, value.y, 0.0) }
    }
}
