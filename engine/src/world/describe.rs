//! Values as a designer would read them.

use super::World;
use crate::base::{Handle, Value};

/// Handles are shown by name, for which there must be a `world`.
pub fn describe(world: Option<&World>, value: &Value) -> String {
    // Two decimals are enough to read, but must not turn a small number into 0.
    let round =
        |n: f64| if n.abs() < 0.1 { format!("{n:.1e}").parse().unwrap_or(n) } else { (n * 100.0).round() / 100.0 };
    match (value, world) {
        (Value::Nil, _) => "nil".into(),
        (Value::Bool(value), _) => value.to_string(),
        (Value::Number(number), _) => (round(*number) + 0.0).to_string(),
        (Value::Text(text), _) => format!("{:?}", text.as_str()),
        (Value::Vector(v), _) => format!("vec({}, {})", round(v.x.into()), round(v.y.into())),
        (Value::Handle(Handle::Agent(id)), Some(world)) if !world.knows(*id) => format!("agent #{}", id.number()),
        (Value::Handle(Handle::Agent(id)), Some(world)) => format!("{} #{}", world.group_of(*id).name, id.number()),
        (Value::Handle(Handle::Place(id)), Some(world)) => format!("place {}", world.level.places[id.index()].name),
        (Value::Handle(Handle::Door(id)), Some(world)) => format!("door {}", world.level.doors[id.index()].frame.name),
        (Value::Handle(Handle::Wall(id)), Some(world)) => format!("wall {}", world.level.walls[id.index()].name),
        (Value::Handle(Handle::Node(node)), _) => format!("node {node}"),
        (Value::Handle(_), _) => value.kind().into(),
        (Value::Table(table), _) if table.is_empty() => "{}".into(),
        (Value::Table(table), _) => {
            let entry = |(key, value): &(Value, Value)| match key {
                Value::Text(key) => format!("{key} = {}", describe(world, value)),
                _ => format!("[{}] = {}", describe(world, key), describe(world, value)),
            };
            let items: Vec<String> = match table.as_list() {
                Some(items) => items.map(|item| describe(world, item)).collect(),
                None => table.entries().iter().map(entry).collect(),
            };
            format!("{{ {} }}", items.join(", "))
        }
    }
}

impl World {
    pub fn describe(&self, value: &Value) -> String {
        describe(Some(self), value)
    }
}
