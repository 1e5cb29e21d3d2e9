//! Tiled's custom properties and classes, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::custom_types::{CustomTypes, meanings};
use super::schema::{TiledProperties, TiledProperty, TiledValue};
use crate::base::{Name, Table, Value};
use crate::import::labels::{Labels, link_to_object, list_without_holes};

/// What is nested deeper than this reads as nil.
const DEEPEST: usize = 16;
/// The values in the defaults of one class. Classes that hold each other multiply.
const MOST_DEFAULTS: usize = 1000;

/// Reads the properties of one map, and of its tilesets and templates.
pub struct PropertyReader<'a> {
    types: &'a CustomTypes,
    /// By class, once they have been asked for.
    defaults: BTreeMap<Name, Labels>,
    /// How many lists and classes are being read, one inside another.
    depth: usize,
    /// JSON does not give the types of a class's members, so without the project each of these may be an object's ID.
    pub untyped_numbers: BTreeSet<UntypedNumber>,
    /// The classes whose defaults were too many to be read.
    pub oversized_classes: Vec<Name>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UntypedNumber {
    pub class: Name,
    pub member: Name,
    pub number: u64,
}

/// The type of a value in JSON. Either word may be empty.
#[derive(Clone, Copy, Default)]
struct JsonType<'a> {
    /// `bool`, `color`, `object` and so on.
    kind: &'a str,
    /// The name of a class or an enum.
    custom: &'a str,
}

impl<'a> PropertyReader<'a> {
    pub fn new(types: &'a CustomTypes) -> Self {
        let defaults = BTreeMap::new();
        Self { types, defaults, depth: 0, untyped_numbers: BTreeSet::new(), oversized_classes: Vec::new() }
    }

    /// The labels that are written on an object, a tile, a tileset or a layer. `classes` are the keys where its class
    /// may be, since Tiled has moved that between versions.
    pub fn labels(&mut self, name: &str, classes: &[&str], properties: &TiledProperties) -> Labels {
        let mut labels = Labels::default();
        labels.names.extend((!name.is_empty()).then(|| name.into()));
        labels.classes.extend(classes.iter().find(|class| !class.is_empty()).map(Name::new));
        let TiledProperties::Listed(list) = properties else {
            labels.properties = self.members(properties);
            return labels;
        };
        let mut values = BTreeMap::new();
        for property in list {
            let value = self.whole_value(property);
            self.note_meanings(&mut labels, &property.name, &value, &property.custom_type);
            values.insert(property.name.as_str(), value);
        }
        labels.properties = Table::record(values);
        labels
    }

    /// The labels, with the defaults of their class if the project lets it be used as one of `uses`.
    pub fn with_class_defaults(&mut self, labels: Labels, uses: &[&str]) -> Labels {
        let class = labels.classes.first().and_then(|name| self.types.get(name));
        match class.filter(|class| class.use_as.iter().any(|word| uses.contains(&word.as_str()))) {
            Some(class) => labels.within(&self.defaults_of(&class.name)),
            None => labels,
        }
    }

    fn note_meanings(&self, labels: &mut Labels, key: &Name, value: &Value, type_name: &Name) {
        let words = meanings(value, type_name, self.types);
        if !words.is_empty() {
            labels.meanings.insert(key.clone(), words);
        }
    }

    fn defaults_of(&mut self, class_name: &str) -> Labels {
        let Some(class) = self.types.get(class_name) else { return Labels::default() };
        if let Some(known) = self.defaults.get(class_name) {
            return known.clone();
        }
        // A class that holds itself finds this.
        self.defaults.insert(class.name.clone(), Labels::default());
        let mut labels = Labels::default();
        let mut values = BTreeMap::new();
        for member in &class.members {
            let json_type = JsonType { kind: &member.kind, custom: &member.property_type };
            let value = self.nested(|reader| reader.whole_json_value(&member.value, json_type));
            self.note_meanings(&mut labels, &member.name, &value, &member.property_type);
            values.insert(member.name.as_str(), value);
        }
        labels.properties = Table::record(values);
        if count_values(&labels.properties) > MOST_DEFAULTS {
            self.oversized_classes.push(class.name.clone());
            return Labels::default();
        }
        self.defaults.insert(class.name.clone(), labels.clone());
        labels
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Value) -> Value {
        self.depth += 1;
        let value = if self.depth > DEEPEST { Value::Nil } else { read(self) };
        self.depth -= 1;
        value
    }

    /// With the defaults of its class, if it has one.
    fn whole_value(&mut self, property: &TiledProperty) -> Value {
        let written = self.written_value(property);
        over_defaults(written, &self.defaults_of(&property.custom_type).properties)
    }

    fn whole_json_value(&mut self, json: &Json, json_type: JsonType) -> Value {
        let written = self.json_value(json, json_type);
        over_defaults(written, &self.defaults_of(json_type.custom).properties)
    }

    fn written_value(&mut self, property: &TiledProperty) -> Value {
        let Some(value) = &property.value else { return Value::text("") };
        match value {
            TiledValue::Bool(flag) => Value::Bool(flag.value.0),
            TiledValue::Int(number) | TiledValue::Float(number) => Value::Number(number.value),
            TiledValue::Object(id) => link_to_id(id.value),
            TiledValue::Color(color) => without_opacity(&color.value),
            TiledValue::List(items) => {
                let values = items.value.iter().map(|item| self.nested(|reader| reader.whole_value(item)));
                Value::Table(list_without_holes(values))
            }
            TiledValue::Class { value: Json::Null, properties } => Value::Table(self.members(properties)),
            TiledValue::Class { value, .. } => {
                self.json_value(value, JsonType { kind: "class", custom: &property.custom_type })
            }
            TiledValue::Other(other) if other.value.is_null() => Value::text(""),
            TiledValue::Other(other) => Value::from_json(&other.value).unwrap_or_default(),
        }
    }

    /// The members that are written, without their defaults.
    fn members(&mut self, properties: &TiledProperties) -> Table {
        match properties {
            TiledProperties::Empty => Table::default(),
            TiledProperties::ByName(json) => {
                self.json_value(json, JsonType::default()).as_table().cloned().unwrap_or_default()
            }
            TiledProperties::Listed(list) => {
                let values = list.iter().map(|it| (it.name.as_str(), self.nested(|reader| reader.written_value(it))));
                Table::record(values.collect::<BTreeMap<_, _>>())
            }
        }
    }

    fn json_value(&mut self, json: &Json, json_type: JsonType) -> Value {
        match (json, json_type.kind) {
            (Json::Number(id), "object") => link_to_id(id.as_f64().unwrap_or_default()),
            (Json::String(text), "color") => without_opacity(text),
            (Json::String(text), "") if is_tiled_color(text) => without_opacity(text),
            (Json::Array(items), _) => {
                let values = items.iter().map(|item| self.nested(|reader| reader.json_item(item)));
                Value::Table(list_without_holes(values))
            }
            (Json::Object(members), _) => {
                let values = members.iter().map(|(name, json)| {
                    (name.as_str(), self.nested(|reader| reader.json_member(json_type.custom, name, json)))
                });
                Value::Table(Table::record(values))
            }
            _ => Value::from_json(json).unwrap_or_default(),
        }
    }

    /// An item of a list comes with its type.
    fn json_item(&mut self, item: &Json) -> Value {
        let (Some(kind), Some(value)) = (item["type"].as_str(), item.get("value")) else {
            return self.json_value(item, JsonType::default());
        };
        self.whole_json_value(value, JsonType { kind, custom: item["propertytype"].as_str().unwrap_or_default() })
    }

    fn json_member(&mut self, class: &str, name: &str, json: &Json) -> Value {
        let known = self.types.get(class).and_then(|class| class.members.iter().find(|member| member.name == name));
        if let Some(member) = known {
            return self.json_value(json, JsonType { kind: &member.kind, custom: &member.property_type });
        }
        if let Some(number) = json.as_u64().filter(|_| !class.is_empty()) {
            self.untyped_numbers.insert(UntypedNumber { class: class.into(), member: name.into(), number });
        }
        self.json_value(json, JsonType::default())
    }
}

/// A class's written members, with its defaults for the others. Anything else is left as it is.
fn over_defaults(written: Value, defaults: &Table) -> Value {
    let Some(members) = written.as_table().filter(|_| defaults.as_list().is_none()) else { return written };
    let mut all: BTreeMap<&str, Value> =
        defaults.fields().map(|(name, value)| (name.as_str(), value.clone())).collect();
    for (name, value) in members.fields() {
        let inner_defaults = defaults.get(name).and_then(Value::as_table).cloned().unwrap_or_default();
        all.insert(name, over_defaults(value.clone(), &inner_defaults));
    }
    Value::Table(Table::record(all))
}

/// An ID of 0 stands for no object.
fn link_to_id(id: f64) -> Value {
    if id == 0.0 { Value::Nil } else { link_to_object(id.to_string()) }
}

fn count_values(table: &Table) -> usize {
    table.entries().iter().map(|(_, value)| 1 + value.as_table().map_or(0, count_values)).sum()
}

fn is_tiled_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or_default();
    digits.len() == "AARRGGBB".len() && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Tiled puts a colour's opacity first, where CSS puts it last.
fn without_opacity(color: &str) -> Value {
    match color.get("#AA".len()..) {
        Some(rgb) if rgb.len() == "RRGGBB".len() => Value::text(format!("#{rgb}")),
        _ => Value::text(color),
    }
}
