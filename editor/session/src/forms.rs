//! The form for a part of the scenario. Its fields, and their help, come from the scenario's schema.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value as Json;
use zaroff_engine::inspect::{Editing, Inspector, SCENARIO_SETTINGS, TomlValue};

use crate::parts::{Part, Section};

/// The JSON schema of a scenario.
pub static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(&Editing::schema()).expect("the schema is valid JSON"));

/// The keys that a form opens with. The others follow by the alphabet.
const FIRST_KEYS: &str = "world.size rect circle polygon line point from to from_floor to_floor elevation rules run args \
                          count at spawn color look speed sight.range sight.fov_deg prey tags open locked";
/// The keys that a form has only if the scenario writes them, since they go with a shape or a map that it lacks.
const SHOWN_IF_WRITTEN: &str =
    "rect circle polygon line point map cell layer level solid doors places links weld extends";
/// The keys that have no field. Params are in Tweak, and each slot has a form of its own.
const HIDDEN_KEYS: [&str; 2] = ["params", "slots"];
/// A `look` may also be the path of an image, which is written in Source.
const LOOKS: [&str; 7] = ["person", "dog", "sheep", "bird", "fish", "vehicle", "disc"];

/// One key of a form.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// From the part's table.
    pub keys: Vec<String>,
    /// What the manual says of it.
    pub help: String,
    /// How it is edited.
    pub kind: FieldKind,
    /// `None` if it is not written, or if the selected parts differ in it.
    pub value: Option<TomlValue>,
    /// Whether the selected parts differ in it.
    pub is_mixed: bool,
    /// What holds if it is not written, where that is a plain value.
    pub default: Option<TomlValue>,
}

/// How a [`Field`] is edited.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// A boolean.
    Flag,
    /// A CSS colour.
    Color,
    /// A few numbers, with these names.
    Coordinates(&'static [&'static str]),
    /// One of these names.
    OneOf(Vec<String>),
    /// Any of these names.
    AnyOf(Vec<String>),
    /// A list of names, for which these are suggested.
    Names(Vec<String>),
    /// Keys and their values, with these keys suggested.
    Table(Vec<String>),
    /// A number, a text or any other value, typed on one line.
    Typed,
}

fn is_among(words: &str, key: &str) -> bool {
    words.split(' ').any(|word| word == key)
}

fn strings(list: &Json) -> Option<Vec<String>> {
    Some(list.as_array()?.iter().filter_map(Json::as_str).map(str::to_owned).collect())
}

/// The fields that all of some parts have.
pub fn common_fields(parts: &[Part], scenario: &TomlValue, inspector: Inspector) -> Vec<Field> {
    let mut forms = parts.iter().map(|part| Form { part, scenario, inspector }.fields());
    let mut fields = forms.next().unwrap_or_default();
    for others in forms {
        fields.retain_mut(|field| {
            let Some(other) = others.iter().find(|other| other.keys == field.keys) else { return false };
            field.is_mixed |= field.value != other.value;
            field.value.take_if(|_| field.is_mixed);
            true
        });
    }
    fields
}

struct Form<'a> {
    part: &'a Part,
    scenario: &'a TomlValue,
    inspector: Inspector<'a>,
}

impl Form<'_> {
    fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        if *self.part == Part::World {
            self.add_fields(&["world".into()], &SCHEMA["properties"]["world"], &mut fields);
            for key in SCENARIO_SETTINGS {
                self.add_fields(&[key.into()], &SCHEMA["properties"][key], &mut fields);
            }
        } else {
            self.add_fields(&[], &SCHEMA["definitions"][self.part.noun()], &mut fields);
        }
        let rank = |field: &Field| FIRST_KEYS.split(' ').position(|key| field.keys.join(".") == key);
        fields.sort_by_key(|field| rank(field).unwrap_or(usize::MAX));
        fields
    }

    fn value_at(&self, keys: &[String]) -> Option<&TomlValue> {
        self.part.table(self.scenario)?.get_nested(keys)
    }

    fn add_fields(&self, keys: &[String], schema: &Json, fields: &mut Vec<Field>) {
        if let Some(properties) = schema["properties"].as_object() {
            for (key, inner) in properties.iter().filter(|(key, _)| !HIDDEN_KEYS.contains(&key.as_str())) {
                self.add_fields(&[keys, std::slice::from_ref(key)].concat(), inner, fields);
            }
            return;
        }
        let key = keys.last().expect("the schema of a part is a table");
        let value = self.value_at(keys).cloned();
        // A group's `solid` is a flag, and has nothing to do with a map's.
        if value.is_none() && is_among(SHOWN_IF_WRITTEN, key) && schema["type"] != "boolean" {
            return;
        }
        fields.push(Field {
            keys: keys.to_vec(),
            help: schema["description"].as_str().unwrap_or_default().into(),
            kind: self.kind_of(key, schema),
            value,
            is_mixed: false,
            default: schema.get("default").and_then(|default| TomlValue::from_typed(&default.to_string()).ok()),
        });
    }

    fn names_in(&self, section: Section) -> Vec<String> {
        section.tables(self.scenario).iter().map(|(name, _)| name.clone()).collect()
    }

    /// Those that anything in the scenario has.
    fn tags(&self) -> Vec<String> {
        let tables = Section::ALL.iter().flat_map(|section| section.tables(self.scenario));
        let tags: BTreeSet<&str> =
            tables.filter_map(|(_, table)| table.get("tags")).flat_map(TomlValue::names).collect();
        tags.into_iter().map(str::to_owned).collect()
    }

    fn kind_of(&self, key: &str, schema: &Json) -> FieldKind {
        match key {
            "color" => FieldKind::Color,
            "rect" => FieldKind::Coordinates(&["x", "y", "width", "height"]),
            "circle" => FieldKind::Coordinates(&["x", "y", "radius"]),
            "size" => FieldKind::Coordinates(&["width", "height"]),
            _ if schema["maxItems"] == 2 => FieldKind::Coordinates(&["x", "y"]),
            "floor" | "from_floor" | "to_floor" => {
                FieldKind::OneOf([vec!["ground".into()], self.names_in(Section::Floors)].concat())
            }
            "run" => FieldKind::OneOf(self.inspector.activity_names()),
            "rules" => FieldKind::OneOf(self.inspector.rules_names()),
            "spawn" => FieldKind::OneOf(self.inspector.place_names()),
            "look" => FieldKind::OneOf(LOOKS.map(String::from).into()),
            "prey" | "groups" => {
                let groups = self.names_in(Section::Groups).into_iter();
                FieldKind::Names(groups.filter(|name| Part::named(Section::Groups, name) != *self.part).collect())
            }
            "tags" => FieldKind::Names(self.tags()),
            "costs" => FieldKind::Table(self.inspector.place_names()),
            "args" => {
                let run = self.value_at(&["run".into()]).and_then(TomlValue::as_text);
                FieldKind::Table(self.inspector.argument_names(run.unwrap_or_default()))
            }
            _ if schema["type"] == "boolean" => FieldKind::Flag,
            _ if schema["type"] == "object" => FieldKind::Table(Vec::new()),
            _ => {
                let any_of = || strings(&schema["items"]["enum"]).map(FieldKind::AnyOf);
                strings(&schema["enum"]).map(FieldKind::OneOf).or_else(any_of).unwrap_or(FieldKind::Typed)
            }
        }
    }
}
