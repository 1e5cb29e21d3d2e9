//! The functions of `math` that Luau takes from the C library or from a global generator. These give the same
//! digits on every machine.

use crate::base::Value;
use crate::script::stack::{Binding, Native};

pub const FUNCTIONS: &[(&str, Binding)] = &[
    ("sin", |native| apply(native, libm::sin)),
    ("cos", |native| apply(native, libm::cos)),
    ("tan", |native| apply(native, libm::tan)),
    ("asin", |native| apply(native, libm::asin)),
    ("acos", |native| apply(native, libm::acos)),
    ("sinh", |native| apply(native, libm::sinh)),
    ("cosh", |native| apply(native, libm::cosh)),
    ("tanh", |native| apply(native, libm::tanh)),
    ("exp", |native| apply(native, libm::exp)),
    ("log10", |native| apply(native, libm::log10)),
    ("atan", atan),
    ("atan2", atan),
    ("log", log),
    ("pow", power),
    ("random", random),
    ("randomseed", |_| Err("every agent has its own stream, seeded by the run; choose the seed with `--seed`".into())),
];

#[inline]
fn apply(native: &Native, function: impl FnOnce(f64) -> f64) -> Result<usize, String> {
    native.give(Value::Number(function(native.number(1, "the argument")?)))
}

fn atan(native: &mut Native) -> Result<usize, String> {
    let x = if native.stack.top() > 1 { native.number(2, "x")? } else { 1.0 };
    apply(native, |y| libm::atan2(y, x))
}

fn log(native: &mut Native) -> Result<usize, String> {
    match native.stack.number(2) {
        None => apply(native, libm::log),
        Some(2.0) => apply(native, libm::log2),
        Some(10.0) => apply(native, libm::log10),
        Some(base) => apply(native, |x| libm::log(x) / libm::log(base)),
    }
}

pub fn power(native: &mut Native) -> Result<usize, String> {
    native.give(Value::Number(libm::pow(native.number(1, "the base of `^`")?, native.number(2, "the exponent")?)))
}

fn random(native: &mut Native) -> Result<usize, String> {
    let bound = |at: i32| {
        let number = native.number(at, "a bound of `math.random`")?;
        let advice = "for any number between a and b, write `a + (b - a) * math.random()`";
        if number.fract() == 0.0 {
            Ok(number as i64)
        } else {
            Err(format!("`math.random` takes whole numbers, not {number}; {advice}"))
        }
    };
    let range = match native.stack.top() {
        0 => None,
        1 => Some((1, bound(1)?)),
        _ => Some((bound(1)?, bound(2)?)),
    };
    let random = native.context()?.random();
    let number = match range {
        None => random.unit(),
        Some((low, high)) if low <= high => random.whole(low, high) as f64,
        Some((low, high)) => return Err(format!("there is no whole number from {low} to {high}; is a list empty?")),
    };
    native.give(Value::Number(number))
}
