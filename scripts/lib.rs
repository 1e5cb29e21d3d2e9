//! The standard library of Zaroff, in Lua, and its definitions for LuaLS.
