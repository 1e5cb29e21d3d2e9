//! Plain data as JSON, for what is outside the run.

use serde_json::json;

use super::World;
use crate::base::{Handle, Value};

impl World {
    /// Whole numbers lose their `.0`; NaN and the infinities, which JSON lacks, become null.
    pub fn to_json(&self, value: &Value) -> serde_json::Value {
        match value {
            Value::Nil | Value::Handle(Handle::Drive(..)) => json!(null),
            Value::Bool(flag) => json!(flag),
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => json!(*number as i64),
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(text.as_str()),
            Value::Vector(vector) => {
                vector.to_array().map(|part| json!(Value::decimal(part).as_number())).into_iter().collect()
            }
            Value::Handle(Handle::Agent(agent)) => json!(agent.number()),
            Value::Handle(Handle::Place(id)) => json!(self.level.places[id.index()].name.as_str()),
            Value::Handle(Handle::Door(id)) => json!(self.level.doors[id.index()].frame.name.as_str()),
            Value::Handle(Handle::Wall(id)) => json!(self.level.walls[id.index()].name.as_str()),
            Value::Handle(Handle::Link(id)) => json!(self.link(*id).name.as_str()),
            Value::Handle(Handle::Item(id)) => json!(format!("{}#{}", self.item(*id).kind, id.index() + 1)),
            Value::Handle(Handle::Node(node)) => json!(node.centimetres().map(|part| f64::from(part) / 100.0)),
            Value::Table(table) => match table.as_list() {
                Some(items) => items.map(|item| self.to_json(item)).collect(),
                None => {
                    let key = |key: &Value| {
                        self.to_json(key).as_str().map_or_else(|| self.to_json(key).to_string(), str::to_owned)
                    };
                    table.entries().iter().map(|(name, value)| (key(name), self.to_json(value))).collect()
                }
            },
        }
    }
}
