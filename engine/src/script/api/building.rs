//! What only the rules can do to the level: add walls and places. They take the keys that a scenario writes.

use glam::Vec2;

use super::member::Member;
use super::options::{OptionTable, Options};
use super::targets::point_of;
use crate::base::{Color, Name, Value};
use crate::geometry::Shape;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::limits::{
    A_COST, FURTHEST, LEAST_THICKNESS, PLACE_COLOR, SHAPE_KEYS, SPEED_SHARES, TANGLED, THICKNESS, WALL_COLOR, is_cost,
};
use crate::world::{Addable, Attributes, Barrier, Fixture, Going, MOST_SLOTS, Medium, PlaceSlot, Role, Seating};

/// What a change to the level costs of a call's budget, and what each corner of an outline costs on top.
pub const BUILDING_FUEL: usize = 100;
const CORNER_FUEL: usize = 20;

pub const WALL_OPTIONS: OptionTable = OptionTable {
    class: "WallSpec",
    keys: &[
        "rect",
        "circle",
        "polygon",
        "line",
        "point",
        "thickness",
        "name",
        "seconds",
        "floor",
        "color",
        "tags",
        "public",
        "blocks",
        "height",
    ],
};
pub const PLACE_OPTIONS: OptionTable = OptionTable {
    class: "PlaceSpec",
    keys: &[
        "rect",
        "circle",
        "polygon",
        "line",
        "point",
        "thickness",
        "name",
        "seconds",
        "floor",
        "color",
        "tags",
        "public",
        "cost",
        "speed",
        "region",
        "slots",
        "capacity",
        "queue",
    ],
};

pub const WORLD_MEMBERS: &[Member] = &[
    Member::method("add_wall", 1, add_wall).with_options(0, &WALL_OPTIONS),
    Member::method("add_place", 1, add_place).with_options(0, &PLACE_OPTIONS),
];

fn add_wall(native: &mut Native) -> BindingResult {
    let options = native.options(2, WALL_OPTIONS.keys)?;
    let shape = match read_shape(native, &options)? {
        // As a wall, a point is a post.
        Shape::Point(centre) => Shape::Circle(centre, read_thickness(&options)? / 2.0),
        shape => shape,
    };
    let mut barrier = Barrier::default();
    if !options.get("blocks").is_nil() {
        barrier.blocks =
            read_names(&options, "blocks")?.iter().map(|word| Medium::named(word)).collect::<Result<_, _>>()?;
    }
    barrier.height = options.amount("height")?.filter(|&height| height <= FURTHEST).unwrap_or(barrier.height);
    let wall = Fixture { barrier, ..read_fixture(native, &options, shape, WALL_COLOR)? };
    add(native, Addable::Wall, wall, &options)
}

fn add_place(native: &mut Native) -> BindingResult {
    let options = native.options(2, PLACE_OPTIONS.keys)?;
    let shape = read_shape(native, &options)?;
    let cost = read_number(&options, "cost", A_COST, is_cost)?;
    let speed = read_number(&options, "speed", "a number from 0 to 10", |share| SPEED_SHARES.contains(&share))?;
    let role = if options.flag("region")?.unwrap_or(false) { Role::SearchRegion } else { Role::Ordinary };
    let seating = read_seating(&options)?;
    let place = Fixture {
        going: Going { cost, speed, layer: 0 },
        role,
        seating,
        ..read_fixture(native, &options, shape, PLACE_COLOR)?
    };
    add(native, Addable::Place, place, &options)
}

fn read_seating(options: &Options) -> Result<Seating, String> {
    let list = |key: &str| match options.get(key) {
        Value::Nil => Some(Vec::new()),
        value => items_of(value).filter(|items| items.len() <= MOST_SLOTS),
    };
    let slots: Option<Vec<PlaceSlot>> = list("slots").and_then(|items| items.into_iter().map(as_slot).collect());
    let slots =
        slots.ok_or("`slots` must be a list of up to 1,000 slots, each like `{ at = vec(3, 4), heading_deg = 90 }`")?;
    let queue: Option<Vec<Vec2>> = list("queue").and_then(|items| items.into_iter().map(as_point).collect());
    let is_count = |number: f64| number >= 0.0 && number.fract() == 0.0;
    let capacity = read_number(options, "capacity", "a whole number, 0 or more", is_count)?.map(|count| count as u32);
    if capacity.is_some() && !slots.is_empty() {
        return Err("this place has both `slots` and `capacity`; keep one".into());
    }
    Ok(Seating { slots, capacity, queue: queue.ok_or("`queue` must be a list of up to 1,000 points")? })
}

fn as_slot(value: &Value) -> Option<PlaceSlot> {
    let slot = Options::checked(value.clone(), &["at", "heading_deg"]).ok()?;
    let heading = slot.number("heading_deg").ok()?.map(f32::to_radians);
    Some(PlaceSlot { position: as_point(slot.get("at"))?, heading })
}

fn add(native: &mut Native, kind: Addable, fixture: Fixture, options: &Options) -> BindingResult {
    let seconds = options.amount("seconds")?.map(f64::from);
    native.stack.burn(BUILDING_FUEL)?;
    let id = native.as_builder()?.world.add_fixture(kind, fixture, seconds)?;
    native.give(Value::Handle(id.handle()))
}

/// With no `name`, its name is empty.
fn read_fixture(native: &Native, options: &Options, shape: Shape, default_color: &str) -> Result<Fixture, String> {
    let text = |key: &str| match options.get(key) {
        Value::Nil => Ok(None),
        Value::Text(text) => Ok(Some(text.clone())),
        other => Err(format!("`{key}` must be a string, not {}", other.kind())),
    };
    let public = options.table("public")?;
    let mut tags = read_names(options, "tags")?;
    tags.sort();
    tags.dedup();
    let color = Color::parse(text("color")?.as_deref().unwrap_or(default_color))?;
    let fixture = Fixture::new(text("name")?.unwrap_or_default(), Attributes { color, tags, public }, shape);
    Ok(Fixture { floor: native.floor_in(&options.0)?.unwrap_or_default(), ..fixture })
}

/// A list of names, or one name by itself.
fn read_names(options: &Options, key: &str) -> Result<Vec<Name>, String> {
    let names = match options.get(key) {
        Value::Nil => Some(Vec::new()),
        Value::Text(name) => Some(vec![name.clone()]),
        other => items_of(other).and_then(|items| items.into_iter().map(|item| item.as_text().cloned()).collect()),
    };
    names.ok_or_else(|| format!("`{key}` must be a list of names in quotes"))
}

fn read_number(
    options: &Options,
    key: &str,
    expected: &str,
    accepts: impl Fn(f64) -> bool,
) -> Result<Option<f32>, String> {
    match options.get(key) {
        Value::Nil => Ok(None),
        Value::Number(number) if accepts(*number) => Ok(Some(*number as f32)),
        Value::Number(number) => Err(format!("`{key}` must be {expected}, not {number}")),
        other => Err(format!("`{key}` must be {expected}, not {}", other.kind())),
    }
}

fn read_thickness(options: &Options) -> Result<f32, String> {
    let is_usable = |metres: f64| (LEAST_THICKNESS..=FURTHEST.into()).contains(&metres);
    Ok(read_number(options, "thickness", "a number of metres, 0.005 or more", is_usable)?.unwrap_or(THICKNESS))
}

fn read_shape(native: &Native, options: &Options) -> Result<Shape, String> {
    let mut given = SHAPE_KEYS.into_iter().filter(|key| !options.get(key).is_nil());
    let (Some(key), None) = (given.next(), given.next()) else {
        return Err(format!("give exactly one shape, of: {}", SHAPE_KEYS.join(", ")));
    };
    let value = options.get(key);
    let expected = |form: &str| format!("`{key}` must be {form}, in metres up to {FURTHEST}");
    let outline = |fewest: usize| {
        let points: Option<Vec<Vec2>> = items_of(value).and_then(|items| items.into_iter().map(as_point).collect());
        let points = points
            .filter(|points| points.len() >= fewest)
            .ok_or_else(|| expected(&format!("a list of {fewest} or more points")))?;
        native.stack.burn(CORNER_FUEL * points.len())?;
        if Shape::is_tangled(&points) { Err(format!("the `{key}` {TANGLED}")) } else { Ok(points) }
    };
    let shape = match key {
        "rect" => Shape::rect(as_coordinates(value).ok_or_else(|| expected("{ x, y, width, height }"))?),
        "circle" => {
            let [x, y, radius] = as_coordinates(value).ok_or_else(|| expected("{ x, y, radius }"))?;
            Shape::Circle(Vec2::new(x, y), radius)
        }
        "polygon" => Shape::polygon(outline(3)?),
        "line" => Shape::line(&outline(2)?, read_thickness(options)?),
        _ => Shape::Point(as_point(value).ok_or_else(|| expected("a vector or { x, y }"))?),
    };
    if shape.covers_no_ground() {
        return Err(format!("the `{key}` covers no ground; give it a size above zero"));
    }
    Ok(shape)
}

fn items_of(value: &Value) -> Option<Vec<&Value>> {
    Some(value.as_table()?.as_list()?.collect())
}

fn as_point(value: &Value) -> Option<Vec2> {
    let point = if let Value::Vector(point) = value { *point } else { point_of(value.as_table()?)? };
    point.abs().cmple(Vec2::splat(FURTHEST)).all().then_some(point)
}

/// A vector may stand for two of the numbers, as in `{ agent.position, 2 }`.
fn as_coordinates<const N: usize>(value: &Value) -> Option<[f32; N]> {
    let mut numbers = Vec::new();
    for item in items_of(value)? {
        match item {
            Value::Vector(pair) => numbers.extend(pair.to_array()),
            other => numbers.push(other.as_number()? as f32),
        }
    }
    numbers.iter().all(|number| number.abs() <= FURTHEST).then(|| numbers.try_into().ok())?
}
