//! A level as plain data. A scenario's TOML, a map from another program and a game all describe a level this way.

use glam::Vec2;

use super::door::Door;
use super::fixture::Fixture;
use super::level::Level;
use crate::geometry::Space;

/// A wall's, a door's or a place's index here is its id in the level.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelDef {
    pub space: Space,
    pub walls: Vec<Fixture>,
    pub doors: Vec<Door>,
    pub places: Vec<Fixture>,
}

impl LevelDef {
    /// A level with nothing in it, which does not wrap. `size` is in metres.
    pub fn empty(size: Vec2) -> Self {
        Self { space: Space { size, wrap: false }, walls: Vec::new(), doors: Vec::new(), places: Vec::new() }
    }

    /// Works out the grids that a run looks things up in, and how far each door can swing.
    pub fn build(&self) -> Level {
        Level::new(self.space, self.walls.clone(), self.doors.clone(), self.places.clone())
    }
}
