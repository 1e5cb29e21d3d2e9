//! Rays across the whole of a sight cone, which trace the outline of what is in sight and find the walls there.

use std::collections::BTreeSet;

use glam::Vec2;

use super::eye::Eye;
use crate::base::{WallId, fuel};
use crate::geometry::{Segment, angle_between, direction};
use crate::world::{Medium, Role};

/// Evenly spaced rays for each radian of the cone's width.
const RAYS_PER_RADIAN: f32 = 10.0;
/// However narrow the cone, the even rays cut it into at least this many slices.
const FEWEST_SLICES: f32 = 2.0;
/// Radians to each side of a corner at which a ray is cast, so that one ray hits the corner's wall and one passes it.
const CORNER_OFFSET: f32 = 1e-3;
/// The fuel for casting a ray. Each side that it is tested against costs one more.
const FUEL_PER_RAY: usize = 10;

pub struct SightRay {
    /// Where the ray meets something, or runs out of range.
    pub end: Vec2,
    /// The wall that it lands on; `None` for a door, the border, or nothing.
    pub wall: Option<WallId>,
}

impl Eye<'_> {
    /// The walls that some ray of the cone lands on, or passes over or through, nearest first.
    pub fn walls(&self) -> Vec<WallId> {
        struct WallHit {
            distance: f32,
            wall: WallId,
        }
        let hit_of = |ray: SightRay| Some(WallHit { distance: ray.end.distance(self.position), wall: ray.wall? });
        let mut hits: Vec<WallHit> = Vec::new();
        for ray in self.sight_rays() {
            if let Some(screens) = &self.floor.level.screens {
                let line = Segment::new(self.position, ray.end);
                for (side, screen) in screens.sides.along(line, 0.0) {
                    let distance = line.crossing(side).map(|along| along * line.vector().length());
                    hits.extend(distance.map(|distance| WallHit { distance, wall: screen.wall }));
                }
            }
            hits.extend(hit_of(ray));
        }
        hits.retain(|hit| self.world.level.walls[hit.wall.index()].role != Role::FloorEdge);
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.wall.cmp(&b.wall)));
        let mut listed = BTreeSet::new();
        hits.into_iter().map(|hit| hit.wall).filter(|&wall| listed.insert(wall)).collect()
    }

    /// Rays across the whole cone, in order. They include one on each side of every corner, so their ends trace the
    /// outline of what is in sight.
    pub fn sight_rays(&self) -> impl Iterator<Item = SightRay> {
        let Self { position, facing, .. } = *self;
        let range = self.range.min(self.world.space().size.length());
        let sides = self.sides_that_block(range);
        let angles = self.ray_angles(&sides, range);
        fuel::spend(angles.len() * (FUEL_PER_RAY + sides.len()));
        angles.into_iter().map(move |angle| {
            let ray = Segment::new(position, position + direction(angle).rotate(facing) * range);
            let hits = sides.iter().filter_map(|&(side, wall)| Some((ray.crossing(side)?, wall)));
            let (along, wall) = hits.min_by(|(a, _), (b, _)| a.total_cmp(b)).unwrap_or((1.0, None));
            SightRay { end: position + ray.vector() * along, wall }
        })
    }

    /// The sides of walls that face the eye, and the leaves of closed doors, if they are too high to see over.
    fn sides_that_block(&self, range: f32) -> Vec<(Segment, Option<WallId>)> {
        let level = &self.floor.level;
        let mut sides = level.sides.distinct(self.position, range);
        if let Some(screens) = &level.screens {
            sides.retain(|(_, wall)| wall.is_none());
            let walls = screens.sides.distinct(self.position, range).into_iter();
            let opaque = walls.filter(|(_, screen)| screen.barrier.stops(Medium::Sight, self.height()));
            sides.extend(opaque.map(|(side, screen)| (side, Some(screen.wall))));
        }
        // An eye can be inside a wall that does not block bodies, and then the sides that face away from it count.
        sides.retain(|(side, _)| level.screens.is_some() || side.outward().dot(side.a - self.position) <= 0.0);
        let leaves = self.world.door_faces(self.floor, Segment::at(self.position), range);
        sides.extend(
            leaves.filter(|leaf| leaf.barrier.stops(Medium::Sight, self.height())).map(|leaf| (leaf.line, None)),
        );
        sides
    }

    /// The angles of the rays from straight ahead, in order.
    fn ray_angles(&self, sides: &[(Segment, Option<WallId>)], range: f32) -> Vec<f32> {
        let slices = (self.fov * RAYS_PER_RADIAN).ceil().max(FEWEST_SLICES);
        let mut angles: Vec<f32> = (0..=slices as u32).map(|ray| (ray as f32 / slices - 0.5) * self.fov).collect();
        let corners = sides.iter().flat_map(|(side, _)| [side.a, side.b]);
        for corner in corners.filter(|corner| corner.distance(self.position) <= range) {
            let to_corner = angle_between(self.facing, corner - self.position);
            for angle in [to_corner - CORNER_OFFSET, to_corner + CORNER_OFFSET] {
                if angle.abs() < self.fov / 2.0 {
                    angles.push(angle);
                }
            }
        }
        angles.sort_by(f32::total_cmp);
        angles.dedup();
        angles
    }
}
