//! The data of an event, or a metric, as a designer would write it.

use serde_json::Value as Json;
use zaroff_engine::inspect::{FieldReport, ValueReport};

/// As Lua, with numbers rounded.
pub fn json_text(value: &Json) -> String {
    report_of(value).to_string()
}

fn report_of(value: &Json) -> ValueReport {
    let field =
        |(key, value): (&String, &Json)| FieldReport { key: ValueReport::Text(key.clone()), value: report_of(value) };
    match value {
        Json::Null => ValueReport::Nil,
        Json::Bool(flag) => ValueReport::Bool(*flag),
        Json::Number(number) => ValueReport::Number(number.as_f64().unwrap_or_default()),
        Json::String(text) => ValueReport::Text(text.clone()),
        Json::Array(items) => ValueReport::List(items.iter().map(report_of).collect()),
        Json::Object(fields) => ValueReport::Table(fields.iter().map(field).collect()),
    }
}
