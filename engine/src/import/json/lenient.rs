//! A serde deserializer that never refuses a value. Levels with values of the wrong type have always loaded, and must
//! go on loading, so such a value is noted and then reads as 0, false or empty.
//!
//! Serde's own `flatten`, `tag` and `untagged` buffer the value and would bypass this deserializer. Use these instead:
//!
//! - A field renamed to `"."` is read from the same object as the struct that it is in.
//! - A variant renamed to `"[]"`, `"{}"`, `"text"` or `"null"` is chosen if the value has that shape.
//! - An enum renamed to `"by KEY"` chooses the variant that the object's `KEY` names.
//! - The last variant of an enum takes whatever the others do not.
//!
//! An `Option` is `None` only if its key is absent. Where the format allows `null`, use a `Nullable`.

use std::cell::RefCell;
use std::sync::Arc;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserialize, Deserializer, IntoDeserializer, Visitor};
use serde_json::{Error, Value as Json};

use super::mismatch::{self, ExpectedType, TypeMismatch};
use super::values::{STRICT_FLAG, parse_number};
use crate::base::{Code, Diagnostic, SourceFile, Span};

const SAME_OBJECT: &str = ".";
const TAG_PREFIX: &str = "by ";

/// Reads `part`, which is `root` or a value inside it. `root` is the whole of `file`.
pub fn read_structs<T: for<'de> Deserialize<'de>>(
    file: &Arc<SourceFile>,
    root: &Json,
    part: &Json,
    warnings: &mut Vec<Diagnostic>,
) -> Result<T, Diagnostic> {
    let mismatches = RefCell::default();
    let result = T::deserialize(Lenient { json: part, mismatches: &mismatches });
    for warning in mismatch::warnings(file, root, &mismatches.borrow()) {
        // A map and its templates may each name the same tileset.
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    result.map_err(|error| Diagnostic::at(Code::BadLevel, &Span::new(file, 0), error.to_string()))
}

#[derive(Clone, Copy)]
struct Lenient<'de, 'notes> {
    json: &'de Json,
    mismatches: &'notes RefCell<Vec<TypeMismatch<'de>>>,
}

impl<'de> Lenient<'de, '_> {
    fn at(self, json: &'de Json) -> Self {
        Self { json, ..self }
    }

    /// The value that was read or, if there is none, the empty one once the mismatch has been noted.
    fn or_empty<T: Default>(self, value: Option<T>, expected: ExpectedType) -> T {
        value.unwrap_or_else(|| {
            self.mismatches.borrow_mut().push(TypeMismatch { found: self.json, expected });
            T::default()
        })
    }

    fn as_number(self) -> Option<f64> {
        self.json.as_f64().or_else(|| parse_number(self.json.as_str()?))
    }

    fn number(self) -> f64 {
        self.or_empty(self.as_number(), ExpectedType::Number)
    }

    fn text(self) -> &'de str {
        self.or_empty(self.json.as_str(), ExpectedType::Text)
    }

    fn object(self) -> Option<&'de serde_json::Map<String, Json>> {
        self.or_empty(self.json.as_object().map(Some), ExpectedType::Object)
    }

    fn shape(self) -> Option<&'static str> {
        match self.json {
            Json::Array(_) => Some("[]"),
            Json::Object(_) => Some("{}"),
            Json::String(_) => Some("text"),
            Json::Null => Some("null"),
            Json::Bool(_) | Json::Number(_) => None,
        }
    }
}

impl<'de> IntoDeserializer<'de, Error> for Lenient<'de, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Lenient<'de, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.json.deserialize_any(visitor)
    }

    /// XML writes a flag as 1 or 0.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let flag = self.json.as_bool().or_else(|| Some(self.as_number()? != 0.0));
        // Of the two words in quotes, only "true" is misread.
        let flag = flag.or((*self.json == "false").then_some(false));
        visitor.visit_bool(self.or_empty(flag, ExpectedType::Flag))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.text())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        if name != STRICT_FLAG {
            return visitor.visit_newtype_struct(self);
        }
        let flag = self.json.as_bool().or_else(|| self.json.as_str()?.parse().ok());
        visitor.visit_newtype_struct(self.or_empty(flag, ExpectedType::Flag).into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.or_empty(self.json.as_array().map(Vec::as_slice), ExpectedType::List);
        visitor.visit_seq(SeqDeserializer::new(items.iter().map(|item| self.at(item))))
    }

    /// The only tuples in the formats are pairs of numbers.
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.or_empty(self.json.get(length - 1).map(drop), ExpectedType::Pair);
        let numbers = (0..length).map(|index| self.json.get(index).map_or(0.0, |item| self.at(item).number()));
        visitor.visit_seq(SeqDeserializer::new(numbers))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let entries = self.object().into_iter().flatten().map(|(key, value)| (key.as_str(), self.at(value)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let object = self.object();
        let entries = keys.iter().filter_map(|&key| {
            let object = object?;
            let value = if key == SAME_OBJECT { self.json } else { object.get(key)? };
            Some((key, self.at(value)))
        });
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let wanted = match name.strip_prefix(TAG_PREFIX) {
            Some(key) => self.json.get(key).map(|tag| self.at(tag).text()),
            None => self.shape(),
        };
        let variant = variants.iter().find(|&&variant| Some(variant) == wanted).or(variants.last());
        let entry = variant.map(|&variant| (variant, self));
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(entry.into_iter())))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char bytes byte_buf unit_struct tuple_struct identifier
    }
}
