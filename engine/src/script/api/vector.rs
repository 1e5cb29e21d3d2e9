//! Vectors. They are Luau's own, so arithmetic on them is native and allocates nothing.

use glam::Vec2;

use super::Access::{Call, Get};
use super::Member;
use crate::base::Value;
use crate::geometry::{direction, heading_of};
use crate::script::stack::Native;

pub const MEMBERS: &[Member] = &[
    ("x", Get, |native| number(native, native.vector(1)?.x)),
    ("y", Get, |native| number(native, native.vector(1)?.y)),
    ("length", Call, |native| number(native, native.vector(1)?.length())),
    ("distance", Call, |native| number(native, native.vector(1)?.distance(native.vector(2)?))),
    ("dot", Call, |native| number(native, native.vector(1)?.dot(native.vector(2)?))),
    ("angle", Call, |native| number(native, heading_of(native.vector(1)?))),
    ("unit", Call, |native| native.give(Value::Vector(native.vector(1)?.normalize_or_zero()))),
    ("rotate", Call, |native| {
        native.give(Value::Vector(direction(native.number(2, "the angle")? as f32).rotate(native.vector(1)?)))
    }),
];

#[inline]
fn number(native: &Native, value: f32) -> Result<usize, String> {
    native.give(Value::Number(value.into()))
}

/// The compiler turns a correct call into a built-in, so this mostly explains the incorrect ones.
pub fn new(native: &mut Native) -> Result<usize, String> {
    native.give(Value::Vector(Vec2::new(
        native.number(1, "a vector's x")? as f32,
        native.number(2, "a vector's y")? as f32,
    )))
}
