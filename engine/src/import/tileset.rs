//! Tiled's tilesets, and the shapes and labels that its tiles and objects have.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;

use super::drawing::{Form, Labels, Part, link};
use super::json::Lenient;
use crate::base::{Table, Value};

/// The bits of a tile's number that say how it is flipped, and one for hexagons that may be left set.
pub const FLAGS: u32 = 0xF000_0000;
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];

#[derive(Default)]
pub struct Tileset {
    usual: Tile,
    tiles: BTreeMap<u32, Tile>,
    pub offset: DVec2,
    /// The point of a tile object that its position gives, as a share of its size.
    pub anchor: DVec2,
    /// Whether its tiles are stretched to the map's grid.
    pub fits_grid: bool,
    /// Whether it only stands in for one that could not be read.
    pub doubtful: bool,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub labels: Labels,
    pub size: DVec2,
    /// From its top left corner.
    pub shapes: Vec<Part>,
}

impl Tileset {
    pub fn unread(size: DVec2) -> Self {
        Self { usual: Tile { size, ..Tile::default() }, anchor: DVec2::Y, doubtful: true, ..Self::default() }
    }

    pub fn new(json: &Json) -> Self {
        let usual = Tile {
            labels: Labels { names: Vec::new(), ..labels(json, "class") },
            size: json.pair("tilewidth", "tileheight"),
            shapes: Vec::new(),
        };
        // Before Tiled 1.2 they were keyed by number, with their properties apart.
        let keyed =
            |key: &str| json[key].as_object().into_iter().flatten().filter_map(|(id, it)| Some((id.parse().ok()?, it)));
        let tile = |(id, json): (u32, &Json)| {
            let sizes = [json.pair("width", "height"), json.pair("imagewidth", "imageheight")];
            let shapes = json["objectgroup"].list("objects").iter();
            let shapes =
                shapes.filter_map(|it| Some(Part { labels: labels(it, "type"), form: form(it)?.moved(placement(it)) }));
            let size = sizes.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(usual.size);
            // A point marks a spot on a tile, and is not its outline.
            let shapes = shapes.filter(|part| !matches!(part.form, Form::Point(_))).collect();
            (id, Tile { labels: labels(json, "type").within(&usual.labels), size, shapes })
        };
        let listed = json.list("tiles").iter().map(|it| (it.number("id") as u32, it));
        let mut tiles: BTreeMap<u32, Tile> = listed.chain(keyed("tiles")).map(tile).collect();
        for (id, fields) in keyed("tileproperties") {
            let tile = tiles.entry(id).or_insert_with(|| usual.clone());
            tile.labels = Labels { properties: properties(fields), ..Labels::default() }.within(&tile.labels);
        }
        let alignment = json.text("objectalignment");
        let share = |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let is_aligned = !["", "unspecified"].contains(&alignment.as_str());
        Self {
            tiles,
            usual,
            offset: json["tileoffset"].pair("x", "y"),
            anchor: if is_aligned { DVec2::new(share("left", "right"), share("top", "bottom")) } else { DVec2::Y },
            fits_grid: json["tilerendersize"] == "grid",
            doubtful: false,
        }
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.usual)
    }
}

pub fn is_transposed(number: u32) -> bool {
    number & FLIPS[2] != 0
}

impl Tile {
    /// Its shapes, flipped as its number says and stretched to a box of this size at the origin.
    pub fn fitted(&self, number: u32, size: DVec2) -> impl Iterator<Item = Part> {
        let mut flip = DAffine2::from_scale(self.size.max(DVec2::splat(1e-3)).recip());
        if is_transposed(number) {
            flip = DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO) * flip;
        }
        let mirrored = DVec2::new(f64::from(number & FLIPS[0] != 0), f64::from(number & FLIPS[1] != 0));
        let fit = DAffine2::from_scale_angle_translation(size * (1.0 - 2.0 * mirrored), 0.0, size * mirrored) * flip;
        self.shapes.iter().map(move |part| Part { labels: part.labels.clone(), form: part.form.moved(fit) })
    }
}

/// `class` is where its class is, if that is not under "class": Tiled has moved it between versions.
pub fn labels(json: &Json, class: &str) -> Labels {
    let class = [json.text("class"), json.text(class)].into_iter().find(|class| !class.is_empty());
    let own = Labels {
        layers: Vec::new(),
        names: vec![json.text("name")],
        classes: class.into_iter().collect(),
        properties: properties(&json["properties"]),
    };
    own.within(&Labels::default())
}

fn properties(json: &Json) -> Table {
    match json {
        Json::Array(list) => Table::new(list.iter().map(|it| (Value::Text(it.text("name")), property(it))).collect()),
        other => Value::from_json(other).ok().and_then(|it| it.as_table().cloned()).unwrap_or_default(),
    }
}

fn property(json: &Json) -> Value {
    let value = &json["value"];
    match json.text("type").as_str() {
        "bool" => Value::Bool(*value == true || *value == "true"),
        "int" | "float" => Value::Number(json.number("value")),
        "object" => link(json.number("value").to_string()),
        // Tiled puts the opacity first.
        "color" => Value::text(
            json.text("value")
                .get(3..)
                .filter(|rgb| rgb.len() == 6)
                .map_or(json.text("value").into(), |rgb| format!("#{rgb}")),
        ),
        "class" if value.is_null() => Value::Table(properties(&json["properties"])),
        "list" => Value::Table(Table::list(json.list("value").iter().map(property))),
        _ if value.is_null() => Value::text(""),
        _ => Value::from_json(value).unwrap_or_default(),
    }
}

/// From an object's own frame to its layer's.
pub fn placement(object: &Json) -> DAffine2 {
    DAffine2::from_angle_translation(object.number("rotation").to_radians(), object.pair("x", "y"))
}

/// The outline of an object that is not a tile, in its own frame. Text has none.
pub fn form(object: &Json) -> Option<Form> {
    let points = |key: &str| object.list(key).iter().map(|point| point.pair("x", "y")).collect::<Vec<_>>();
    let size = object.pair("width", "height");
    Some(match (points("polygon"), points("polyline")) {
        _ if !object["text"].is_null() => return None,
        (corners, _) if !corners.is_empty() => Form::Area(corners),
        (_, bends) if !bends.is_empty() => Form::Path(bends),
        _ if object.flag("point") || size == DVec2::ZERO => Form::Point(DVec2::ZERO),
        _ if size.x == 0.0 || size.y == 0.0 => Form::Path(vec![DVec2::ZERO, size]),
        _ if object.flag("ellipse") => Form::rounded(size, size / 2.0),
        _ if object.flag("capsule") => Form::rounded(size, DVec2::splat(size.min_element() / 2.0)),
        _ => Form::rectangle(size),
    })
}
