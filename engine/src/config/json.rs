//! From JSON that a game has given to a tree of nodes.

use serde_json::Value as Json;

use super::document::{Data, Node};
use crate::base::{Code, Diagnostic, Name, Span};

const DEEPEST: usize = 32;

impl Node {
    /// It is in the lowest layer. Keys are sorted, since not every program keeps their order.
    pub fn from_json(json: &Json, span: &Span) -> Result<Self, Diagnostic> {
        convert(json, span, &mut Vec::new())
    }
}

/// `keys` lead to the value, with an empty one for each list.
fn convert<'a>(json: &'a Json, span: &Span, keys: &mut Vec<&'a str>) -> Result<Node, Diagnostic> {
    if keys.len() > DEEPEST {
        return Err(Diagnostic::at(Code::Limit, span, format!("this is nested more than {DEEPEST} deep")));
    }
    let mut inner = |key: &'a str, json: &'a Json| {
        keys.push(key);
        let node = convert(json, span, keys);
        keys.pop();
        node
    };
    let data = match json {
        Json::Bool(flag) => Data::Bool(*flag),
        Json::Number(number) => Data::Number(number.as_f64().unwrap_or(f64::NAN)),
        Json::String(text) => Data::Text(text.into()),
        Json::Array(items) => Data::List(items.iter().map(|item| inner("", item)).collect::<Result<_, _>>()?),
        Json::Object(fields) => {
            let mut entries = Vec::new();
            for (key, json) in fields {
                entries.push((Name::from(key), inner(key, json)?));
            }
            entries.sort_by(|(first, _), (second, _)| first.cmp(second));
            Data::Table(entries)
        }
        Json::Null => {
            let path = keys.iter().copied().filter(|key| !key.is_empty()).collect::<Vec<_>>().join(".");
            let message = format!("`{path}` holds a null, which is also what a NaN turns into; give it a value");
            return Err(Diagnostic::at(Code::BadValue, span, message));
        }
    };
    Ok(Node { data, span: span.clone(), layer: 0 })
}
