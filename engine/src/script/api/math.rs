//! The functions of `math` that Luau takes from the C library or from a global generator, or whose sums a C++ compiler
//! may fuse. These give the same digits on every machine.

use crate::base::Value;
use crate::script::native::{LibraryFunction, Native};
use crate::script::stack::BindingResult;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("sin", |native| apply(native, libm::sin)),
    LibraryFunction::new("cos", |native| apply(native, libm::cos)),
    LibraryFunction::new("tan", |native| apply(native, libm::tan)),
    LibraryFunction::new("asin", |native| apply(native, libm::asin)),
    LibraryFunction::new("acos", |native| apply(native, libm::acos)),
    LibraryFunction::new("sinh", |native| apply(native, libm::sinh)),
    LibraryFunction::new("cosh", |native| apply(native, libm::cosh)),
    LibraryFunction::new("tanh", |native| apply(native, libm::tanh)),
    LibraryFunction::new("exp", |native| apply(native, libm::exp)),
    LibraryFunction::new("log10", |native| apply(native, libm::log10)),
    LibraryFunction::new("atan", atan),
    LibraryFunction::new("atan2", atan),
    LibraryFunction::new("log", log),
    LibraryFunction::new("pow", power),
    LibraryFunction::new("lerp", lerp),
    LibraryFunction::new("random", random),
    LibraryFunction::new("randomseed", random_seed),
];

#[inline]
fn apply(native: &Native, function: impl FnOnce(f64) -> f64) -> BindingResult {
    native.give(Value::Number(function(native.lua_number(1, "the argument")?)))
}

fn atan(native: &mut Native) -> BindingResult {
    let x = if native.stack.is_nil(2) { 1.0 } else { native.lua_number(2, "x")? };
    apply(native, |y| libm::atan2(y, x))
}

fn log(native: &mut Native) -> BindingResult {
    match native.stack.coerced_number(2) {
        None => apply(native, libm::log),
        Some(2.0) => apply(native, libm::log2),
        Some(10.0) => apply(native, libm::log10),
        Some(base) => apply(native, |x| libm::log(x) / libm::log(base)),
    }
}

fn power(native: &mut Native) -> BindingResult {
    let base = native.lua_number(1, "the base")?;
    let exponent = native.lua_number(2, "the exponent")?;
    native.give(Value::Number(libm::pow(base, exponent)))
}

fn lerp(native: &mut Native) -> BindingResult {
    let from = native.lua_number(1, "the start")?;
    let to = native.lua_number(2, "the end")?;
    let share = native.lua_number(3, "the share")?;
    native.give(Value::Number(if share == 1.0 { to } else { from + (to - from) * share }))
}

fn random(native: &mut Native) -> BindingResult {
    let range = match native.stack.top() {
        0 => None,
        1 => Some(1..=random_bound(native, 1)?),
        _ => Some(random_bound(native, 1)?..=random_bound(native, 2)?),
    };
    let random = native.context()?.random();
    let number = match range {
        None => random.unit(),
        Some(range) if range.is_empty() => {
            return Err(format!(
                "there is no whole number from {} to {}; is a list empty?",
                range.start(),
                range.end()
            ));
        }
        Some(range) => random.whole(*range.start(), *range.end()) as f64,
    };
    native.give(Value::Number(number))
}

fn random_bound(native: &Native, at: i32) -> Result<i64, String> {
    let number = native.lua_number(at, "a bound of `math.random`")?;
    if number.fract() == 0.0 {
        return Ok(number as i64);
    }
    let advice = "for any number between a and b, write `a + (b - a) * math.random()`";
    Err(format!("`math.random` takes whole numbers, not {number}; {advice}"))
}

fn random_seed(_: &mut Native) -> BindingResult {
    Err("every agent has its own stream, seeded by the run; choose the seed with `--seed`".into())
}
