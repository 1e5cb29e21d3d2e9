//! What is built on one floor, arranged for looking things up. It never changes: a change makes another.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::barrier::Barrier;
use super::open_ground::OpenGround;
use super::terrain::{Terrain, Zone};
use crate::base::{DoorId, FloorId, WallId};
use crate::geometry::{Bounds, Contour, Segment, SegmentGrid, Space};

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
    /// It is built when first needed, since the rules may change a floor many times between two moves.
    pub(super) open_ground: OnceLock<OpenGround>,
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
    /// Whether any wall blocks sight and can be walked into, as smoke can.
    pub has_clouds: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub wall: WallId,
    pub barrier: Barrier,
}

impl FloorLevel {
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

    #[inline(always)]
    pub fn open_ground(&self) -> &OpenGround {
        self.open_ground.get_or_init(|| self.find_open_ground())
    }

    #[cold]
    fn find_open_ground(&self) -> OpenGround {
        let Some(screens) = &self.screens else {
            let sides = self.sides.all().filter(|(_, wall)| wall.is_some()).map(|(side, _)| side);
            let lines: Vec<Segment> = sides.chain(self.doorways.all().map(|(doorway, _)| doorway)).collect();
            return OpenGround::new(self.space, &lines, self.longest_door);
        };
        let sides = screens.sides.all().map(|(side, _)| side);
        let lines: Vec<Segment> = sides.chain(screens.doorways.all().map(|(doorway, _)| doorway)).collect();
        OpenGround::new(self.space, &lines, screens.longest_door)
    }

    /// False unless it is certain that nothing within `range` of a point can be hidden from there.
    #[inline(always)]
    pub fn hides_nothing_from(&self, point: Vec2, range: f32) -> bool {
        // A cloud hides things from those who are inside it, however far they are from its sides.
        let has_clouds = || self.screens.as_ref().is_some_and(|screens| screens.has_clouds);
        !self.has_cover() || (self.open_ground().is_clear_around(point, range) && !has_clouds())
    }

    /// Whether a ray meets no wall that blocks bodies.
    #[inline]
    pub fn is_clear(&self, ray: Segment) -> bool {
        self.side_across(ray).is_none()
    }

    /// Any side of a wall that blocks bodies, which a ray meets.
    #[inline]
    pub fn side_across(&self, ray: Segment) -> Option<Segment> {
        if !self.has_walls {
            return None;
        }
        let mut sides = self.sides.along(ray, 0.0);
        sides.find(|&(side, wall)| wall.is_some() && ray.crossing(side).is_some()).map(|(side, _)| side)
    }

    /// Whether a body of this radius can slide along `path` without touching a wall.
    pub fn is_walkable(&self, path: Segment, radius: f32) -> bool {
        !self.has_walls
            || !self.sides.along(path, radius).any(|(side, wall)| wall.is_some() && path.within(side, radius))
    }
}
