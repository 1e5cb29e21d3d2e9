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
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};

use super::mesh::{Mesh, TriangleKind};
use super::path::Path;
use super::point_locator::Triangles;
use crate::base::{DoorId, fuel};
use crate::geometry::{edges_of, from_lattice, next_edge, previous_edge, to_lattice, triangle_of};

const FUEL_PER_NODE: usize = 30;
/// A way to a corner must be this much shorter than the best so far to be followed. Otherwise rounding would pass off
/// the same way as a new one.
const LEAST_SAVING: f64 = 1e-6;
/// The index of the root at which the path starts.
const START: u32 = 0;

/// Which triangles a path may enter, of those that are not solid.
#[derive(Clone, Copy)]
pub(super) struct Passability<'a> {
    pub barred: &'a dyn Fn(DoorId) -> bool,
    /// Accepts the free triangles that may be used; `None` if all may.
    pub allowed_triangles: Option<&'a dyn Fn(u32) -> bool>,
}

impl Passability<'_> {
    /// Every triangle that is not solid.
    pub const OPEN: Self = Self { barred: &|_| false, allowed_triangles: None };

    /// Whether a door is barred, unless the goal is in its doorway. A barred door can still be walked up to.
    pub fn bars_short_of(&self, door: DoorId, mesh: &Mesh, goal_triangles: &[u32]) -> bool {
        (self.barred)(door)
            && !goal_triangles.iter().any(|&triangle| mesh.kind(triangle) == TriangleKind::Doorway(door))
    }

    /// `NO_EDGE` belongs to no triangle of the mesh, so this finds the hull too.
    #[inline]
    pub fn may_enter(&self, mesh: &Mesh, triangle: u32) -> bool {
        match mesh.kinds.get(triangle as usize) {
            Some(TriangleKind::Free) => self.allowed_triangles.is_none_or(|allowed| allowed(triangle)),
            Some(TriangleKind::Doorway(door)) => !(self.barred)(*door),
            Some(TriangleKind::Solid) | None => false,
        }
    }
}

/// The start, or a corner that a path bends at.
#[derive(Clone, Copy)]
struct ConeRoot {
    position: DVec2,
    /// The length of the path from the start to here.
    cost: f64,
    /// The root before this one on that path. It means nothing for the start.
    parent: u32,
    /// The vertex of the mesh that this root lies on. It means nothing for the start.
    vertex: u32,
}

/// The directions from `right` round to `left`, both included. It is narrower than a half turn.
#[derive(Clone, Copy)]
struct SearchCone {
    right: DVec2,
    left: DVec2,
}

impl SearchCone {
    #[inline]
    fn contains(self, direction: DVec2) -> bool {
        self.right.perp_dot(direction) >= 0.0 && direction.perp_dot(self.left) >= 0.0
    }
}

/// The way that a path turns as it wraps round a corner.
#[derive(Clone, Copy)]
enum Bend {
    Left,
    Right,
}

impl Bend {
    fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of `perp_dot` from one direction to another that lies this way from it.
    #[inline]
    fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// Of the triangle whose `edge` starts at the corner, the edge that starts at the vertex furthest this way round.
    #[inline]
    fn leading_edge(self, edge: u32) -> u32 {
        match self {
            Self::Left => previous_edge(edge),
            Self::Right => next_edge(edge),
        }
    }
}

/// A piece of work that waits its turn in the open list.
#[derive(Clone, Copy)]
struct SearchNode {
    root: u32,
    expansion: Expansion,
}

#[derive(Clone, Copy)]
enum Expansion {
    /// Carry on a cone that is about to leave a triangle by `edge`.
    Spread { edge: u32, cone: SearchCone },
    /// Open the cones behind a corner. `edge` starts at the corner, in the first triangle past straight ahead.
    Wrap { edge: u32, bend: Bend },
    /// The root sees the goal.
    Arrive,
}

/// Sorts by estimate. Ties go to the older node.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry {
    /// The bits of the least that a path through the node could cost, which sort as the cost does.
    estimate_bits: u64,
    node: u32,
}

/// Working memory, kept between searches so that a short search costs nothing for a large mesh.
#[derive(Default)]
struct SearchMemory {
    roots: Vec<ConeRoot>,
    nodes: Vec<SearchNode>,
    open: BinaryHeap<Reverse<OpenEntry>>,
    /// By vertex: the cost of the cheapest way found to it. Between searches every entry is infinite.
    best_costs: Vec<f64>,
}

impl SearchMemory {
    fn make_room(&mut self, vertices: usize) {
        if self.best_costs.len() < vertices {
            self.best_costs.resize(vertices, f64::INFINITY);
        }
    }

    /// Undoes what one search did, in time that depends on that search and not on the mesh.
    fn clear(&mut self) {
        for corner in self.roots.drain(..).skip(1) {
            self.best_costs[corner.vertex as usize] = f64::INFINITY;
        }
        self.nodes.clear();
        self.open.clear();
    }

    /// The path that leads from `from` through each root up to `last_root`, and on to `to`.
    fn path_through(&self, last_root: u32, from: Vec2, to: Vec2) -> Path {
        let mut points = vec![to];
        let mut root = last_root;
        while root != START {
            let corner = self.roots[root as usize];
            points.push(from_lattice(corner.position));
            root = corner.parent;
        }
        points.reverse();
        Path::through(from, points)
    }
}

/// Both ends must be in the free space.
pub(super) fn shortest_path(mesh: &Mesh, from: Vec2, to: Vec2, passability: Passability) -> Option<Path> {
    thread_local!(static MEMORY: RefCell<SearchMemory> = RefCell::default());
    let start = to_lattice(from);
    let goal = to_lattice(to);
    let start_triangles = mesh.locate(start);
    let goal_triangles = mesh.locate(goal);
    let island = |triangle: &u32| mesh.islands[*triangle as usize];
    if !start_triangles.iter().any(|a| goal_triangles.iter().any(|b| island(a) == island(b))) {
        return None;
    }
    let barred = |door: DoorId| passability.bars_short_of(door, mesh, &goal_triangles);
    let passability = Passability { barred: &barred, ..passability };
    MEMORY.with_borrow_mut(|memory| {
        memory.make_room(mesh.is_corner.len());
        let mut search = PathSearch { mesh, passability, goal, goal_triangles: goal_triangles.clone(), memory };
        let last_root = search.run(start, &start_triangles);
        let path = last_root.map(|last_root| memory.path_through(last_root, from, to));
        fuel::spend(FUEL_PER_NODE * memory.nodes.len());
        memory.clear();
        path
    })
}

struct PathSearch<'a> {
    mesh: &'a Mesh,
    passability: Passability<'a>,
    goal: DVec2,
    goal_triangles: Triangles,
    memory: &'a mut SearchMemory,
}

impl PathSearch<'_> {
    /// Returns the last root of the shortest path.
    fn run(&mut self, start: DVec2, start_triangles: &[u32]) -> Option<u32> {
        self.memory.roots.push(ConeRoot { position: start, cost: 0.0, parent: START, vertex: 0 });
        if start_triangles.iter().any(|triangle| self.goal_triangles.contains(triangle)) {
            return Some(START);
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
        while let Some(Reverse(entry)) = self.memory.open.pop() {
            let SearchNode { root, expansion } = self.memory.nodes[entry.node as usize];
            if self.is_outdone(root) {
                continue;
            }
            match expansion {
                Expansion::Arrive => return Some(root),
                Expansion::Spread { edge, cone } => self.spread(root, edge, cone),
                Expansion::Wrap { edge, bend } => self.wrap(root, edge, bend),
            }
        }
        None
    }

    #[inline]
    fn root(&self, root: u32) -> &ConeRoot {
        &self.memory.roots[root as usize]
    }

    /// Whether a cheaper way to a root's corner has been found since the root was made.
    #[inline]
    fn is_outdone(&self, root: u32) -> bool {
        let ConeRoot { cost, vertex, .. } = *self.root(root);
        root != START && cost > self.memory.best_costs[vertex as usize]
    }

    /// The same edge seen from the triangle beyond it, if the path may enter that triangle.
    #[inline]
    fn across(&self, edge: u32) -> Option<u32> {
        let twin = self.mesh.triangulation.twin[edge as usize];
        self.passability.may_enter(self.mesh, triangle_of(twin)).then_some(twin)
    }

    /// The next edge that starts at the same vertex, turning one way about that vertex; `None` at a wall.
    #[inline]
    fn pivot(&self, edge: u32, bend: Bend) -> Option<u32> {
        match bend {
            Bend::Left => self.across(previous_edge(edge)),
            Bend::Right => self.across(edge).map(next_edge),
        }
    }

    /// Adds a node to the open list. `remaining` is the least that the way from its root to the goal could cost.
    fn push(&mut self, root: u32, remaining: f64, expansion: Expansion) {
        let estimate = self.root(root).cost + remaining;
        let node = self.memory.nodes.len() as u32;
        self.memory.open.push(Reverse(OpenEntry { estimate_bits: estimate.to_bits(), node }));
        self.memory.nodes.push(SearchNode { root, expansion });
    }

    fn push_cone(&mut self, root: u32, edge: u32, cone: SearchCone) {
        if self.across(edge).is_some() {
            let remaining = self.least_distance_through(self.root(root).position, edge, cone);
            self.push(root, remaining, Expansion::Spread { edge, cone });
        }
    }

    /// The least possible distance from `origin` to the goal, through the part of an edge that a cone covers.
    #[inline]
    fn least_distance_through(&self, origin: DVec2, edge: u32, cone: SearchCone) -> f64 {
        let edge_start = self.mesh.triangulation.start(edge) - origin;
        let edge_end = self.mesh.triangulation.end(edge) - origin;
        let span = edge_end - edge_start;
        let mut goal = self.goal - origin;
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
    fn look_for_goal(&mut self, root: u32, edge: u32, cone: SearchCone) {
        let to_goal = self.goal - self.root(root).position;
        if self.goal_triangles.contains(&triangle_of(edge)) && cone.contains(to_goal) {
            self.push(root, to_goal.length(), Expansion::Arrive);
        }
    }

    /// Carries a cone on through the triangles until it splits in two or meets a wall.
    fn spread(&mut self, root: u32, mut exit: u32, mut cone: SearchCone) {
        let origin = self.root(root).position;
        while let Some(entry) = self.across(exit) {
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
        if ahead == DVec2::ZERO || cost >= self.memory.best_costs[vertex as usize] - LEAST_SAVING {
            return;
        }
        for bend in [Bend::Left, Bend::Right] {
            // The fan is the edges that start at the vertex, as far as a wall or once right round.
            let onward = |&spoke: &u32| self.pivot(spoke, bend).filter(|&next| next != edge);
            let mut fan = std::iter::successors(Some(edge), onward);
            let is_past_straight_ahead = |&spoke: &u32| {
                let leading = triangulation.start(bend.leading_edge(spoke)) - position;
                bend.sign() * ahead.perp_dot(leading) > 0.0
            };
            let Some(first) = fan.find(is_past_straight_ahead) else { continue };
            // With no wall on that side there is nothing to wrap round.
            let ends_at_wall = self.pivot(fan.last().unwrap_or(first), bend).is_none();
            if ends_at_wall {
                self.memory.best_costs[vertex as usize] = cost;
                let corner = self.memory.roots.len() as u32;
                self.memory.roots.push(ConeRoot { position, cost, parent: root, vertex });
                self.push(corner, position.distance(self.goal), Expansion::Wrap { edge: first, bend });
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
