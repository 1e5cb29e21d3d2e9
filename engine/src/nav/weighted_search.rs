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
use smallvec::SmallVec;

use super::mesh::{Mesh, MeshCosts};
use super::point_locator::Triangles;
use super::search::Passability;
use crate::base::fuel;
use crate::geometry::{LATTICE, edges_of, from_lattice, next_edge, previous_edge, to_lattice, triangle_of};

const FUEL_PER_CONE: usize = 10;
/// A point within this many lattice units of an edge's line is on it.
const ON_LINE: f64 = 1e-4;

/// A node is a vertex of the mesh, or a border point, numbered after the vertices. Then come the start and the goal.
#[derive(Clone, Copy)]
struct Visit {
    /// Of the cheapest way found to it.
    cost: f64,
    parent: u32,
    /// For a vertex, an edge that starts at it. For a border point, the edge that it is on.
    edge: u32,
    is_expanded: bool,
}

/// The directions from `right` round to `left`, about to leave a triangle by `edge`.
struct Cone {
    edge: u32,
    right: DVec2,
    left: DVec2,
}

impl Cone {
    fn contains(&self, direction: DVec2) -> bool {
        self.right.perp_dot(direction) >= 0.0 && direction.perp_dot(self.left) >= 0.0
    }
}

/// The node that is being expanded, and the cost of the ground that it is looking over.
#[derive(Clone, Copy)]
struct Viewpoint {
    node: u32,
    position: DVec2,
    rate: f64,
}

struct WeightedSearch<'a> {
    mesh: &'a Mesh,
    costs: &'a MeshCosts,
    passability: Passability<'a>,
    start: DVec2,
    goal: DVec2,
    goal_triangles: Triangles,
    /// By node.
    visits: Vec<Visit>,
    /// The bits of the least that a path through a node could cost, which sort as the cost does, and the node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    cones_spread: usize,
}

/// The corners after `from`, ending with `to`; `None` unless there is a path that costs less than `cost_to_beat` metres.
/// Both ends must be in the free space.
pub(super) fn cheapest_path(
    mesh: &Mesh,
    costs: &MeshCosts,
    [from, to]: [Vec2; 2],
    passability: Passability,
    cost_to_beat: f64,
) -> Option<Vec<Vec2>> {
    let unvisited = Visit { cost: f64::INFINITY, parent: 0, edge: 0, is_expanded: false };
    let goal = to_lattice(to);
    let goal_triangles = mesh.locate(goal);
    let barred = |door| passability.bars_short_of(door, mesh, &goal_triangles);
    let mut search = WeightedSearch {
        mesh,
        costs,
        passability: Passability { barred: &barred, ..passability },
        start: to_lattice(from),
        goal,
        goal_triangles: goal_triangles.clone(),
        visits: vec![unvisited; mesh.is_corner.len() + costs.border_points.len() + 2],
        open: BinaryHeap::new(),
        cones_spread: 0,
    };
    let goal_node = search.goal_node();
    search.visits[goal_node as usize].cost = cost_to_beat * LATTICE;
    let is_found = search.run();
    fuel::spend(FUEL_PER_CONE * search.cones_spread);
    is_found.then(|| search.corners(to))
}

impl WeightedSearch<'_> {
    fn start_node(&self) -> u32 {
        self.goal_node() - 1
    }

    fn goal_node(&self) -> u32 {
        self.visits.len() as u32 - 1
    }

    fn vertex_count(&self) -> u32 {
        self.mesh.is_corner.len() as u32
    }

    fn position(&self, node: u32) -> DVec2 {
        match node.checked_sub(self.vertex_count()) {
            None => self.mesh.triangulation.vertices[node as usize],
            Some(_) if node == self.start_node() => self.start,
            Some(_) if node == self.goal_node() => self.goal,
            Some(point) => self.costs.border_points[point as usize],
        }
    }

    fn run(&mut self) -> bool {
        let start_node = self.start_node();
        self.visits[start_node as usize].cost = 0.0;
        self.open.push(Reverse((0, start_node)));
        while let Some(Reverse((_, node))) = self.open.pop() {
            if node == self.goal_node() {
                return true;
            }
            if !std::mem::replace(&mut self.visits[node as usize].is_expanded, true) {
                for triangle in self.triangles_at(node) {
                    self.look_across(node, triangle);
                }
            }
        }
        false
    }

    fn corners(&self, to: Vec2) -> Vec<Vec2> {
        let parent_of = |node: &u32| Some(self.visits[*node as usize].parent).filter(|&it| it != self.start_node());
        let before_goal = std::iter::successors(Some(self.goal_node()), parent_of).skip(1);
        let mut corners: Vec<Vec2> = before_goal.map(|node| from_lattice(self.position(node).round())).collect();
        corners.reverse();
        corners.push(to);
        corners
    }

    /// The same edge seen from the triangle beyond it, if the path may enter that triangle.
    fn across(&self, edge: u32) -> Option<u32> {
        let twin = self.mesh.triangulation.twin[edge as usize];
        self.passability.may_enter(self.mesh, triangle_of(twin)).then_some(twin)
    }

    /// The triangles that a path can go on into. At a vertex, they are those that no wall parts from the way in.
    fn triangles_at(&self, node: u32) -> Triangles {
        if node == self.start_node() {
            return self.mesh.locate(self.start);
        }
        let edge = self.visits[node as usize].edge;
        let mut triangles = Triangles::from_slice(&[triangle_of(edge)]);
        if node >= self.vertex_count() {
            triangles.extend(self.across(edge).map(triangle_of));
            return triangles;
        }
        let leftward = std::iter::successors(Some(edge), |&spoke| self.across(previous_edge(spoke)));
        let rightward = std::iter::successors(Some(edge), |&spoke| self.across(spoke).map(next_edge));
        let mut add_new = |spoke: u32| {
            let is_new = !triangles.contains(&triangle_of(spoke));
            triangles.extend(is_new.then_some(triangle_of(spoke)));
            is_new
        };
        leftward.skip(1).all(&mut add_new);
        rightward.skip(1).all(&mut add_new);
        triangles
    }

    /// Finds all that a node sees in one of its triangles, and beyond it over ground of the same cost.
    fn look_across(&mut self, node: u32, triangle: u32) {
        let triangulation = &self.mesh.triangulation;
        let rate = self.costs.of_triangle[triangle as usize].into();
        let view = Viewpoint { node, position: self.position(node), rate };
        if self.goal_triangles.contains(&triangle) {
            self.reach(view, self.goal_node(), 0);
        }
        let mut cones = SmallVec::<[Cone; 16]>::new();
        for edge in edges_of(triangle) {
            self.reach_vertex(view, edge);
            let [right, left] = [triangulation.start(edge), triangulation.end(edge)].map(|end| end - view.position);
            if right.perp_dot(left) > ON_LINE * right.distance(left) {
                cones.push(Cone { edge, right, left });
            } else {
                self.reach_border_points(view, edge, |_| true);
            }
        }
        while let Some(cone) = cones.pop() {
            self.cones_spread += 1;
            self.spread(view, &cone, &mut cones);
        }
    }

    fn spread(&mut self, view: Viewpoint, cone: &Cone, cones: &mut SmallVec<[Cone; 16]>) {
        let Some(entry) = self.across(cone.edge) else { return };
        if f64::from(self.costs.of_triangle[triangle_of(entry) as usize]) != view.rate {
            return self.reach_border_points(view, cone.edge, |direction| cone.contains(direction));
        }
        if self.is_hopeless(view, entry) {
            return;
        }
        if self.goal_triangles.contains(&triangle_of(entry)) && cone.contains(self.goal - view.position) {
            self.reach(view, self.goal_node(), 0);
        }
        // The triangle's other two edges meet at its apex.
        let right_edge = next_edge(entry);
        let left_edge = previous_edge(entry);
        let apex = self.mesh.triangulation.start(left_edge) - view.position;
        let inside_right = cone.right.perp_dot(apex);
        let inside_left = apex.perp_dot(cone.left);
        if inside_right >= 0.0 && inside_left >= 0.0 {
            self.reach_vertex(view, left_edge);
        }
        if inside_right <= 0.0 {
            cones.push(Cone { edge: left_edge, ..*cone });
        } else if inside_left <= 0.0 {
            cones.push(Cone { edge: right_edge, ..*cone });
        } else {
            cones.push(Cone { edge: right_edge, right: cone.right, left: apex });
            cones.push(Cone { edge: left_edge, right: apex, left: cone.left });
        }
    }

    /// Whether every path from the viewpoint through an edge costs more than the best one known.
    fn is_hopeless(&self, view: Viewpoint, edge: u32) -> bool {
        let start = self.mesh.triangulation.start(edge);
        let span = self.mesh.triangulation.end(edge) - start;
        let distance_to = |point: DVec2| {
            let along = ((point - start).dot(span) / span.length_squared()).clamp(0.0, 1.0);
            point.distance(start + span * along)
        };
        let least = view.rate * distance_to(view.position) + f64::from(self.costs.cheapest) * distance_to(self.goal);
        self.visits[view.node as usize].cost + least >= self.visits[self.goal_node() as usize].cost
    }

    /// The viewpoint sees the vertex that `edge` starts at.
    fn reach_vertex(&mut self, view: Viewpoint, edge: u32) {
        let vertex = self.mesh.triangulation.start_vertex[edge as usize];
        // When only some triangles are allowed, any vertex may be a corner of those.
        if self.mesh.is_corner[vertex as usize] || self.passability.allowed_triangles.is_some() {
            self.reach(view, vertex, edge);
        }
    }

    fn reach_border_points(&mut self, view: Viewpoint, edge: u32, is_seen: impl Fn(DVec2) -> bool) {
        for point in self.costs.points_of_edge[edge as usize].clone() {
            if is_seen(self.costs.border_points[point as usize] - view.position) {
                self.reach(view, self.vertex_count() + point, edge);
            }
        }
    }

    fn reach(&mut self, view: Viewpoint, node: u32, edge: u32) {
        let position = self.position(node);
        let cost = self.visits[view.node as usize].cost + view.rate * view.position.distance(position);
        let estimate = cost + f64::from(self.costs.cheapest) * position.distance(self.goal);
        let known = self.visits[node as usize];
        if !known.is_expanded && cost < known.cost && estimate < self.visits[self.goal_node() as usize].cost {
            self.visits[node as usize] = Visit { cost, parent: view.node, edge, is_expanded: false };
            self.open.push(Reverse((estimate.to_bits(), node)));
        }
    }
}
