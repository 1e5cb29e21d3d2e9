//! The parts of LDtk's JSON format that Zaroff reads. Lengths are in pixels.
//!
//! Every field may be absent, since older versions have fewer. `json/lenient.rs` explains the serde names `"."`, `"[]"`
//! and `"{}"`.

use serde::Deserialize;
use serde_json::Value as Json;

use crate::base::Name;
use crate::import::json::Nullable;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkProject {
    pub default_grid_size: f64,
    pub defs: LdtkDefinitions,
    /// The levels, unless the project has LDtk's option "Multi-worlds".
    #[serde(rename = ".")]
    pub only_world: LdtkWorld,
    pub worlds: Vec<LdtkWorld>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkWorld {
    pub identifier: Name,
    pub levels: Vec<LdtkLevelName>,
}

/// All that is read of the levels that a scenario does not use.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkLevelName {
    pub identifier: Name,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkLevel {
    #[serde(rename = "pxWid")]
    pub width: f64,
    #[serde(rename = "pxHei")]
    pub height: f64,
    /// Null if the level is in a file of its own.
    pub layer_instances: Nullable<Vec<LdtkLayer>>,
    /// The path of that file.
    pub external_rel_path: Nullable<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__cWid")]
    pub columns: f64,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    pub layer_def_uid: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_def_uid: Nullable<f64>,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset_path: Nullable<Name>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    /// `IntGrid`, `Entities`, `Tiles` or `AutoLayer`.
    #[serde(rename = "__type")]
    pub kind: Name,
    /// Row by row. 0 is an empty cell.
    pub int_grid_csv: Option<Vec<f64>>,
    /// Before LDtk 0.8, only the cells that are not empty were listed.
    pub int_grid: Nullable<Vec<LdtkListedCell>>,
    pub grid_tiles: Vec<LdtkTile>,
    /// The tiles that rules have painted.
    pub auto_layer_tiles: Vec<LdtkTile>,
    pub entity_instances: Vec<LdtkEntity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkListedCell {
    /// Counted row by row.
    #[serde(rename = "coordId")]
    pub index: f64,
    /// One less than the value that LDtk shows.
    #[serde(rename = "v")]
    pub value_from_zero: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkTile {
    #[serde(rename = "t")]
    pub id: f64,
    #[serde(rename = "px")]
    pub position: [f64; 2],
    /// Its top left corner in the tileset's image.
    #[serde(rename = "src")]
    pub source: [f64; 2],
    /// Bit 0 mirrors it left to right, and bit 1 top to bottom.
    #[serde(rename = "f")]
    pub flips: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkEntity {
    /// The name of its kind of entity.
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    /// What other entities refer to it by.
    pub iid: Name,
    #[serde(rename = "__tags")]
    pub tags: Vec<Name>,
    #[serde(rename = "px")]
    pub position: [f64; 2],
    /// The point of the entity that its position gives, as a share of its size.
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    /// Older versions leave the pivot and the size to the entity's definition.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub def_uid: Option<f64>,
    pub field_instances: Vec<LdtkField>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkField {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__value")]
    pub value: Option<LdtkValue>,
}

#[derive(Deserialize)]
pub enum LdtkValue {
    #[serde(rename = "[]")]
    Array(Vec<LdtkValue>),
    #[serde(rename = "{}")]
    Object(LdtkObjectValue),
    /// A number, a flag or text, or null if the field is not set.
    Simple(Json),
}

/// A point, a reference to an entity, or a tile. Its keys tell which.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkObjectValue {
    #[serde(rename = "cx")]
    pub column: Nullable<f64>,
    #[serde(rename = "cy")]
    pub row: f64,
    pub entity_iid: Nullable<Name>,
    #[serde(rename = ".")]
    pub whole: Json,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkDefinitions {
    pub layers: Vec<LdtkLayerDef>,
    pub tilesets: Vec<LdtkTilesetDef>,
    pub entities: Vec<LdtkEntityDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkEntityDef {
    pub uid: Option<f64>,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkLayerDef {
    pub uid: Option<f64>,
    pub int_grid_values: Vec<LdtkIntGridValueDef>,
    pub int_grid_values_groups: Vec<LdtkIntGridGroupDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkIntGridValueDef {
    /// Older versions number the values by their order.
    pub value: Option<f64>,
    pub identifier: Nullable<Name>,
    pub group_uid: Nullable<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LdtkIntGridGroupDef {
    pub uid: Option<f64>,
    pub identifier: Nullable<Name>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkTilesetDef {
    pub uid: Option<f64>,
    pub tile_grid_size: Option<f64>,
    pub enum_tags: Vec<LdtkEnumTag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkEnumTag {
    pub enum_value_id: Name,
    pub tile_ids: Vec<f64>,
}
