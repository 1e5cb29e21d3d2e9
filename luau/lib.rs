//! Links Luau, which `build.rs` compiles.

use link_cplusplus as _;

/// What a script sees as `_VERSION`.
pub const VERSION: &str = concat!("Luau ", env!("LUAU_VERSION"));
