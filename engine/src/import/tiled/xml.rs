//! Tiled's XML, put into the shape of its JSON, so that one set of structs serves for both. Numbers stay strings.

use std::collections::BTreeMap;
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value as Json, json};

use crate::base::{Code, Diagnostic, SourceFile, Span};
use crate::import::json;

/// How deep elements may be nested. The parser recurses, and so does the code here.
const DEEPEST: usize = 64;
/// The opening and the closing of what stands in angle brackets but is no tag.
const NOT_TAGS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];

pub fn parse_xml_or_json(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    if file.text.trim_start().starts_with('<') { parse_xml(file) } else { json::parse(file) }
}

fn parse_xml(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    let error = |line: u32, why: String| {
        let message = format!("this is not XML that can be read ({why}); save it again from Tiled");
        Diagnostic::at(Code::Syntax, &Span::new(file, line), message)
    };
    if file.text.contains("<!ENTITY") || is_too_deep(&file.text) {
        return Err(error(0, format!("it defines entities, or is nested more than {DEEPEST} deep")));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(file.text.trim_start(), options)
        .map_err(|why| error(why.pos().row, why.to_string()))?;
    let root = document.root_element();
    let mut fields = fields_of(root);
    fields.insert("type".into(), root.tag_name().name().into());
    Ok(fields.into())
}

fn is_too_deep(text: &str) -> bool {
    let mut rest = text;
    let mut depth = 0usize;
    while let Some((_, opened)) = rest.split_once('<') {
        if let Some((opening, closing)) = NOT_TAGS.into_iter().find(|(opening, _)| opened.starts_with(opening)) {
            rest = opened[opening.len()..].split_once(closing).map_or("", |(_, after)| after);
            continue;
        }
        let (tag, after) = opened.split_at(tag_length(opened));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') {
            depth += 1;
        }
        if depth > DEEPEST {
            return true;
        }
        rest = after;
    }
    false
}

/// The bytes before the first `>` that is not in quotes.
fn tag_length(text: &str) -> usize {
    let mut open_quote = None;
    for (index, byte) in text.bytes().enumerate() {
        match (open_quote, byte) {
            (None, b'>') => return index,
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (Some(quote), _) if quote == byte => open_quote = None,
            _ => {}
        }
    }
    text.len()
}

/// The fields of the JSON object that an element stands for.
fn fields_of(element: Node) -> Map<String, Json> {
    let own_tag = element.tag_name().name();
    let mut fields: Map<String, Json> =
        element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect();
    let mut lists = BTreeMap::<&str, Vec<Json>>::new();
    for child in element.children().filter(Node::is_element) {
        let tag = child.tag_name().name();
        let mut push = |list, item: Json| lists.entry(list).or_default().push(item);
        match (own_tag, tag) {
            ("template", "tileset" | "object") | ("tile", "objectgroup") | (_, "tileoffset" | "grid" | "text") => {
                fields.insert(tag.into(), fields_of(child).into());
            }
            (_, "layer" | "objectgroup" | "group" | "imagelayer") => {
                let mut layer = fields_of(child);
                layer.insert("type".into(), if tag == "layer" { "tilelayer" } else { tag }.into());
                push("layers", layer.into());
            }
            ("data" | "chunk", "tile") => push("data", child.attribute("gid").unwrap_or("0").into()),
            (_, "tile") => push("tiles", fields_of(child).into()),
            (_, "tileset") => push("tilesets", fields_of(child).into()),
            (_, "object") => push("objects", fields_of(child).into()),
            (_, "chunk") => push("chunks", fields_of(child).into()),
            (_, "property") => push("properties", fields_of(child).into()),
            (_, "objecttype") => push("objecttypes", fields_of(child).into()),
            (_, "item") => push("value", fields_of(child).into()),
            (_, "data" | "properties") => fields.extend(fields_of(child)),
            (_, "image") => {
                fields.insert(tag.into(), child.attribute("source").unwrap_or_default().into());
                for side in ["width", "height"] {
                    fields.insert(format!("image{side}"), child.attribute(side).unwrap_or("0").into());
                }
            }
            (_, "polygon" | "polyline") => {
                fields.insert(tag.into(), points_of(child));
            }
            (_, "ellipse" | "capsule" | "point") => {
                fields.insert(tag.into(), true.into());
            }
            _ => {}
        }
    }
    if let Some(text) = element.text().filter(|text| !text.trim().is_empty()) {
        let key = if matches!(own_tag, "property" | "item") { "value" } else { "data" };
        fields.insert(key.into(), text.into());
    }
    fields.extend(lists.into_iter().map(|(key, items)| (key.into(), items.into())));
    fields
}

fn points_of(element: Node) -> Json {
    let pairs = element.attribute("points").unwrap_or_default().split_whitespace();
    // What is no pair is passed on as text, to be warned of as a value of the wrong type.
    pairs.map(|pair| pair.split_once(',').map_or(pair.into(), |(x, y)| json!({ "x": x, "y": y }))).collect()
}
