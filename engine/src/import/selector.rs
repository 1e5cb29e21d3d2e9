//! One map selector, such as `layer:Walls` or `!property:kind=stone`.

use super::labels::Labels;
use crate::base::{Name, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum MapSelectorKind {
    Layer,
    Name,
    Class,
    Property,
}

impl MapSelectorKind {
    pub const ALL: [Self; 4] = [Self::Layer, Self::Name, Self::Class, Self::Property];

    /// What is written before the colon.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Name => "name",
            Self::Class => "class",
            Self::Property => "property",
        }
    }
}

/// What is made of spaces at the ends of a word. An editor keeps one that was typed by accident, and does not show it.
#[derive(Clone, Copy)]
pub enum Spaces {
    Count,
    IgnoredInSelector,
    IgnoredInLevelToo,
}

impl Spaces {
    /// A selector takes the first of these with which it finds something.
    pub const STRICTEST_FIRST: [Self; 3] = [Self::Count, Self::IgnoredInSelector, Self::IgnoredInLevelToo];
}

pub struct MapSelector {
    /// Whether it takes away from what the other selectors choose.
    pub is_negated: bool,
    pub kind: MapSelectorKind,
    pub spaces: Spaces,
    word: Name,
    /// What a property must be. If this is `None`, the property need only be set.
    value: Option<Name>,
}

impl MapSelector {
    pub fn parse(text: &str) -> Option<Self> {
        let (prefix, rest) = text.trim_start().trim_start_matches('!').split_once(':')?;
        let kind = MapSelectorKind::ALL.into_iter().find(|kind| kind.prefix() == prefix.trim())?;
        let is_negated = text.trim_start().starts_with('!');
        let mut selector = Self { is_negated, kind, spaces: Spaces::Count, word: rest.into(), value: None };
        if kind == MapSelectorKind::Property
            && let Some((key, value)) = rest.split_once('=')
        {
            selector.word = key.into();
            selector.value = Some(value.into());
        }
        Some(selector)
    }

    /// Negation makes no difference here.
    pub fn matches(&self, labels: &Labels) -> bool {
        match self.kind {
            MapSelectorKind::Layer => self.names_one_of(&labels.layers),
            MapSelectorKind::Name => self.names_one_of(&labels.names),
            MapSelectorKind::Class => self.names_one_of(&labels.classes),
            MapSelectorKind::Property => {
                labels.properties.fields().any(|(key, _)| self.is_same(&self.word, key) && self.accepts(labels, key))
            }
        }
    }

    pub fn names_one_of(&self, words: &[Name]) -> bool {
        words.iter().any(|word| self.is_same(&self.word, word))
    }

    fn is_same(&self, written: &str, in_level: &str) -> bool {
        match self.spaces {
            Spaces::Count => written == in_level,
            Spaces::IgnoredInSelector => written.trim() == in_level,
            Spaces::IgnoredInLevelToo => written.trim() == in_level.trim(),
        }
    }

    fn accepts(&self, labels: &Labels, key: &str) -> bool {
        let Some(wanted) = &self.value else { return labels.has_set(key) };
        let is_wanted = |value: &Value| match value {
            Value::Number(number) => wanted.trim().parse() == Ok(*number),
            _ => spelling(value).is_some_and(|found| self.is_same(wanted, &found)),
        };
        matchable_values(labels, key).iter().any(is_wanted)
    }
}

/// What `property:key=` can be followed by: the property's value, each item of a list, and each flag of an enum.
pub fn matchable_values(labels: &Labels, key: &str) -> Vec<Value> {
    let mut values: Vec<Value> = labels.meanings_of(key).iter().map(Value::text).collect();
    if let Some(value) = labels.properties.get(key) {
        values.extend(value.as_table().and_then(|table| table.as_list()).into_iter().flatten().cloned());
        values.push(value.clone());
    }
    values
}

/// How a property's value is written in a selector. A table or a point cannot be.
pub fn spelling(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.to_string()),
        _ => None,
    }
}
