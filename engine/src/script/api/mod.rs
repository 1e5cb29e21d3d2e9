//! What scripts can call. Each file lists its members in a table; this one dispatches to them.

mod agent;
mod arguments;
mod debug;
mod drives;
mod fixtures;
mod learning;
pub mod math;
mod roadmap;
mod search;
mod sensors;
mod talk;
mod vector;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::marshal::tag;
use super::stack::{Binding, Native, Stack, Type};
use super::{definitions, modules};
use crate::base::{fuel, nearest, suggest};

pub use debug::FUNCTIONS as DEBUG;

/// What using any field or method costs.
const MEMBER_FUEL: usize = 10;
/// Searching beyond this is charged far less, and only so far, or a large level would put one path out of reach.
const DEAR: usize = super::vm::FUEL as usize / 200;

pub const GLOBALS: &[(&str, Binding)] = &[("vec", vector::new), ("print", debug::print), ("find", search::find)];

/// For every handle, and for vectors.
pub const METAMETHODS: [(&str, Binding); 4] = [
    ("__namecall", |native| dispatch(native, native.stack.method_atom(), Access::Call)),
    ("__index", |native| dispatch(native, native.stack.atom(2), Access::Get)),
    ("__newindex", |native| dispatch(native, native.stack.atom(2), Access::Set)),
    ("__concat", concatenate),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Agent,
    Wall,
    Door,
    Place,
    Drive,
    Node,
    World,
    Vector,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Get,
    Set,
    Call,
}

/// A field's getter or setter, or a method. The handle is argument 1, and a setter's value is argument 3.
type Member = (&'static str, Access, Binding);

impl Class {
    const ALL: [Self; 8] =
        [Self::Agent, Self::Wall, Self::Door, Self::Place, Self::Drive, Self::Node, Self::World, Self::Vector];

    fn members(self) -> impl Iterator<Item = &'static Member> {
        let tables: &[&[Member]] = match self {
            Self::Agent => &[
                agent::MEMBERS,
                sensors::MEMBERS,
                drives::MEMBERS,
                talk::MEMBERS,
                search::MEMBERS,
                roadmap::AGENT,
                learning::MEMBERS,
            ],
            Self::Wall => &[fixtures::COMMON],
            Self::Door => &[fixtures::COMMON, fixtures::DOOR],
            Self::Place => &[fixtures::COMMON, fixtures::PLACE],
            Self::Drive => &[drives::HANDLE],
            Self::Node => &[roadmap::NODE],
            Self::World => &[world::MEMBERS, roadmap::WORLD],
            Self::Vector => &[vector::MEMBERS],
        };
        tables.iter().copied().flatten()
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.members().map(|(name, ..)| *name)
    }

    /// How an error speaks of one, and the variable that it would be in.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Agent => ("an agent", "agent"),
            Self::Wall => ("a wall", "wall"),
            Self::Door => ("a door", "door"),
            Self::Place => ("a place", "place"),
            Self::Drive => ("a bound drive", "drive"),
            Self::Node => ("a node", "node"),
            Self::World => ("`world`", "world"),
            Self::Vector => ("a vector", "v"),
        }
    }

    #[inline]
    fn of(stack: Stack) -> Self {
        match stack.tag(1) {
            tag::AGENT => Self::Agent,
            tag::WALL => Self::Wall,
            tag::DOOR => Self::Door,
            tag::PLACE => Self::Place,
            tag::DRIVE => Self::Drive,
            tag::NODE => Self::Node,
            tag::WORLD => Self::World,
            _ => Self::Vector,
        }
    }
}

/// Luau remembers a number, an atom, for each string, so a member is found without comparing names.
struct Dispatch {
    /// Sorted; a name's atom is its position.
    names: Vec<&'static str>,
    /// By atom, class and access.
    bindings: Vec<[[Option<Binding>; 3]; Class::ALL.len()]>,
}

static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
    let names: Vec<&str> =
        Class::ALL.iter().flat_map(|class| class.names()).collect::<BTreeSet<_>>().into_iter().collect();
    let mut bindings = vec![[[None; 3]; Class::ALL.len()]; names.len()];
    for class in Class::ALL {
        for &(name, access, binding) in class.members() {
            bindings[names.partition_point(|other| *other < name)][class as usize][access as usize] = Some(binding);
        }
    }
    Dispatch { names, bindings }
});

pub fn atom(name: &[u8]) -> i16 {
    DISPATCH.names.binary_search_by(|known| known.as_bytes().cmp(name)).map_or(-1, |at| at as i16)
}

#[inline(always)]
fn dispatch(native: &mut Native, atom: i32, access: Access) -> Result<usize, String> {
    let class = Class::of(native.stack);
    if let Some(binding) =
        DISPATCH.bindings.get(atom as usize).and_then(|classes| classes[class as usize][access as usize])
    {
        native.stack.burn(MEMBER_FUEL)?;
        if access != Access::Call {
            return binding(native);
        }
        let (results, spent) = fuel::measure(|| binding(native));
        if spent > 0 {
            native.stack.burn((spent / 4).min(DEAR + spent / 100).min(60 * DEAR))?;
        }
        return results;
    }
    no_such_member(native, class, access)
}

#[cold]
fn no_such_member(native: &mut Native, class: Class, access: Access) -> Result<usize, String> {
    let name = if access == Access::Call { native.stack.method_name() } else { native.display(2) };
    let (noun, _) = class.words();
    Err(match (access, class) {
        (Access::Set, Class::Vector) => "a vector cannot be changed; make a new one with `vec(x, y)`".into(),
        (Access::Set, Class::Agent) if class.names().any(|known| known == name) => {
            format!(
                "an agent's `{name}` cannot be set; drives move an agent, `agent:limit` slows it, and the rules have `world:move`"
            )
        }
        (Access::Set, Class::Agent) => format!(
            "an agent has no field `{name}`; keep your own values in `agent.memory.{name}` or `agent.public.{name}`"
        ),
        (Access::Set, _) => {
            let settable = class.members().filter(|(_, access, _)| *access == Access::Set).map(|(name, ..)| name);
            format!("`{name}` of {noun} cannot be set; {}", suggest(&name, settable, "keep your own values in `self`"))
        }
        (Access::Call, Class::Node) if name == "mark" => {
            "a node has no method `mark`; write `agent:mark(node, key, amount)`".into()
        }
        (Access::Call, Class::Door) if ["lock", "unlock", "close"].contains(&name.as_str()) => {
            format!(
                "a door has no method `{name}`; set `door.locked` or `door.open`, or run `open_door` or `close_door`"
            )
        }
        _ => complaint(class, &name, access == Access::Call).unwrap_or_else(|| format!("{noun} has no `{name}`")),
    })
}

/// What is wrong with reading, or calling, this member.
pub fn complaint(class: Class, name: &str, called: bool) -> Option<String> {
    let (noun, variable) = class.words();
    match class.members().find(|(known, ..)| *known == name).map(|(_, access, _)| *access == Access::Call) {
        Some(method) if method == called => None,
        Some(true) => Some(format!("`{name}` is a method, so call it with a colon: `{variable}:{name}(...)`")),
        Some(false) => Some(format!("`{name}` is a field, so read it with a dot: `{variable}.{name}`")),
        None => {
            let alike =
                class.members().filter(|(_, access, _)| (*access == Access::Call) == called).map(|(name, ..)| name);
            let advice = nearest(name, class.names()).map_or_else(
                || suggest(name, alike, "see the Lua reference"),
                |meant| format!("did you mean `{meant}`?"),
            );
            Some(format!("{noun} has no {} `{name}`; {advice}", if called { "method" } else { "field" }))
        }
    }
}

fn concatenate(native: &mut Native) -> Result<usize, String> {
    if let Some(at) = (1..=2).find(|&at| native.stack.type_of(at) == Type::Nil) {
        return Err(format!("attempt to concatenate {}", native.kind(at)));
    }
    native.stack.push_text(native.display(1) + &native.display(2));
    Ok(1)
}

/// Every name that Zaroff adds to Lua, by what it belongs to, for checking the LuaLS definitions and the manual.
#[doc(hidden)]
pub fn lua_surface() -> BTreeMap<String, BTreeSet<&'static str>> {
    let classes = Class::ALL.map(|class| (format!("{class:?}"), class.names().collect()));
    let tables =
        ["Behavior", "Operator", "Task", "Method", "Repertoire", "Machine", "State", "Transition", "Drive", "Rules"];
    let tables =
        tables.map(|kind| (format!("{kind}Spec"), definitions::fields(&kind.to_lowercase()).into_iter().collect()));
    let options = drives::OPTIONS
        .iter()
        .chain(sensors::OPTIONS)
        .chain(talk::OPTIONS)
        .chain(&[("ParamOptions", definitions::PARAM_FIELDS), ("FindOptions", search::FIND_OPTIONS)]);
    let options = options.map(|(name, keys)| (name.to_string(), keys.iter().copied().collect()));
    let globals = GLOBALS
        .iter()
        .chain(modules::FUNCTIONS)
        .map(|(name, _)| *name)
        .chain(["world", "host"])
        .filter(|name| !["print", "require"].contains(name));
    let libraries = [("debug".into(), DEBUG.iter().map(|(name, _)| *name).collect())];
    classes
        .into_iter()
        .chain(tables)
        .chain(options)
        .chain(libraries)
        .chain([("globals".into(), globals.collect())])
        .collect()
}
