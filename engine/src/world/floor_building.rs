//! From a floor's walls, doors and places to the grids that a run looks them up in.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::barrier::{Barrier, Medium};
use super::door::Door;
use super::fixture::{Fixture, Role};
use super::fixture_list::FixtureList;
use super::floor_level::{DoorLine, FloorLevel, Screen, Screens, Solid};
use super::terrain::{Terrain, Zone};
use crate::base::{DoorId, FloorId, Name, PlaceId, WallId};
use crate::geometry::{Bounds, Contour, Segment, SegmentGrid, Shape, Space};

/// What a floor is built from. The lists hold the fixtures of every floor.
pub(super) struct FloorPlan<'a> {
    pub floor: FloorId,
    pub space: Space,
    pub outlines: &'a [Contour],
    pub walls: &'a FixtureList,
    pub doors: &'a [Door],
    pub places: &'a FixtureList,
    pub costed_words: &'a [Name],
}

impl FloorPlan<'_> {
    pub fn build(&self, written: Option<Arc<FloorLevel>>) -> FloorLevel {
        let space = self.space;
        let blocks_bodies = |fixture: &Fixture| fixture.barrier.blocks.has(Medium::Bodies);
        let solids: Vec<Solid> = self.own_walls().filter(|(_, wall)| blocks_bodies(wall)).map(solid_of).collect();
        let mut sides = Vec::new();
        for solid in &solids {
            add_sides(&mut sides, space, &solid.contours, Some(solid.wall));
        }
        let has_walls = !sides.is_empty();
        if !space.wrap {
            let border = Shape::rectangle(Vec2::ZERO, space.size);
            sides.extend(Segment::around(&border).map(|side| (Segment::new(side.b, side.a), None)));
        }
        let door_lines = self.door_lines(blocks_bodies);
        let is_search_region = |place: &Fixture| place.role == Role::SearchRegion;
        let has_search_regions = self.places.iter().any(is_search_region);
        FloorLevel {
            id: self.floor,
            space,
            sides: SegmentGrid::new(sides, space.extent()),
            doorways: doorway_grid(space, &door_lines),
            longest_door: longest(&door_lines),
            has_walls,
            screens: self.screens_if_needed(),
            terrain: Terrain::new(self.zones(|place| self.matters_to_walkers(place)), space),
            bounds: Bounds::of_points(self.outlines.iter().flatten().copied()),
            solids,
            door_lines,
            search_regions: has_search_regions.then(|| self.zones(is_search_region)),
            written,
            open_ground: OnceLock::new(),
        }
    }

    fn own_walls(&self) -> impl Iterator<Item = (WallId, &Fixture)> {
        let walls = self.walls.numbered().filter(|(_, wall)| wall.floor == self.floor);
        walls.map(|(index, wall)| (WallId::at(index), wall))
    }

    fn screens_if_needed(&self) -> Option<Screens> {
        let mut fixtures = self.walls.iter().chain(self.doors.iter().map(|door| &door.frame));
        if !fixtures.any(|fixture| fixture.is_on(self.floor) && fixture.barrier != Barrier::default()) {
            return None;
        }
        let mut sides = Vec::new();
        for (id, wall) in self.own_walls() {
            let screen = Screen { wall: id, barrier: wall.barrier };
            add_sides(&mut sides, self.space, &wall.shape.contours(), screen);
        }
        let doors = self.door_lines(|_| true);
        Some(Screens {
            sides: SegmentGrid::new(sides, self.space.extent()),
            doorways: doorway_grid(self.space, &doors),
            longest_door: longest(&doors),
            has_clouds: self.own_walls().any(|(_, wall)| wall.barrier.is_cloud()),
        })
    }

    fn door_lines(&self, is_wanted: impl Fn(&Fixture) -> bool) -> Vec<DoorLine> {
        let doors = self.doors.iter().enumerate();
        let wanted = doors.filter(|(_, door)| door.frame.is_on(self.floor) && is_wanted(&door.frame));
        wanted.map(|(index, door)| DoorLine { door: DoorId::at(index), line: door.line }).collect()
    }

    fn matters_to_walkers(&self, place: &Fixture) -> bool {
        let is_called = |word: &Name| place.name == *word || place.attributes.tags.contains(word);
        place.going.cost.is_some() || place.going.speed.is_some() || self.costed_words.iter().any(is_called)
    }

    fn zones(&self, is_wanted: impl Fn(&Fixture) -> bool) -> Vec<Zone> {
        let mut places: Vec<_> =
            self.places.numbered().filter(|(_, place)| place.floor == self.floor && is_wanted(place)).collect();
        places.sort_by_key(|(_, place)| place.going.layer);
        places.into_iter().map(|(index, place)| Zone { id: PlaceId::at(index), place: place.clone() }).collect()
    }
}

fn solid_of((id, wall): (WallId, &Fixture)) -> Solid {
    let contours = wall.shape.contours();
    Solid { wall: id, bounds: Bounds::of_points(contours.iter().flatten().copied()), contours }
}

/// Adds the sides of some outlines, with their copies on a torus.
fn add_sides<T: Copy>(sides: &mut Vec<(Segment, T)>, space: Space, contours: &[Contour], owner: T) {
    for contour in contours {
        if space.wrap {
            for side in Segment::around(contour) {
                sides.extend(space.copies().map(|shift| (side.shifted(shift), owner)));
            }
        } else {
            sides.extend(Segment::around(contour).map(|side| (side, owner)));
        }
    }
}

fn doorway_grid(space: Space, doors: &[DoorLine]) -> SegmentGrid<DoorId> {
    let copies = doors.iter().flat_map(|door| space.copies().map(|shift| (door.line.shifted(shift), door.door)));
    SegmentGrid::new(copies.collect(), space.extent())
}

fn longest(doors: &[DoorLine]) -> f32 {
    doors.iter().map(|door| door.line.vector().length()).fold(0.0, f32::max)
}
