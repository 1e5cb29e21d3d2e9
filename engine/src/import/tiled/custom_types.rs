//! The classes and enums that a Tiled project defines.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::base::{Name, Value};

/// Tiled stores flags in the bits of a signed 32-bit number.
const MOST_FLAGS: usize = 31;

/// By name.
pub type CustomTypes = BTreeMap<Name, CustomType>;

/// A class, which has members, or an enum, which has values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomType {
    pub name: Name,
    /// What may be of this class, such as `object` or `tile`.
    pub use_as: Vec<Name>,
    pub members: Vec<ClassMember>,
    pub values: Vec<Name>,
    pub values_as_flags: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassMember {
    pub name: Name,
    /// `bool`, `color`, `object` and so on.
    #[serde(rename = "type")]
    pub kind: Name,
    /// The name of its class or enum, if it has one.
    pub property_type: Name,
    /// Its default.
    pub value: Json,
}

impl CustomType {
    /// The names of the enum's values that a number stands for.
    pub fn names_of(&self, number: f64) -> Vec<Name> {
        if !self.values_as_flags {
            return self.values.get(number as usize).filter(|_| number >= 0.0).into_iter().cloned().collect();
        }
        let flags = self.values.iter().take(MOST_FLAGS).enumerate();
        flags.filter(|(bit, _)| (number as i64 >> bit) & 1 == 1).map(|(_, name)| name.clone()).collect()
    }
}

/// The words that a value of a custom type stands for. An enum is stored as a number, or as its names between commas.
pub fn meanings(value: &Value, type_name: &Name, types: &CustomTypes) -> Vec<Name> {
    match value {
        _ if type_name.is_empty() => Vec::new(),
        Value::Text(names) => names.split(',').filter(|name| !name.is_empty()).map(Name::from).collect(),
        Value::Number(number) => types.get(type_name).map_or(Vec::new(), |known| known.names_of(*number)),
        _ => vec![type_name.clone()],
    }
}
