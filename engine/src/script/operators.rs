//! What a script calls once `syntax/rewriting.rs` has routed some of its operators through the sandbox.

use super::api::vector;
use super::metering::COMPARED_BYTES_PER_FUEL;
use super::native::{LibraryFunction, Native};
use super::replacements::check_keys;
use super::stack::BindingResult;
use crate::base::Value;

pub const HIDDEN_GLOBALS: &[LibraryFunction] = &[
    LibraryFunction::new("__iterate", iterate),
    LibraryFunction::new("__power", power),
    LibraryFunction::new("__modulo", modulo),
    LibraryFunction::new("__divisor", divisor),
    LibraryFunction::new("__compared", compared),
    LibraryFunction::new("__vec", vector::new),
];

/// Checks what a `for ... in` is about to walk, and returns its arguments as they are.
fn iterate(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    let arguments = stack.top();
    if stack.push_metamethod(1, "__iter") {
        stack.pop(1);
    } else {
        check_keys(stack)?;
    }
    Ok(arguments as usize)
}

/// `^`, with the same digits on every machine.
fn power(native: &mut Native) -> BindingResult {
    arithmetic(native, libm::pow, "__pow", ["the base of `^`", "the exponent"])
}

/// `%`, by Luau's own formula. A C++ compiler for ARM64 would fuse its multiplication and its subtraction, which rounds
/// once where x86-64 rounds twice.
fn modulo(native: &mut Native) -> BindingResult {
    native.stack.refund_call();
    let remainder = |dividend: f64, divisor: f64| dividend - (dividend / divisor).floor() * divisor;
    arithmetic(native, remainder, "__mod", ["the left side of `%`", "the right side of `%`"])
}

/// An operator on two numbers, or else the metamethod of an operand.
fn arithmetic(
    native: &mut Native,
    operate: fn(f64, f64) -> f64,
    metamethod: &str,
    operands: [&str; 2],
) -> BindingResult {
    let stack = native.stack;
    if let (Some(left), Some(right)) = (stack.coerced_number(1), stack.coerced_number(2)) {
        return native.give(Value::Number(operate(left, right)));
    }
    stack.set_top(2);
    if !stack.push_metamethod(1, metamethod) && !stack.push_metamethod(2, metamethod) {
        native.lua_number(1, operands[0])?;
        native.lua_number(2, operands[1])?;
    }
    stack.push_copy(1);
    stack.push_copy(2);
    native.call(2, 1);
    Ok(1)
}

/// Gives what is to be divided by. A vector's hidden third part is zero, and dividing by that would leave a NaN in the
/// result, which then equals nothing. Dividing by infinity leaves a zero.
fn divisor(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    stack.refund_call();
    match stack.vector(1).filter(|_| stack.depth_of_vector(1) == Some(0.0)) {
        Some(vector) => stack.push_deep_vector(vector, f32::INFINITY),
        None => stack.push_copy(1),
    }
    Ok(1)
}

/// Gives one side of a `<`, after paying for its length if it is a string. To Luau any comparison is one instruction.
fn compared(native: &mut Native) -> BindingResult {
    let stack = native.stack;
    stack.refund_call();
    stack.burn(stack.text_length(1) / COMPARED_BYTES_PER_FUEL)?;
    stack.push_copy(1);
    Ok(1)
}
