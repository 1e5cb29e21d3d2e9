//! The ground, and what is built on it.

use glam::Vec2;

use crate::base::Rgba;
use crate::geometry::Contour;
use crate::sim::Sim;
use crate::world::{Fixture, World};

/// Everything that changes only with a reload.
pub struct LevelSnapshot {
    pub size: Vec2,
    /// Whether the world is a torus, and so has no border.
    pub wraps: bool,
    pub places: Vec<PlaceSnapshot>,
    pub walls: Vec<WallSnapshot>,
}

pub struct PlaceSnapshot {
    pub name: String,
    /// Where its name goes.
    pub middle: Vec2,
    pub outlines: Vec<Contour>,
    pub color: Rgba,
}

pub struct WallSnapshot {
    pub outlines: Vec<Contour>,
    pub color: Rgba,
}

pub struct DoorSnapshot {
    pub hinge: Vec2,
    pub tip: Vec2,
    pub open: bool,
    pub locked: bool,
    pub color: Rgba,
}

impl LevelSnapshot {
    pub fn of(sim: &Sim) -> Self {
        let level = &sim.state.world.level;
        let wall = |wall: &Fixture| WallSnapshot { outlines: wall.shape.contours(), color: wall.attributes.color.rgba };
        Self {
            size: level.space.size,
            wraps: level.space.wrap,
            places: level.places.iter().filter(|place| place.present).map(PlaceSnapshot::of).collect(),
            walls: level.walls.iter().filter(|wall| wall.present).map(wall).collect(),
        }
    }
}

impl PlaceSnapshot {
    fn of(place: &Fixture) -> Self {
        let bounds = place.shape.bounding_box();
        Self {
            name: place.name.to_string(),
            middle: Vec2::new(place.position.x, bounds.low.y.midpoint(bounds.high.y)),
            outlines: place.shape.contours(),
            color: place.attributes.color.rgba,
        }
    }
}

impl DoorSnapshot {
    pub fn all_of(world: &World) -> Vec<Self> {
        let mut doors = Vec::new();
        for (door, state) in world.level.doors.iter().zip(&world.state.doors).filter(|(door, _)| door.frame.present) {
            let leaf = state.leaf(door.line);
            let color = door.frame.attributes.color.rgba;
            doors.push(Self { hinge: leaf.a, tip: leaf.b, open: state.is_open(), locked: state.locked, color });
        }
        doors
    }
}
