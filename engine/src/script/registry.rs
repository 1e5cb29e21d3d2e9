//! What a VM knows about the Lua values in it.

use std::collections::{BTreeMap, BTreeSet};

use super::module_state::Modules;
use super::stack::{Builtin, Ref, TemporaryRef};
use crate::base::{AgentId, GroupId, Handle, ItemId, Name};
use crate::mind::DefKey;
use crate::world::FixtureId;

/// The loop turns and calls that one of an agent's callbacks may make.
pub const FUEL: i64 = 1_000_000;

#[derive(Default)]
pub struct Registry {
    pub modules: Modules,
    /// `None` until the sandbox is set up.
    pub originals: Option<Originals>,
    /// Luau's own versions of the functions that pay first, in the order of `metering`'s list.
    pub metered: Vec<Builtin>,
    /// By callback.
    pub functions: Vec<Function>,
    /// By the identity of a definition's table, which stands for its name wherever data is expected.
    pub definition_names: BTreeMap<usize, Name>,
    /// The metatables through which params show in `self`.
    pub param_metatables: BTreeMap<ParamScope, Ref>,
    /// The identities of the `param_metatables`. A stored table may have one of them, and no other metatable.
    pub param_metatable_identities: BTreeSet<usize>,
    /// The stores that this call has asked for, as the tables that it was given.
    pub open_stores: BTreeMap<Store, TemporaryRef>,
}

/// A function of a script that the engine calls.
#[derive(Clone, Copy)]
pub struct Function {
    pub kept: Ref,
    /// How many arguments it can take.
    pub arity: usize,
    /// Building `self` and reading it back is most of the cost of a call, so one that never looks at it gets none.
    pub wants_self: bool,
}

/// What decides the values of a definition's params.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParamScope {
    pub definition: DefKey,
    /// `None` for the rules.
    pub group: Option<GroupId>,
}

/// Data that becomes a Lua table only if a script asks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    Memory,
    Public(AgentId),
    FixturePublic(FixtureId),
    ItemPublic(ItemId),
    WorldPublic,
    /// A `public` that this caller may only read: that of a handle or, with none, of the world.
    ReadOnlyPublic(Option<Handle>),
}

/// Luau's own versions of the functions that the sandbox wraps.
#[derive(Clone, Copy)]
pub struct Originals {
    /// `next` as a Lua value, for `pairs` to return.
    pub next_function: Ref,
    pub next: Builtin,
    pub tostring: Builtin,
    pub string_find: Builtin,
    pub string_format: Builtin,
    pub table_move: Builtin,
    pub table_create: Builtin,
    pub table_foreach: Builtin,
    pub buffer_create: Builtin,
}
