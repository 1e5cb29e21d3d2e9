//! From the cells and entities of an LDtk layer to the features of a drawing.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::cells::{CellsAlike, cells_of};
use super::schema::{LdtkDefinitions, LdtkEntity, LdtkEntityDef, LdtkLayer, LdtkValue};
use crate::base::{Table, Value};
use crate::import::drawing::{Feature, FeaturePart, MapDrawing, ObjectIdentity};
use crate::import::form::Form;
use crate::import::labels::{Labels, link_to_object, list_without_holes};

/// LDtk does not number entities, so those of one name are counted from here.
const FIRST_ENTITY_NUMBER: u32 = 1;

pub fn add_layer(layer: &LdtkLayer, definitions: &LdtkDefinitions, drawing: &mut MapDrawing) {
    let layer_number = drawing.layer_names.len();
    drawing.layer_names.push(layer.identifier.clone());
    for cells in cells_of(layer, definitions) {
        drawing.features.push(cell_feature(cells, layer, layer_number));
    }
    for entity in &layer.entity_instances {
        let definition = definitions.entities.iter().find(|definition| definition.uid == entity.def_uid);
        drawing.features.push(entity_feature(entity, definition, layer, layer_number));
    }
}

fn offset_of(layer: &LdtkLayer) -> DVec2 {
    DVec2::new(layer.offset_x, layer.offset_y)
}

fn labels_of(layer: &LdtkLayer) -> Labels {
    Labels { layers: vec![layer.identifier.clone()], ..Labels::default() }
}

fn cell_feature(cells: CellsAlike, layer: &LdtkLayer, layer_number: usize) -> Feature {
    let labels = Labels { classes: cells.painted_tags, ..Labels::default() };
    Feature {
        labels: cells.labels.within(&labels_of(layer)),
        layer_number,
        is_decoration: cells.is_decoration,
        object: None,
        parts: vec![FeaturePart { labels, form: Form::Cell(DVec2::splat(layer.grid_size)) }],
        copies: cells.corners.into_iter().map(|corner| offset_of(layer) + corner).collect(),
        has_unread_tileset: false,
    }
}

fn entity_feature(
    entity: &LdtkEntity,
    definition: Option<&LdtkEntityDef>,
    layer: &LdtkLayer,
    layer_number: usize,
) -> Feature {
    let default_size = definition.map_or(DVec2::ZERO, |it| DVec2::new(it.width, it.height));
    let default_pivot = definition.map_or(DVec2::ZERO, |it| DVec2::new(it.pivot_x, it.pivot_y));
    let size = DVec2::new(entity.width.unwrap_or(default_size.x), entity.height.unwrap_or(default_size.y));
    let pivot = entity.pivot.map_or(default_pivot, DVec2::from);
    let corner = offset_of(layer) + DVec2::from(entity.position) - pivot * size;
    Feature {
        labels: entity_labels(entity, layer).within(&labels_of(layer)),
        layer_number,
        is_decoration: false,
        object: Some(ObjectIdentity::new(entity.iid.clone(), FIRST_ENTITY_NUMBER)),
        parts: vec![Form::rectangle(size).transformed(DAffine2::from_translation(corner)).into()],
        copies: vec![DVec2::ZERO],
        has_unread_tileset: false,
    }
}

fn entity_labels(entity: &LdtkEntity, layer: &LdtkLayer) -> Labels {
    let mut fields = BTreeMap::new();
    for field in &entity.field_instances {
        fields.extend(field.value.as_ref().map(|value| (field.identifier.as_str(), field_value(value, layer))));
    }
    let mut labels = Labels { properties: Table::record(fields), ..Labels::default() };
    let own_name = labels.setting("name").and_then(Value::as_text).cloned();
    labels.names = own_name.into_iter().chain([entity.identifier.clone()]).collect();
    labels.classes = [&entity.identifier].into_iter().chain(&entity.tags).cloned().collect();
    labels
}

/// A point becomes the middle of its cell, in pixels.
fn field_value(value: &LdtkValue, layer: &LdtkLayer) -> Value {
    match value {
        LdtkValue::Array(items) => Value::Table(list_without_holes(items.iter().map(|item| field_value(item, layer)))),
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
