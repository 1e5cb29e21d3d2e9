//! Vectors. They are Luau's own, so arithmetic on them is native and allocates nothing.

use glam::{Vec2, Vec3};

use super::member::Member;
use crate::base::Value;
use crate::geometry::{direction, heading_of};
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

/// What is replaced in Luau's `vector` library, since it calls the C library or has sums that a C++ compiler may fuse.
pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("angle", angle),
    LibraryFunction::new("cross", cross),
    LibraryFunction::new("dot", dot),
    LibraryFunction::new("lerp", lerp),
    LibraryFunction::new("magnitude", magnitude),
    LibraryFunction::new("normalize", normalize),
];

fn cross(native: &mut Native) -> BindingResult {
    let normal = with_depth(native, 1)?.cross(with_depth(native, 2)?);
    give_with_depth(native, normal)
}

fn dot(native: &mut Native) -> BindingResult {
    let product = with_depth(native, 1)?.dot(with_depth(native, 2)?);
    give_number(native, product)
}

fn lerp(native: &mut Native) -> BindingResult {
    let from = with_depth(native, 1)?;
    let to = with_depth(native, 2)?;
    let share = native.lua_number(3, "the share")? as f32;
    give_with_depth(native, if share == 1.0 { to } else { from + (to - from) * share })
}

fn magnitude(native: &mut Native) -> BindingResult {
    let length = with_depth(native, 1)?.length();
    give_number(native, length)
}

fn normalize(native: &mut Native) -> BindingResult {
    let vector = with_depth(native, 1)?;
    give_with_depth(native, vector * vector.length_recip())
}

fn give_with_depth(native: &Native, vector: Vec3) -> BindingResult {
    native.stack.push_deep_vector(vector.truncate(), vector.z);
    Ok(1)
}

/// The angle has a sign only if an axis is given. As in Luau, the hidden third parts count.
fn angle(native: &mut Native) -> BindingResult {
    let from = with_depth(native, 1)?;
    let to = with_depth(native, 2)?;
    let normal = from.cross(to);
    let angle = libm::atan2f(normal.length(), from.dot(to));
    let is_reversed = !native.stack.is_nil(3) && normal.dot(with_depth(native, 3)?) < 0.0;
    give_number(native, if is_reversed { -angle } else { angle })
}

fn with_depth(native: &mut Native, at: i32) -> Result<Vec3, String> {
    Ok(native.vector(at)?.extend(native.stack.depth_of_vector(at).unwrap_or(0.0)))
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
