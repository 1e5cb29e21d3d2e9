//! The fixed part of the world.

use glam::Vec2;

use super::door::Door;
use super::fixture::Fixture;
use crate::base::{DoorId, PlaceId, WallId};
use crate::geometry::{Segment, SegmentGrid, Shape, Space};

#[derive(Debug)]
pub struct Level {
    pub space: Space,
    pub walls: Vec<Fixture>,
    pub doors: Vec<Door>,
    pub places: Vec<Fixture>,
    /// Every side of every wall, and of the border, which belongs to no wall.
    pub sides: SegmentGrid<Option<WallId>>,
    /// Each door as it lies when closed, hinge first.
    pub doorways: SegmentGrid<DoorId>,
    /// In metres; 0 if there are no doors.
    pub longest_door: f32,
    pub has_walls: bool,
}

impl Level {
    pub fn new(space: Space, walls: Vec<Fixture>, doors: Vec<Door>, places: Vec<Fixture>) -> Self {
        let mut sides = Vec::new();
        for (index, wall) in walls.iter().enumerate().filter(|(_, wall)| wall.present) {
            for side in wall.shape.contours().iter().flat_map(|contour| Segment::around(contour)) {
                sides.extend(space.copies().map(|shift| (side.shifted(shift), Some(WallId::at(index)))));
            }
        }
        let has_walls = !sides.is_empty();
        if !space.wrap {
            let border = Shape::rectangle(Vec2::ZERO, space.size);
            sides.extend(Segment::around(&border).map(|side| (Segment::new(side.b, side.a), None)));
        }
        let present_doors = || doors.iter().enumerate().filter(|(_, door)| door.frame.present);
        let doorways = present_doors()
            .flat_map(|(index, door)| space.copies().map(move |shift| (door.line.shifted(shift), DoorId::at(index))));
        let mut level = Self {
            space,
            sides: SegmentGrid::new(sides, space.extent()),
            doorways: SegmentGrid::new(doorways.collect(), space.extent()),
            longest_door: present_doors().map(|(_, door)| door.length()).fold(0.0, f32::max),
            has_walls,
            walls,
            doors,
            places,
        };
        for index in 0..level.doors.len() {
            level.doors[index].limits = level.doors[index].room_to_swing(|point| level.is_solid(point));
        }
        level
    }

    pub fn place_named(&self, name: &str) -> Option<PlaceId> {
        self.places.iter().position(|place| place.present && place.name == name).map(PlaceId::at)
    }

    pub fn door_named(&self, name: &str) -> Option<DoorId> {
        self.doors.iter().position(|door| door.frame.present && door.frame.name == name).map(DoorId::at)
    }

    pub fn wall_named(&self, name: &str) -> Option<WallId> {
        self.walls.iter().position(|wall| wall.present && wall.name == name).map(WallId::at)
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

    /// Whether a ray meets no wall.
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
