//! What lies between two points of a floor, for bodies, sight, shots and sound.

use std::cell::Cell;
use std::collections::BTreeMap;

use glam::Vec2;

use super::barrier::{Barrier, Medium};
use super::floor::Floor;
use super::floor_level::{Screen, Screens};
use super::state::World;
use super::target::Target;
use crate::base::{DoorId, WallId};
use crate::geometry::{Segment, SegmentGrid};

/// The height of a ray's end that is at no agent, in metres. It is that of a default body.
pub const USUAL_EYE_HEIGHT: f32 = 1.7;

/// Metres that can be seen inside a cloud.
const SIGHT_IN_CLOUD: f32 = 1.0;

/// Metres above the floor, at the two ends of a ray.
#[derive(Clone, Copy)]
pub struct Heights {
    pub from: f32,
    pub to: f32,
}

impl Heights {
    pub fn level(height: f32) -> Self {
        Self { from: height, to: height }
    }

    /// `along` is from 0 to 1.
    pub fn at(self, along: f32) -> f32 {
        self.from + (self.to - self.from) * along
    }
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub line: Segment,
    pub heights: Heights,
    pub medium: Medium,
}

#[derive(Clone, Copy)]
pub struct Hit {
    /// How far along the ray, from 0 to 1.
    pub along: f32,
    pub what: Target,
}

/// A side of a wall, or the leaf of a door that is not open.
#[derive(Clone, Copy)]
pub struct Face {
    pub line: Segment,
    pub owner: Target,
    pub barrier: Barrier,
}

impl Face {
    #[inline]
    fn of_screen((line, screen): (Segment, Screen)) -> Self {
        Self { line, owner: Target::Wall(screen.wall), barrier: screen.barrier }
    }

    /// How far along a ray it stops that, if it does.
    #[inline]
    fn stops(self, ray: Ray) -> Option<f32> {
        ray.line.crossing(self.line).filter(|&along| self.barrier.stops(ray.medium, ray.heights.at(along)))
    }
}

/// For many lines of sight on one floor: the wall that stopped the last. It is likely to stop the next.
#[derive(Default)]
pub struct LastCover {
    /// On a floor where every wall blocks everything.
    side: Cell<Option<Segment>>,
    /// On one that has screens.
    face: Cell<Option<Face>>,
}

impl World {
    /// Whether a door is locked and not standing open.
    pub fn is_barred(&self, door: DoorId) -> bool {
        self.state.doors[door.index()].is_barred()
    }

    /// The leaves that block bodies, of the doors within `pad` of `path`.
    #[inline]
    pub fn shut_leaves<'a>(
        &'a self,
        floor: &'a Floor,
        path: Segment,
        pad: f32,
    ) -> impl Iterator<Item = (Segment, DoorId)> {
        self.leaves_among(&floor.level.doorways, floor.level.longest_door, path, pad)
    }

    #[inline]
    fn leaves_among<'a>(
        &'a self,
        doorways: &'a SegmentGrid<DoorId>,
        longest_door: f32,
        path: Segment,
        pad: f32,
    ) -> impl Iterator<Item = (Segment, DoorId)> {
        let near = (longest_door > 0.0).then(|| doorways.along(path, pad + longest_door));
        near.into_iter().flatten().filter_map(|(doorway, id)| {
            let state = &self.state.doors[id.index()];
            (!state.is_open()).then(|| (state.leaf(doorway), id))
        })
    }

    /// Whether no wall or closed door that blocks bodies lies between two points.
    pub fn is_open_between(&self, floor: &Floor, from: Vec2, to: Vec2) -> bool {
        let ray = Segment::new(from, self.space().near(from, to));
        floor.level.is_clear(ray) && !self.has_shut_door_across(floor, ray)
    }

    /// Of the doors that block bodies.
    #[inline]
    fn has_shut_door_across(&self, floor: &Floor, ray: Segment) -> bool {
        self.shut_leaves(floor, ray, 0.0).any(|(leaf, _)| ray.crossing(leaf).is_some())
    }

    /// Whether one point can be seen from another. The heights are not asked for unless they can matter.
    #[inline]
    pub fn line_of_sight(&self, floor: &Floor, from: Vec2, to: Vec2, heights: impl FnOnce() -> Heights) -> bool {
        self.line_of_sight_past(&LastCover::default(), floor, Segment::new(from, to), heights)
    }

    /// The same, and quicker for many lines that lie close together.
    #[inline]
    pub fn line_of_sight_past(
        &self,
        cover: &LastCover,
        floor: &Floor,
        line: Segment,
        heights: impl FnOnce() -> Heights,
    ) -> bool {
        match &floor.level.screens {
            None => {
                let ray = Segment::new(line.a, self.space().near(line.a, line.b));
                let last_side = cover.side.get().filter(|&side| ray.crossing(side).is_some());
                let side = last_side.or_else(|| floor.level.side_across(ray));
                cover.side.set(side.or(cover.side.get()));
                side.is_none() && !self.has_shut_door_across(floor, ray)
            }
            Some(screens) => {
                !self.is_screened(cover, floor, screens, self.ray(line.a, line.b, heights(), Medium::Sight))
            }
        }
    }

    #[inline(never)]
    fn is_screened(&self, cover: &LastCover, floor: &Floor, screens: &Screens, ray: Ray) -> bool {
        let stops = |face: &Face| face.stops(ray).is_some();
        let wall = cover
            .face
            .get()
            .filter(stops)
            .or_else(|| screens.sides.along(ray.line, 0.0).map(Face::of_screen).find(stops));
        if wall.is_some() {
            cover.face.set(wall);
            return true;
        }
        let mut is_in_cloud = false;
        if screens.has_clouds {
            self.each_cloud_around(screens, ray, |_| is_in_cloud = true);
        }
        is_in_cloud || self.door_faces(floor, ray.line, 0.0).any(|face| stops(&face))
    }

    /// On a torus it goes the short way.
    pub fn ray(&self, from: Vec2, to: Vec2, heights: Heights, medium: Medium) -> Ray {
        Ray { line: Segment::new(from, self.space().near(from, to)), heights, medium }
    }

    /// The nearest wall or door that stops a ray.
    #[inline(never)]
    pub fn first_hit(&self, floor: &Floor, ray: Ray) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        self.each_hit(floor, ray, |hit| first = Some(first.filter(|first| first.along <= hit.along).unwrap_or(hit)));
        first
    }

    /// The nearest wall, door or body that stops a ray, other than the body of whoever casts it.
    pub fn first_obstacle(&self, floor: &Floor, ray: Ray, caster: Target) -> Option<Hit> {
        let hits = self.first_hit(floor, ray).into_iter().chain(first_body(self, floor, ray, caster));
        hits.min_by(|a, b| a.along.total_cmp(&b.along))
    }

    /// Visits, in no order and perhaps more than once, each wall and door that stops a ray.
    pub fn each_hit(&self, floor: &Floor, ray: Ray, mut visit: impl FnMut(Hit)) {
        let mut try_face = |face: Face| {
            if let Some(along) = face.stops(ray) {
                visit(Hit { along, what: face.owner });
            }
        };
        if let Some(screens) = &floor.level.screens {
            screens.sides.along(ray.line, 0.0).map(Face::of_screen).for_each(&mut try_face);
        } else {
            for (line, wall) in floor.level.sides.along(ray.line, 0.0).filter_map(|(line, wall)| Some((line, wall?))) {
                try_face(Face { line, owner: Target::Wall(wall), barrier: Barrier::default() });
            }
        }
        self.door_faces(floor, ray.line, 0.0).for_each(try_face);
        if let Some(screens) = floor.level.screens.as_ref().filter(|it| it.has_clouds && ray.medium == Medium::Sight) {
            self.each_cloud_around(screens, ray, visit);
        }
    }

    /// A ray that starts in a cloud may cross none of its sides, and is still stopped after a short way.
    fn each_cloud_around(&self, screens: &Screens, ray: Ray, mut visit: impl FnMut(Hit)) {
        let along = SIGHT_IN_CLOUD / ray.line.vector().length();
        if along >= 1.0 {
            return;
        }
        let mut windings = BTreeMap::<WallId, i32>::new();
        screens.sides.each_turn(self.space().wrapped(ray.line.a), |Screen { wall, barrier }, turn| {
            if barrier.is_cloud() && barrier.stops(ray.medium, ray.heights.from.min(ray.heights.to)) {
                *windings.entry(wall).or_default() += turn;
            }
        });
        let ends_inside = |wall: &WallId| screens.sides.winding(ray.line.b, |screen| screen.wall == *wall) != 0;
        for (wall, _) in windings.into_iter().filter(|(wall, turns)| *turns != 0 && ends_inside(wall)) {
            visit(Hit { along, what: Target::Wall(wall) });
        }
    }

    /// The leaves of the doors within `pad` of `path` that are not open, whatever they block.
    pub fn door_faces<'a>(&'a self, floor: &'a Floor, path: Segment, pad: f32) -> impl Iterator<Item = Face> {
        let leaves = match &floor.level.screens {
            Some(screens) => self.leaves_among(&screens.doorways, screens.longest_door, path, pad),
            None => self.leaves_among(&floor.level.doorways, floor.level.longest_door, path, pad),
        };
        leaves.map(|(line, door)| Face {
            line,
            owner: Target::Door(door),
            barrier: self.level.doors[door.index()].frame.barrier,
        })
    }
}

/// The nearest body that a ray enters, other than that of whoever casts it. A shot passes over one that is too short.
fn first_body(world: &World, floor: &Floor, ray: Ray, caster: Target) -> Option<Hit> {
    /// Metres by which a shot may be above a head and still hit it, so that one which is aimed at an eye does.
    const GRAZE: f32 = 1e-3;
    let (way, length) = ray.line.vector().normalize_and_length();
    let mut first: Option<Hit> = None;
    floor.bodies_near(ray.line.middle(), length / 2.0, |other, from_middle| {
        let offset = from_middle + ray.line.vector() / 2.0;
        let ahead = offset.dot(way);
        let half_chord_squared = other.radius * other.radius - offset.reject_from_normalized(way).length_squared();
        if Target::Agent(other.id) == caster || half_chord_squared < 0.0 || ahead <= 0.0 {
            return;
        }
        let along = (ahead - half_chord_squared.sqrt()).max(0.0) / length;
        let is_stopped = match ray.medium {
            Medium::Bodies => other.solid,
            _ => ray.heights.at((ahead / length).min(1.0)) <= world.eye_height_of(other.id) + GRAZE,
        };
        if is_stopped && along <= 1.0 && first.is_none_or(|first| along < first.along) {
            first = Some(Hit { along, what: Target::Agent(other.id) });
        }
    });
    first
}
