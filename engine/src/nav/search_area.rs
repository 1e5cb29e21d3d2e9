//! A mesh, and the part of it that one query may use.

use std::collections::BTreeSet;

use glam::Vec2;

use super::mesh::Mesh;
use super::path::{Path, PathQuery};
use super::search::{Passability, shortest_path};
use crate::base::fuel;
use crate::geometry::{LATTICE, Segment, edges_of, to_lattice, triangle_of};
use crate::world::Level;

const FUEL_PER_TRIANGLE: usize = 10;
/// How far inside its triangle the nearest point to a goal is put, in metres, so that rounding leaves it there.
const INSET: f32 = 2.0 / LATTICE as f32;

#[derive(Clone, Copy)]
pub(super) struct SearchArea<'a> {
    pub level: &'a Level,
    pub mesh: &'a Mesh,
    pub passability: Passability<'a>,
    pub query: &'a PathQuery<'a>,
}

impl SearchArea<'_> {
    /// An end of a path, moved into the free space.
    pub fn freed(&self, point: Vec2) -> Option<Vec2> {
        self.mesh.nearest_free(self.level, point, self.query.clearance, self.query.slack)
    }

    /// The shortest path between two free points. On a torus the goal has a copy across every seam, and the path's
    /// points run on beyond the bounds. The copies are tried nearest first, and only while one could still win.
    pub fn shortest(&self, start: Vec2, goal: Vec2) -> Option<Path> {
        let mut copies: Vec<Vec2> = self.level.space.copies().map(|shift| goal + shift).collect();
        if self.query.known_regions.is_some() {
            // Regions end at the seams.
            copies.truncate(1);
        }
        copies.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        let mut best: Option<Path> = None;
        for copy in copies {
            let length_to_beat = best.as_ref().map_or(f64::INFINITY, |path| path.length);
            if f64::from(copy.distance(start)) < length_to_beat
                && let Some(path) = shortest_path(self.mesh, start, copy, self.passability)
                && path.length < length_to_beat
            {
                best = Some(path);
            }
        }
        best
    }

    /// The triangles that can be reached from a free point, by way of those whose corners `is_wanted` accepts.
    pub fn reachable(&self, start: Vec2, is_wanted: impl Fn([Vec2; 3]) -> bool) -> Vec<u32> {
        let triangulation = &self.mesh.triangulation;
        let mut found = self.mesh.locate(to_lattice(start)).to_vec();
        let mut seen: BTreeSet<u32> = found.iter().copied().collect();
        let mut examined = 0;
        while let Some(&triangle) = found.get(examined) {
            for neighbor in edges_of(triangle).filter_map(|edge| triangulation.twin_of(edge)).map(triangle_of) {
                if self.passability.may_enter(self.mesh, neighbor)
                    && seen.insert(neighbor)
                    && is_wanted(triangulation.corners(neighbor as usize))
                {
                    found.push(neighbor);
                }
            }
            examined += 1;
        }
        fuel::spend(FUEL_PER_TRIANGLE * found.len());
        found
    }

    /// Of the points that can be reached from a free point, the nearest to a goal that cannot.
    pub fn nearest_reachable(&self, start: Vec2, goal: Vec2) -> Vec2 {
        let goal = self.level.space.near(start, goal);
        let triangulation = &self.mesh.triangulation;
        let mut nearest = start;
        for triangle in self.reachable(start, |_| true) {
            let centroid = triangulation.centroid(triangle as usize);
            for side in Segment::around(&triangulation.corners(triangle as usize)) {
                let on_side = goal + side.offset_from(goal);
                let inside = on_side + (centroid - on_side).clamp_length_max(INSET);
                if inside.distance(goal) < nearest.distance(goal)
                    && self.mesh.locate(to_lattice(inside)).contains(&triangle)
                {
                    nearest = inside;
                }
            }
        }
        self.level.space.wrapped(nearest)
    }
}
