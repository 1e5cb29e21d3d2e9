//! `[walls.*]`, `[doors.*]` and `[places.*]`.
//!
//! In each function `drawn` is what the map has by the same name. It gives whatever the table leaves out.

use glam::Vec2;

use crate::base::Code;
use crate::config::limits::{
    DOOR_COLOR, DOOR_LENGTHS, FURTHEST, PLACE_COLOR, QUICKEST_SWING_SECONDS, SLOWEST_SWING_SECONDS, SWING_SECONDS,
    TANGLED, WALL_COLOR,
};
use crate::config::{Fields, NamedTable};
use crate::geometry::{Segment, Shape};
use crate::world::{Attributes, Door, Fixture};

const SHAPE_KEYS: [&str; 5] = ["rect", "circle", "polygon", "line", "point"];
const ATTRIBUTE_KEYS: [&str; 3] = ["color", "tags", "public"];
const DOOR_KEYS: [&str; 4] = ["line", "open", "locked", "swing_seconds"];
/// Metres: the thickness of a line or a post by default, and the least.
const THICKNESS: f32 = 0.2;
const LEAST_THICKNESS: f64 = 0.005;
/// Metres. A smaller circle counts as covering no ground.
const LEAST_RADIUS: f32 = 0.005;

pub fn read_wall(table: &NamedTable, drawn: Option<Fixture>) -> Option<Fixture> {
    let shape = match read_shape(table, drawn.as_ref())? {
        // As a wall, a point is a post.
        Shape::Point(centre) => Shape::Circle(centre, read_thickness(&table.fields) / 2.0),
        shape => shape,
    };
    Some(Fixture::new(table.name.clone(), read_attributes(&table.fields, WALL_COLOR, drawn), shape))
}

pub fn read_place(table: &NamedTable, drawn: Option<Fixture>) -> Option<Fixture> {
    let shape = read_shape(table, drawn.as_ref())?;
    Some(Fixture::new(table.name.clone(), read_attributes(&table.fields, PLACE_COLOR, drawn), shape))
}

pub fn read_door(table: &NamedTable, drawn: Option<Door>) -> Option<Door> {
    let NamedTable { name, fields } = table;
    fields.allow(&[&ATTRIBUTE_KEYS[..], &DOOR_KEYS].concat());
    let line = read_door_line(table, drawn.as_ref())?;
    let drawn_open = drawn.as_ref().is_some_and(|door| door.starts_open);
    let drawn_locked = drawn.as_ref().is_some_and(|door| door.starts_locked);
    let drawn_seconds = drawn.as_ref().map_or(SWING_SECONDS, |door| door.swing_seconds);
    let attributes = read_attributes(fields, DOOR_COLOR, drawn.map(|door| door.frame));
    Some(Door {
        frame: Fixture::new(name.clone(), attributes, Shape::Point(line.middle())),
        line,
        starts_open: fields.flag("open").unwrap_or(drawn_open),
        starts_locked: fields.flag("locked").unwrap_or(drawn_locked),
        swing_seconds: fields
            .float("swing_seconds", QUICKEST_SWING_SECONDS, SLOWEST_SWING_SECONDS)
            .unwrap_or(drawn_seconds),
        limits: Default::default(),
    })
}

fn read_door_line(table: &NamedTable, drawn: Option<&Door>) -> Option<Segment> {
    let NamedTable { name, fields } = table;
    if !fields.has("line") {
        if drawn.is_none() {
            let message = format!("door `{name}` needs `line = [[x, y], [x, y]]`, hinge first");
            fields.complain_of_table(Code::MissingKey, message);
        }
        return drawn.map(|door| door.line);
    }
    if let [hinge, tip] = fields.points("line", 2)?[..]
        && DOOR_LENGTHS.contains(&hinge.distance(tip))
    {
        return Some(Segment::new(hinge, tip));
    }
    let message = format!(
        "the `line` of door `{name}` must be two points, from {} to {} metres apart",
        DOOR_LENGTHS.start(),
        DOOR_LENGTHS.end()
    );
    fields.complain("line", message);
    None
}

/// The table's colour replaces the map's. Its tags and public data are added to the map's.
fn read_attributes(fields: &Fields, default_color: &str, drawn: Option<Fixture>) -> Attributes {
    let written = fields.attributes(default_color);
    let Some(drawn) = drawn else { return written };
    let mut merged = drawn.attributes;
    if fields.has("color") {
        merged.color = written.color;
    }
    merged.tags.extend(written.tags);
    merged.tags.sort();
    merged.tags.dedup();
    for (key, value) in written.public.fields() {
        merged.public.set(key, value.clone());
    }
    merged
}

fn read_thickness(fields: &Fields) -> f32 {
    fields.float("thickness", LEAST_THICKNESS, FURTHEST).unwrap_or(THICKNESS)
}

fn read_shape(table: &NamedTable, drawn: Option<&Fixture>) -> Option<Shape> {
    let NamedTable { name, fields } = table;
    fields.allow(&[&SHAPE_KEYS[..], &ATTRIBUTE_KEYS, &["thickness"]].concat());
    let Some(key) = fields.one_of(&SHAPE_KEYS) else {
        // An unknown key may be a misspelt shape, which has already been answered with its right name.
        let knows_every_key =
            fields.node.keys().all(|key| ATTRIBUTE_KEYS.contains(&key.as_str()) || key == "thickness");
        if drawn.is_none() && knows_every_key {
            let message = format!("`{name}` needs a shape, one of: {}", SHAPE_KEYS.join(", "));
            fields.complain_of_table(Code::MissingKey, message);
        }
        return drawn.map(|fixture| fixture.shape.clone());
    };
    let shape = match key {
        "rect" => {
            let [x, y, width, height] = fields.coordinates(key, "[x, y, width, height]")?;
            let far_corner = Vec2::new(x + width.max(0.0), y + height.max(0.0));
            Shape::polygon(Shape::rectangle(Vec2::new(x, y), far_corner))
        }
        "circle" => {
            let [x, y, radius] = fields.coordinates(key, "[x, y, radius]")?;
            Shape::Circle(Vec2::new(x, y), radius)
        }
        "polygon" => Shape::polygon(read_outline(table, key, 3)?),
        "line" => Shape::line(&read_outline(table, key, 2)?, read_thickness(fields)),
        _ => Shape::Point(fields.coordinates(key, "[x, y]")?.into()),
    };
    if covers_no_ground(&shape) {
        fields.complain(key, format!("the `{key}` of `{name}` covers no ground; give it a size above zero"));
        return None;
    }
    Some(shape)
}

fn read_outline(table: &NamedTable, key: &str, fewest_points: usize) -> Option<Vec<Vec2>> {
    let points = table.fields.points(key, fewest_points)?;
    if Shape::is_tangled(&points) {
        table.fields.complain_as(Code::Limit, key, format!("the `{key}` of `{}` {TANGLED}", table.name));
        return None;
    }
    Some(points)
}

fn covers_no_ground(shape: &Shape) -> bool {
    match shape {
        Shape::Area(contours) => contours.is_empty(),
        Shape::Circle(_, radius) => *radius < LEAST_RADIUS,
        Shape::Point(_) => false,
    }
}
