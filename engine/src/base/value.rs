//! Plain data: the only thing a script can keep between calls.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Handle, Name};

/// How deep the data from a game may be nested.
const DEEPEST_JSON: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    #[default]
    Nil,
    Number(f64),
    Text(Name),
    Bool(bool),
    Vector(Vec2),
    Handle(Handle),
    Table(Table),
}

impl Value {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Text(Name::new(text))
    }

    /// A setting as it was typed: 1.4, not the 1.399999976 that widening an `f32` would give.
    pub fn decimal(number: f32) -> Self {
        Self::Number((f64::from(number) * 1e5).round() / 1e5)
    }

    pub fn from_json(json: &serde_json::Value) -> Result<Self, String> {
        fn convert(json: &serde_json::Value, depth: usize) -> Option<Value> {
            use serde_json::Value::{Array, Bool, Null, Number, Object, String};
            let inner = |json| convert(json, depth.checked_sub(1)?);
            Some(match json {
                Null => Value::Nil,
                Bool(flag) => Value::Bool(*flag),
                Number(number) => Value::Number(number.as_f64()?),
                String(text) => Value::text(text),
                Array(items) => Value::Table(Table::list(items.iter().map(inner).collect::<Option<Vec<_>>>()?)),
                Object(fields) => {
                    let fields = fields.iter().map(|(name, json)| Some((name.as_str(), inner(json)?)));
                    Value::Table(Table::record(fields.collect::<Option<Vec<_>>>()?))
                }
            })
        }
        convert(json, DEEPEST_JSON).ok_or_else(|| format!("the data is nested more than {DEEPEST_JSON} deep"))
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&Name> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// What it is, for "expected a number, got ...".
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::Bool(_) => "a boolean",
            Self::Vector(_) => "a vector",
            Self::Handle(Handle::Agent(_)) => "an agent",
            Self::Handle(Handle::Wall(_)) => "a wall",
            Self::Handle(Handle::Door(_)) => "a door",
            Self::Handle(Handle::Place(_)) => "a place",
            Self::Handle(Handle::Drive(..)) => "a bound drive",
            Self::Handle(Handle::Node(_)) => "a node",
            Self::Handle(Handle::Link(_)) => "a link",
            Self::Handle(Handle::Item(_)) => "an item",
            Self::Table(_) => "a table",
        }
    }

    /// Whether two values are alike to the bit or, if they are tables, one and the same copy.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(a), Self::Table(b)) => {
                std::ptr::eq(a.entries(), b.entries()) || (a.is_empty() && b.is_empty())
            }
            (Self::Number(_), Self::Number(_)) | (Self::Vector(_), Self::Vector(_)) => self.key_order(other).is_eq(),
            _ => self == other,
        }
    }

    /// The order of keys. Numbers come first, so a list is a prefix of its table.
    fn key_order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::Number(_) => 0,
            Self::Text(_) => 1,
            Self::Bool(_) => 2,
            Self::Vector(_) => 3,
            _ => 4,
        };
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Vector(a), Self::Vector(b)) => a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)),
            (Self::Handle(a), Self::Handle(b)) => a.cmp(b),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

/// A copy-on-write table, sorted by key so that its contents alone decide its order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table(Option<Arc<[(Value, Value)]>>);

impl Table {
    pub const EMPTY: Self = Self(None);

    /// Keys must be distinct.
    pub fn new(mut entries: Vec<(Value, Value)>) -> Self {
        entries.retain(|(_, value)| !value.is_nil());
        Self::taking(&mut entries, &Self::EMPTY)
    }

    /// Keys must be distinct, and no value nil. It may leave nils behind. If they are those of the table
    /// `before`, that is shared rather than made again.
    pub fn taking(entries: &mut [(Value, Value)], before: &Self) -> Self {
        entries.sort_unstable_by(|a, b| a.0.key_order(&b.0));
        let old = before.entries();
        if old.len() == entries.len() && old.iter().zip(&*entries).all(|(a, b)| a.0.is(&b.0) && a.1.is(&b.1)) {
            return before.clone();
        }
        Self((!entries.is_empty()).then(|| entries.iter_mut().map(std::mem::take).collect()))
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::new((1..).map(|n| Value::Number(f64::from(n))).zip(items).collect())
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::new(fields.into_iter().map(|(key, value)| (Value::text(key), value)).collect())
    }

    pub fn entries(&self) -> &[(Value, Value)] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Roughly its size in bytes. A table that is shared is divided among those who hold it.
    pub fn bytes(&self) -> usize {
        let inner = |value: &Value| match value {
            Value::Table(table) => table.bytes(),
            Value::Text(text) => text.len(),
            _ => 0,
        };
        let Some(entries) = &self.0 else { return 0 };
        (size_of_val(&**entries) + entries.iter().map(|(key, value)| inner(key) + inner(value)).sum::<usize>())
            / Arc::strong_count(entries)
    }

    /// The entries whose keys are strings.
    pub fn fields(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.entries().iter().filter_map(|(key, value)| Some((key.as_text()?, value)))
    }

    /// The values, if the keys are exactly 1, 2, 3 and so on.
    pub fn as_list(&self) -> Option<impl ExactSizeIterator<Item = &Value>> {
        let entries = self.entries();
        let counts_up = entries.iter().zip(1..).all(|((key, _), n)| *key == Value::Number(f64::from(n)));
        counts_up.then(|| entries.iter().map(|(_, value)| value))
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields().find(|(key, _)| *key == field).map(|(_, value)| value)
    }

    /// The table under a key, or an empty one.
    pub fn inner(&self, key: &Value) -> &Self {
        let found = self.entries().binary_search_by(|(other, _)| other.key_order(key));
        found.ok().and_then(|at| self.entries()[at].1.as_table()).unwrap_or(const { &Self::EMPTY })
    }

    /// Sets a field; nil removes it.
    pub fn set(&mut self, field: &str, value: Value) {
        let key = Value::text(field);
        let others = self.entries().iter().filter(|(other, _)| *other != key).cloned();
        *self = Self::new(others.chain([(key.clone(), value)]).collect());
    }
}
