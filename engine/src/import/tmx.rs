//! Tiled's XML, put into the shape of its JSON, so that one reader serves for both. Numbers stay strings.

use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value as Json, json};

use crate::base::{Diagnostic, SourceFile, Span};

/// How deep elements may be nested. The parser, and the code below, recurse.
const DEEPEST: usize = 64;

pub fn parse(file: &Arc<SourceFile>) -> Result<Json, Diagnostic> {
    let error = |line: u32, why: String| {
        Diagnostic::at(
            &Span::new(file, line),
            format!("this is not XML that can be read ({why}); save it again from Tiled"),
        )
    };
    if file.text.contains("<!ENTITY") || is_too_deep(&file.text) {
        return Err(error(0, format!("it defines entities, or is nested more than {DEEPEST} deep")));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(file.text.trim_start(), options)
        .map_err(|why| error(why.pos().row, why.to_string()))?;
    let (root, mut json) = (document.root_element(), element(document.root_element()));
    json["type"] = root.tag_name().name().into();
    Ok(json)
}

fn is_too_deep(text: &str) -> bool {
    let (mut rest, mut depth) = (text, 0usize);
    while let Some((_, tag)) = rest.split_once('<').filter(|_| depth <= DEEPEST) {
        let skipped =
            [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|(start, _)| tag.starts_with(start));
        if let Some((start, end)) = skipped {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            quote = if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| "\"'".contains(*c))) };
            quote.is_none() && c == '>'
        });
        let (tag, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!tag.ends_with('/')) };
        rest = after;
    }
    depth > DEEPEST
}

fn element(node: Node) -> Json {
    let mut json: Map<String, Json> = node.attributes().map(|it| (it.name().into(), it.value().into())).collect();
    let (own, mut lists) = (node.tag_name().name(), std::collections::BTreeMap::<&str, Vec<Json>>::new());
    for child in node.children().filter(Node::is_element) {
        let mut push = |list, item| lists.entry(list).or_default().push(item);
        match (own, child.tag_name().name()) {
            ("template", name @ ("tileset" | "object"))
            | ("tile", name @ "objectgroup")
            | (_, name @ ("tileoffset" | "text")) => {
                json.insert(name.into(), element(child));
            }
            (_, kind @ ("layer" | "objectgroup" | "group" | "imagelayer")) => {
                let mut layer = element(child);
                layer["type"] = if kind == "layer" { "tilelayer" } else { kind }.into();
                push("layers", layer);
            }
            ("data" | "chunk", "tile") => push("data", child.attribute("gid").unwrap_or("0").into()),
            (_, "tile") => push("tiles", element(child)),
            (_, "tileset") => push("tilesets", element(child)),
            (_, "object") => push("objects", element(child)),
            (_, "chunk") => push("chunks", element(child)),
            (_, "property") => push("properties", element(child)),
            (_, "item") => push("value", element(child)),
            (_, "data" | "properties") => json.extend(element(child).as_object().cloned().unwrap_or_default()),
            (_, "image") => {
                json.extend(["width", "height"].map(|key| (format!("image{key}"), child.attribute(key).into())))
            }
            (_, shape @ ("polygon" | "polyline")) => {
                let pairs = child.attribute("points").unwrap_or_default().split_whitespace();
                let points = pairs.filter_map(|pair| pair.split_once(',')).map(|(x, y)| json!({ "x": x, "y": y }));
                json.insert(shape.into(), points.collect());
            }
            (_, shape @ ("ellipse" | "capsule" | "point")) => drop(json.insert(shape.into(), true.into())),
            _ => {}
        }
    }
    if let Some(text) = node.text().filter(|text| !text.trim().is_empty()) {
        json.insert(if own == "property" { "value" } else { "data" }.into(), text.into());
    }
    json.extend(lists.into_iter().map(|(key, items)| (key.into(), items.into())));
    json.into()
}
