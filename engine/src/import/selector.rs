//! One map selector, such as `layer:Walls` or `!property:kind=stone`.

use super::drawing::Labels;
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

pub struct MapSelector {
    /// Whether it takes away from what the other selectors choose.
    pub is_negated: bool,
    pub kind: MapSelectorKind,
    pub word: Name,
    /// What a property must be. If this is `None`, the property need only be set.
    value: Option<Name>,
}

impl MapSelector {
    pub fn parse(text: &str) -> Option<Self> {
        let (prefix, rest) = text.trim_start_matches('!').split_once(':')?;
        let kind = MapSelectorKind::ALL.into_iter().find(|kind| kind.prefix() == prefix.trim())?;
        let mut selector = Self { is_negated: text.starts_with('!'), kind, word: rest.trim().into(), value: None };
        if kind == MapSelectorKind::Property
            && let Some((key, value)) = rest.split_once('=')
        {
            selector.word = key.trim().into();
            selector.value = Some(value.trim().into());
        }
        Some(selector)
    }

    /// Negation makes no difference here.
    pub fn matches(&self, labels: &Labels) -> bool {
        match self.kind {
            MapSelectorKind::Layer => labels.layers.contains(&self.word),
            MapSelectorKind::Name => labels.names.contains(&self.word),
            MapSelectorKind::Class => labels.classes.contains(&self.word),
            MapSelectorKind::Property => labels.properties.get(&self.word).is_some_and(|found| self.accepts(found)),
        }
    }

    fn accepts(&self, property: &Value) -> bool {
        match (&self.value, property) {
            (Some(wanted), Value::Number(number)) => wanted.parse() == Ok(*number),
            (Some(wanted), _) => spelling(property).is_some_and(|found| found == *wanted),
            (None, _) => is_set(property),
        }
    }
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

/// Whether a property is anything but false, 0 or empty text.
pub fn is_set(value: &Value) -> bool {
    !matches!(spelling(value).as_deref(), Some("" | "false" | "0"))
}
