//! `[walls.*]`, `[doors.*]` and `[places.*]`.

use glam::Vec2;

use crate::base::Name;
use crate::config::fields::{FURTHEST, Fields};
use crate::geometry::{Segment, Shape};
use crate::world::{Attributes, Door, Fixture};

const SHAPES: [&str; 5] = ["rect", "circle", "polygon", "line", "point"];
const LOOK: [&str; 3] = ["color", "tags", "public"];
const DOOR: [&str; 4] = ["line", "open", "locked", "swing_seconds"];
pub const WALL_COLOR: &str = "slategray";
pub const PLACE_COLOR: &str = "mediumseagreen";
pub const DOOR_COLOR: &str = "peru";
/// Metres.
pub const DOOR_LENGTHS: std::ops::RangeInclusive<f32> = 0.1..=50.0;
pub const TANGLED: &str =
    "has more than 10,000 points, or crosses itself more than 1,000 times; draw it as several simpler ones";
pub const SWING_SECONDS: f32 = 0.6;

// In each of these, `drawn` is what the map has by the same name, and gives whatever the table leaves out.

pub fn wall(name: Name, fields: &Fields, drawn: Option<Fixture>) -> Option<Fixture> {
    let shape = match shape(&name, fields, drawn.as_ref())? {
        // As a wall, a point is a post.
        Shape::Point(at) => Shape::Circle(at, thickness(fields) / 2.0),
        shape => shape,
    };
    Some(Fixture::new(name, look(fields, WALL_COLOR, drawn), shape))
}

pub fn place(name: Name, fields: &Fields, drawn: Option<Fixture>) -> Option<Fixture> {
    shape(&name, fields, drawn.as_ref()).map(|shape| Fixture::new(name, look(fields, PLACE_COLOR, drawn), shape))
}

pub fn door(name: Name, fields: &Fields, drawn: Option<Door>) -> Option<Door> {
    fields.allow(&[&LOOK[..], &DOOR].concat());
    let line = match (fields.node.get("line"), &drawn) {
        (None, Some(drawn)) => drawn.line,
        (None, None) => {
            fields.complain("line", format!("door `{name}` needs `line = [[x, y], [x, y]]`, hinge first"));
            return None;
        }
        (Some(_), _) => match fields.points("line", 2)?[..] {
            [hinge, tip] if DOOR_LENGTHS.contains(&hinge.distance(tip)) => Segment::new(hinge, tip),
            _ => {
                fields.complain(
                    "line",
                    format!("the `line` of door `{name}` must be two points, from 0.1 to 50 metres apart"),
                );
                return None;
            }
        },
    };
    let (open, locked, seconds) =
        drawn.as_ref().map_or((false, false, SWING_SECONDS), |it| (it.starts_open, it.starts_locked, it.swing_seconds));
    Some(Door {
        frame: Fixture::new(name, look(fields, DOOR_COLOR, drawn.map(|it| it.frame)), Shape::Point(line.middle())),
        line,
        starts_open: fields.flag("open").unwrap_or(open),
        starts_locked: fields.flag("locked").unwrap_or(locked),
        swing_seconds: fields.float("swing_seconds", 0.05, 600.0).unwrap_or(seconds),
        limits: [0.0; 2],
    })
}

fn look(fields: &Fields, usual_color: &str, drawn: Option<Fixture>) -> Attributes {
    let own = fields.look(usual_color);
    let Some(Fixture { look: mut drawn, .. }) = drawn else { return own };
    own.public.fields().for_each(|(key, value)| drawn.public.set(key, value.clone()));
    drawn.tags.extend(own.tags);
    drawn.tags.sort();
    drawn.tags.dedup();
    Attributes { color: if fields.node.get("color").is_some() { own.color } else { drawn.color }, ..drawn }
}

fn thickness(fields: &Fields) -> f32 {
    fields.float("thickness", 0.005, FURTHEST).unwrap_or(0.2)
}

fn shape(name: &str, fields: &Fields, drawn: Option<&Fixture>) -> Option<Shape> {
    fields.allow(&[&SHAPES[..], &LOOK, &["thickness"]].concat());
    let Some(key) = fields.one_of(&SHAPES) else {
        if let Some(drawn) = drawn {
            return Some(drawn.shape.clone());
        }
        // A misspelt shape has already been answered with its right name.
        if fields.node.entries().iter().all(|(key, _)| LOOK.contains(&key.as_str()) || key == "thickness") {
            fields.findings.error(&fields.node.span, format!("`{name}` needs a shape, one of: {}", SHAPES.join(", ")));
        }
        return None;
    };
    let points = |fewest: usize| {
        let points = fields.points(key, fewest)?;
        if Shape::is_tangled(&points) {
            fields.complain(key, format!("the `{key}` of `{name}` {TANGLED}"));
            return None;
        }
        Some(points)
    };
    let shape = match key {
        "rect" => fields.coordinates(key, "[x, y, width, height]").map(|[x, y, width, height]| {
            let corners = Shape::rectangle(Vec2::new(x, y), Vec2::new(x + width.max(0.0), y + height.max(0.0)));
            Shape::polygon(corners)
        }),
        "circle" => {
            fields.coordinates(key, "[x, y, radius]").map(|[x, y, radius]| Shape::Circle(Vec2::new(x, y), radius))
        }
        "polygon" => points(3).map(Shape::polygon),
        "line" => points(2).map(|points| Shape::line(&points, thickness(fields))),
        _ => fields.coordinates(key, "[x, y]").map(|point| Shape::Point(point.into())),
    }?;
    if matches!(&shape, Shape::Area(contours) if contours.is_empty()) || matches!(shape, Shape::Circle(_, ..0.005)) {
        fields.complain(key, format!("the `{key}` of `{name}` covers no ground; give it a size above zero"));
        return None;
    }
    Some(shape)
}
