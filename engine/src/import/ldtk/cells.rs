//! The IntGrid values and the tiles of an LDtk layer.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::schema::{LdtkDefinitions, LdtkLayer, LdtkLayerDef, LdtkTile};
use crate::base::{Name, Value};
use crate::import::labels::Labels;

/// Every cell of a layer that has the same labels.
pub struct CellsAlike {
    pub labels: Labels,
    /// The enum tags of the tiles that rules have painted over an IntGrid. They do not name the cells.
    pub painted_tags: Vec<Name>,
    /// Whether rules have painted these cells, and they have no IntGrid value.
    pub is_decoration: bool,
    /// Their top left corners, within the layer.
    pub corners: Vec<DVec2>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    row: i64,
    column: i64,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct IntGridContents {
    /// 0 is empty.
    value: u32,
    painted_tags: BTreeSet<Name>,
}

/// By tile ID.
type EnumTags = BTreeMap<u32, Vec<Name>>;

pub fn cells_of(layer: &LdtkLayer, definitions: &LdtkDefinitions) -> Vec<CellsAlike> {
    let tags = enum_tags(layer, definitions);
    if layer.kind != "IntGrid" {
        return tile_cells(layer, &tags);
    }
    let definition = definitions.layers.iter().find(|definition| definition.uid == layer.layer_def_uid);
    let mut corners = BTreeMap::<IntGridContents, Vec<DVec2>>::new();
    for (cell, contents) in int_grid_contents(layer, &tags) {
        corners.entry(contents).or_default().push(DVec2::new(cell.column as f64, cell.row as f64) * layer.grid_size);
    }
    let alike = corners.into_iter().map(|(IntGridContents { value, painted_tags }, corners)| CellsAlike {
        labels: if value == 0 { Labels::default() } else { int_grid_labels(value, definition) },
        painted_tags: painted_tags.into_iter().collect(),
        is_decoration: value == 0,
        corners,
    });
    alike.collect()
}

fn enum_tags(layer: &LdtkLayer, definitions: &LdtkDefinitions) -> EnumTags {
    let tileset = definitions.tilesets.iter().find(|it| it.uid.as_ref() == layer.tileset_def_uid.get());
    let mut tags = EnumTags::new();
    for tag in tileset.into_iter().flat_map(|tileset| &tileset.enum_tags) {
        for &id in &tag.tile_ids {
            tags.entry(id as u32).or_default().push(tag.enum_value_id.clone());
        }
    }
    tags
}

fn tags_of(id: u32, tags: &EnumTags) -> &[Name] {
    tags.get(&id).map_or(&[], Vec::as_slice)
}

/// A tile's classes are its enum tags.
fn tile_cells(layer: &LdtkLayer, tags: &EnumTags) -> Vec<CellsAlike> {
    let mut corners = BTreeMap::<u32, Vec<DVec2>>::new();
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        corners.entry(tile.id as u32).or_default().push(tile.position.into());
    }
    let alike = corners.into_iter().map(|(id, corners)| CellsAlike {
        labels: Labels { classes: tags_of(id, tags).to_vec(), ..Labels::default() },
        painted_tags: Vec::new(),
        is_decoration: false,
        corners,
    });
    alike.collect()
}

/// The cells that have a value, or a painted tile with a tag.
fn int_grid_contents(layer: &LdtkLayer, tags: &EnumTags) -> BTreeMap<Cell, IntGridContents> {
    let columns = (layer.columns as i64).max(1);
    let mut cells = BTreeMap::<Cell, IntGridContents>::new();
    let mut set_value = |index: i64, value: u32| {
        if value != 0 {
            cells.entry(Cell { row: index / columns, column: index % columns }).or_default().value = value;
        }
    };
    if let Some(values) = &layer.int_grid_csv {
        for (index, &value) in (0..).zip(values) {
            set_value(index, value as u32);
        }
    } else {
        for listed in layer.int_grid.get().into_iter().flatten() {
            set_value(listed.index as i64, (listed.value_from_zero + 1.0) as u32);
        }
    }
    for tile in &layer.auto_layer_tiles {
        for tag in tags_of(tile.id as u32, tags) {
            cells.entry(cell_under(tile, layer)).or_default().painted_tags.insert(tag.clone());
        }
    }
    cells
}

/// A rule may shift its tile by a few pixels.
fn cell_under(tile: &LdtkTile, layer: &LdtkLayer) -> Cell {
    let nearest = (DVec2::from(tile.position) / layer.grid_size).round();
    Cell { row: nearest.y as i64, column: nearest.x as i64 }
}

/// An IntGrid value's name is its identifier, and its class is its group's.
fn int_grid_labels(value: u32, layer: Option<&LdtkLayerDef>) -> Labels {
    let mut labels = Labels::default();
    labels.properties.set("value", Value::Number(value.into()));
    let Some(layer) = layer else { return labels };
    let mut numbered = layer.int_grid_values.iter().zip(1..);
    let found = numbered.find(|(definition, order)| definition.value.map_or(*order, |own| own as u32) == value);
    let Some((definition, _)) = found else { return labels };
    labels.names.extend(definition.identifier.get().cloned());
    let group = layer.int_grid_values_groups.iter().find(|group| group.uid.as_ref() == definition.group_uid.get());
    labels.classes.extend(group.and_then(|group| group.identifier.get()).cloned());
    labels
}
