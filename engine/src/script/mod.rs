//! Lua: the sandbox, loading definitions, and the API that scripts call. The only folder that knows mlua.

mod analysis;
mod api;
mod compile;
mod definitions;
mod explain;
mod expression;
mod host_functions;
mod invoke;
mod lua_names;
mod marshal;
mod metering;
mod modules;
mod native;
mod registry;
mod replacements;
mod sandbox;
mod spec;
#[allow(unsafe_code)]
mod stack;
mod vm;

pub use analysis::Mention;
pub use compile::Compiled;
pub use expression::check_expression;
pub use host_functions::HostFunctions;
pub use lua_names::lua_surface;
pub use vm::Vm;
