//! The cheapest path across a mesh whose triangles differ in cost.
//!
//! Such a path is straight except at a wall's corner and where the cost changes. So this is A* over those corners and
//! over points along the borders between costs. From each, cones of sight spread through the triangles of one cost, to
//! find the others that it sees. The path is exact except that it crosses a border at one of those points.
//!
//! Every length here is in lattice units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};

use super::mesh::{Mesh, MeshCosts};
use super::passability::{Bend, Passability};
use super::point_locator::Triangles;
use super::search_memory::SearchCone;
use super::search_step::{OutOfWork, Step};
use super::sweep::{Lookout, sweep};
use crate::base::fuel;
use crate::geometry::{LATTICE, from_lattice, to_lattice, triangle_of};

pub(super) const FUEL_PER_CONE: usize = 10;

/// The cheapest way found to a node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cost: f64,
    pub parent: u32,
    /// For a vertex, an edge that starts at it. For a border point, the edge that it is on.
    pub edge: u32,
    is_expanded: bool,
}

/// What a search has found so far. A node is a vertex of the mesh, or a border point, numbered after the vertices. Then
/// come the start and the goal.
pub(super) struct WeightedMemory {
    start: DVec2,
    /// By node: where its visit is. The first visit stands for all nodes that have none.
    slots: Vec<u32>,
    visits: Vec<Visit>,
    /// The bits of the least that a path through a node could cost, which sort as the cost does, and the node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    pub cones_spread: usize,
}

impl WeightedMemory {
    pub fn new(mesh: &Mesh, costs: &MeshCosts, start: DVec2) -> Self {
        let unvisited = Visit { cost: f64::INFINITY, parent: 0, edge: 0, is_expanded: false };
        let slots = vec![0; mesh.is_corner.len() + costs.border_points.len() + 2];
        let mut memory = Self { start, slots, visits: vec![unvisited], open: BinaryHeap::new(), cones_spread: 0 };
        memory.visit_mut(memory.start_node()).cost = 0.0;
        memory.open.push(Reverse((0, memory.start_node())));
        memory
    }

    pub fn start_node(&self) -> u32 {
        self.goal_node() - 1
    }

    fn goal_node(&self) -> u32 {
        self.slots.len() as u32 - 1
    }

    #[inline]
    pub fn visit(&self, node: u32) -> Visit {
        self.visits[self.slots[node as usize] as usize]
    }

    fn visit_mut(&mut self, node: u32) -> &mut Visit {
        let slot = &mut self.slots[node as usize];
        if *slot == 0 {
            *slot = self.visits.len() as u32;
            self.visits.push(self.visits[0]);
        }
        &mut self.visits[*slot as usize]
    }

    /// For any node but the goal.
    #[inline]
    pub fn position(&self, mesh: &Mesh, costs: &MeshCosts, node: u32) -> DVec2 {
        match (node as usize).checked_sub(mesh.is_corner.len()) {
            None => mesh.triangulation.vertices[node as usize],
            Some(point) => costs.border_points.get(point).copied().unwrap_or(self.start),
        }
    }

    /// From a node back to the start, which is left out.
    pub fn way_back(&self, node: u32) -> impl Iterator<Item = u32> {
        let chain = std::iter::successors(Some(node), |&node| Some(self.visit(node).parent));
        chain.take_while(|&node| node != self.start_node())
    }
}

pub(super) struct WeightedSearch<'a> {
    pub mesh: &'a Mesh,
    pub costs: &'a MeshCosts,
    pub passability: Passability<'a>,
    /// With none, it finds the cheapest path to every node, the cheapest first.
    pub goal: Option<DVec2>,
    pub goal_triangles: &'a [u32],
    pub memory: &'a mut WeightedMemory,
}

/// The corners after `from`, ending with `to`; `None` unless there is a path that costs less than `cost_to_beat` metres.
/// Both ends must be in the free space.
pub(super) fn cheapest_path(
    mesh: &Mesh,
    costs: &MeshCosts,
    [from, to]: [Vec2; 2],
    passability: Passability,
    cost_to_beat: f64,
    most_work: usize,
) -> Result<Option<Vec<Vec2>>, OutOfWork> {
    let goal = to_lattice(to);
    let goal_triangles = &mesh.locate(goal);
    let barred = |door| passability.bars_short_of(door, mesh, goal_triangles);
    let passability = Passability { barred: &barred, ..passability };
    let memory = &mut WeightedMemory::new(mesh, costs, to_lattice(from));
    memory.visit_mut(memory.goal_node()).cost = cost_to_beat * LATTICE;
    let last = WeightedSearch { mesh, costs, passability, goal: Some(goal), goal_triangles, memory }.run(most_work);
    fuel::spend(FUEL_PER_CONE * memory.cones_spread);
    Ok(last?.map(|last| {
        let mut corners = vec![to];
        corners.extend(memory.way_back(last).map(|node| from_lattice(memory.position(mesh, costs, node).round())));
        corners.reverse();
        corners
    }))
}

impl WeightedSearch<'_> {
    /// Returns the last node before the goal.
    fn run(&mut self, most_work: usize) -> Result<Option<u32>, OutOfWork> {
        while self.memory.cones_spread <= most_work / FUEL_PER_CONE {
            match self.step() {
                Step::Expanded { .. } => {}
                Step::Arrived { last, .. } => return Ok(Some(last)),
                Step::Exhausted => return Ok(None),
            }
        }
        Err(OutOfWork)
    }

    pub fn step(&mut self) -> Step {
        let Some(Reverse((estimate_bits, node))) = self.memory.open.pop() else { return Step::Exhausted };
        let estimate = f64::from_bits(estimate_bits);
        if node == self.memory.goal_node() {
            return Step::Arrived { estimate, last: self.memory.visit(node).parent };
        }
        if !std::mem::replace(&mut self.memory.visit_mut(node).is_expanded, true) {
            for triangle in self.triangles_at(node) {
                self.look_across(node, triangle);
            }
        }
        Step::Expanded { estimate }
    }

    /// The triangles that a path can go on into. At a vertex, they are those that no wall parts from the way in.
    fn triangles_at(&self, node: u32) -> Triangles {
        let Self { mesh, passability, .. } = self;
        if node == self.memory.start_node() {
            return mesh.locate(self.memory.start);
        }
        let edge = self.memory.visit(node).edge;
        let mut triangles = Triangles::from_slice(&[triangle_of(edge)]);
        if node as usize >= mesh.is_corner.len() {
            triangles.extend(passability.across(mesh, edge).map(triangle_of));
            return triangles;
        }
        for bend in [Bend::Left, Bend::Right] {
            for triangle in passability.fan(mesh, edge, bend).skip(1).map(triangle_of) {
                if triangles.contains(&triangle) {
                    break;
                }
                triangles.push(triangle);
            }
        }
        triangles
    }

    /// Finds all that a node sees in one of its triangles, and beyond it over ground of the same cost.
    fn look_across(&mut self, node: u32, triangle: u32) {
        let Self { mesh, costs, passability, .. } = *self;
        let position = self.memory.position(mesh, costs, node);
        let cost = self.memory.visit(node).cost;
        let mut view = View { search: self, node, position, cost, rate: costs.of_triangle[triangle as usize].into() };
        view.look_for_goal(triangle, |_| true);
        let cones = sweep(mesh, passability, position, triangle, &mut view);
        self.memory.cones_spread += cones;
    }
}

/// The node that is being expanded.
struct View<'s, 'a> {
    search: &'s mut WeightedSearch<'a>,
    node: u32,
    position: DVec2,
    cost: f64,
    /// The cost of the ground that it is looking over.
    rate: f64,
}

impl Lookout for View<'_, '_> {
    #[inline]
    fn goes_on(&mut self, exit: u32, entry: u32, cone: SearchCone) -> bool {
        if f64::from(self.search.costs.of_triangle[triangle_of(entry) as usize]) != self.rate {
            self.reach_border_points(exit, |direction| cone.contains(direction));
            return false;
        }
        if self.is_hopeless(entry) {
            return false;
        }
        self.look_for_goal(triangle_of(entry), |direction| cone.contains(direction));
        true
    }

    #[inline]
    fn sees_vertex(&mut self, edge: u32) {
        let mesh = self.search.mesh;
        let vertex = mesh.triangulation.start_vertex[edge as usize];
        // When only some triangles are allowed, any vertex may be a corner of those.
        if mesh.is_corner[vertex as usize] || self.search.passability.allowed_triangles.is_some() {
            self.reach(vertex, mesh.triangulation.start(edge), edge);
        }
    }

    fn is_on(&mut self, edge: u32) {
        self.reach_border_points(edge, |_| true);
    }
}

impl View<'_, '_> {
    fn best_known_cost(&self) -> f64 {
        self.search.memory.visit(self.search.memory.goal_node()).cost
    }

    /// Whether every path from here through an edge costs more than the best one known.
    fn is_hopeless(&self, edge: u32) -> bool {
        let WeightedSearch { mesh, costs, goal: Some(goal), .. } = *self.search else { return false };
        let start = mesh.triangulation.start(edge);
        let span = mesh.triangulation.end(edge) - start;
        let distance_to = |point: DVec2| {
            let along = ((point - start).dot(span) / span.length_squared()).clamp(0.0, 1.0);
            point.distance(start + span * along)
        };
        let least = self.rate * distance_to(self.position) + f64::from(costs.cheapest) * distance_to(goal);
        self.cost + least >= self.best_known_cost()
    }

    fn look_for_goal(&mut self, triangle: u32, is_seen: impl Fn(DVec2) -> bool) {
        if let Some(goal) = self.search.goal
            && self.search.goal_triangles.contains(&triangle)
            && is_seen(goal - self.position)
        {
            self.reach(self.search.memory.goal_node(), goal, 0);
        }
    }

    fn reach_border_points(&mut self, edge: u32, is_seen: impl Fn(DVec2) -> bool) {
        let WeightedSearch { mesh, costs, .. } = *self.search;
        for point in costs.points_of_edge[edge as usize].clone() {
            let position = costs.border_points[point as usize];
            if is_seen(position - self.position) {
                self.reach(mesh.is_corner.len() as u32 + point, position, edge);
            }
        }
    }

    fn reach(&mut self, node: u32, position: DVec2, edge: u32) {
        let cost = self.cost + self.rate * self.position.distance(position);
        let known = self.search.memory.visit(node);
        if known.is_expanded || cost >= known.cost {
            return;
        }
        let remaining = self.search.goal.map_or(0.0, |goal| position.distance(goal));
        let estimate = cost + f64::from(self.search.costs.cheapest) * remaining;
        if estimate < self.best_known_cost() {
            *self.search.memory.visit_mut(node) = Visit { cost, parent: self.node, edge, is_expanded: false };
            self.search.memory.open.push(Reverse((estimate.to_bits(), node)));
        }
    }
}
