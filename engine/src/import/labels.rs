//! The words and properties that a level's editor puts on a thing.

use std::collections::BTreeMap;

use crate::base::{Name, Table, Value};

/// The only key of a table that stands for another object, until that object has its name.
const LINK_KEY: &str = "@object";

/// What map selectors match. In each list the most particular word is first.
#[derive(Clone, Default, PartialEq)]
pub struct Labels {
    pub layers: Vec<Name>,
    pub names: Vec<Name>,
    pub classes: Vec<Name>,
    pub properties: Table,
    /// By property: the words that its value stands for, such as each flag of an enum, or the name of its class.
    pub meanings: BTreeMap<Name, Vec<Name>>,
}

impl Labels {
    /// These labels, with those that they inherit from `outer`. Their own properties win. Empty words are dropped.
    pub fn within(mut self, outer: &Self) -> Self {
        inherit(&mut self.layers, &outer.layers);
        inherit(&mut self.names, &outer.names);
        inherit(&mut self.classes, &outer.classes);
        self.take_properties(outer, |own| own.is_none());
        self
    }

    /// The labels of one thing that is made of this and `other`. Where they differ, a property that is set wins.
    pub fn joined_with(mut self, other: &Self) -> Self {
        self.take_properties(other, |own| !own.is_some_and(is_set));
        self.within(other)
    }

    fn take_properties(&mut self, other: &Self, gives_way: impl Fn(Option<&Value>) -> bool) {
        if other.properties.is_empty() {
            return;
        }
        let mut properties: BTreeMap<&Name, &Value> = self.properties.fields().collect();
        for (key, value) in other.properties.fields() {
            if gives_way(properties.get(key).copied()) {
                properties.insert(key, value);
                self.meanings.remove(key);
                self.meanings.extend(other.meanings.get(key).map(|words| (key.clone(), words.clone())));
            }
        }
        self.properties = Table::record(properties.into_iter().map(|(key, value)| (key.as_str(), value.clone())));
    }

    pub fn meanings_of(&self, key: &str) -> &[Name] {
        self.meanings.get(key).map_or(&[], Vec::as_slice)
    }

    /// Whether the property is there and [`is_set`]. A class counts as set even if none of its members is.
    pub fn has_set(&self, key: &str) -> bool {
        let is_class = |value: &Value| value.as_table().is_some() && !self.meanings_of(key).is_empty();
        self.properties.get(key).is_some_and(|value| is_set(value) || is_class(value))
    }

    /// The key of a property that means something to Zaroff. LDtk capitalises the names of fields, so `Locked` and
    /// `SwingSeconds` do for `locked` and `swing_seconds`.
    pub fn key_for(&self, setting: &str) -> Option<&Name> {
        let letters = |word: &str| word.replace(['_', ' '], "").to_ascii_lowercase();
        let keys = || self.properties.fields().map(|(key, _)| key);
        keys().find(|key| *key == setting).or_else(|| keys().find(|key| letters(key) == letters(setting)))
    }

    pub fn setting(&self, setting: &str) -> Option<&Value> {
        self.properties.get(self.key_for(setting)?)
    }

    /// Text is the type that a new property has in Tiled, so a number may be written as that.
    pub fn number_setting(&self, setting: &str) -> Option<f64> {
        let value = self.setting(setting)?;
        value.as_number().or_else(|| value.as_text()?.trim().parse().ok()).filter(|number| number.is_finite())
    }

    /// The words of a property that is text with commas, a list of texts, or the flags of an enum.
    pub fn listed_words(&self, setting: &str) -> Vec<Name> {
        let Some(key) = self.key_for(setting) else { return Vec::new() };
        let texts: Vec<&Name> = match self.properties.get(key) {
            Some(Value::Text(text)) => vec![text],
            Some(Value::Table(list)) => list.as_list().into_iter().flatten().filter_map(Value::as_text).collect(),
            _ => self.meanings_of(key).iter().collect(),
        };
        let words = texts.into_iter().flat_map(|text| text.split([',', '\n']));
        words.map(str::trim).filter(|word| !word.is_empty()).map(Name::from).collect()
    }

    /// The key of the object that a property refers to. It can be asked only until the links have been replaced.
    pub fn linked_key(&self, setting: &str) -> Option<&Name> {
        self.setting(setting)?.as_table()?.get(LINK_KEY)?.as_text()
    }

    /// Puts what `replace` makes of its key in the place of each link to an object. A list closes up over a nil.
    pub fn replace_links(&mut self, replace: &impl Fn(&Name) -> Value) {
        self.properties = with_links_replaced(&self.properties, replace);
    }
}

fn inherit(own: &mut Vec<Name>, outer: &[Name]) {
    own.extend_from_slice(outer);
    own.retain(|word| !word.is_empty());
}

/// Whether a property is anything but false, 0, empty text or an empty list.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Nil => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => *number != 0.0,
        Value::Text(text) => !["", "false", "0"].iter().any(|unset| text.trim().eq_ignore_ascii_case(unset)),
        Value::Table(table) => !table.is_empty(),
        Value::Vector(_) | Value::Handle(_) => true,
    }
}

/// The value of a property that refers to the object with this key.
pub fn link_to_object(key: impl AsRef<str>) -> Value {
    Value::Table(Table::record([(LINK_KEY, Value::text(key))]))
}

/// A list of those items that are not nil, so that `ipairs` and `#` find them all.
pub fn list_without_holes(items: impl IntoIterator<Item = Value>) -> Table {
    Table::list(items.into_iter().filter(|item| !item.is_nil()))
}

fn with_links_replaced(table: &Table, replace: &impl Fn(&Name) -> Value) -> Table {
    let convert = |value: &Value| {
        let Some(inner) = value.as_table() else { return value.clone() };
        match inner.get(LINK_KEY).and_then(Value::as_text) {
            Some(key) => replace(key),
            None => Value::Table(with_links_replaced(inner, replace)),
        }
    };
    match table.as_list() {
        Some(items) => list_without_holes(items.map(convert)),
        None => Table::new(table.entries().iter().map(|(key, value)| (key.clone(), convert(value))).collect()),
    }
}
