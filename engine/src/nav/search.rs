//! The shortest path across a mesh.
//!
//! A shortest path is straight except where it wraps round a corner. So this is A* over cones of sight: a
//! cone spreads from its root through the triangles, and each corner that it sees becomes the root of the
//! cones behind that corner. The idea is that of Polyanya (Cui, Harabor and Grastien, 2017). A cone's sides are
//! kept as differences of lattice points, so every left-or-right test is exact.
//!
//! Every length here is in lattice units, and a metre costs the same everywhere. `weighted_search.rs` is for when
//! it does not.

use std::cell::RefCell;

use glam::{DVec2, Vec2};

use super::mesh::Mesh;
use super::passability::{Bend, Passability};
use super::path::Path;
use super::search_memory::{ConeRoot, Expansion, START, SearchCone, SearchMemory, SearchNode};
use super::search_step::{OutOfWork, SearchLimits, Step};
use crate::base::{DoorId, fuel};
use crate::geometry::{LATTICE, edges_of, from_lattice, next_edge, previous_edge, to_lattice, triangle_of};

/// A way to a corner must be this much shorter than the best so far to be followed. Otherwise rounding would pass off
/// the same way as a new one.
const LEAST_SAVING: f64 = 1e-6;

/// Both ends must be in the free space.
pub(super) fn shortest_path(
    mesh: &Mesh,
    [from, to]: [Vec2; 2],
    passability: Passability,
    limits: SearchLimits,
) -> Result<Option<Path>, OutOfWork> {
    thread_local!(static MEMORY: RefCell<SearchMemory> = RefCell::default());
    let start = to_lattice(from);
    let goal = to_lattice(to);
    let start_triangles = mesh.locate(start);
    let goal_triangles = &mesh.locate(goal);
    if start_triangles.iter().any(|triangle| goal_triangles.contains(triangle)) {
        return Ok(Some(Path::through(from, vec![to])));
    }
    let barred = |door: DoorId| passability.bars_short_of(door, mesh, goal_triangles);
    if !mesh.parts.connect(&start_triangles, goal_triangles, &barred) {
        return Ok(None);
    }
    let passability = Passability { barred: &barred, ..passability };
    MEMORY.with_borrow_mut(|memory| {
        let mut search = PathSearch { mesh, passability, goal: Some(goal), goal_triangles, memory };
        search.begin(start, &start_triangles);
        let path = search.run(limits).map(|last_root| {
            let mut points = vec![to];
            points.extend(memory.way_back(last_root?).map(|corner| from_lattice(corner.position)));
            points.reverse();
            Some(Path::through(from, points))
        });
        fuel::spend(memory.work());
        memory.clear();
        path
    })
}

pub(super) struct PathSearch<'a> {
    pub mesh: &'a Mesh,
    pub passability: Passability<'a>,
    /// With none, it finds the shortest path to every corner, the nearest first.
    pub goal: Option<DVec2>,
    pub goal_triangles: &'a [u32],
    pub memory: &'a mut SearchMemory,
}

impl PathSearch<'_> {
    pub fn begin(&mut self, start: DVec2, start_triangles: &[u32]) {
        self.memory.make_room(self.mesh.is_corner.len());
        if self.goal.is_none() {
            // It may get to every corner, and growing a long list would copy it all within one tick.
            self.memory.roots.reserve(2 * self.mesh.is_corner.len());
        }
        self.memory.roots.push(ConeRoot { position: start, cost: 0.0, parent: START, vertex: 0, edge: 0 });
        if let Some(goal) = self.goal
            && start_triangles.iter().any(|triangle| self.goal_triangles.contains(triangle))
        {
            self.push(START, start.distance(goal), Expansion::Arrive);
        }
        let triangulation = &self.mesh.triangulation;
        for edge in start_triangles.iter().flat_map(|&triangle| edges_of(triangle)) {
            self.see_vertex(START, edge);
            if triangulation.side(edge, start) > 0.0 {
                let right = triangulation.start(edge) - start;
                let left = triangulation.end(edge) - start;
                self.push_cone(START, edge, SearchCone { right, left });
            }
        }
        self.spread_urgent_cones();
    }

    /// Returns the last root of the shortest path.
    fn run(&mut self, limits: SearchLimits) -> Result<Option<u32>, OutOfWork> {
        let longest = f64::from(limits.length) * LATTICE;
        while self.memory.work() <= limits.work {
            match self.step() {
                Step::Arrived { last, .. } => return Ok(Some(last)),
                Step::Expanded { estimate } if estimate <= longest => {}
                Step::Expanded { .. } | Step::Exhausted => return Ok(None),
            }
        }
        Err(OutOfWork)
    }

    #[inline]
    pub fn step(&mut self) -> Step {
        let Some((SearchNode { root, expansion }, estimate)) = self.memory.pop() else { return Step::Exhausted };
        match expansion {
            _ if self.memory.is_outdone(root) => {}
            Expansion::Arrive => return Step::Arrived { estimate, last: root },
            Expansion::Spread { edge, cone } => self.spread(root, edge, cone),
            Expansion::Wrap { edge, bend } => self.wrap(root, edge, bend),
        }
        self.spread_urgent_cones();
        Step::Expanded { estimate }
    }

    #[inline]
    fn spread_urgent_cones(&mut self) {
        while let Some(SearchNode { root, expansion: Expansion::Spread { edge, cone } }) = self.memory.urgent.pop() {
            self.spread(root, edge, cone);
        }
    }

    #[inline]
    fn root(&self, root: u32) -> &ConeRoot {
        &self.memory.roots[root as usize]
    }

    #[inline]
    fn across(&self, edge: u32) -> Option<u32> {
        self.passability.across(self.mesh, edge)
    }

    #[inline]
    fn pivot(&self, edge: u32, bend: Bend) -> Option<u32> {
        self.passability.pivot(self.mesh, edge, bend)
    }

    /// Adds a node to the open list. `remaining` is the least that the way from its root to the goal could cost.
    fn push(&mut self, root: u32, remaining: f64, expansion: Expansion) {
        self.memory.push(self.root(root).cost + remaining, SearchNode { root, expansion });
    }

    fn push_cone(&mut self, root: u32, edge: u32, cone: SearchCone) {
        if self.across(edge).is_none() {
            return;
        }
        let expansion = Expansion::Spread { edge, cone };
        match self.goal {
            Some(goal) => {
                let remaining = self.least_distance_through(self.root(root).position, edge, cone, goal);
                self.push(root, remaining, expansion);
            }
            // Every cone will be spread in the end, so sorting them would gain nothing.
            None => self.memory.urgent.push(SearchNode { root, expansion }),
        }
    }

    /// The least possible distance from `origin` to the goal, through the part of an edge that a cone covers.
    #[inline]
    fn least_distance_through(&self, origin: DVec2, edge: u32, cone: SearchCone, goal: DVec2) -> f64 {
        let edge_start = self.mesh.triangulation.start(edge) - origin;
        let edge_end = self.mesh.triangulation.end(edge) - origin;
        let span = edge_end - edge_start;
        let mut goal = goal - origin;
        // Going to the edge and back to a goal on this side is as far as going to the goal's mirror image.
        let on_this_side = span.perp_dot(goal - edge_start);
        if on_this_side > 0.0 {
            goal -= span.perp() * (2.0 * on_this_side / span.length_squared());
        }
        if cone.contains(goal) {
            return goal.length();
        }
        let by_way_of = |side: DVec2| {
            let on_edge = side * (edge_start.perp_dot(span) / side.perp_dot(span));
            on_edge.length() + on_edge.distance(goal)
        };
        by_way_of(cone.right).min(by_way_of(cone.left))
    }

    /// Notes an arrival if the goal lies both in the cone and in the triangle that has this edge.
    #[inline]
    fn look_for_goal(&mut self, root: u32, edge: u32, cone: SearchCone) {
        let Some(goal) = self.goal.filter(|_| self.goal_triangles.contains(&triangle_of(edge))) else { return };
        let to_goal = goal - self.root(root).position;
        if cone.contains(to_goal) {
            self.push(root, to_goal.length(), Expansion::Arrive);
        }
    }

    /// Carries a cone on through the triangles until it splits in two or meets a wall.
    fn spread(&mut self, root: u32, mut exit: u32, mut cone: SearchCone) {
        let origin = self.root(root).position;
        while let Some(entry) = self.across(exit) {
            self.memory.crossings += 1;
            self.look_for_goal(root, entry, cone);
            // The triangle's other two edges meet at its apex.
            let right_edge = next_edge(entry);
            let left_edge = previous_edge(entry);
            let apex = self.mesh.triangulation.start(left_edge) - origin;
            let inside_right = cone.right.perp_dot(apex);
            let inside_left = apex.perp_dot(cone.left);
            if inside_right >= 0.0 && inside_left >= 0.0 {
                self.see_vertex(root, left_edge);
            }
            if inside_right <= 0.0 {
                exit = left_edge;
            } else if inside_left <= 0.0 {
                exit = right_edge;
            } else if self.across(right_edge).is_none() {
                exit = left_edge;
                cone.right = apex;
            } else if self.across(left_edge).is_none() {
                exit = right_edge;
                cone.left = apex;
            } else {
                self.push_cone(root, right_edge, SearchCone { left: apex, ..cone });
                self.push_cone(root, left_edge, SearchCone { right: apex, ..cone });
                return;
            }
        }
    }

    /// `root` sees the vertex that `edge` starts at. If a path could wrap round that vertex, it becomes a root too.
    #[inline]
    fn see_vertex(&mut self, root: u32, edge: u32) {
        let triangulation = &self.mesh.triangulation;
        let vertex = triangulation.start_vertex[edge as usize];
        // When only some triangles are allowed, any vertex may be a corner of those.
        if !self.mesh.is_corner[vertex as usize] && self.passability.allowed_triangles.is_none() {
            return;
        }
        let viewer = *self.root(root);
        let position = triangulation.start(edge);
        let ahead = position - viewer.position;
        let cost = viewer.cost + ahead.length();
        if ahead == DVec2::ZERO || cost >= self.memory.best_cost(vertex) - LEAST_SAVING {
            return;
        }
        for bend in [Bend::Left, Bend::Right] {
            let mut pivots = 0;
            let mut fan = self.passability.fan(self.mesh, edge, bend).inspect(|_| pivots += 1);
            let is_past_straight_ahead = |&spoke: &u32| {
                let leading = triangulation.start(bend.leading_edge(spoke)) - position;
                bend.sign() * ahead.perp_dot(leading) > 0.0
            };
            let first = fan.find(is_past_straight_ahead);
            let last = fan.last();
            self.memory.pivots += pivots;
            let Some(first) = first else { continue };
            // With no wall on that side there is nothing to wrap round.
            let ends_at_wall = self.pivot(last.unwrap_or(first), bend).is_none();
            if ends_at_wall {
                let corner = self.memory.roots.len() as u32;
                self.memory.best_roots[vertex as usize] = corner;
                self.memory.roots.push(ConeRoot { position, cost, parent: root, vertex, edge });
                let remaining = self.goal.map_or(0.0, |goal| position.distance(goal));
                self.push(corner, remaining, Expansion::Wrap { edge: first, bend });
                return;
            }
        }
    }

    /// Opens a cone in each triangle behind a corner, from straight ahead round to the wall.
    fn wrap(&mut self, root: u32, first: u32, bend: Bend) {
        let triangulation = &self.mesh.triangulation;
        let ConeRoot { position, parent, .. } = *self.root(root);
        let mut trailing = position - self.root(parent).position;
        // The loop sees only each triangle's leading vertex, so it would miss a vertex that lies dead ahead.
        let trailing_edge = bend.opposite().leading_edge(first);
        if trailing.perp_dot(triangulation.start(trailing_edge) - position) == 0.0 {
            self.see_vertex(root, trailing_edge);
        }
        let mut next = Some(first);
        while let Some(edge) = next {
            let leading_edge = bend.leading_edge(edge);
            let leading = triangulation.start(leading_edge) - position;
            let cone = match bend {
                Bend::Left => SearchCone { right: trailing, left: leading },
                Bend::Right => SearchCone { right: leading, left: trailing },
            };
            self.see_vertex(root, leading_edge);
            self.look_for_goal(root, edge, cone);
            self.push_cone(root, next_edge(edge), cone);
            trailing = leading;
            next = self.pivot(edge, bend);
        }
    }
}
