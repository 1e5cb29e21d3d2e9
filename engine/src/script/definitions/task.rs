//! A task's methods and their steps.

use super::part::{DefinitionPart, Parsed};
use crate::base::{Code, Value};
use crate::mind::{Method, Steps, Task};
use crate::script::definition_fields::METHOD_FIELDS;
use crate::script::spec::Spec;

const RETRIES_WITH_LOOKAHEAD: u32 = 3;
const MOST_RETRIES: f64 = 1000.0;

pub fn parse(table: &DefinitionPart) -> Parsed<Task> {
    let lookahead = table.flag("lookahead")?;
    let retries = match table.get("retries") {
        None if lookahead => RETRIES_WITH_LOOKAHEAD,
        None => 0,
        Some(DefinitionPart { spec: Spec::Scalar(Value::Number(count)), .. })
            if (0.0..=MOST_RETRIES).contains(count) =>
        {
            *count as u32
        }
        Some(other) => {
            return Err(other.error(Code::BadValue, format!("`retries` must be a number from 0 to {MOST_RETRIES}")));
        }
    };
    let mut methods = Vec::<Method>::new();
    for entry in table.list("methods")? {
        let method = method(&entry, methods.len() + 1)?;
        if methods.iter().any(|other| other.name == method.name) {
            let message = format!("two methods are called `{}`; rename one", method.name);
            return Err(entry.get("name").unwrap_or(entry).error(Code::AmbiguousName, message));
        }
        methods.push(method);
    }
    if methods.is_empty() {
        return Err(table.error(Code::MissingKey, "a task needs `methods`, as in `methods = { { steps = { ... } } }`"));
    }
    Ok(Task { methods, lookahead, retries })
}

fn method(table: &DefinitionPart, number: usize) -> Parsed<Method> {
    table.check_fields("method", METHOD_FIELDS)?;
    let name = match table.get("name") {
        Some(name) => name.as_text("a string")?.clone(),
        None => format!("method {number}").into(),
    };
    let steps = match table.spec.get("steps") {
        Some(Spec::Function(callback)) => Steps::Computed(*callback),
        Some(_) => Steps::Listed(table.calls("steps")?),
        None => {
            let message = format!("`{name}` needs `steps`; write `steps = {{}}` if there is nothing to do");
            return Err(table.error(Code::MissingKey, message));
        }
    };
    Ok(Method {
        name,
        applicable: table.function("applicable")?,
        steps,
        is_unnamed: table.get("name").is_none(),
        written: table.written.clone(),
    })
}
