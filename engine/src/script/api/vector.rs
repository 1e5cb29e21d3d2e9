//! Vectors. They are Luau's own, so arithmetic on them is native and allocates nothing.

use glam::Vec2;

use super::member::Member;
use crate::base::Value;
use crate::geometry::{angle_between, direction, heading_of};
use crate::script::native::{LibraryFunction, Native};
use crate::script::stack::BindingResult;

pub const MEMBERS: &[Member] = &[
    Member::getter("x", |native| give_number(native, native.vector(1)?.x)),
    Member::getter("y", |native| give_number(native, native.vector(1)?.y)),
    Member::method("length", 0, |native| give_number(native, native.vector(1)?.length())),
    Member::method("distance", 1, |native| give_number(native, native.vector(1)?.distance(native.vector(2)?))),
    Member::method("dot", 1, |native| give_number(native, native.vector(1)?.dot(native.vector(2)?))),
    Member::method("angle", 0, |native| give_number(native, heading_of(native.vector(1)?))),
    Member::method("unit", 0, |native| native.give(Value::Vector(native.vector(1)?.normalize_or_zero()))),
    Member::method("rotate", 1, rotate),
];

/// What is replaced in Luau's `vector` library, since it calls the C library.
pub const FUNCTIONS: &[LibraryFunction] = &[LibraryFunction::new("angle", angle)];

/// The angle has a sign only if an axis is given, and then that of a turn about the axis's hidden third part.
fn angle(native: &mut Native) -> BindingResult {
    let signed = angle_between(native.vector(1)?, native.vector(2)?);
    if native.stack.is_nil(3) {
        return give_number(native, signed.abs());
    }
    let is_reversed = native.stack.depth_of_vector(3).is_some_and(|z| z * signed < 0.0);
    give_number(native, if is_reversed { -signed.abs() } else { signed.abs() })
}

#[inline]
fn give_number(native: &Native, number: f32) -> BindingResult {
    native.give(Value::Number(number.into()))
}

fn rotate(native: &mut Native) -> BindingResult {
    let angle = native.number(2, "the angle")? as f32;
    let vector = native.vector(1)?;
    native.give(Value::Vector(direction(angle).rotate(vector)))
}

/// `vec`. The compiler turns a correct call into a built-in, so this mostly explains the incorrect ones.
pub fn new(native: &mut Native) -> BindingResult {
    let x = native.number(1, "a vector's x")?;
    let y = native.number(2, "a vector's y")?;
    native.give(Value::Vector(Vec2::new(x as f32, y as f32)))
}
