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

/// A number that should be whole. Two are equal only if they are written alike, so `1.0` is not `1`.
#[derive(Clone, Copy, PartialEq)]
pub enum Integer {
    Plain(i64),
    /// It is written with a decimal point or in quotes, or is no number at all and has been read as 0.
    Other(f64),
}

impl Integer {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Plain(number) => number as f64,
            Self::Other(number) => number,
        }
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(IntegerVisitor)
    }
}

/// An [`Integer`], or `None` if the value is no number. That gives no warning, since the caller makes an error of it.
#[derive(Clone, Copy)]
pub struct StrictInteger(pub Option<Integer>);

impl<'de> Deserialize<'de> for StrictInteger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserializer.deserialize_any(IntegerVisitor).ok()))
    }
}

struct IntegerVisitor;

impl Visitor<'_> for IntegerVisitor {
    type Value = Integer;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Integer, E> {
        Ok(Integer::Plain(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Integer, E> {
        Ok(i64::try_from(number).map_or(Integer::Other(number as f64), Integer::Plain))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Integer, E> {
        Ok(Integer::Other(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Integer, E> {
        parse_number(text).map(Integer::Other).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// Reads a number that is written as text, as every number in XML is.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
