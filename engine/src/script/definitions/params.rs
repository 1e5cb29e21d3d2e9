//! A definition's params, and the settings of a repertoire or a choice, which are params too.

use super::part::{DefinitionPart, Parsed};
use crate::base::{Code, Diagnostic, Name, Value};
use crate::learning::RepertoireSetting;
use crate::mind::Param;
use crate::script::definition_fields::PARAM_DEFAULT;
use crate::script::spec::Spec;

pub fn declared(table: &DefinitionPart) -> Parsed<Vec<Param>> {
    table.named_entries("params")?.iter().map(parse).collect()
}

/// From a plain value, or from what `param(...)` returns.
fn parse(entry: &DefinitionPart) -> Parsed<Param> {
    let name = entry.name;
    let described_default = entry.spec.get(PARAM_DEFAULT);
    let Some(default) = described_default.unwrap_or(entry.spec).plain() else {
        return Err(entry.error(Code::BadValue, format!("param `{name}` must be plain data, not a function")));
    };
    let bound = |field: &'static str, unbounded: f64| match entry.get(field).filter(|_| described_default.is_some()) {
        None => Ok(unbounded),
        Some(DefinitionPart { spec: Spec::Scalar(Value::Number(number)), .. }) => Ok(*number),
        Some(other) => Err(other.is_not("a number")),
    };
    let param = Param {
        name: name.into(),
        default,
        min: bound("min", f64::NEG_INFINITY)?,
        max: bound("max", f64::INFINITY)?,
        comment: entry.written.comment().map(Name::from),
        written: entry.written.clone(),
    };
    param.check(&param.default).map_err(|message| entry.error(Code::BadValue, message))?;
    Ok(param)
}

/// Each setting may be written as a field, or among the `params`.
pub fn add_settings(
    table: &DefinitionPart,
    settings: impl IntoIterator<Item = RepertoireSetting>,
    params: &mut Vec<Param>,
) -> Parsed<()> {
    for RepertoireSetting { name, default, min, max } in settings {
        let setting = Param { name: name.into(), default, min, max, comment: None, written: table.written.clone() };
        let among_params = params.iter().position(|param| param.name == name).map(|index| params.remove(index));
        let given = match (table.get(name), among_params) {
            (Some(field), Some(_)) => {
                let message = format!("`{name}` is both a field and a param; keep one");
                return Err(field.error(Code::AmbiguousName, message));
            }
            (Some(field), None) => parse(&field)?,
            (None, Some(param)) => param,
            (None, None) if name == "behaviors" => {
                let message = "a repertoire needs `behaviors`, as in `behaviors = { \"evade.*\", \"wander\" }`";
                return Err(table.error(Code::MissingKey, message));
            }
            (None, None) => setting.clone(),
        };
        // These can take more than one form, and are checked once every name is known.
        let is_checked_later = matches!(setting.default, Value::Table(_)) || name == "flock";
        if !is_checked_later && let Err(message) = setting.check(&given.default) {
            return Err(Diagnostic::at(Code::BadValue, &given.written.span(), message));
        }
        params.push(Param { min, max, ..given });
    }
    Ok(())
}
