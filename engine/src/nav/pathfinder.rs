//! Answers a path query: picks the mesh, moves the two ends into the free space, and deals with the seams of a torus.

use std::sync::Arc;

use glam::Vec2;

use super::clearance_cache::ClearanceCache;
use super::mesh::Mesh;
use super::path::{Path, PathQuery};
use super::regions::Regions;
use super::search::{Passability, shortest_path};
use crate::geometry::{Segment, Space};
use crate::world::Level;

/// On a torus, no leg of a path spans more than one part in this many of the level. Whoever follows the path goes the
/// short way round to each point, which must be the way that was meant.
const LEGS_ACROSS_A_TORUS: f32 = 3.0;

#[derive(Debug)]
pub(super) struct Pathfinder {
    level: Arc<Level>,
    meshes: ClearanceCache<Mesh>,
    regions: ClearanceCache<Regions>,
}

impl Pathfinder {
    pub fn new(level: Arc<Level>) -> Self {
        Self { level, meshes: ClearanceCache::new(), regions: ClearanceCache::new() }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn regions(&self, clearance: f32) -> Arc<Regions> {
        self.regions.get_or_build(clearance, |clearance| Regions::new(&self.level, clearance))
    }

    pub fn find_path(&self, query: &PathQuery) -> Option<Path> {
        match query.known_regions {
            Some(is_known) => self.through_known_regions(query, is_known),
            None => self.through_whole_level(query),
        }
    }

    /// Searches the mesh of the regions, since each triangle of that lies in one region.
    fn through_known_regions(&self, query: &PathQuery, is_known: &dyn Fn(u32) -> bool) -> Option<Path> {
        let regions = self.regions(query.clearance);
        let mesh = regions.mesh();
        let start = mesh.nearest_free(&self.level, query.from, query.clearance, query.slack);
        let goal = mesh.nearest_free(&self.level, query.to, query.clearance, query.slack);
        let (start, goal) = start.zip(goal)?;
        let start_region = regions.at(&self.level, start, query.clearance);
        let goal_region = regions.at(&self.level, goal, query.clearance);
        let is_allowed = |triangle: u32| match regions.of_triangle(triangle) {
            Some(region) => is_known(region) || Some(region) == start_region || Some(region) == goal_region,
            None => false,
        };
        shortest_path(mesh, start, goal, Passability { barred: query.barred, allowed_triangles: Some(&is_allowed) })
    }

    fn through_whole_level(&self, query: &PathQuery) -> Option<Path> {
        let space = self.level.space;
        let mesh = self.meshes.get_or_build(query.clearance, |clearance| Mesh::new(&self.level, clearance, None));
        let from = space.wrapped(query.from);
        let to = space.wrapped(query.to);
        let start = mesh.nearest_free(&self.level, from, query.clearance, query.slack)?;
        let goal = mesh.nearest_free(&self.level, to, query.clearance, query.slack)?;

        let passability = Passability { barred: query.barred, allowed_triangles: None };
        let mut path = shortest_to_any_copy(&mesh, space, start, goal, passability)?;
        path.length += f64::from(from.distance(start) + to.distance(goal));
        if space.wrap {
            path.points = wrap_points(space, start, &path.points);
        }
        Some(path)
    }
}

/// On a torus the goal has a copy across every seam. They are tried nearest first, and only while one could still win.
fn shortest_to_any_copy(mesh: &Mesh, space: Space, start: Vec2, goal: Vec2, passability: Passability) -> Option<Path> {
    let mut copies: Vec<Vec2> = space.copies().map(|shift| goal + shift).collect();
    copies.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
    let mut best: Option<Path> = None;
    for copy in copies {
        let length_to_beat = best.as_ref().map_or(f64::INFINITY, |path| path.length);
        if f64::from(copy.distance(start)) < length_to_beat
            && let Some(path) = shortest_path(mesh, start, copy, passability)
            && path.length < length_to_beat
        {
            best = Some(path);
        }
    }
    best
}

/// Brings a path's points within the bounds of a torus, adding more wherever the way from one to the next would be
/// ambiguous.
fn wrap_points(space: Space, start: Vec2, points: &[Vec2]) -> Vec<Vec2> {
    let mut wrapped = Vec::new();
    for leg in Segment::legs(start, points) {
        let pieces = (leg.vector().abs() / space.size * LEGS_ACROSS_A_TORUS).max_element().ceil().max(1.0);
        for piece in 1..=pieces as u32 {
            wrapped.push(space.wrapped(leg.a.lerp(leg.b, piece as f32 / pieces)));
        }
    }
    wrapped
}
