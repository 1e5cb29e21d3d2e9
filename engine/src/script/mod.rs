//! Lua: the sandbox, loading definitions, and the API that scripts call. The only folder that knows mlua.

mod analysis;
mod api;
mod compile;
mod definitions;
mod explain;
mod expression;
mod host;
mod marshal;
mod metering;
mod modules;
mod sandbox;
mod spec;
#[allow(unsafe_code)]
mod stack;
mod vm;

pub use analysis::Mention;
pub use api::lua_surface;
pub use compile::Compiled;
pub use expression::check_expression;
pub use host::HostFunctions;
pub use vm::Vm;
