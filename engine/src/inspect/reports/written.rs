//! A scenario's keys and values, with all that it extends merged in.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::toml_text::{toml_key, toml_of};
use crate::base::Value;
use crate::config::{Data, Node, rival_keys};

/// A value of a scenario. It is displayed as TOML, on one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TomlValue {
    /// A boolean.
    Flag(bool),
    /// An integer or a float.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<TomlValue>),
    /// Keys and their values, in the order written.
    Table(Vec<(String, TomlValue)>),
}

impl TomlValue {
    /// Reads a value as a designer types it into a field, where words need no quotes.
    pub fn from_typed(text: &str) -> Result<Self, String> {
        let assignment = Node::parse_assignment(&format!("value={text}"), 0).map_err(|problem| problem.message)?;
        Ok(Self::of(assignment.get("value").expect("it has just been assigned"), &[]))
    }

    /// `path` is the keys that lead to the node.
    fn of(node: &Node, path: &[String]) -> Self {
        match &node.data {
            Data::Bool(flag) => Self::Flag(*flag),
            Data::Number(number) => Self::Number(*number),
            Data::Text(text) => Self::Text(text.to_string()),
            Data::List(items) => Self::List(items.iter().map(|item| Self::of(item, &[])).collect()),
            Data::Table(entries) => {
                // Where scenarios that extend each other give rival keys, only the last one counts.
                let rivals = rival_keys(path);
                let top_layer = rivals.iter().filter_map(|key| node.get(key)).map(|rival| rival.layer).max();
                let mut kept = Vec::new();
                for (key, inner) in entries {
                    if !rivals.contains(&key.as_str()) || Some(inner.layer) == top_layer {
                        kept.push((key.to_string(), Self::of(inner, &[path, &[key.to_string()]].concat())));
                    }
                }
                Self::Table(kept)
            }
        }
    }

    /// A table's keys and values. Anything else has none.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    /// The value under a key of a table.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(other, _)| other == key).map(|(_, value)| value)
    }

    /// The value that these keys lead to, each within the one before.
    pub fn get_nested(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Option<&Self> {
        keys.into_iter().try_fold(self, |value, key| value.get(key.as_ref()))
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The string, if it is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The strings of a list, or this one string, for keys that take a name in place of a list.
    pub fn names(&self) -> Vec<&str> {
        self.as_text().into_iter().chain(self.items().iter().filter_map(Self::as_text)).collect()
    }
}

impl fmt::Display for TomlValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => f.write_str(&toml_of(&Value::Number(*number))),
            Self::Text(text) => f.write_str(&toml_of(&Value::Text(text.into()))),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Self::Table(entries) => {
                let pairs: Vec<String> =
                    entries.iter().map(|(key, value)| format!("{} = {value}", toml_key(key))).collect();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
        }
    }
}

impl Inspector<'_> {
    /// The whole scenario that is running. What its map draws is not in it.
    pub fn scenario_as_written(self) -> TomlValue {
        TomlValue::of(&self.scenario().root, &[])
    }
}
