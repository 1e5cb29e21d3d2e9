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

/// What to say if a name that is given as a target is a tag of some of these. `noun` is `place`, `door` or `wall`.
pub fn tag_is_no_target<'a>(name: &str, noun: &str, fixtures: impl IntoIterator<Item = &'a Fixture>) -> Option<String> {
    let has_tag = |fixture: &&Fixture| fixture.present && fixture.attributes.tags.iter().any(|tag| tag == name);
    let first = &fixtures.into_iter().find(has_tag)?.name;
    Some(format!(
        "`{name}` is a tag, and not the name of a {noun}; name one, such as `{first}`, or pick from \
         `world:{noun}s(\"{name}\")`"
    ))
}
