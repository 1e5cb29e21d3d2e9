//! The library `curve`, whose functions map a range of numbers onto a score from 0 to 1.

use crate::base::Value;
use crate::script::native::{LibraryFunction, Native};
use crate::script::stack::BindingResult;

/// How sharply `logistic` rises. With this it does four fifths of its rise in the middle two fifths of the range.
const STEEPNESS: f64 = 10.0;

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("linear", |native| shaped(native, |share| share)),
    LibraryFunction::new("smooth", |native| shaped(native, |share| share * share * (3.0 - 2.0 * share))),
    LibraryFunction::new("logistic", |native| shaped(native, logistic)),
];

/// `shape` is given how far `x` is from `from` to `to`, from 0 to 1.
fn shaped(native: &mut Native, shape: impl FnOnce(f64) -> f64) -> BindingResult {
    let x = native.lua_number(1, "x")?;
    let from = native.number(2, "`from`")?;
    let to = native.number(3, "`to`")?;
    let share = if from == to { f64::from(x >= to) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) };
    native.give(Value::Number(shape(share)))
}

/// It is stretched to reach 0 and 1 exactly, since a score of 0 rules an option out.
fn logistic(share: f64) -> f64 {
    let plain = |share: f64| 1.0 / (1.0 + libm::exp(-STEEPNESS * (share - 0.5)));
    (plain(share) - plain(0.0)) / (plain(1.0) - plain(0.0))
}
