//! A mesh, and the part of it that one query may use.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};

use super::mesh::Mesh;
use super::path::{Path, PathQuery};
use super::polishing::Polisher;
use super::search::{Passability, shortest_path};
use super::weighted_search::cheapest_path;
use crate::base::fuel;
use crate::geometry::{LATTICE, Segment, edges_of, to_lattice, triangle_of};
use crate::world::FloorLevel;

const FUEL_PER_TRIANGLE: usize = 10;
/// The share by which a sum of costs may be out.
const ROUNDING: f64 = 1e-5;
/// In a mesh, a path costs no more than this many times what it costs a body, which is not charged for verges.
const MOST_THAT_VERGES_ADD: f64 = 2.01;
/// How far inside its triangle the nearest point to a goal is put, in metres, so that rounding leaves it there.
const INSET: f32 = 2.0 / LATTICE as f32;

#[derive(Clone, Copy)]
pub(super) struct SearchArea<'a> {
    pub level: &'a FloorLevel,
    pub mesh: &'a Mesh,
    pub passability: Passability<'a>,
    pub query: &'a PathQuery<'a>,
    /// By zone, the costs that the mesh is for; `None` if a metre costs the same everywhere.
    pub zone_costs: Option<&'a [Option<f32>]>,
}

impl SearchArea<'_> {
    /// An end of a path, moved into the free space.
    pub fn freed(&self, point: Vec2) -> Option<Vec2> {
        self.mesh.nearest_free(self.level, point, self.query.clearance, self.query.slack)
    }

    /// The cheapest path between two free points. On a torus the goal has a copy across every seam, and the path's
    /// points run on beyond the bounds. The copies are tried nearest first, and only while one could still win.
    pub fn shortest(&self, start: Vec2, goal: Vec2) -> Option<Path> {
        let mut copies: Vec<Vec2> = self.level.space.copies().map(|shift| goal + shift).collect();
        if self.query.known_regions.is_some() {
            // Regions end at the seams.
            copies.truncate(1);
        }
        copies.sort_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
        let cheapest_ground = self.mesh.costs.as_ref().map_or(1.0, |costs| costs.cheapest);
        let mut best: Option<Path> = None;
        for copy in copies {
            let cost_to_beat = best.as_ref().map_or(f64::INFINITY, |path| path.cost);
            if f64::from(copy.distance(start) * cheapest_ground) < cost_to_beat
                && let Some(path) = self.cheapest(start, copy)
                && path.cost < cost_to_beat
            {
                best = Some(path);
            }
        }
        best
    }

    /// The shortest path is the cheapest too if all of it is on the cheapest ground. Otherwise it is the one to beat.
    fn cheapest(&self, start: Vec2, goal: Vec2) -> Option<Path> {
        let shortest = shortest_path(self.mesh, start, goal, self.passability)?;
        let Some((mesh_costs, zone_costs)) = self.mesh.costs.as_ref().zip(self.zone_costs) else {
            return Some(shortest);
        };
        let terrain = &self.level.terrain;
        let legs = || Segment::legs(start, &shortest.points);
        let for_body: f32 = legs().map(|leg| terrain.cost_for_body(leg, self.query.clearance, zone_costs)).sum();
        let is_cheapest = f64::from(for_body) <= shortest.length * f64::from(mesh_costs.cheapest) * (1.0 + ROUNDING);
        let cost_to_beat = f64::from(for_body) * MOST_THAT_VERGES_ADD;
        let search = || cheapest_path(self.mesh, mesh_costs, [start, goal], self.passability, cost_to_beat);
        let mut path = match if is_cheapest { None } else { search() } {
            Some(points) => {
                let is_passable = &|leg| self.is_passable(leg);
                let polisher = Polisher { terrain, zone_costs, clearance: self.query.clearance, is_passable };
                Path::through(start, polisher.polish(start, points))
            }
            None => shortest,
        };
        path.cost = Segment::legs(start, &path.points).map(|leg| f64::from(terrain.cost_along(leg, zone_costs))).sum();
        Some(path)
    }

    /// Whether a straight leg keeps to triangles that may be entered.
    fn is_passable(&self, leg: Segment) -> bool {
        let triangulation = &self.mesh.triangulation;
        let [from, to] = [leg.a, leg.b].map(to_lattice);
        let is_left = |point: DVec2| (to - from).perp_dot(point - from) > 0.0;
        let exit_of = |triangle: u32| {
            edges_of(triangle).find(|&it| !is_left(triangulation.start(it)) && is_left(triangulation.end(it)))
        };
        let is_ahead = |&edge: &u32| triangulation.side(edge, from) > 0.0;
        let first = self.mesh.locate(from).into_iter().filter_map(exit_of).find(is_ahead);
        let Some(mut exit) = first else { return false };
        while triangulation.side(exit, to) < 0.0 {
            let next = triangle_of(triangulation.twin[exit as usize]);
            let Some(onward) = self.passability.may_enter(self.mesh, next).then(|| exit_of(next)).flatten() else {
                return false;
            };
            exit = onward;
        }
        true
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
