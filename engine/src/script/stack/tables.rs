//! Tables and metatables. Every access here is raw, so none runs a script.

use std::ffi::c_int;

use mlua::ffi;

use super::positions::{Stack, Type, misuse};

impl Stack<'_> {
    /// The position of a table, counted from the bottom.
    #[inline]
    fn table_position(self, at: i32) -> c_int {
        let at = self.readable(at);
        let found = self.type_of(at);
        if found != Type::Table {
            misuse(format_args!("position {at} should hold a table, and holds {found:?}"));
        }
        at
    }

    /// Pushes an empty table, with room for this many items of a list and this many other keys.
    #[inline]
    pub fn push_table(self, listed: usize, keyed: usize) {
        let size = |count: usize| count.min(c_int::MAX as usize) as c_int;
        // SAFETY: neither size is negative. Luau makes room, and raises an error if a size is too large.
        unsafe { ffi::lua_createtable(self.state, size(listed), size(keyed)) }
    }

    pub fn push_globals(self) {
        // SAFETY: the globals are always there, and Luau makes room.
        unsafe { ffi::lua_pushvalue(self.state, ffi::LUA_GLOBALSINDEX) }
    }

    /// Pushes a global, or nil.
    pub fn push_global(self, name: &str) {
        self.push_text(name);
        // SAFETY: the globals are a table, and the key is on top.
        unsafe { ffi::lua_rawget(self.state, ffi::LUA_GLOBALSINDEX) };
    }

    /// Pushes a field of the table at `at`, or nil.
    pub fn push_field(self, at: i32, name: &str) {
        let table = self.table_position(at);
        self.push_text(name);
        // SAFETY: the position holds a table, and the key is on top.
        unsafe { ffi::lua_rawget(self.state, table) };
    }

    /// Pops a value and the key under it into the table under both.
    #[inline]
    pub fn set_pair(self) {
        let table = self.table_position(-3);
        // SAFETY: the position holds a table, with two values above it. Luau raises an error if the table is frozen, or
        // if the key is nil or NaN.
        unsafe { ffi::lua_rawset(self.state, table) }
    }

    /// Pushes the next key and value of the table at `at`, unless there are no more. The `cursor` starts at 0.
    #[inline]
    pub fn next_pair(self, at: i32, cursor: &mut i32) -> bool {
        let table = self.table_position(at);
        if *cursor >= 0 {
            // SAFETY: the position holds a table. Luau makes room, and checks a cursor that is not negative.
            *cursor = unsafe { ffi::lua_rawiter(self.state, table, *cursor) };
        }
        *cursor >= 0
    }

    /// Makes the table at `at` read-only.
    pub fn freeze(self, at: i32) {
        // SAFETY: the position holds a table. It is not the registry, which nothing here can push.
        unsafe { ffi::lua_setreadonly(self.state, self.table_position(at), 1) }
    }

    /// Freezes the globals, and tells Luau that they will not change, which lets it use its fast paths.
    pub fn seal_globals(self) {
        // SAFETY: the globals are a table.
        unsafe {
            ffi::lua_setreadonly(self.state, ffi::LUA_GLOBALSINDEX, 1);
            ffi::lua_setsafeenv(self.state, ffi::LUA_GLOBALSINDEX, 1);
        }
    }

    /// Pushes the metatable of the value at `at`, if it has one.
    pub fn push_metatable(self, at: i32) -> bool {
        // SAFETY: the position is readable, and Luau makes room.
        unsafe { ffi::lua_getmetatable(self.state, self.readable(at)) != 0 }
    }

    /// Pushes a metamethod of the table at `at`, if it is a table and has that one.
    pub fn push_metamethod(self, at: i32, name: &str) -> bool {
        if self.type_of(at) != Type::Table || !self.push_metatable(at) {
            return false;
        }
        self.push_field(-1, name);
        self.replace(-2);
        let is_there = !self.is_nil(-1);
        if !is_there {
            self.pop(1);
        }
        is_there
    }

    /// Pops a table and makes it the metatable of the value under it or, if that is not a table, of its type.
    pub fn set_metatable(self) {
        let owner = self.occupied(-2);
        self.table_position(owner + 1);
        // SAFETY: the position holds a value, and a table is on top.
        unsafe { ffi::lua_setmetatable(self.state, owner) };
    }
}
