//! A level as plain data. A scenario's TOML, a map from another program and a game all describe a level this way.

use glam::Vec2;

use super::door::Door;
use super::fixture::{Fixture, FixtureId};
use super::link::Link;
use crate::base::Name;
use crate::geometry::{Contour, Shape, Space};

/// The name of the floor that `[world]` describes.
pub const GROUND: &str = "ground";

/// A wall's, a door's, a place's, a link's or a floor's index here is its id in the level.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelDef {
    /// It holds every floor.
    pub space: Space,
    pub floors: Vec<FloorDef>,
    pub walls: Vec<Fixture>,
    pub doors: Vec<Door>,
    pub places: Vec<Fixture>,
    pub links: Vec<Link>,
    /// The names and tags of places that any group has a cost of its own for.
    pub costed_words: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FloorDef {
    pub name: Name,
    /// Metres above the ground.
    pub elevation: f32,
    /// The ground that it has. A wall with the role `FloorEdge` fills the rest of the space.
    pub outlines: Vec<Contour>,
    /// False once a reload has taken it away.
    pub present: bool,
}

impl FloorDef {
    pub fn ground(size: Vec2) -> Self {
        Self { name: GROUND.into(), elevation: 0.0, outlines: vec![Shape::rectangle(Vec2::ZERO, size)], present: true }
    }
}

impl LevelDef {
    /// A level of one floor with nothing on it, which does not wrap. `size` is in metres.
    pub fn empty(size: Vec2) -> Self {
        Self {
            space: Space { size, wrap: false },
            floors: vec![FloorDef::ground(size)],
            walls: Vec::new(),
            doors: Vec::new(),
            places: Vec::new(),
            links: Vec::new(),
            costed_words: Vec::new(),
        }
    }

    /// `None` for one that the rules have added.
    pub fn fixture(&self, id: FixtureId) -> Option<&Fixture> {
        match id {
            FixtureId::Wall(id) => self.walls.get(id.index()),
            FixtureId::Door(id) => self.doors.get(id.index()).map(|door| &door.frame),
            FixtureId::Place(id) => self.places.get(id.index()),
        }
    }
}
