//! A mesh, and the part of it that one query may use.

use glam::{DVec2, Vec2};

use super::allowance::{FREE_WORK, PathAllowance};
use super::mesh::Mesh;
use super::mesh_key::rounded_clearance;
use super::passability::Passability;
use super::path::Path;
use super::path_query::PathQuery;
use super::polishing::Polisher;
use super::search::shortest_path;
use super::search_step::{OutOfWork, SearchLimits};
use super::shared_search::{Corner, SharedSearch};
use super::weighted_search::cheapest_path;
use crate::base::fuel;
use crate::geometry::{LATTICE, Segment, edges_of, to_lattice, triangle_of};
use crate::world::{FloorLevel, PathLeg, SearchGoal};

const FUEL_PER_TRIANGLE: usize = 10;
/// The share by which a sum of costs may be out.
const ROUNDING: f64 = 1e-5;
/// In a mesh, a path costs no more than this many times what it costs a body, which is not charged for verges.
const MOST_THAT_VERGES_ADD: f64 = 2.01;
/// How far inside its triangle the nearest point to a goal is put, in metres, so that rounding leaves it there.
const INSET: f32 = 2.0 / LATTICE as f32;
/// A shared search serves for another goal that is within this many metres of its own on foot, and this share of the
/// path's cost. The path is then at most twice that much dearer than the cheapest.
const NEAR_GOAL_METRES: f64 = 0.5;
const NEAR_GOAL_SHARE: f64 = 0.02;
/// The share for a search that the agent has waited for. Otherwise it would never get a path to a fast target.
const AWAITED_GOAL_SHARE: f64 = 0.5;
/// The path to the other goal parts from the shared one at least this many times as far from its end as the goals are
/// from each other.
const PARTING_GAPS: f64 = 3.0;

/// How far from a shared search's goal another may be, for a path that costs so many metres.
pub fn goal_tolerance(cost: f64) -> f64 {
    NEAR_GOAL_METRES + NEAR_GOAL_SHARE * cost
}

#[derive(Clone, Copy)]
pub(super) struct SearchArea<'a> {
    pub level: &'a FloorLevel,
    pub mesh: &'a Mesh,
    pub passability: Passability<'a>,
    pub query: &'a PathQuery<'a>,
    /// By zone, the costs that the mesh is for; `None` if a metre costs the same everywhere.
    pub zone_costs: Option<&'a [Option<f32>]>,
    /// Whether the mesh is that of any walker of this size and group, so that a shared search can be of use.
    pub is_common: bool,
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
                && let Some(path) = self.within_allowance(start, copy)
                && path.cost < cost_to_beat
            {
                best = Some(path);
            }
        }
        best
    }

    fn within_allowance(&self, start: Vec2, goal: Vec2) -> Option<Path> {
        let Some(allowance) = self.query.allowance else { return self.cheapest(start, goal, usize::MAX).ok()? };
        if allowance.is_overrun() {
            return None;
        }
        let is_shareable = self.is_common && self.passability.allowed_triangles.is_none();
        let mut found = Ok(None);
        if is_shareable && !allowance.searches.is_empty() {
            if let Ok(short) = self.cheapest(start, goal, allowance.left().min(FREE_WORK / 2)) {
                return short;
            }
            found = self.read_shared(allowance, start, goal);
        }
        if let Ok(None) = found {
            found = self.cheapest(start, goal, allowance.left());
        }
        match found {
            Ok(path) => path.inspect(|path| allowance.charge(self.mesh.work_of_taking(path.points.len()))),
            Err(OutOfWork) => {
                allowance.overrun_on(is_shareable.then(|| PathLeg { start, goal: self.search_goal(allowance, goal) }));
                None
            }
        }
    }

    /// The shortest path is the cheapest too if all of it is on the cheapest ground. Otherwise it is the one to beat.
    pub fn cheapest(&self, start: Vec2, goal: Vec2, work: usize) -> Result<Option<Path>, OutOfWork> {
        // A searcher's leads are mostly in plain view, and a search among its known regions looks at every vertex.
        if self.query.known_regions.is_some()
            && self.zone_costs.is_none()
            && self.is_passable(Segment::new(start, goal))
        {
            return Ok(Some(Path::through(start, vec![goal])));
        }
        let limits = SearchLimits { work, length: self.query.longest };
        let Some(shortest) = shortest_path(self.mesh, [start, goal], self.passability, limits)? else {
            return Ok(None);
        };
        let Some((mesh_costs, zone_costs)) = self.mesh.costs.as_ref().zip(self.zone_costs) else {
            return Ok(Some(shortest));
        };
        let terrain = &self.level.terrain;
        let legs = Segment::legs(start, &shortest.points);
        let for_body: f32 = legs.map(|leg| terrain.cost_for_body(leg, self.query.clearance, zone_costs)).sum();
        let is_cheapest = f64::from(for_body) <= shortest.length * f64::from(mesh_costs.cheapest) * (1.0 + ROUNDING);
        let cost_to_beat = f64::from(for_body) * MOST_THAT_VERGES_ADD;
        let search = || cheapest_path(self.mesh, mesh_costs, [start, goal], self.passability, cost_to_beat, work);
        let cheaper = if is_cheapest { None } else { search()? };
        let points = cheaper.map_or(shortest.points, |points| self.polished(start, points));
        Ok(Some(self.costed(start, points)))
    }

    fn polished(&self, start: Vec2, points: Vec<Vec2>) -> Vec<Vec2> {
        let Some(zone_costs) = self.zone_costs else { return points };
        let is_passable = &|leg| self.is_passable(leg);
        let polisher =
            Polisher { terrain: &self.level.terrain, zone_costs, clearance: self.query.clearance, is_passable };
        polisher.polish(start, points)
    }

    fn costed(&self, start: Vec2, points: Vec<Vec2>) -> Path {
        let mut path = Path::through(start, points);
        if let Some(zone_costs) = self.zone_costs {
            let cost_of = |leg: Segment| f64::from(self.level.terrain.cost_along(leg, zone_costs));
            path.cost = Segment::legs(start, &path.points).map(cost_of).sum();
        }
        path
    }

    fn search_goal(&self, allowance: &PathAllowance, position: Vec2) -> SearchGoal {
        let doors = self.level.door_lines.iter().map(|door| door.door);
        SearchGoal {
            floor: self.level.id,
            position,
            clearance: rounded_clearance(self.query.clearance),
            barred: doors.filter(|&door| (self.passability.barred)(door)).collect(),
            costs_of: self.zone_costs.map(|_| allowance.group),
        }
    }

    /// The path from a shared search, if one has got far enough and is for this goal or one near it.
    fn read_shared(&self, allowance: &PathAllowance, start: Vec2, goal: Vec2) -> Result<Option<Path>, OutOfWork> {
        let wanted = self.search_goal(allowance, goal);
        let is_awaited = |search: &&SharedSearch| allowance.awaited.contains(&search.serial);
        let (awaited, others): (Vec<_>, Vec<_>) = allowance.searches.iter().rev().partition(is_awaited);
        for search in awaited.into_iter().chain(others) {
            let is_awaited = is_awaited(&search);
            let tolerance = |cost: f64| goal_tolerance(cost) + if is_awaited { AWAITED_GOAL_SHARE * cost } else { 0.0 };
            let gap = f64::from(search.goal.position.distance(goal));
            // Doors may have been locked while the agent waited, as they may be once it has set out.
            let is_alike = if is_awaited { search.goal.has_mesh_of(&wanted) } else { search.goal.is_like(&wanted) };
            if !is_alike || (gap > tolerance(search.progress.frontier) && gap > 0.0) {
                continue;
            }
            if allowance.left() <= FREE_WORK {
                return Err(OutOfWork);
            }
            let Some(reading) = search.read(start).filter(|reading| reading.is_cheapest) else { continue };
            let mut corners = search.corners(reading);
            if self.mesh.work_of_taking(corners.len()) > allowance.left() {
                return Err(OutOfWork);
            }
            corners.insert(0, Corner { position: start, cost: reading.cost });
            let ends = [search.goal.position, goal];
            if let Some(points) = self.redirected(corners, ends, tolerance(reading.cost), allowance.left()) {
                return Ok(Some(self.costed(start, self.polished(start, points))));
            }
        }
        Ok(None)
    }

    /// Turns the start and the corners of a path to one goal into the points of a path to another, if that is within `tolerance` metres on foot.
    fn redirected(
        &self,
        mut corners: Vec<Corner>,
        [old, new]: [Vec2; 2],
        tolerance: f64,
        work: usize,
    ) -> Option<Vec<Vec2>> {
        let mut rest = vec![new];
        if old != new {
            let limits = SearchLimits { work, length: tolerance as f32 };
            let between = shortest_path(self.mesh, [old, new], self.passability, limits).ok()?;
            let gap = between.map(|path| path.length).filter(|&gap| gap <= tolerance)?;
            // A search that set out from a corner of a barred doorway would be let through it.
            let is_clear = |corner: &Corner| {
                let triangles = self.mesh.locate(to_lattice(corner.position));
                triangles.iter().all(|&triangle| self.passability.may_enter(self.mesh, triangle))
            };
            let parting = corners.iter().rposition(|corner| corner.cost >= PARTING_GAPS * gap && is_clear(corner));
            corners.truncate(parting.unwrap_or(0) + 1);
            rest = self.cheapest(corners.last()?.position, new, work).ok()??.points;
        }
        Some(corners[1..].iter().map(|corner| corner.position).chain(rest).collect())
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
        let mut is_seen = vec![false; self.mesh.kinds.len()];
        for &triangle in &found {
            is_seen[triangle as usize] = true;
        }
        let mut examined = 0;
        while let Some(&triangle) = found.get(examined) {
            for neighbor in edges_of(triangle).filter_map(|edge| triangulation.twin_of(edge)).map(triangle_of) {
                if self.passability.may_enter(self.mesh, neighbor)
                    && !std::mem::replace(&mut is_seen[neighbor as usize], true)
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
