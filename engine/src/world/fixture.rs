//! The things that a level is made of.

use glam::Vec2;

use crate::base::{Color, Name, Table};
use crate::geometry::Shape;

/// What walls, doors, places and groups all carry.
#[derive(Clone, Debug, PartialEq)]
pub struct Attributes {
    pub color: Color,
    /// Sorted.
    pub tags: Vec<Name>,
    pub public: Table,
}

/// A wall, a place, or a door's frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub name: Name,
    pub attributes: Attributes,
    pub shape: Shape,
    pub position: Vec2,
    /// False once a reload has taken it away. It keeps its slot, for the handles that agents still hold.
    pub present: bool,
}

impl Fixture {
    pub fn new(name: Name, look: Attributes, shape: Shape) -> Self {
        Self { name, attributes: look, position: shape.centre(), shape, present: true }
    }

    pub fn absent(name: Name, position: Vec2) -> Self {
        let look = Attributes { color: Color::named("gray"), tags: Vec::new(), public: Table::default() };
        Self { present: false, ..Self::new(name, look, Shape::Point(position)) }
    }
}
