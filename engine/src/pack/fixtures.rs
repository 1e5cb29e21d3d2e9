//! `[walls.*]`, `[doors.*]` and `[places.*]`.
//!
//! In each function `drawn` is what the map has by the same name. It gives whatever the table leaves out.

use glam::Vec2;

use super::seating::read_seating;
use crate::base::{Code, FloorId, Name};
use crate::config::{Fields, NamedTable, Node};
use crate::geometry::{Segment, Shape};
use crate::world::limits::{
    DOOR_COLOR, DOOR_LENGTHS, FURTHEST, LEAST_THICKNESS, PLACE_COLOR, QUICKEST_SWING_SECONDS, SHAPE_KEYS,
    SLOWEST_SWING_SECONDS, SPEED_SHARES, SWING_SECONDS, TANGLED, THICKNESS, WALL_COLOR,
};
use crate::world::{Attributes, Barrier, Door, Fixture, FloorDef, Medium, Role, floor_named};

const ATTRIBUTE_KEYS: [&str; 4] = ["color", "tags", "public", "floor"];
const DOOR_KEYS: [&str; 4] = ["line", "open", "locked", "swing_seconds"];
const BARRIER_KEYS: [&str; 2] = ["blocks", "height"];
const PLACE_KEYS: [&str; 6] = ["cost", "speed", "region", "slots", "capacity", "queue"];

pub fn read_wall(table: &NamedTable, drawn: Option<Fixture>, floors: &[FloorDef]) -> Option<Fixture> {
    let shape = match read_shape(table, drawn.as_ref(), &BARRIER_KEYS)? {
        // As a wall, a point is a post.
        Shape::Point(centre) => Shape::Circle(centre, read_thickness(&table.fields) / 2.0),
        shape => shape,
    };
    let barrier = read_barrier(&table.fields, drawn.as_ref());
    Some(Fixture { barrier, ..read_fixture(table, shape, WALL_COLOR, drawn, floors) })
}

pub fn read_place(table: &NamedTable, drawn: Option<Fixture>, floors: &[FloorDef]) -> Option<Fixture> {
    let fields = &table.fields;
    let shape = read_shape(table, drawn.as_ref(), &PLACE_KEYS)?;
    let mut going = drawn.as_ref().map(|place| place.going).unwrap_or_default();
    going.cost = fields.cost("cost").or(going.cost);
    going.speed = fields.float("speed", *SPEED_SHARES.start(), *SPEED_SHARES.end() as f32).or(going.speed);
    let is_drawn_region = drawn.as_ref().is_some_and(|place| place.role == Role::SearchRegion);
    let role = if fields.flag("region").unwrap_or(is_drawn_region) { Role::SearchRegion } else { Role::Ordinary };
    Some(Fixture {
        going,
        role,
        seating: read_seating(table),
        ..read_fixture(table, shape, PLACE_COLOR, drawn, floors)
    })
}

/// What walls, doors and places have in common.
fn read_fixture(
    table: &NamedTable,
    shape: Shape,
    default_color: &str,
    drawn: Option<Fixture>,
    floors: &[FloorDef],
) -> Fixture {
    let floor = read_floor(&table.fields, "floor", floors).or(drawn.as_ref().map(|fixture| fixture.floor));
    let attributes = read_attributes(&table.fields, default_color, drawn);
    Fixture { floor: floor.unwrap_or_default(), ..Fixture::new(table.name.clone(), attributes, shape) }
}

fn read_barrier(fields: &Fields, drawn: Option<&Fixture>) -> Barrier {
    let mut barrier = drawn.map(|fixture| fixture.barrier).unwrap_or_default();
    if fields.has("blocks") {
        let medium = |word: &Name| Medium::named(word).map_err(|message| fields.complain("blocks", message)).ok();
        barrier.blocks = fields.names("blocks").iter().filter_map(medium).collect();
    }
    let as_height = |node: &Node| node.as_number().filter(|&metres| metres >= 0.0);
    let height = fields.read("height", || "a number of metres, 0 or more".into(), as_height);
    barrier.height = height.map_or(barrier.height, |metres| metres as f32);
    barrier
}

pub fn read_door(table: &NamedTable, drawn: Option<Door>, floors: &[FloorDef]) -> Option<Door> {
    let fields = &table.fields;
    fields.allow(&[&ATTRIBUTE_KEYS[..], &DOOR_KEYS, &BARRIER_KEYS].concat());
    let line = read_door_line(table, drawn.as_ref())?;
    let drawn_open = drawn.as_ref().is_some_and(|door| door.starts_open);
    let drawn_locked = drawn.as_ref().is_some_and(|door| door.starts_locked);
    let drawn_seconds = drawn.as_ref().map_or(SWING_SECONDS, |door| door.swing_seconds);
    let drawn_frame = drawn.map(|door| door.frame);
    let barrier = read_barrier(fields, drawn_frame.as_ref());
    Some(Door {
        frame: Fixture { barrier, ..read_fixture(table, Shape::Point(line.middle()), DOOR_COLOR, drawn_frame, floors) },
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

/// `own_keys` are those that only this kind of fixture has.
fn read_shape(table: &NamedTable, drawn: Option<&Fixture>, own_keys: &[&str]) -> Option<Shape> {
    let NamedTable { name, fields } = table;
    let known_keys = [&SHAPE_KEYS[..], &ATTRIBUTE_KEYS, &["thickness"], own_keys].concat();
    fields.allow(&known_keys);
    let Some(key) = fields.one_of(&SHAPE_KEYS) else {
        // An unknown key may be a misspelt shape, which has already been answered with its right name.
        let knows_every_key = fields.node.keys().all(|key| known_keys.contains(&key.as_str()));
        if drawn.is_none() && knows_every_key {
            let message = format!("`{name}` needs a shape, one of: {}", SHAPE_KEYS.join(", "));
            fields.complain_of_table(Code::MissingKey, message);
        }
        return drawn.map(|fixture| fixture.shape.clone());
    };
    read_shape_under(table, key)
}

/// `key` is one of the keys for a shape.
pub fn read_shape_under(table: &NamedTable, key: &str) -> Option<Shape> {
    let NamedTable { name, fields } = table;
    let shape = match key {
        "rect" => Shape::rect(fields.coordinates(key, "[x, y, width, height]")?),
        "circle" => {
            let [x, y, radius] = fields.coordinates(key, "[x, y, radius]")?;
            Shape::Circle(Vec2::new(x, y), radius)
        }
        "polygon" => Shape::polygon(read_outline(table, key, 3)?),
        "line" => Shape::line(&read_outline(table, key, 2)?, read_thickness(fields)),
        _ => Shape::Point(fields.coordinates(key, "[x, y]")?.into()),
    };
    if shape.covers_no_ground() {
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

/// The floor that a key names; `None` if the key is absent or wrong.
pub fn read_floor(fields: &Fields, key: &str, floors: &[FloorDef]) -> Option<FloorId> {
    floor_named(floors, &fields.text(key)?).map_err(|message| fields.complain_as(Code::UnknownName, key, message)).ok()
}
