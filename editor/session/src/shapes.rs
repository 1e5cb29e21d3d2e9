//! The points that a table of a scenario holds: their outlines, the handles that drag them, and moving them.

use serde::{Deserialize, Serialize};
use zaroff_engine::Vec2;
use zaroff_engine::inspect::TomlValue;

/// The keys that hold points, in a table of any kind.
const KEYS: [&str; 9] = ["rect", "circle", "polygon", "line", "point", "at", "from", "to", "queue"];
/// The radius of the ring round a lone point, in metres.
const RING_RADIUS: f32 = 0.3;
const RING_CORNERS: usize = 32;
/// The steps in a metre to which numbers are rounded.
const STEPS: f64 = 1000.0;

/// A line that shows where something is.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// Its corners.
    pub points: Vec<Vec2>,
    /// Whether the last is joined to the first.
    pub is_closed: bool,
}

/// A point by which a shape can be changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handle {
    /// The key whose value it changes.
    pub key: String,
    /// What it changes of that.
    pub grip: Grip,
    /// Where it is.
    pub position: Vec2,
}

/// What dragging a [`Handle`] does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grip {
    /// It moves a corner of a rectangle, and the opposite one stays.
    Corner {
        /// Where that is.
        opposite: Vec2,
    },
    /// It sets a circle's radius.
    Radius,
    /// It moves a point, by its place in a list.
    Vertex(usize),
    /// It adds a point, at this place in a list.
    NewVertex(usize),
}

/// The value of one of the `KEYS`.
pub(crate) enum Shape {
    Rect { corner: Vec2, size: Vec2 },
    Circle { centre: Vec2, radius: f32 },
    Point(Vec2),
    Points(Vec<Vec2>),
}

fn numbers(numbers: &[f32]) -> TomlValue {
    // Adding 0 turns a negative zero into a plain one.
    let rounded = |&metres: &f32| TomlValue::Number((f64::from(metres) * STEPS).round() / STEPS + 0.0);
    TomlValue::List(numbers.iter().map(rounded).collect())
}

fn read_numbers(value: &TomlValue) -> Option<Vec<f32>> {
    value.items().iter().map(|item| Some(item.as_number()? as f32)).collect()
}

impl Shape {
    /// `None` for anything else that such a key can hold, such as the selectors of an `at`.
    pub fn read(value: &TomlValue) -> Option<Self> {
        let read_point = |item: &TomlValue| <[f32; 2]>::try_from(read_numbers(item)?).ok().map(Vec2::from);
        match read_numbers(value).as_deref() {
            Some(&[x, y]) => Some(Self::Point(Vec2::new(x, y))),
            Some(&[x, y, radius]) => Some(Self::Circle { centre: Vec2::new(x, y), radius }),
            Some(&[x, y, width, height]) => {
                Some(Self::Rect { corner: Vec2::new(x, y), size: Vec2::new(width, height) })
            }
            Some(_) => None,
            None => value.items().iter().map(read_point).collect::<Option<_>>().map(Self::Points),
        }
    }

    pub fn rect_between(from: Vec2, to: Vec2) -> Self {
        Self::Rect { corner: from.min(to), size: (to - from).abs() }
    }

    pub fn to_toml(&self) -> TomlValue {
        match self {
            Self::Rect { corner, size } => numbers(&[corner.x, corner.y, size.x, size.y]),
            Self::Circle { centre, radius } => numbers(&[centre.x, centre.y, *radius]),
            Self::Point(point) => numbers(&point.to_array()),
            Self::Points(points) => TomlValue::List(points.iter().map(|point| numbers(&point.to_array())).collect()),
        }
    }

    pub fn moved(self, by: Vec2) -> Self {
        match self {
            Self::Rect { corner, size } => Self::Rect { corner: corner + by, size },
            Self::Circle { centre, radius } => Self::Circle { centre: centre + by, radius },
            Self::Point(point) => Self::Point(point + by),
            Self::Points(points) => Self::Points(points.into_iter().map(|point| point + by).collect()),
        }
    }

    pub fn dragged(self, grip: Grip, to: Vec2) -> Self {
        match (self, grip) {
            (_, Grip::Corner { opposite }) => Self::rect_between(opposite, to),
            (Self::Circle { centre, .. }, _) => Self::Circle { centre, radius: centre.distance(to) },
            (Self::Points(mut points), Grip::Vertex(index)) if index < points.len() => {
                if index == 0 && is_loop(&points) {
                    *points.last_mut().expect("a loop has points") = to;
                }
                points[index] = to;
                Self::Points(points)
            }
            (Self::Points(mut points), Grip::NewVertex(index)) if index <= points.len() => {
                points.insert(index, to);
                Self::Points(points)
            }
            (Self::Point(_), _) => Self::Point(to),
            (other, _) => other,
        }
    }

    pub fn without_vertex(self, index: usize) -> Self {
        let Self::Points(mut points) = self else { return self };
        if index == 0 && is_loop(&points) {
            *points.last_mut().expect("a loop has points") = points[1];
        }
        if index < points.len() {
            points.remove(index);
        }
        Self::Points(points)
    }
}

/// Whether a line ends where it began.
pub(crate) fn is_loop(points: &[Vec2]) -> bool {
    points.len() > 2 && points.first() == points.last()
}

pub(crate) fn middle(points: &[Vec2]) -> Vec2 {
    points.iter().sum::<Vec2>() / points.len() as f32
}

/// In order round it.
pub(crate) fn corners(from: Vec2, to: Vec2) -> [Vec2; 4] {
    [from, from.with_x(to.x), to, to.with_x(from.x)]
}

/// Each key of a table that holds points, with its shape.
pub(crate) fn shapes_in(table: &TomlValue) -> impl Iterator<Item = (&'static str, Shape)> {
    KEYS.into_iter().filter_map(|key| Some((key, Shape::read(table.get(key)?)?)))
}

fn ring(centre: Vec2, radius: f32) -> Outline {
    let corner = |index| centre + Vec2::from_angle(std::f32::consts::TAU * index as f32 / RING_CORNERS as f32) * radius;
    Outline { points: (0..RING_CORNERS).map(corner).collect(), is_closed: true }
}

pub(crate) fn outlines(table: &TomlValue) -> Vec<Outline> {
    let mut outlines = Vec::new();
    for (key, shape) in shapes_in(table) {
        match shape {
            Shape::Rect { corner, size } => {
                outlines.push(Outline { points: corners(corner, corner + size).into(), is_closed: true });
            }
            Shape::Circle { centre, radius } => outlines.push(ring(centre, radius)),
            Shape::Point(point) => outlines.push(ring(point, RING_RADIUS)),
            Shape::Points(points) if key == "at" => outlines.extend(points.iter().map(|&at| ring(at, RING_RADIUS))),
            Shape::Points(points) => outlines.push(Outline { points, is_closed: key == "polygon" }),
        }
    }
    outlines
}

/// With `can_bend`, there are also handles between the vertices, which add one.
pub(crate) fn handles(table: &TomlValue, can_bend: bool) -> Vec<Handle> {
    let mut handles = Vec::new();
    for (key, shape) in shapes_in(table) {
        let mut add = |grip: Grip, position: Vec2| handles.push(Handle { key: key.into(), grip, position });
        match shape {
            Shape::Rect { corner, size } => {
                let corners = corners(corner, corner + size);
                for (index, &position) in corners.iter().enumerate() {
                    add(Grip::Corner { opposite: corners[(index + 2) % 4] }, position);
                }
            }
            Shape::Circle { centre, radius } => add(Grip::Radius, centre + Vec2::X * radius),
            Shape::Point(point) => add(Grip::Vertex(0), point),
            Shape::Points(points) => {
                let distinct = points.len() - usize::from(is_loop(&points));
                for (index, &point) in points.iter().enumerate().take(distinct) {
                    add(Grip::Vertex(index), point);
                    let next = points.get(index + 1).or(points.first().filter(|_| key == "polygon"));
                    if let Some(&next) = next.filter(|_| can_bend && key != "at") {
                        add(Grip::NewVertex(index + 1), point.midpoint(next));
                    }
                }
            }
        }
    }
    handles
}

impl Outline {
    /// Whether a point is inside it, or within some metres of it.
    pub fn is_at(&self, point: Vec2, slack: f32) -> bool {
        let closing = self.points.first().filter(|_| self.is_closed);
        let mut is_inside = false;
        for (&from, &to) in self.points.iter().zip(self.points.iter().skip(1).chain(closing)) {
            let along = ((point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON)).clamp(0.0, 1.0);
            if from.lerp(to, along).distance(point) <= slack {
                return true;
            }
            let crosses_level = (from.y > point.y) != (to.y > point.y);
            is_inside ^= crosses_level && point.x < from.lerp(to, (point.y - from.y) / (to.y - from.y)).x;
        }
        is_inside && self.is_closed
    }
}
