//! The parts of Tiled's JSON map format that Zaroff reads. XML is first put into the same shape.
//!
//! Every field may be absent, since Tiled leaves out defaults and older versions have fewer fields. `json/lenient.rs`
//! explains the serde names `"."`, `"[]"`, `"{}"`, `"text"`, `"null"` and `"by type"`.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::base::Name;
use crate::import::json::{Nullable, StrictFlag, StrictNumber};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: Name,
    pub infinite: bool,
    /// In tiles.
    pub width: f64,
    pub height: f64,
    #[serde(rename = "tilewidth")]
    pub tile_width: f64,
    #[serde(rename = "tileheight")]
    pub tile_height: f64,
    /// `x` if every other column is shifted, and otherwise every other row is.
    #[serde(rename = "staggeraxis")]
    pub stagger_axis: Name,
    /// `even` if those are the ones that are shifted, and otherwise the odd ones are.
    #[serde(rename = "staggerindex")]
    pub stagger_index: Name,
    #[serde(rename = "hexsidelength")]
    pub hexagon_side: f64,
    pub tilesets: Vec<TiledTilesetUse>,
    pub layers: Vec<TiledLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledLayer {
    pub name: Name,
    pub class: Name,
    pub properties: TiledProperties,
    #[serde(rename = "offsetx")]
    pub offset_x: f64,
    #[serde(rename = "offsety")]
    pub offset_y: f64,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    /// The path of its image, if it is an image layer.
    pub image: Name,
    #[serde(rename = ".")]
    pub contents: TiledLayerContents,
}

#[derive(Default, Deserialize)]
#[serde(rename = "by type")]
pub enum TiledLayerContents {
    #[serde(rename = "group")]
    Group {
        #[serde(default)]
        layers: Vec<TiledLayer>,
    },
    #[serde(rename = "objectgroup")]
    Objects(TiledObjectGroup),
    #[serde(rename = "tilelayer")]
    Tiles(TiledTileLayer),
    /// An image layer.
    #[default]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledObjectGroup {
    pub objects: Vec<TiledObject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTileLayer {
    pub encoding: Name,
    pub compression: Name,
    /// The tiles, if the map is infinite.
    pub chunks: Vec<TiledChunk>,
    /// The tiles, if the map has a fixed size.
    #[serde(rename = ".")]
    pub whole: TiledChunk,
}

/// A rectangle of tiles. Its position and size are in tiles.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledChunk {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Option<TiledTileData>,
}

#[derive(Deserialize)]
pub enum TiledTileData {
    #[serde(rename = "text")]
    Encoded(String),
    Listed(Vec<StrictNumber>),
}

/// A field that is `None` is taken from the object's template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledObject {
    pub id: f64,
    /// The path of its template; empty if it has none.
    pub template: Name,
    pub name: Option<Name>,
    /// Tiled 1.9 wrote an object's class here. Earlier and later versions write it as `type`.
    pub class: Option<Name>,
    pub r#type: Option<Name>,
    pub properties: Option<TiledProperties>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// In degrees, clockwise.
    pub rotation: Option<f64>,
    /// The global ID of its tile, if it is a tile object.
    pub gid: Option<f64>,
    pub visible: Option<bool>,
    pub point: Option<bool>,
    pub ellipse: Option<bool>,
    pub capsule: Option<bool>,
    pub polygon: Option<Vec<TiledPoint>>,
    pub polyline: Option<Vec<TiledPoint>>,
    pub text: Option<Nullable<IgnoredAny>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct TiledPoint {
    pub x: f64,
    pub y: f64,
}

impl From<TiledPoint> for DVec2 {
    fn from(point: TiledPoint) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTemplate {
    pub tileset: Option<TiledTilesetUse>,
    pub object: TiledObject,
}

/// A tileset as a map or a template lists it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTilesetUse {
    #[serde(rename = "firstgid")]
    pub first_gid: f64,
    /// The path of the tileset's file; empty if the tileset is embedded.
    pub source: Name,
    #[serde(rename = ".")]
    pub embedded: TiledTileset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTileset {
    pub class: Name,
    pub properties: TiledProperties,
    #[serde(rename = "tilewidth")]
    pub tile_width: f64,
    #[serde(rename = "tileheight")]
    pub tile_height: f64,
    #[serde(rename = "tileoffset")]
    pub tile_offset: TiledPoint,
    #[serde(rename = "objectalignment")]
    pub object_alignment: Name,
    #[serde(rename = "tilerendersize")]
    pub tile_render_size: Name,
    #[serde(rename = "fillmode")]
    pub fill_mode: Name,
    /// The path of the sheet that its tiles are cut from; empty if each has an image of its own.
    pub image: Name,
    /// Pixels round the sheet, and between its tiles.
    pub margin: f64,
    pub spacing: f64,
    /// The grid that the collision shapes are drawn on.
    pub grid: TiledTilesetGrid,
    pub tiles: Option<TiledTiles>,
    /// Before Tiled 1.2, the tiles' properties were kept apart from the tiles, by ID.
    #[serde(rename = "tileproperties")]
    pub tile_properties: BTreeMap<Name, TiledProperties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTilesetGrid {
    pub orientation: Name,
    pub width: f64,
    pub height: f64,
}

#[derive(Deserialize)]
pub enum TiledTiles {
    /// Before Tiled 1.2.
    #[serde(rename = "{}")]
    ById(BTreeMap<Name, TiledTile>),
    Listed(Vec<TiledTile>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledTile {
    pub id: f64,
    pub name: Name,
    /// Tiled 1.9 wrote a tile's class here. Earlier and later versions write it as `type`.
    pub class: Name,
    pub r#type: Name,
    pub properties: TiledProperties,
    pub image: Name,
    /// The corner and the size of the part of its image that the tile shows.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    #[serde(rename = "imagewidth")]
    pub image_width: f64,
    #[serde(rename = "imageheight")]
    pub image_height: f64,
    #[serde(rename = "objectgroup")]
    pub collision_shapes: TiledObjectGroup,
}

#[derive(Clone, Default, Deserialize)]
pub enum TiledProperties {
    #[default]
    #[serde(rename = "null")]
    Empty,
    /// Before Tiled 1.2.
    #[serde(rename = "{}")]
    ByName(Json),
    Listed(Vec<TiledProperty>),
}

/// A custom property, or a nameless item of a list property.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledProperty {
    pub name: Name,
    /// The name of its class or enum, if it has one.
    #[serde(rename = "propertytype")]
    pub custom_type: Name,
    #[serde(rename = ".")]
    pub value: Option<TiledValue>,
}

#[derive(Clone, Deserialize)]
#[serde(rename = "by type", rename_all = "lowercase")]
pub enum TiledValue {
    Bool(TiledValueKey<StrictFlag>),
    Int(TiledValueKey<f64>),
    Float(TiledValueKey<f64>),
    /// The ID of another object.
    Object(TiledValueKey<f64>),
    /// `#AARRGGBB`, or empty.
    Color(TiledValueKey<Name>),
    List(TiledValueKey<Vec<TiledProperty>>),
    /// JSON has the members in `value`, without their types. XML has them in `properties`.
    Class {
        #[serde(default)]
        value: Json,
        #[serde(default)]
        properties: TiledProperties,
    },
    /// A string, a file, or a type that is newer than this program.
    Other(TiledValueKey<Json>),
}

#[derive(Clone, Deserialize)]
pub struct TiledValueKey<T> {
    #[serde(default)]
    pub value: T,
}
