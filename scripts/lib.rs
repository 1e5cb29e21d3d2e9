//! The standard library of Zaroff, in Lua, and its definitions for LuaLS.
//!
//! `zaroff-engine` brings this crate in, so a game need not name it.

/// One file of the library.
#[derive(Clone, Copy, Debug)]
pub struct LuaFile {
    /// With forward slashes, such as `evade/zigzag.lua`.
    pub path: &'static str,
    /// Its text, in UTF-8.
    pub contents: &'static [u8],
}

/// Every file of the library, sorted by path.
pub static FILES: &[LuaFile] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
