//! The kinds of value that have members, and what to say when a script uses one that is not there.

use super::member::{Access, Member};
use super::{
    agent, building, casting, claims, drives, fixtures, hiding_spots, items, learning, links, paths, point_query,
    population, roadmap, search, sensors, talk, vector, world,
};
use crate::base::{nearest, suggest};
use crate::script::stack::{Stack, tag};

/// Each has the name of its class in the LuaLS definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Agent,
    Wall,
    Door,
    Place,
    Drive,
    Node,
    Link,
    Item,
    World,
    Vector,
}

impl Class {
    pub const ALL: [Self; 10] = [
        Self::Agent,
        Self::Wall,
        Self::Door,
        Self::Place,
        Self::Drive,
        Self::Node,
        Self::Link,
        Self::Item,
        Self::World,
        Self::Vector,
    ];

    pub fn members(self) -> impl Iterator<Item = &'static Member> {
        let tables: &[&[Member]] = match self {
            Self::Agent => &[
                agent::MEMBERS,
                sensors::AGENT_MEMBERS,
                paths::AGENT_MEMBERS,
                hiding_spots::AGENT_MEMBERS,
                drives::AGENT_MEMBERS,
                links::AGENT_MEMBERS,
                claims::AGENT_MEMBERS,
                items::AGENT_MEMBERS,
                point_query::AGENT_MEMBERS,
                talk::AGENT_MEMBERS,
                search::AGENT_MEMBERS,
                roadmap::AGENT_MEMBERS,
                learning::AGENT_MEMBERS,
            ],
            Self::Wall => &[fixtures::COMMON_MEMBERS, fixtures::AREA_MEMBERS, fixtures::BARRIER_MEMBERS],
            Self::Door => &[fixtures::COMMON_MEMBERS, fixtures::BARRIER_MEMBERS, fixtures::DOOR_MEMBERS],
            Self::Place => {
                &[fixtures::COMMON_MEMBERS, fixtures::AREA_MEMBERS, fixtures::PLACE_MEMBERS, claims::PLACE_MEMBERS]
            }
            Self::Drive => &[drives::DRIVE_MEMBERS, claims::DRIVE_MEMBERS],
            Self::Node => &[roadmap::NODE_MEMBERS],
            Self::Link => &[links::LINK_MEMBERS],
            Self::Item => &[items::ITEM_MEMBERS],
            Self::World => &[
                world::MEMBERS,
                building::WORLD_MEMBERS,
                casting::WORLD_MEMBERS,
                links::WORLD_MEMBERS,
                items::WORLD_MEMBERS,
                population::WORLD_MEMBERS,
                talk::WORLD_MEMBERS,
                roadmap::WORLD_MEMBERS,
            ],
            Self::Vector => &[vector::MEMBERS],
        };
        tables.iter().copied().flatten()
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.members().map(|member| member.name)
    }

    pub fn method(self, name: &str) -> Option<&'static Member> {
        self.members().find(|member| member.is_method() && member.name == name)
    }

    /// The class of argument 1 of a metamethod, which is a handle or a vector.
    #[inline]
    pub(super) fn of_receiver(stack: Stack) -> Self {
        match stack.tag(1) {
            tag::AGENT => Self::Agent,
            tag::WALL => Self::Wall,
            tag::DOOR => Self::Door,
            tag::PLACE => Self::Place,
            tag::DRIVE => Self::Drive,
            tag::NODE => Self::Node,
            tag::LINK => Self::Link,
            tag::ITEM => Self::Item,
            tag::WORLD => Self::World,
            _ => Self::Vector,
        }
    }

    /// How an error speaks of one.
    fn noun(self) -> &'static str {
        match self {
            Self::Agent => "an agent",
            Self::Wall => "a wall",
            Self::Door => "a door",
            Self::Place => "a place",
            Self::Drive => "a bound drive",
            Self::Node => "a node",
            Self::Link => "a link",
            Self::Item => "an item",
            Self::World => "`world`",
            Self::Vector => "a vector",
        }
    }

    /// The variable that holds one in an example.
    fn variable(self) -> &'static str {
        match self {
            Self::Agent => "agent",
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Place => "place",
            Self::Drive => "drive",
            Self::Node => "node",
            Self::Link => "link",
            Self::Item => "item",
            Self::World => "world",
            Self::Vector => "v",
        }
    }
}

/// The error for an access that no member answers.
pub(super) fn no_such_member(class: Class, name: &str, access: Access) -> String {
    match (access, class, name) {
        (Access::Set, ..) => cannot_set(class, name),
        (Access::Call, Class::Node, "mark") => {
            "a node has no method `mark`; write `agent:mark(node, key, amount)`".into()
        }
        (Access::Call, Class::Door, "lock" | "unlock" | "close") => {
            format!(
                "a door has no method `{name}`; set `door.locked` or `door.open`, or run `open_door` or `close_door`"
            )
        }
        _ => complaint(class, name, access == Access::Call)
            .unwrap_or_else(|| format!("{} has no `{name}`", class.noun())),
    }
}

fn cannot_set(class: Class, name: &str) -> String {
    match class {
        Class::Vector => "a vector cannot be changed; make a new one with `vec(x, y)`".into(),
        Class::Agent if class.names().any(|known| known == name) => format!(
            "an agent's `{name}` cannot be set; drives move an agent, `agent:limit` slows it, and the rules have `world:move`"
        ),
        Class::Agent => format!(
            "an agent has no field `{name}`; keep your own values in `agent.memory.{name}` or `agent.public.{name}`"
        ),
        _ => {
            let settable = class.members().filter(|member| member.access == Access::Set).map(|member| member.name);
            let advice = suggest(name, settable, "keep your own values in `self`");
            format!("`{name}` of {} cannot be set; {advice}", class.noun())
        }
    }
}

/// What is wrong with reading, or calling, this member; `None` if nothing is.
pub fn complaint(class: Class, name: &str, called: bool) -> Option<String> {
    let Some(member) = class.members().find(|member| member.name == name) else {
        return Some(unknown_member(class, name, called));
    };
    let variable = class.variable();
    if member.is_method() == called {
        None
    } else if member.is_method() {
        Some(format!("`{name}` is a method, so call it with a colon: `{variable}:{name}(...)`"))
    } else {
        Some(format!("`{name}` is a field, so read it with a dot: `{variable}.{name}`"))
    }
}

fn unknown_member(class: Class, name: &str, called: bool) -> String {
    let advice = match nearest(name, class.names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => {
            let alike = class.members().filter(|member| member.is_method() == called).map(|member| member.name);
            suggest(name, alike, "see the Lua reference")
        }
    };
    let kind = if called { "method" } else { "field" };
    format!("{} has no {kind} `{name}`; {advice}", class.noun())
}
