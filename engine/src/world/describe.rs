//! Values as a designer would write them.

use super::state::World;
use crate::base::{FloorId, Handle, Table, Value};

/// Handles are shown by name if there is a `world` to look them up in.
pub fn describe(world: Option<&World>, value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Bool(flag) => flag.to_string(),
        // Adding zero turns -0 into 0.
        Value::Number(number) => (rounded(*number) + 0.0).to_string(),
        Value::Text(text) => format!("{:?}", text.as_str()),
        Value::Vector(vector) => format!("vec({}, {})", rounded(vector.x.into()), rounded(vector.y.into())),
        Value::Handle(handle) => describe_handle(world, *handle).unwrap_or_else(|| value.kind().into()),
        Value::Table(table) => describe_table(world, table),
    }
}

/// Two decimals are enough to read, but must not turn a small number into 0.
fn rounded(number: f64) -> f64 {
    if number.abs() < 0.1 {
        format!("{number:.1e}").parse().unwrap_or(number)
    } else {
        (number * 100.0).round() / 100.0
    }
}

fn describe_handle(world: Option<&World>, handle: Handle) -> Option<String> {
    Some(match handle {
        Handle::Agent(agent) if world?.knows(agent) => format!("{} #{}", world?.group_of(agent).name, agent.number()),
        Handle::Agent(forgotten) => format!("agent #{}", forgotten.number()),
        Handle::Place(place) => format!("place {}", world?.level.places[place.index()].name),
        Handle::Door(door) => format!("door {}", world?.level.doors[door.index()].frame.name),
        Handle::Wall(wall) => format!("wall {}", world?.level.walls[wall.index()].name),
        Handle::Link(link) => format!("link {}", world?.link(link).name),
        Handle::Item(item) => format!("item {} #{}", world?.item(item).kind, item.index() + 1),
        Handle::Node(node) if node.floor() == FloorId::GROUND => format!("node {node}"),
        Handle::Node(node) => format!("node {node} of {}", world?.level.floor_name(node.floor())),
        Handle::Drive(..) => return None,
    })
}

fn describe_table(world: Option<&World>, table: &Table) -> String {
    if table.is_empty() {
        return "{}".into();
    }
    let describe_entry = |(key, value): &(Value, Value)| match key {
        Value::Text(name) => format!("{name} = {}", describe(world, value)),
        _ => format!("[{}] = {}", describe(world, key), describe(world, value)),
    };
    let items: Vec<String> = match table.as_list() {
        Some(items) => items.map(|item| describe(world, item)).collect(),
        None => table.entries().iter().map(describe_entry).collect(),
    };
    format!("{{ {} }}", items.join(", "))
}

impl World {
    pub fn describe(&self, value: &Value) -> String {
        describe(Some(self), value)
    }
}
