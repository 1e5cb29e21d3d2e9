//! What is built on one floor, arranged for looking things up. It never changes: a change makes another.

use std::sync::Arc;

use glam::Vec2;

use super::barrier::{Barrier, Medium};
use super::fixture::{Fixture, Role};
use super::level::Level;
use super::terrain::{Terrain, Zone};
use crate::base::{DoorId, FloorId, Name, PlaceId, WallId};
use crate::geometry::{Bounds, Contour, Segment, SegmentGrid, Shape, Space};

#[derive(Debug)]
pub struct FloorLevel {
    pub id: FloorId,
    pub space: Space,
    /// Every side of every wall that blocks bodies, and of the border, which belongs to no wall.
    pub sides: SegmentGrid<Option<WallId>>,
    /// Each door that blocks bodies, as it lies when closed, hinge first.
    pub doorways: SegmentGrid<DoorId>,
    /// Of those, in metres; 0 if there are none.
    pub longest_door: f32,
    /// Whether any wall blocks bodies.
    pub has_walls: bool,
    /// `None` if every wall and door has the default barrier, so that what blocks bodies is what blocks sight.
    pub screens: Option<Screens>,
    pub terrain: Terrain,
    /// Of the floor's own ground.
    pub bounds: Bounds,
    /// The walls that block bodies, in the order of their ids.
    pub solids: Vec<Solid>,
    /// The doors that block bodies, in the order of their ids.
    pub door_lines: Vec<DoorLine>,
    /// `None` unless the scenario draws search regions, on this floor or another.
    pub search_regions: Option<Vec<Zone>>,
    /// The floor as the scenario writes it, if the rules have changed it.
    pub written: Option<Arc<FloorLevel>>,
}

/// The ground that a wall denies to bodies.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub wall: WallId,
    pub contours: Vec<Contour>,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorLine {
    pub door: DoorId,
    pub line: Segment,
}

/// Every wall and door, whatever it blocks.
#[derive(Debug)]
pub struct Screens {
    pub sides: SegmentGrid<Screen>,
    pub doorways: SegmentGrid<DoorId>,
    pub longest_door: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub wall: WallId,
    pub barrier: Barrier,
}

impl FloorLevel {
    pub(super) fn new(level: &Level, id: FloorId, written: Option<Arc<Self>>) -> Self {
        let space = level.space;
        let blocks_bodies = |fixture: &Fixture| fixture.barrier.blocks.has(Medium::Bodies);
        let walls = || level.walls.numbered().filter(|(_, wall)| wall.floor == id);
        let solids: Vec<Solid> = walls().filter(|(_, wall)| blocks_bodies(wall)).map(Solid::of).collect();
        let mut sides = Vec::new();
        for solid in &solids {
            sides.extend(sides_in(space, &solid.contours).map(|side| (side, Some(solid.wall))));
        }
        let has_walls = !sides.is_empty();
        if !space.wrap {
            let border = Shape::rectangle(Vec2::ZERO, space.size);
            sides.extend(Segment::around(&border).map(|side| (Segment::new(side.b, side.a), None)));
        }
        let door_lines = door_lines(level, |frame| frame.is_on(id) && blocks_bodies(frame));
        let is_search_region = |place: &Fixture| place.role == Role::SearchRegion;
        let has_search_regions = level.places.iter().any(is_search_region);
        Self {
            id,
            space,
            sides: SegmentGrid::new(sides, space.extent()),
            doorways: doorway_grid(space, &door_lines),
            longest_door: longest(&door_lines),
            has_walls,
            screens: Screens::if_needed(level, id),
            terrain: Terrain::new(zones(level, id, |place| matters_to_walkers(level, place)), space),
            bounds: Bounds::of_points(level.floors[id.index()].outlines.iter().flatten().copied()),
            solids,
            door_lines,
            search_regions: has_search_regions.then(|| zones(level, id, is_search_region)),
            written,
        }
    }

    /// Whether nobody could tell the two apart. It may say no when that is so.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.solids == other.solids
            && self.door_lines == other.door_lines
            && self.terrain.zones == other.terrain.zones
            && self.search_regions == other.search_regions
            && self.screens.is_none()
            && other.screens.is_none()
    }

    /// The solids of this floor that another lacks, or has somewhere else.
    pub fn solids_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Solid> {
        self.solids.iter().filter(|solid| {
            let namesake = other.solids.binary_search_by_key(&solid.wall, |solid| solid.wall);
            !namesake.is_ok_and(|index| other.solids[index] == **solid)
        })
    }

    /// The doors of this floor that another lacks, or has somewhere else.
    pub fn doors_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a DoorLine> {
        self.door_lines.iter().filter(|door| {
            let namesake = other.door_lines.binary_search_by_key(&door.door, |door| door.door);
            !namesake.is_ok_and(|index| other.door_lines[index] == **door)
        })
    }

    /// Whether anything here can block a body or hide one.
    #[inline]
    pub fn has_cover(&self) -> bool {
        self.has_walls || self.longest_door > 0.0 || self.screens.is_some()
    }

    /// Whether a point is inside a wall or beyond the border.
    pub fn is_solid(&self, point: Vec2) -> bool {
        let point = self.space.wrapped(point);
        !self.space.contains(point) || (self.has_walls && self.sides.winding(point, |wall| wall.is_some()) != 0)
    }

    /// Whether a body of this radius fits at a point.
    pub fn has_room(&self, point: Vec2, radius: f32) -> bool {
        !self.sides.around(point, radius).any(|(side, _)| side.distance_to(point) < radius) && !self.is_solid(point)
    }

    /// Whether a ray meets no wall that blocks bodies.
    #[inline]
    pub fn is_clear(&self, ray: Segment) -> bool {
        !self.has_walls
            || !self.sides.along(ray, 0.0).any(|(side, wall)| wall.is_some() && ray.crossing(side).is_some())
    }

    /// Whether a body of this radius can slide along `path` without touching a wall.
    pub fn is_walkable(&self, path: Segment, radius: f32) -> bool {
        !self.has_walls
            || !self.sides.along(path, radius).any(|(side, wall)| wall.is_some() && path.within(side, radius))
    }
}

impl Solid {
    fn of((index, wall): (usize, &Fixture)) -> Self {
        let contours = wall.shape.contours();
        Self { wall: WallId::at(index), bounds: Bounds::of_points(contours.iter().flatten().copied()), contours }
    }
}

impl Screens {
    fn if_needed(level: &Level, floor: FloorId) -> Option<Self> {
        let mut fixtures = level.walls.iter().chain(level.doors.iter().map(|door| &door.frame));
        if !fixtures.any(|fixture| fixture.is_on(floor) && fixture.barrier != Barrier::default()) {
            return None;
        }
        let mut sides = Vec::new();
        for (index, wall) in level.walls.numbered().filter(|(_, wall)| wall.floor == floor) {
            let screen = Screen { wall: WallId::at(index), barrier: wall.barrier };
            sides.extend(sides_in(level.space, &wall.shape.contours()).map(|side| (side, screen)));
        }
        let doors = door_lines(level, |frame| frame.is_on(floor));
        Some(Self {
            sides: SegmentGrid::new(sides, level.space.extent()),
            doorways: doorway_grid(level.space, &doors),
            longest_door: longest(&doors),
        })
    }
}

/// The sides of some outlines, with their copies on a torus.
fn sides_in(space: Space, contours: &[Contour]) -> impl Iterator<Item = Segment> {
    let sides = contours.iter().flat_map(|contour| Segment::around(contour));
    sides.flat_map(move |side| space.copies().map(move |shift| side.shifted(shift)))
}

fn door_lines(level: &Level, is_wanted: impl Fn(&Fixture) -> bool) -> Vec<DoorLine> {
    let doors = level.doors.iter().enumerate().filter(|(_, door)| is_wanted(&door.frame));
    doors.map(|(index, door)| DoorLine { door: DoorId::at(index), line: door.line }).collect()
}

fn doorway_grid(space: Space, doors: &[DoorLine]) -> SegmentGrid<DoorId> {
    let copies = doors.iter().flat_map(|door| space.copies().map(|shift| (door.line.shifted(shift), door.door)));
    SegmentGrid::new(copies.collect(), space.extent())
}

fn longest(doors: &[DoorLine]) -> f32 {
    doors.iter().map(|door| door.line.vector().length()).fold(0.0, f32::max)
}

fn matters_to_walkers(level: &Level, place: &Fixture) -> bool {
    let is_called = |word: &Name| place.name == *word || place.attributes.tags.contains(word);
    place.going.cost.is_some() || place.going.speed.is_some() || level.costed_words.iter().any(is_called)
}

fn zones(level: &Level, floor: FloorId, is_wanted: impl Fn(&Fixture) -> bool) -> Vec<Zone> {
    let mut places: Vec<_> =
        level.places.numbered().filter(|(_, place)| place.floor == floor && is_wanted(place)).collect();
    places.sort_by_key(|(_, place)| place.going.layer);
    places.into_iter().map(|(index, place)| Zone { id: PlaceId::at(index), place: place.clone() }).collect()
}
