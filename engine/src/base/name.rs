//! Names.

/// A short string that is cheap to copy: the name of anything.
pub type Name = smol_str::SmolStr;
