//! From the cells and entities of an LDtk layer to the features of a drawing.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::schema::{
    LdtkCells, LdtkDefinitions, LdtkEntity, LdtkIntGrid, LdtkLayer, LdtkLayerDef, LdtkTiles, LdtkTilesetDef, LdtkValue,
};
use crate::base::{Table, Value};
use crate::import::drawing::{Feature, Labels, MapDrawing, ObjectIdentity, link_to_object};
use crate::import::form::Form;
use crate::import::json::Integer;

const EMPTY_CELL: Integer = Integer::Plain(0);
/// LDtk does not number entities, so those of one name are counted from here.
const FIRST_ENTITY_NUMBER: u32 = 1;

/// For each IntGrid value or tile ID, the top left corners of the cells that it is in.
type CellPositions = BTreeMap<u32, Vec<DVec2>>;

pub fn add_layer(layer: &LdtkLayer, definitions: &LdtkDefinitions, drawing: &mut MapDrawing) {
    drawing.layer_names.push(layer.identifier.clone());
    match &layer.cells {
        Some(LdtkCells::IntGrid(grid)) => {
            let definition = definitions.layers.iter().find(|definition| definition.uid == layer.layer_def_uid);
            for (value, copies) in int_grid_positions(grid, layer) {
                drawing.features.push(cell_feature(int_grid_labels(value, definition), copies, layer));
            }
        }
        Some(LdtkCells::Tiles(tiles)) => {
            let tileset = definitions.tilesets.iter().find(|it| it.uid.as_ref() == layer.tileset_def_uid.get());
            for (id, copies) in tile_positions(tiles, layer) {
                drawing.features.push(cell_feature(tile_labels(id, tileset), copies, layer));
            }
        }
        None => {}
    }
    drawing.features.extend(layer.entity_instances.iter().map(|entity| entity_feature(entity, layer)));
}

fn offset_of(layer: &LdtkLayer) -> DVec2 {
    DVec2::new(layer.offset_x, layer.offset_y)
}

fn labels_of(layer: &LdtkLayer) -> Labels {
    Labels { layers: vec![layer.identifier.clone()], ..Labels::default() }
}

fn int_grid_positions(grid: &LdtkIntGrid, layer: &LdtkLayer) -> CellPositions {
    let columns = (grid.columns as usize).max(1);
    let mut positions = CellPositions::new();
    for (index, &value) in grid.values.iter().enumerate() {
        if value != EMPTY_CELL {
            let cell = DVec2::new((index % columns) as f64, (index / columns) as f64);
            positions.entry(value.to_f64() as u32).or_default().push(offset_of(layer) + cell * layer.grid_size);
        }
    }
    positions
}

fn tile_positions(tiles: &LdtkTiles, layer: &LdtkLayer) -> CellPositions {
    let mut positions = CellPositions::new();
    for tile in tiles.grid_tiles.iter().chain(&tiles.auto_layer_tiles) {
        positions.entry(tile.id as u32).or_default().push(offset_of(layer) + DVec2::from(tile.position));
    }
    positions
}

/// An IntGrid value's name is its identifier, and its class is its group's.
fn int_grid_labels(value: u32, layer: Option<&LdtkLayerDef>) -> Labels {
    let mut labels = Labels::default();
    labels.properties.set("value", Value::Number(value.into()));
    let Some(layer) = layer else { return labels };
    let definition = layer.int_grid_values.iter().find(|it| it.value == Some(Integer::Plain(value.into())));
    labels.names.extend(definition.and_then(|definition| definition.identifier.get()).cloned());
    let group_uid = definition.and_then(|definition| definition.group_uid.get());
    let group = layer.int_grid_values_groups.iter().find(|group| group.uid.as_ref() == group_uid);
    labels.classes.extend(group.and_then(|group| group.identifier.get()).cloned());
    labels
}

/// A tile's classes are its enum tags.
fn tile_labels(id: u32, tileset: Option<&LdtkTilesetDef>) -> Labels {
    let all_tags = tileset.into_iter().flat_map(|tileset| &tileset.enum_tags);
    let own_tags = all_tags.filter(|tag| tag.tile_ids.contains(&Integer::Plain(id.into())));
    Labels { classes: own_tags.map(|tag| tag.enum_value_id.clone()).collect(), ..Labels::default() }
}

fn cell_feature(labels: Labels, copies: Vec<DVec2>, layer: &LdtkLayer) -> Feature {
    Feature {
        labels: labels.within(&labels_of(layer)),
        object: None,
        parts: vec![Form::Cell(DVec2::splat(layer.grid_size)).into()],
        copies,
        has_unread_tileset: false,
    }
}

fn entity_feature(entity: &LdtkEntity, layer: &LdtkLayer) -> Feature {
    let fields = entity.field_instances.iter().filter_map(|field| {
        let value = field_value(field.value.as_ref()?, layer);
        Some((Value::Text(field.identifier.clone()), value))
    });
    let properties = Table::new(fields.collect());
    let name_field = properties.fields().find(|(key, _)| key.eq_ignore_ascii_case("name"));
    let own_name = name_field.and_then(|(_, name)| name.as_text().cloned());
    let labels = Labels {
        layers: Vec::new(),
        names: own_name.into_iter().chain([entity.identifier.clone()]).collect(),
        classes: [&entity.identifier].into_iter().chain(&entity.tags).cloned().collect(),
        properties,
    };
    let size = DVec2::new(entity.width, entity.height);
    let corner = offset_of(layer) + DVec2::from(entity.position) - DVec2::from(entity.pivot) * size;
    Feature {
        labels: labels.within(&labels_of(layer)),
        object: Some(ObjectIdentity::new(entity.iid.clone(), FIRST_ENTITY_NUMBER)),
        parts: vec![Form::rectangle(size).transformed(DAffine2::from_translation(corner)).into()],
        copies: vec![DVec2::ZERO],
        has_unread_tileset: false,
    }
}

/// A point becomes the middle of its cell, in pixels.
fn field_value(value: &LdtkValue, layer: &LdtkLayer) -> Value {
    match value {
        LdtkValue::Array(items) => Value::Table(Table::list(items.iter().map(|item| field_value(item, layer)))),
        LdtkValue::Object(object) => {
            if let Some(&column) = object.column.get() {
                let middle = (DVec2::new(column, object.row) + 0.5) * layer.grid_size;
                Value::Vector((offset_of(layer) + middle).as_vec2())
            } else if let Some(iid) = object.entity_iid.get() {
                link_to_object(iid)
            } else {
                Value::from_json(&object.whole).unwrap_or_default()
            }
        }
        LdtkValue::Simple(json) => Value::from_json(json).unwrap_or_default(),
    }
}
