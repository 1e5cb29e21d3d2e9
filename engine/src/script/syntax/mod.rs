//! Reading a script's syntax tree, in one walk, to make its `Analysis`.

mod attributes;
mod mentions;
mod name_flow;
mod outliner;
mod rewriting;
mod scopes;
mod suspicions;
mod tokens;
mod walker;

pub use walker::analyse;
