//! The types of field that a level's structs need beyond Rust's own.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A field for which the format allows `null`.
#[derive(Clone, Default, Deserialize)]
pub enum Nullable<T> {
    #[default]
    #[serde(rename = "null")]
    Null,
    Value(T),
}

impl<T> Nullable<T> {
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Null => None,
            Self::Value(value) => Some(value),
        }
    }
}

/// A flag that must be written as `true` or `false`, with or without quotes. A plain `bool` may also be 1 or 0.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct StrictFlag(pub bool);

/// The name by which the deserializer knows a [`StrictFlag`].
pub const STRICT_FLAG: &str = "StrictFlag";

/// A number, or `None` if the value is none. That gives no warning, since the caller makes an error of it.
#[derive(Clone, Copy)]
pub struct StrictNumber(pub Option<f64>);

impl<'de> Deserialize<'de> for StrictNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserializer.deserialize_any(NumberVisitor).ok()))
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<f64, E> {
        parse_number(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// Reads a number that is written as text, as every number in XML is.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
