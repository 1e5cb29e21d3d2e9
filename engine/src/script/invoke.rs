//! One callback: its arguments go into Lua, and if it succeeds what it changed is copied back.

use super::marshal::Unstorable;
use super::native::Native;
use super::registry::{ParamScope, Store};
use crate::base::{Handle, Table, Value};
use crate::mind::{Context, Fault, FaultSite, Invocation, Returns};
use crate::world::Profile;

/// The field of `self` that the engine sets for each call, and does not store.
pub const ELAPSED: &str = "elapsed";

/// `self` stays under the function, to be read back. The results take the function's place.
const SELF: i32 = 1;
const FIRST_RESULT: i32 = 2;
const SECOND_RESULT: i32 = 3;

/// A store as the callback left it.
struct ChangedStore {
    store: Store,
    contents: Table,
}

/// The stack must be empty.
#[inline]
pub fn invoke(native: &mut Native, invocation: &mut Invocation) -> Result<[Value; 2], Fault> {
    let stack = native.stack;
    close_stores(native);
    let function = native.registry.functions[invocation.callback.0 as usize];
    if function.wants_self {
        push_self(native, invocation);
    } else {
        stack.push_nil();
    }
    stack.push_ref(function.kept);
    stack.push_copy(SELF);
    let mut arguments = 1 + invocation.args.len();
    if let Some(me) = native.context()?.me() {
        stack.push_handle(Handle::Agent(me));
        arguments += 1;
    }
    for argument in invocation.args {
        stack.push(argument, false);
    }
    native.call(arguments, 2);

    let results = read_results(native, invocation.returns)?;
    let mut this = None;
    if function.wants_self {
        this = Some(native.read_back(SELF, Some(ELAPSED), invocation.this).map_err(unstorable("self"))?);
    }
    let stores = read_stores(native)?;
    // Reading is done on credit.
    stack.burn(0)?;

    // Everything has been read, so nothing can fail half way through keeping it.
    if let Some(Value::Table(this)) = this {
        *invocation.this = this;
    }
    let context = native.context()?;
    for changed in stores {
        keep_store(context, changed);
    }
    Ok(results)
}

/// Releases the tables of the call before. That is done now, and not at its end, because it may have failed.
#[inline]
fn close_stores(native: &mut Native) {
    if native.registry.open_stores.is_empty() {
        return;
    }
    for table in std::mem::take(&mut native.registry.open_stores).into_values() {
        native.stack.release(table);
    }
}

/// `self` holds the activity's data. Its params show through a metatable, so a reload changes them at once.
fn push_self(native: &mut Native, invocation: &Invocation) {
    let stack = native.stack;
    stack.push_entries(invocation.this, 1, false);
    stack.push_text(ELAPSED);
    stack.push_number(invocation.elapsed);
    stack.set_pair();

    let Some(context) = &native.context else { return };
    let scope = ParamScope { definition: invocation.def, group: context.group() };
    let params = context.tick_context.library.params(scope.definition, scope.group);
    if params.is_empty() {
        return;
    }
    let registry = &mut *native.registry;
    let metatable = *registry.param_metatables.entry(scope).or_insert_with(|| {
        stack.push_entries(&Table::record([("__index", Value::Table(params.clone()))]), 0, true);
        registry.param_metatable_identities.insert(stack.identity(-1));
        stack.keep()
    });
    stack.push_ref(metatable);
    stack.set_metatable();
}

/// `root` names the value that was being read.
fn unstorable(root: &str) -> impl Fn(Unstorable) -> Fault {
    move |bad| Fault { site: bad.innermost_field().map(FaultSite::StoredField), ..bad.explain(root).into() }
}

#[inline]
fn read_results(native: &Native, wanted: Returns) -> Result<[Value; 2], Fault> {
    match wanted {
        Returns::Nothing => Ok([Value::Nil, Value::Nil]),
        Returns::Truth => Ok([Value::Bool(native.stack.truth(FIRST_RESULT)), Value::Nil]),
        Returns::Values => {
            let first = native.read(FIRST_RESULT).map_err(unstorable("result"))?;
            let second = native.read(SECOND_RESULT).map_err(unstorable("result"))?;
            Ok([first, second])
        }
    }
}

#[inline]
fn read_stores(native: &Native) -> Result<Vec<ChangedStore>, Fault> {
    let stack = native.stack;
    let mut changed = Vec::new();
    for (&store, table) in &native.registry.open_stores {
        let root = match store {
            Store::Memory => "agent.memory",
            Store::Public(_) => "agent.public",
            Store::FixturePublic(_) | Store::ItemPublic(_) => "public",
            Store::WorldPublic => "world.public",
            Store::ReadOnlyPublic(_) => continue,
        };
        stack.push_temporary(table);
        let at = stack.top();
        if let Value::Table(contents) = native.read(at).map_err(unstorable(root))? {
            changed.push(ChangedStore { store, contents });
        }
        stack.set_top(at - 1);
    }
    Ok(changed)
}

fn keep_store(context: &mut Context, ChangedStore { store, contents }: ChangedStore) {
    match store {
        Store::Memory => context.agent_data().expect("only an agent has a memory").memory = contents,
        Store::Public(agent) if contents != context.profile(agent).public => {
            context.set_profile(agent, Profile { public: contents, ..context.profile(agent).clone() });
        }
        Store::FixturePublic(id) if contents != *context.world().public_of(id) => {
            context.world_of_rules().state.changes.publics.insert(id, contents);
        }
        Store::ItemPublic(id) => {
            if let Some(item) = context.world_of_rules().state.items.all.get_mut(&id) {
                item.public = contents;
            }
        }
        Store::WorldPublic => context.world_of_rules().state.public = contents,
        Store::Public(_) | Store::FixturePublic(_) | Store::ReadOnlyPublic(_) => {}
    }
}
