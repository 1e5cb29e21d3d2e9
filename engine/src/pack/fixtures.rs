//! `[walls.*]`, `[doors.*]` and `[places.*]`.

use glam::Vec2;

use super::fields::{FURTHEST, Fields};
use crate::base::Name;
use crate::geometry::{Segment, Shape};
use crate::world::{Door, Fixture};

const SHAPES: [&str; 5] = ["rect", "circle", "polygon", "line", "point"];
const LOOK: [&str; 3] = ["color", "tags", "public"];
pub const WALL_COLOR: &str = "slategray";

pub fn wall(name: Name, fields: &Fields) -> Option<Fixture> {
    let shape = match shape(&name, fields)? {
        // As a wall, a point is a post.
        Shape::Point(at) => Shape::Circle(at, thickness(fields) / 2.0),
        shape => shape,
    };
    Some(Fixture::new(name, fields.look(WALL_COLOR), shape))
}

pub fn place(name: Name, fields: &Fields) -> Option<Fixture> {
    shape(&name, fields).map(|shape| Fixture::new(name, fields.look("mediumseagreen"), shape))
}

pub fn door(name: Name, fields: &Fields) -> Option<Door> {
    fields.allow(&[&LOOK[..], &["line", "open", "locked", "swing_seconds"]].concat());
    if fields.node.get("line").is_none() {
        fields.complain("line", format!("door `{name}` needs `line = [[x, y], [x, y]]`, hinge first"));
    }
    let line = match fields.points("line", 2)?[..] {
        [hinge, tip] if (0.1..=50.0).contains(&hinge.distance(tip)) => Segment::new(hinge, tip),
        _ => {
            fields.complain(
                "line",
                format!("the `line` of door `{name}` must be two points, from 0.1 to 50 metres apart"),
            );
            return None;
        }
    };
    Some(Door {
        frame: Fixture::new(name, fields.look("peru"), Shape::Point(line.middle())),
        line,
        starts_open: fields.flag("open").unwrap_or(false),
        starts_locked: fields.flag("locked").unwrap_or(false),
        swing_seconds: fields.float("swing_seconds", 0.05, 600.0).unwrap_or(0.6),
        limits: [0.0; 2],
    })
}

fn thickness(fields: &Fields) -> f32 {
    fields.float("thickness", 0.005, FURTHEST).unwrap_or(0.2)
}

fn shape(name: &str, fields: &Fields) -> Option<Shape> {
    fields.allow(&[&SHAPES[..], &LOOK, &["thickness"]].concat());
    let Some(key) = fields.one_of(&SHAPES) else {
        // A misspelt shape has already been answered with its right name.
        if fields.node.entries().iter().all(|(key, _)| LOOK.contains(&key.as_str()) || key == "thickness") {
            fields.findings.error(&fields.node.spot, format!("`{name}` needs a shape, one of: {}", SHAPES.join(", ")));
        }
        return None;
    };
    let shape = match key {
        "rect" => fields.coordinates(key, "[x, y, width, height]").map(|[x, y, width, height]| {
            let corners = Shape::rectangle(Vec2::new(x, y), Vec2::new(x + width.max(0.0), y + height.max(0.0)));
            Shape::polygon(corners)
        }),
        "circle" => {
            fields.coordinates(key, "[x, y, radius]").map(|[x, y, radius]| Shape::Circle(Vec2::new(x, y), radius))
        }
        "polygon" => fields.points(key, 3).map(Shape::polygon),
        "line" => fields.points(key, 2).map(|points| Shape::line(&points, thickness(fields))),
        _ => fields.coordinates(key, "[x, y]").map(|point| Shape::Point(point.into())),
    }?;
    if matches!(&shape, Shape::Area(contours) if contours.is_empty()) || matches!(shape, Shape::Circle(_, ..0.005)) {
        fields.complain(key, format!("the `{key}` of `{name}` covers no ground; give it a size above zero"));
        return None;
    }
    Some(shape)
}
