//! The metamethods of handles and vectors, which find a member and run it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::class::{self, Class};
use super::member::{Access, Member, surplus_arguments};
use crate::base::{Code, fuel};
use crate::script::native::Native;
use crate::script::registry::{FUEL, Registry};
use crate::script::stack::{Atom, BindingResult, InlinedBinding};

/// What using any field or method costs.
const MEMBER_FUEL: usize = 10;

/// The work of a method's searches is charged at one rate up to about `DEAR_SEARCH_FUEL`, then at a far lower one, and
/// only up to `MOST_SEARCH_FUEL`. Otherwise a large level would put a single path out of a script's reach.
const DEAR_SEARCH_FUEL: usize = FUEL as usize / 200;
const MOST_SEARCH_FUEL: usize = 60 * DEAR_SEARCH_FUEL;
const WORK_PER_FUEL: usize = 4;
const DEAR_WORK_PER_FUEL: usize = 100;

/// The position of a field's name in `__index` and `__newindex`.
const FIELD_NAME: i32 = 2;

/// Luau remembers a number, an atom, for each string, so a member is found without comparing names.
struct MemberIndex {
    /// Sorted; a name's atom is its position.
    names: Vec<&'static str>,
    /// By atom, class and access.
    members: Vec<[[Option<&'static Member>; Access::COUNT]; Class::ALL.len()]>,
}

static INDEX: LazyLock<MemberIndex> = LazyLock::new(|| {
    let names: BTreeSet<&str> = Class::ALL.into_iter().flat_map(Class::names).collect();
    let names: Vec<&str> = names.into_iter().collect();
    let mut members = vec![[[None; Access::COUNT]; Class::ALL.len()]; names.len()];
    for class in Class::ALL {
        for member in class.members() {
            let atom = names.partition_point(|name| *name < member.name);
            let earlier = members[atom][class as usize][member.access as usize].replace(member);
            assert!(earlier.is_none(), "{class:?} lists `{}` twice", member.name);
        }
    }
    MemberIndex { names, members }
});

pub fn atom_of(name: &[u8]) -> Option<i16> {
    let position = INDEX.names.binary_search_by(|known| known.as_bytes().cmp(name)).ok()?;
    Some(position as i16)
}

/// Adds the metamethods to the table on top.
pub fn add_metamethods(native: &Native) {
    add_metamethod::<CallMethod>(native, "__namecall");
    add_metamethod::<GetField>(native, "__index");
    add_metamethod::<SetField>(native, "__newindex");
    add_metamethod::<Concatenate>(native, "__concat");
}

/// Every field and method goes through one of these, so each is inlined into a C function of its own.
fn add_metamethod<B: InlinedBinding<Registry>>(native: &Native, name: &str) {
    native.stack.push_text(name);
    native.push_inlined_binding::<B>();
    native.stack.set_pair();
}

struct CallMethod;
struct GetField;
struct SetField;
struct Concatenate;

impl InlinedBinding<Registry> for CallMethod {
    #[inline(always)]
    fn run(native: &mut Native) -> BindingResult {
        dispatch(native, native.stack.method_atom(), Access::Call)
    }
}

impl InlinedBinding<Registry> for GetField {
    #[inline(always)]
    fn run(native: &mut Native) -> BindingResult {
        dispatch(native, native.stack.atom(FIELD_NAME), Access::Get)
    }
}

impl InlinedBinding<Registry> for SetField {
    #[inline(always)]
    fn run(native: &mut Native) -> BindingResult {
        dispatch(native, native.stack.atom(FIELD_NAME), Access::Set)
    }
}

impl InlinedBinding<Registry> for Concatenate {
    fn run(native: &mut Native) -> BindingResult {
        if let Some(at) = (1..=2).find(|&at| native.stack.is_nil(at)) {
            return Err(format!("attempt to concatenate {}", native.kind(at)));
        }
        let stack = native.stack;
        // Lua asks only the left side, which is ours.
        if stack.push_metamethod(2, "__concat") {
            stack.push_copy(1);
            stack.push_copy(2);
            native.call(2, 1);
            return Ok(1);
        }
        stack.push_text(native.show(1)? + &native.show(2)?);
        Ok(1)
    }
}

#[inline(always)]
fn dispatch(native: &mut Native, atom: Atom, access: Access) -> BindingResult {
    let class = Class::of_receiver(native.stack);
    let Some(member) = atom.look_up(&INDEX.members).and_then(|classes| classes[class as usize][access as usize]) else {
        return no_such_member(native, class, access);
    };
    native.stack.burn(MEMBER_FUEL)?;
    if access != Access::Call {
        return (member.binding)(native);
    }
    if native.stack.top() as usize > 1 + member.arguments {
        warn_of_surplus(native, member);
    }
    let (results, work) = fuel::measure(|| (member.binding)(native));
    if work > 0 {
        native.stack.burn(search_fuel(work))?;
    }
    results
}

#[inline]
fn search_fuel(work: usize) -> usize {
    (work / WORK_PER_FUEL).min(DEAR_SEARCH_FUEL + work / DEAR_WORK_PER_FUEL).min(MOST_SEARCH_FUEL)
}

/// A nil at the end is as good as no argument.
#[cold]
fn warn_of_surplus(native: &mut Native, method: &Member) {
    let first_surplus = 2 + method.arguments as i32;
    if !(first_surplus..=native.stack.top()).all(|at| native.stack.is_nil(at)) {
        native.warn(Code::BadCall, surplus_arguments(method.name, method.arguments));
    }
}

#[cold]
fn no_such_member(native: &Native, class: Class, access: Access) -> BindingResult {
    let name = if access == Access::Call { native.stack.method_name() } else { native.display(FIELD_NAME) };
    Err(class::no_such_member(class, &name, access))
}
