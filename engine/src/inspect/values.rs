//! A script's values, with the names that its handles stand for, so that they can be read away from the run.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{AgentId, Handle, Table, Value};
use crate::world::{World, describe};

/// An agent, as a designer knows it. It is displayed as `guards #1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentName {
    /// Which agent.
    pub id: AgentId,
    /// `None` if it was removed and the run has forgotten it.
    pub group: Option<String>,
}

/// A value that a script holds. It is displayed as the console shows it, with numbers rounded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ValueReport {
    /// `nil`.
    Nil,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// A vector.
    Vector(Vec2),
    /// An agent.
    Agent(AgentName),
    /// A place, by its name.
    Place(String),
    /// A door, by its name.
    Door(String),
    /// A wall, by its name.
    Wall(String),
    /// A link, by its name.
    Link(String),
    /// An item.
    Item {
        /// The name of its kind.
        kind: String,
        /// Counted from 1.
        number: u32,
    },
    /// A node of the roadmap, by its position.
    Node {
        /// In metres.
        x: f64,
        /// In metres.
        y: f64,
    },
    /// What binding a drive returns.
    BoundDrive,
    /// A table whose keys are exactly 1, 2, 3 and so on, or that is empty.
    List(Vec<ValueReport>),
    /// Any other table.
    Table(Vec<FieldReport>),
}

/// One entry of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldReport {
    /// Its key, which is most often a string.
    pub key: ValueReport,
    /// Its value.
    pub value: ValueReport,
}

impl AgentName {
    pub(crate) fn of(world: &World, id: AgentId) -> Self {
        Self { id, group: world.knows(id).then(|| world.group_of(id).name.to_string()) }
    }
}

impl ValueReport {
    pub(crate) fn of(world: &World, value: &Value) -> Self {
        match value {
            Value::Nil => Self::Nil,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::Vector(vector) => Self::Vector(*vector),
            Value::Handle(handle) => Self::of_handle(world, *handle),
            Value::Table(table) => match table.as_list() {
                Some(items) => Self::List(items.map(|item| Self::of(world, item)).collect()),
                None => Self::Table(FieldReport::all_of(world, table)),
            },
        }
    }

    pub(crate) fn of_handle(world: &World, handle: Handle) -> Self {
        const CENTIMETRES: f64 = 100.0;
        match handle {
            Handle::Agent(agent) => Self::Agent(AgentName::of(world, agent)),
            Handle::Place(place) => Self::Place(world.level.places[place.index()].name.to_string()),
            Handle::Door(door) => Self::Door(world.level.doors[door.index()].frame.name.to_string()),
            Handle::Wall(wall) => Self::Wall(world.level.walls[wall.index()].name.to_string()),
            Handle::Link(link) => Self::Link(world.link(link).name.to_string()),
            Handle::Item(item) => Self::Item { kind: world.item(item).kind.to_string(), number: item.0 + 1 },
            Handle::Node(node) => {
                let [x, y] = node.centimetres().map(|part| f64::from(part) / CENTIMETRES);
                Self::Node { x, y }
            }
            Handle::Drive(..) => Self::BoundDrive,
        }
    }
}

impl FieldReport {
    pub(crate) fn all_of(world: &World, table: &Table) -> Vec<Self> {
        let field = |(key, value): &(Value, Value)| Self {
            key: ValueReport::of(world, key),
            value: ValueReport::of(world, value),
        };
        table.entries().iter().map(field).collect()
    }

    /// The key as Lua writes it in a table: a string is bare, and anything else is in brackets.
    pub fn name(&self) -> String {
        match &self.key {
            ValueReport::Text(name) => name.clone(),
            other => format!("[{other}]"),
        }
    }
}

impl fmt::Display for AgentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} #{}", self.group.as_deref().unwrap_or("agent"), self.id.number())
    }
}

impl fmt::Display for FieldReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name(), self.value)
    }
}

impl fmt::Display for ValueReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) => f.write_str(&describe(None, &Value::Number(*number))),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Vector(vector) => f.write_str(&describe(None, &Value::Vector(*vector))),
            Self::Agent(agent) => write!(f, "{agent}"),
            Self::Place(name) => write!(f, "place {name}"),
            Self::Door(name) => write!(f, "door {name}"),
            Self::Wall(name) => write!(f, "wall {name}"),
            Self::Link(name) => write!(f, "link {name}"),
            Self::Item { kind, number } => write!(f, "item {kind} #{number}"),
            Self::Node { x, y } => write!(f, "node [{x}, {y}]"),
            Self::BoundDrive => f.write_str("a bound drive"),
            Self::List(items) => write_in_braces(f, items),
            Self::Table(fields) => write_in_braces(f, fields),
        }
    }
}

fn write_in_braces(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    let Some((first, others)) = items.split_first() else { return f.write_str("{}") };
    write!(f, "{{ {first}")?;
    for item in others {
        write!(f, ", {item}")?;
    }
    f.write_str(" }")
}
