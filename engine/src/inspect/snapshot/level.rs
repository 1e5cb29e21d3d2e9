//! The ground, and what is built on it.

use glam::Vec2;

use super::framing::floor_to_show;
use crate::base::{FloorId, Rgba};
use crate::geometry::Contour;
use crate::sim::Sim;
use crate::world::{Art, Barrier, Fixture, Going, Passage, Role, Seating, World};

/// Everything on one floor that changes only with a reload, or when the rules change the level.
pub struct LevelSnapshot {
    /// The ground that the floor has.
    pub outlines: Vec<Contour>,
    /// The outlines of the world's other floors.
    pub other_floors: Vec<Contour>,
    /// Whether the world is a torus, and so has no border.
    pub wraps: bool,
    pub places: Vec<PlaceSnapshot>,
    pub walls: Vec<WallSnapshot>,
    pub art: Vec<Art>,
}

/// An end of a link.
pub struct LinkSnapshot {
    pub name: String,
    pub here: Vec2,
    pub other_end: Vec2,
    /// `None` if the other end is on this floor.
    pub other_floor: Option<OtherFloor>,
    /// Whether this is the link's `from`.
    pub is_first_end: bool,
    pub can_get_on: bool,
    pub enabled: bool,
}

pub struct OtherFloor {
    pub name: String,
    pub is_above: bool,
}

pub struct PlaceSnapshot {
    pub name: String,
    /// Where its name goes.
    pub middle: Vec2,
    pub outlines: Vec<Contour>,
    pub color: Rgba,
    pub going: Going,
    pub seating: Seating,
    pub is_search_region: bool,
}

pub struct WallSnapshot {
    pub outlines: Vec<Contour>,
    pub barrier: Barrier,
    pub color: Rgba,
}

pub struct DoorSnapshot {
    pub hinge: Vec2,
    pub tip: Vec2,
    pub open: bool,
    pub locked: bool,
    pub barrier: Barrier,
    pub color: Rgba,
}

impl LevelSnapshot {
    pub fn of(sim: &Sim, floor: Option<&str>) -> Self {
        let level = &sim.state.world.level;
        let floor = floor_to_show(&sim.state.world, floor);
        let wall = |wall: &Fixture| WallSnapshot {
            outlines: wall.shape.contours(),
            barrier: wall.barrier,
            color: wall.attributes.color.rgba,
        };
        let others = level.floor_ids().filter(|&other| other != floor);
        Self {
            outlines: level.floors[floor.index()].outlines.clone(),
            other_floors: others.flat_map(|other| level.floors[other.index()].outlines.clone()).collect(),
            wraps: level.space.wrap,
            art: sim.program.pack.scenario.art.iter().filter(|art| art.floor == floor).cloned().collect(),
            places: level.places.iter().filter(|place| place.floor == floor).map(PlaceSnapshot::of).collect(),
            walls: level
                .walls
                .iter()
                .filter(|wall| wall.floor == floor && wall.role != Role::FloorEdge)
                .map(wall)
                .collect(),
        }
    }
}

impl LinkSnapshot {
    pub fn all_of(world: &World, floor: FloorId) -> Vec<Self> {
        let elevation = |floor: FloorId| world.level.floors[floor.index()].elevation;
        let snapshot = |passage: Passage| {
            let link = world.link(passage.link);
            let exit = world.exit_of(passage);
            let other_floor = OtherFloor {
                name: world.level.floor_name(exit.floor).to_string(),
                is_above: elevation(exit.floor) >= elevation(floor),
            };
            Self {
                name: link.name.to_string(),
                here: world.entry_of(passage).position,
                other_end: exit.position,
                other_floor: (exit.floor != floor).then_some(other_floor),
                is_first_end: !passage.is_backward,
                can_get_on: !(link.one_way && passage.is_backward),
                enabled: world.is_enabled(passage.link),
            }
        };
        let is_here = |passage: &Passage| world.link(passage.link).present && world.entry_of(*passage).floor == floor;
        world.passages().filter(is_here).map(snapshot).collect()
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
            going: place.going,
            seating: place.seating.clone(),
            is_search_region: place.role == Role::SearchRegion,
        }
    }
}

impl DoorSnapshot {
    pub fn all_of(world: &World, floor: FloorId) -> Vec<Self> {
        let mut doors = Vec::new();
        for (door, state) in
            world.level.doors.iter().zip(&world.state.doors).filter(|(door, _)| door.frame.is_on(floor))
        {
            let leaf = state.leaf(door.line);
            let color = door.frame.attributes.color.rgba;
            doors.push(Self {
                hinge: leaf.a,
                tip: leaf.b,
                open: state.is_open(),
                locked: state.locked,
                barrier: door.frame.barrier,
                color,
            });
        }
        doors
    }
}
