//! A setting that is one number, or a range written `{ min = a, max = b }`.

use super::fields::Fields;
use crate::base::Code;

const ENDS: [&str; 2] = ["min", "max"];

/// It includes both its ends, which are equal for a setting that is one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRange {
    pub min: f64,
    pub max: f64,
}

impl NumberRange {
    pub fn only(number: f64) -> Self {
        Self { min: number, max: number }
    }
}

impl Fields<'_> {
    /// A number or a range, which must lie within `bounds`.
    pub(super) fn number_or_range(&self, key: &str, bounds: NumberRange) -> Option<NumberRange> {
        let node = self.node.get(key)?;
        if node.as_list().is_some() {
            let message = format!("`{key}` must be a number or a range, `{{ min = a, max = b }}`, not {}", node.show());
            self.complain(key, message);
            return None;
        }
        if node.is_table() {
            return read_range(&self.table(key)?, key, bounds);
        }
        self.number(key, bounds.min, bounds.max).map(NumberRange::only)
    }
}

fn read_range(table: &Fields, key: &str, bounds: NumberRange) -> Option<NumberRange> {
    table.allow(&ENDS);
    if table.node.keys().any(|written| !ENDS.contains(&written.as_str())) {
        return None;
    }
    if let Some(missing) = ENDS.iter().find(|end| !table.has(end)) {
        let message = format!("the range of `{key}` has no `{missing}`; write `{key} = {{ min = a, max = b }}`");
        table.complain_of_table(Code::MissingKey, message);
        return None;
    }
    let min = read_end(table, key, "min", bounds);
    let max = read_end(table, key, "max", bounds);
    let (min, max) = min.zip(max)?;
    if min > max {
        // The end that was laid over the other, as by `--set`, is the one to blame.
        let layer_of = |end: &str| table.node.get(end).map(|node| node.layer);
        let blamed = if layer_of("max") > layer_of("min") { "max" } else { "min" };
        table.complain(blamed, format!("`{key}.min` is {min}, above `{key}.max` of {max}; lower `min` or raise `max`"));
        return None;
    }
    Some(NumberRange { min, max })
}

fn read_end(table: &Fields, key: &str, end: &str, bounds: NumberRange) -> Option<f64> {
    let node = table.node.get(end)?;
    let NumberRange { min, max } = bounds;
    let number = node.as_number().filter(|number| (min..=max).contains(number));
    if number.is_none() {
        table.complain(end, format!("`{key}.{end}` must be a number from {min} to {max}, not {}", node.show()));
    }
    number
}
