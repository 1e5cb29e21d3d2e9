//! The warning about a value of the wrong type, which says where in its file the value is.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::{Code, Diagnostic, SourceFile, Span};

/// A faulty exporter makes the same mistake in every object, so only the first few are listed.
const MOST_LISTED: usize = 5;
/// Characters of a text that a warning quotes.
const LONGEST_QUOTE: usize = 30;
const ADVICE: &str = "or save the file again from its editor";

/// The keys under which Tiled and LDtk put an item's name.
const NAME_KEYS: [&str; 3] = ["name", "identifier", "__identifier"];

#[derive(Clone, Copy)]
pub enum ExpectedType {
    Number,
    Flag,
    Text,
    List,
    Pair,
    Object,
}

impl ExpectedType {
    fn description(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Flag => "true or false",
            Self::Text => "text",
            Self::List => "a list",
            Self::Pair => "a list of two numbers",
            Self::Object => "an object",
        }
    }

    fn consequence(self) -> &'static str {
        match self {
            Self::Number => "it is read as 0",
            Self::Flag => "it is read as false",
            Self::Pair => "what is missing is read as 0",
            Self::Text | Self::List | Self::Object => "it is read as empty",
        }
    }
}

/// A value of the wrong type. Its place in the file is worked out from its address, and only if it is reported, so
/// that a good file pays nothing for it.
pub struct TypeMismatch<'a> {
    pub found: &'a Json,
    pub expected: ExpectedType,
}

/// The warnings about `mismatches`, whose values are all inside `root`.
pub fn warnings(file: &Arc<SourceFile>, root: &Json, mismatches: &[TypeMismatch]) -> Vec<Diagnostic> {
    let mut messages: Vec<String> = mismatches.iter().take(MOST_LISTED).map(|it| message(root, it)).collect();
    if mismatches.len() > MOST_LISTED {
        let total = mismatches.len();
        messages.push(format!("{total} values in all have the wrong type; correct them, {ADVICE}"));
    }
    let whole_file = Span::new(file, 0);
    messages.into_iter().map(|message| Diagnostic::at(Code::BadValue, &whole_file, message).warning()).collect()
}

fn message(root: &Json, mismatch: &TypeMismatch) -> String {
    let mut path = path_outwards(root, mismatch.found).unwrap_or_default();
    path.reverse();
    let mut places = describe_path(&path);
    let subject = places.pop().unwrap_or_else(|| "the whole file".into());
    let context = if places.is_empty() { String::new() } else { format!("in {}: ", places.join(", ")) };
    let found = describe_value(mismatch.found);
    let expected = mismatch.expected.description();
    let consequence = mismatch.expected.consequence();
    format!("{context}{subject} should be {expected}, but is {found}, so {consequence}; correct it, {ADVICE}")
}

enum JsonStep<'a> {
    Key(&'a str),
    Item { index: usize, item: &'a Json },
}

/// The steps from `json` to the very value `target`, last step first.
fn path_outwards<'a>(json: &'a Json, target: &Json) -> Option<Vec<JsonStep<'a>>> {
    if std::ptr::eq(json, target) {
        return Some(Vec::new());
    }
    let through = |child, step| {
        let mut path = path_outwards(child, target)?;
        path.push(step);
        Some(path)
    };
    match json {
        Json::Object(fields) => fields.iter().find_map(|(key, value)| through(value, JsonStep::Key(key))),
        Json::Array(items) => {
            items.iter().enumerate().find_map(|(index, item)| through(item, JsonStep::Item { index, item }))
        }
        _ => None,
    }
}

/// A phrase for each step. A list's key and the item in it make one phrase, such as "layer `Walls`".
fn describe_path(path: &[JsonStep]) -> Vec<String> {
    let mut places = Vec::new();
    let mut list_key = None;
    for step in path {
        match *step {
            JsonStep::Key(key) => {
                places.push(format!("`{key}`"));
                list_key = Some(key);
            }
            JsonStep::Item { index, item } => match list_key.take() {
                Some(key) => {
                    places.pop();
                    places.push(describe_item(key, index, item));
                }
                None => places.push(format!("item {}", index + 1)),
            },
        }
    }
    places
}

/// Calls an item what its editor shows it as: by its name and ID, or failing those by its position.
fn describe_item(list_key: &str, index: usize, item: &Json) -> String {
    let position = index + 1;
    let noun = match list_key {
        "worlds" => "world",
        "levels" => "level",
        "layers" | "layerInstances" => "layer",
        "objects" => "object",
        "entityInstances" => "entity",
        "properties" => "property",
        "fieldInstances" => "field",
        "tilesets" => "tileset",
        "tiles" => "tile",
        _ => return format!("item {position} of `{list_key}`"),
    };
    let name = NAME_KEYS.iter().filter_map(|key| item[key].as_str()).find(|name| !name.is_empty());
    let id = match &item[if noun == "entity" { "iid" } else { "id" }] {
        // A layer has an ID too, but Tiled lists layers by name.
        _ if noun == "layer" => None,
        Json::Number(id) => Some(id.to_string()),
        Json::String(id) => Some(id.clone()),
        _ => None,
    };
    match (name, id) {
        (Some(name), Some(id)) => format!("{noun} `{name}` (ID {id})"),
        (Some(name), None) => format!("{noun} `{name}`"),
        (None, Some(id)) => format!("the {noun} with ID {id}"),
        (None, None) => format!("item {position} of `{list_key}`"),
    }
}

fn describe_value(json: &Json) -> String {
    match json {
        Json::Array(items) => format!("a list of {}", items.len()),
        Json::Object(_) => "an object".into(),
        Json::String(text) if text.chars().count() > LONGEST_QUOTE => "a long text".into(),
        _ => json.to_string(),
    }
}
