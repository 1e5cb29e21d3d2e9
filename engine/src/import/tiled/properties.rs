//! Tiled's custom properties and classes, as plain data.

use serde_json::Value as Json;

use super::schema::{TiledProperties, TiledProperty, TiledValue};
use crate::base::{Name, Table, Value};
use crate::import::drawing::{Labels, link_to_object};

/// The labels of an object, a tile, a tileset or a layer. `classes` are the keys where its class may be, since Tiled
/// has moved that between versions.
pub fn labels(name: &str, classes: &[&str], properties: &TiledProperties) -> Labels {
    let class = classes.iter().find(|class| !class.is_empty());
    Labels {
        layers: Vec::new(),
        names: if name.is_empty() { Vec::new() } else { vec![name.into()] },
        classes: class.into_iter().map(Name::new).collect(),
        properties: property_table(properties),
    }
}

pub fn property_table(properties: &TiledProperties) -> Table {
    match properties {
        TiledProperties::Empty => Table::default(),
        TiledProperties::ByName(json) => plain_value(json).as_table().cloned().unwrap_or_default(),
        TiledProperties::Listed(list) => {
            let entries = list.iter().map(|property| (Value::Text(property.name.clone()), property_value(property)));
            Table::new(entries.collect())
        }
    }
}

fn property_value(property: &TiledProperty) -> Value {
    let Some(value) = &property.value else { return Value::text("") };
    match value {
        TiledValue::Bool(flag) => Value::Bool(flag.value.0),
        TiledValue::Int(number) | TiledValue::Float(number) => Value::Number(number.value),
        TiledValue::Object(id) => link_to_object(id.value.to_string()),
        TiledValue::Color(color) => without_opacity(&color.value),
        TiledValue::List(items) => Value::Table(Table::list(items.value.iter().map(property_value))),
        TiledValue::Class { value: Json::Null, properties } => Value::Table(property_table(properties)),
        TiledValue::Class { value, .. } => plain_value(value),
        TiledValue::Other(other) if other.value.is_null() => Value::text(""),
        TiledValue::Other(other) => plain_value(&other.value),
    }
}

/// Nil if the data is nested too deep.
fn plain_value(json: &Json) -> Value {
    Value::from_json(json).unwrap_or_default()
}

/// Tiled puts a colour's opacity first, where CSS puts it last.
fn without_opacity(color: &str) -> Value {
    match color.get("#AA".len()..) {
        Some(rgb) if rgb.len() == "RRGGBB".len() => Value::text(format!("#{rgb}")),
        _ => Value::text(color),
    }
}
