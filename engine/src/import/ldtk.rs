//! Levels from an LDtk project.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;

use super::drawing::{Drawing, Feature, Form, Identity, Labels, link};
use super::json::{self, Lenient};
use crate::base::{Diagnostic, Name, Span, Table, Value, suggest};
use crate::files::{LevelFiles, Opened};

/// `wanted` is the name of a level, and where that is written; with none, it is the first.
pub fn read(
    project: &Json,
    opened: &Opened,
    wanted: Option<(Name, &Span)>,
    files: &mut dyn LevelFiles,
) -> Result<Drawing, Diagnostic> {
    let whole = Span::new(&opened.file, 0);
    let worlds = [project].into_iter().chain(project.list("worlds"));
    let levels: Vec<(Name, &Json)> =
        worlds.flat_map(|world| world.list("levels").iter().map(|level| (world.text("identifier"), level))).collect();
    let level = match &wanted {
        None => levels.first().ok_or_else(|| Diagnostic::at(&whole, "this project has no levels; add one in LDtk"))?.1,
        Some((name, span)) => {
            let is_it = |(world, level): &&(Name, &Json)| {
                [level.text("identifier"), format!("{world}/{}", level.text("identifier")).into()].contains(name)
            };
            let advice =
                || suggest(name, levels.iter().map(|(_, level)| level.text("identifier")), "see its names in LDtk");
            levels
                .iter()
                .find(is_it)
                .ok_or_else(|| {
                    Diagnostic::at(span, format!("there is no level `{name}` in {}; {}", opened.file.path, advice()))
                })?
                .1
        }
    };
    let apart = level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null());
    let apart =
        apart.map(|path| json::parse(&files.beside(opened, path, &whole.find("externalRelPath"))?.file)).transpose()?;
    let (level, tile) = (apart.as_ref().unwrap_or(level), DVec2::splat(project.number("defaultGridSize")));
    let size = level.pair("pxWid", "pxHei");
    if tile.min(size).min_element() <= 0.0 {
        return Err(Diagnostic::at(
            &whole,
            "the project's `defaultGridSize`, and a level's `pxWid` and `pxHei`, must be above zero",
        ));
    }
    let mut drawing = Drawing { size: Some(size), tile, ..Drawing::default() };
    level.list("layerInstances").iter().for_each(|layer| read_layer(layer, &project["defs"], &mut drawing));
    Ok(drawing)
}

fn with<'a>(list: &'a [Json], key: &str, value: &Json) -> &'a Json {
    list.iter().find(|item| item[key] == *value).unwrap_or(&Json::Null)
}

fn point(json: &Json) -> DVec2 {
    DVec2::new(json[0].to_number().unwrap_or_default(), json[1].to_number().unwrap_or_default())
}

fn read_layer(layer: &Json, definitions: &Json, drawing: &mut Drawing) {
    let (grid, offset) = (layer.number("__gridSize"), layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY"));
    let within = Labels { layers: vec![layer.text("__identifier")], ..Labels::default() };
    drawing.layers.push(layer.text("__identifier"));
    let mut cells = BTreeMap::<u32, Vec<DVec2>>::new();
    // The tiles that rules paint over an IntGrid are only its looks.
    let is_grid = layer["__type"] == "IntGrid";
    if is_grid {
        let width = (layer.number("__cWid") as usize).max(1);
        for (index, value) in layer.list("intGridCsv").iter().enumerate().filter(|(_, value)| **value != 0) {
            let cell = DVec2::new((index % width) as f64, (index / width) as f64);
            cells.entry(value.to_number().unwrap_or_default() as u32).or_default().push(offset + cell * grid);
        }
    } else {
        for tile in layer.list("gridTiles").iter().chain(layer.list("autoLayerTiles")) {
            cells.entry(tile.number("t") as u32).or_default().push(offset + point(&tile["px"]));
        }
    }
    let (definition, tileset) = (
        with(definitions.list("layers"), "uid", &layer["layerDefUid"]),
        with(definitions.list("tilesets"), "uid", &layer["__tilesetDefUid"]),
    );
    for (number, copies) in cells {
        let mut labels = Labels::default();
        if is_grid {
            let value = with(definition.list("intGridValues"), "value", &number.into());
            labels.names.push(value.text("identifier"));
            labels
                .classes
                .push(with(definition.list("intGridValuesGroups"), "uid", &value["groupUid"]).text("identifier"));
            labels.properties.set("value", Value::Number(number.into()));
        } else {
            let tags = tileset.list("enumTags").iter().filter(|tag| tag.list("tileIds").contains(&number.into()));
            labels.classes.extend(tags.map(|tag| tag.text("enumValueId")));
        }
        let parts = vec![Form::Cell(DVec2::splat(grid)).into()];
        drawing.features.push(Feature { labels: labels.within(&within), object: None, parts, copies, doubtful: false });
    }
    for entity in layer.list("entityInstances") {
        let (kind, size) = (entity.text("__identifier"), entity.pair("width", "height"));
        let field = |field: &Json| (Value::Text(field.text("__identifier")), value(&field["__value"], (grid, offset)));
        let properties = Table::new(entity.list("fieldInstances").iter().map(field).collect());
        let name = properties
            .fields()
            .find(|(key, _)| key.eq_ignore_ascii_case("name"))
            .and_then(|(_, name)| name.as_text().cloned());
        let tags = entity.list("__tags").iter().filter_map(Json::as_str).map(Name::from);
        let labels = Labels {
            layers: Vec::new(),
            names: name.into_iter().chain([kind.clone()]).collect(),
            classes: [kind].into_iter().chain(tags).collect(),
            properties,
        };
        let corner = offset + point(&entity["px"]) - point(&entity["__pivot"]) * size;
        drawing.features.push(Feature {
            labels: labels.within(&within),
            object: Some(Identity { key: entity.text("iid"), number: 1, name: Name::default() }),
            parts: vec![Form::rectangle(size).moved(DAffine2::from_translation(corner)).into()],
            copies: vec![DVec2::ZERO],
            doubtful: false,
        });
    }
}

/// A field's value. A point is the middle of its cell, in pixels.
fn value(json: &Json, (grid, offset): (f64, DVec2)) -> Value {
    match json {
        Json::Array(items) => Value::Table(Table::list(items.iter().map(|item| value(item, (grid, offset))))),
        _ if !json["cx"].is_null() => Value::Vector((offset + (json.pair("cx", "cy") + 0.5) * grid).as_vec2()),
        _ if !json["entityIid"].is_null() => link(json.text("entityIid")),
        _ => Value::from_json(json).unwrap_or_default(),
    }
}
