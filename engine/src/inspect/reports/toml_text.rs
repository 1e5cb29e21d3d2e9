//! Plain data, written as TOML.

use toml_edit::Key;

use crate::base::{Table, Value};

/// A vector becomes a pair. TOML has nothing for nil or a handle, so those come to an empty text.
pub fn toml_of(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_finite() => number.to_string(),
        Value::Number(number) => number.to_string().to_lowercase(),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => toml_edit::Value::from(text.as_str()).to_string(),
        Value::Vector(vector) => format!("[{}, {}]", vector.x, vector.y),
        Value::Table(table) => toml_of_table(table),
        Value::Nil | Value::Handle(_) => String::new(),
    }
}

/// An empty table is taken for a list.
pub fn toml_of_table(table: &Table) -> String {
    if let Some(items) = table.as_list() {
        let items: Vec<String> = items.map(toml_of).collect();
        return format!("[{}]", items.join(", "));
    }
    let fields: Vec<String> =
        table.fields().map(|(key, value)| format!("{} = {}", toml_key(key), toml_of(value))).collect();
    format!("{{ {} }}", fields.join(", "))
}

/// A key, in quotes if it needs them.
pub fn toml_key(key: &str) -> String {
    Key::new(key).to_string()
}
