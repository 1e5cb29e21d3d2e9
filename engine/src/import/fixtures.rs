//! The walls, doors and places that chosen features become.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::form::Form;
use super::labels::{Labels, is_set};
use super::outlines::{NamedOutline, named_outlines, tile_labels};
use super::properties;
use super::scale::MapScale;
use super::selection::ChosenFeature;
use crate::base::{Code, Color, Table, Value};
use crate::config::Fields;
use crate::geometry::{Segment, Shape, intersect, subtract};
use crate::world::limits::{
    DOOR_COLOR, DOOR_LENGTHS, PLACE_COLOR, QUICKEST_SWING_SECONDS, SLOWEST_SWING_SECONDS, SWING_SECONDS, WALL_COLOR,
};
use crate::world::{Attributes, Barrier, Door, Fixture, Media, Role};

/// Metres. The end of a door counts as being at a wall if it is nearer to one than this.
const DOORPOST_REACH: f32 = 0.1;
/// An outline counts as square if its width is more than this share of its length.
const NEARLY_SQUARE: f32 = 0.8;

/// A wall that has no name in its level. It is called `map.1`, `map.2` and so on.
pub fn numbered_wall(number: usize, shape: Shape, color: Color) -> Fixture {
    let attributes = Attributes { color, tags: Vec::new(), public: Table::default() };
    Fixture::new(format!("map.{number}").into(), attributes, shape)
}

/// A wall for each object, and then one for each connected patch of tiles of one colour and barrier. What lies outside the world
/// is cut off.
pub fn walls(chosen: Vec<ChosenFeature>, scale: MapScale, world_size: Vec2, world: &Fields) -> Vec<Fixture> {
    let border = [Shape::rectangle(Vec2::ZERO, world_size)];
    let clip = |shape: Shape| {
        let contours = intersect(&shape.contours(), &border);
        (!contours.is_empty()).then_some(Shape::Area(contours))
    };
    let (objects, tiles): (Vec<_>, Vec<_>) = chosen.into_iter().partition(|it| it.feature.object.is_some());

    let mut walls = Vec::new();
    for outline in named_outlines(objects, scale) {
        if !matches!(outline.shape, Shape::Point(_))
            && let Some(shape) = clip(outline.shape)
        {
            let barrier = properties::barrier(&outline.labels, &outline.name, world);
            walls.push(Fixture {
                barrier,
                ..Fixture::new(outline.name, attributes(&outline.labels, WALL_COLOR, scale), shape)
            });
        }
    }

    let mut tiles_by_look = BTreeMap::<TileLook, (Barrier, Vec<ChosenFeature>)>::new();
    for tile in tiles {
        let barrier = properties::barrier(&tile_labels(&tile), &tile.feature.title(), world);
        let rgba = color(&tile.feature.labels, WALL_COLOR).rgba;
        let look = TileLook { rgba, blocks: barrier.blocks, height_bits: barrier.height.to_bits() };
        tiles_by_look.entry(look).or_insert((barrier, Vec::new())).1.push(tile);
    }
    let mut number = 0;
    for (barrier, tiles) in tiles_by_look.into_values() {
        let color = color(&tiles[0].feature.labels, WALL_COLOR);
        for shape in scale.connected_areas(&tiles).into_iter().map(Shape::Area).filter_map(clip) {
            number += 1;
            walls.push(Fixture { barrier, ..numbered_wall(number, shape, color.clone()) });
        }
    }
    walls
}

/// What tiles must share to be one wall.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TileLook {
    rgba: [u8; 4],
    blocks: Media,
    height_bits: u32,
}

/// The wall `map.outside`, which fills what no map of a Tiled world covers. `None` if there is no such gap.
pub fn wall_between_maps(map_outlines: &[Form], scale: MapScale, world_size: Vec2) -> Option<Fixture> {
    if map_outlines.is_empty() {
        return None;
    }
    let maps = map_outlines.iter().flat_map(|outline| Shape::polygon(scale.points(outline, DVec2::ZERO)).contours());
    let gaps = subtract(&[Shape::rectangle(Vec2::ZERO, world_size)], &maps.collect::<Vec<_>>());
    let attributes = attributes(&Labels::default(), WALL_COLOR, scale);
    (!gaps.is_empty()).then(|| Fixture::new("map.outside".into(), attributes, Shape::Area(gaps)))
}

/// A door that is too short or too long is complained of in `world`, and left out.
pub fn doors(chosen: Vec<ChosenFeature>, scale: MapScale, walls: &[Fixture], world: &Fields) -> Vec<Door> {
    let mut doors = Vec::new();
    for NamedOutline { name, labels, shape, path } in named_outlines(chosen, scale) {
        let line = match (&path[..], &shape) {
            (&[hinge, .., tip], _) => Some(Segment::new(hinge, tip)),
            (_, Shape::Area(contours)) => contours.first().map(|outline| door_line(outline, walls)),
            _ => None,
        };
        let Some(line) = line.filter(|line| DOOR_LENGTHS.contains(&line.vector().length())) else {
            let limits = format!("from {} to {} metres wide", DOOR_LENGTHS.start(), DOOR_LENGTHS.end());
            let advice = "draw it as a line or a rectangle across its doorway";
            world.complain_as(Code::BadLevel, "doors", format!("the door `{name}` must be {limits}; {advice}"));
            continue;
        };
        properties::warn_of_misspelt(&labels, &name, "locked", world);
        let swing_seconds = match labels.number_setting("swing_seconds") {
            Some(seconds) => (seconds as f32).clamp(QUICKEST_SWING_SECONDS as f32, SLOWEST_SWING_SECONDS),
            None => SWING_SECONDS,
        };
        let barrier = properties::barrier(&labels, &name, world);
        doors.push(Door {
            frame: Fixture {
                barrier,
                ..Fixture::new(name, attributes(&labels, DOOR_COLOR, scale), Shape::Point(line.middle()))
            },
            line,
            starts_open: labels.setting("open").is_some_and(is_set),
            starts_locked: labels.setting("locked").is_some_and(is_set),
            swing_seconds,
            limits: Default::default(),
        });
    }
    doors
}

/// The line of a door that fills an outline. It runs along the outline's length or, if that is about square, from wall
/// to wall.
fn door_line(outline: &[Vec2], walls: &[Fixture]) -> Segment {
    let corners = if outline.len() == 4 {
        outline.to_vec()
    } else {
        let bounds = Shape::Area(vec![outline.to_vec()]).bounding_box();
        Shape::rectangle(bounds.low, bounds.high)
    };
    let middle_of_side = |side: usize| corners[side].midpoint(corners[(side + 1) % 4]);
    let mut axes = [0, 1].map(|side| Segment::new(middle_of_side(side), middle_of_side(side + 2)));
    axes.sort_by(|a, b| b.vector().length().total_cmp(&a.vector().length()));
    let [long, short] = axes;

    let is_at_wall = |end: &Vec2| walls.iter().any(|wall| wall.shape.distance_to(*end) < DOORPOST_REACH);
    let ends_at_walls = |line: Segment| [line.a, line.b].into_iter().filter(is_at_wall).count();
    let is_square = short.vector().length() > NEARLY_SQUARE * long.vector().length();
    let line = if is_square && ends_at_walls(short) > ends_at_walls(long) { short } else { long };
    // The hinge is the end that is nearer to the top left.
    if line.vector().element_sum() < 0.0 { Segment::new(line.b, line.a) } else { line }
}

pub fn places(chosen: Vec<ChosenFeature>, scale: MapScale, world: &Fields) -> Vec<Fixture> {
    let mut places = Vec::new();
    for NamedOutline { name, labels, shape, path } in named_outlines(chosen, scale) {
        let mut attributes = attributes(&labels, PLACE_COLOR, scale);
        if !path.is_empty() {
            attributes.public.set("points", Value::Table(Table::list(path.into_iter().map(Value::Vector))));
        }
        let going = properties::going(&labels, &name, world);
        let role =
            if labels.setting("region") == Some(&Value::Bool(true)) { Role::SearchRegion } else { Role::Ordinary };
        places.push(Fixture { going, role, ..Fixture::new(name, attributes, shape) });
    }
    places
}

fn color(labels: &Labels, default_color: &str) -> Color {
    let written = labels.setting("color").and_then(Value::as_text);
    written.and_then(|name| Color::of(name)).unwrap_or_else(|| Color::named(default_color))
}

fn attributes(labels: &Labels, default_color: &str, scale: MapScale) -> Attributes {
    let mut tags = labels.listed_words("tags");
    for word in labels.names.iter().chain(&labels.classes).chain(labels.layers.first()) {
        tags.extend([word.clone(), word.trim().into()]);
    }
    tags.sort();
    tags.dedup();
    Attributes { color: color(labels, default_color), tags, public: scale.table(&labels.properties) }
}
