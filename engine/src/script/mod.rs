//! Lua: the sandbox, loading definitions, and the API that scripts call. The only folder that knows mlua.

mod analysis;
mod api;
mod compile;
mod compiled;
mod definition_fields;
mod definitions;
mod explain;
mod expression;
mod freezing;
mod host_functions;
pub mod inline;
mod invoke;
mod loading;
mod lua_names;
mod marshal;
mod metering;
mod module_state;
mod modules;
mod native;
mod operators;
mod registry;
mod replacements;
mod sandbox;
mod spec;
#[allow(unsafe_code)]
#[deny(clippy::undocumented_unsafe_blocks)]
mod stack;
mod syntax;
mod tree_library;
mod vm;

pub use analysis::{FixtureKind, MentionKind, NameSource, takes_target};
pub use api::{DRIVE_OPTIONS, unknown_option};
pub use compiled::{Compiled, Script};
pub use expression::{Judgement, check_expression};
pub use host_functions::{HostCall, HostFunction, HostFunctions};
pub use lua_names::lua_surface;
pub use vm::Vm;
