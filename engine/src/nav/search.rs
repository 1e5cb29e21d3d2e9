//! The shortest path across a mesh.
//!
//! A shortest path is straight except where it wraps round a corner. So this is A* over cones of sight: a
//! cone spreads from its root through the triangles, and each corner that it sees becomes the root of the
//! cones behind that corner. The idea is that of Polyanya (Cui, Harabor and Grastien, 2017). A cone's sides are
//! kept as differences of lattice points, so every left-or-right test is exact.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::Path;
use super::mesh::{Ground, Mesh, next, previous};
use crate::base::{DoorId, fuel};
use crate::geometry::{LATTICE, NONE, to_lattice};

/// The start, or a corner that the path bends at.
#[derive(Clone, Copy)]
struct Root {
    at: DVec2,
    cost: f64,
    parent: u32,
    point: u32,
}

#[derive(Clone, Copy)]
enum Step {
    /// The directions from `right` round to `left`, about to leave a triangle by `edge`.
    Cone {
        edge: u32,
        right: DVec2,
        left: DVec2,
    },
    /// The cones behind a corner. `edge` starts at it, in the first triangle past straight ahead.
    Bend {
        edge: u32,
        leftward: bool,
    },
    Arrive,
}

/// Working memory, kept between searches so that a short search costs nothing for a large mesh.
#[derive(Default)]
struct Scratch {
    roots: Vec<Root>,
    steps: Vec<(u32, Step)>,
    /// The bits of an estimate, which sort as the number does, and the step. Ties go to the older step.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// By point: the cheapest way found to it, infinite between searches.
    best: Vec<f64>,
}

struct Search<'a> {
    mesh: &'a Mesh,
    barred: &'a dyn Fn(DoorId) -> bool,
    allowed: Option<Allowed<'a>>,
    goal: DVec2,
    goal_triangles: SmallVec<[u32; 8]>,
    scratch: &'a mut Scratch,
}

/// Which triangles a path may use, when not all are known.
pub type Allowed<'a> = &'a dyn Fn(u32) -> bool;

/// Both ends must be in the free space.
pub fn shortest(
    mesh: &Mesh,
    from: Vec2,
    to: Vec2,
    barred: &dyn Fn(DoorId) -> bool,
    allowed: Option<Allowed>,
) -> Option<Path> {
    thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
    let (start, goal) = (to_lattice(from), to_lattice(to));
    let (start_triangles, goal_triangles) = (mesh.locate(start), mesh.locate(goal));
    let island = |triangle: &u32| mesh.island[*triangle as usize];
    if !start_triangles.iter().any(|a| goal_triangles.iter().any(|b| island(a) == island(b))) {
        return None;
    }
    // A barred door can still be walked up to.
    let at_goal = |door: DoorId| goal_triangles.iter().any(|&t| mesh.ground[t as usize] == Ground::Doorway(door));
    let barred = &|door: DoorId| barred(door) && !at_goal(door);
    SCRATCH.with_borrow_mut(|scratch| {
        if scratch.best.len() < mesh.corner.len() {
            scratch.best.resize(mesh.corner.len(), f64::INFINITY);
        }
        let last = Search { mesh, barred, allowed, goal, goal_triangles: goal_triangles.clone(), scratch }
            .run(start, &start_triangles);
        let path = last.map(|last| trace(&scratch.roots, last, from, to));
        for root in scratch.roots.drain(..).skip(1) {
            scratch.best[root.point as usize] = f64::INFINITY;
        }
        fuel::spend(30 * scratch.steps.len());
        scratch.steps.clear();
        scratch.open.clear();
        path
    })
}

fn trace(roots: &[Root], last: u32, from: Vec2, to: Vec2) -> Path {
    let chain = std::iter::successors(Some(roots[last as usize]), |root| roots.get(root.parent as usize).copied());
    let corners = chain.filter(|root| root.parent != NONE).map(|root| (root.at / LATTICE).as_vec2());
    let mut points: Vec<Vec2> = std::iter::once(to).chain(corners).collect();
    points.reverse();
    let length =
        std::iter::once(&from).chain(&points).zip(&points).map(|(a, b)| a.as_dvec2().distance(b.as_dvec2())).sum();
    Path { points, length }
}

/// Whether a direction lies in a cone narrower than a half turn, its sides included.
#[inline]
fn in_cone(right: DVec2, left: DVec2, direction: DVec2) -> bool {
    right.perp_dot(direction) >= 0.0 && direction.perp_dot(left) >= 0.0
}

impl Search<'_> {
    /// Returns the last root of the shortest path.
    fn run(&mut self, start: DVec2, triangles: &[u32]) -> Option<u32> {
        self.scratch.roots.push(Root { at: start, cost: 0.0, parent: NONE, point: NONE });
        if triangles.iter().any(|triangle| self.goal_triangles.contains(triangle)) {
            return Some(0);
        }
        for edge in triangles.iter().flat_map(|triangle| triangle * 3..triangle * 3 + 3) {
            self.sight(0, edge);
            if self.mesh.side(edge, start) > 0.0 {
                self.push_cone(0, edge, self.mesh.net.start(edge) - start, self.mesh.net.start(next(edge)) - start);
            }
        }
        while let Some(Reverse((_, index))) = self.scratch.open.pop() {
            let (root, step) = self.scratch.steps[index as usize];
            let Root { cost, point, .. } = self.scratch.roots[root as usize];
            if point != NONE && cost > self.scratch.best[point as usize] {
                continue;
            }
            match step {
                Step::Arrive => return Some(root),
                Step::Cone { edge, right, left } => self.spread(root, edge, right, left),
                Step::Bend { edge, leftward } => self.bend(root, edge, leftward),
            }
        }
        None
    }

    /// The same edge from the triangle beyond it, if that one can be walked on.
    #[inline]
    fn across(&self, edge: u32) -> Option<u32> {
        let twin = self.mesh.net.twin[edge as usize];
        match *self.mesh.ground.get(twin as usize / 3)? {
            Ground::Free => self.allowed.is_none_or(|allowed| allowed(twin / 3)).then_some(twin),
            Ground::Solid => None,
            Ground::Doorway(door) => (!(self.barred)(door)).then_some(twin),
        }
    }

    fn push(&mut self, root: u32, remaining: f64, step: Step) {
        let estimate = self.scratch.roots[root as usize].cost + remaining;
        self.scratch.open.push(Reverse((estimate.to_bits(), self.scratch.steps.len() as u32)));
        self.scratch.steps.push((root, step));
    }

    fn push_cone(&mut self, root: u32, edge: u32, right: DVec2, left: DVec2) {
        if self.across(edge).is_none() {
            return;
        }
        // The least possible distance to the goal through the part of the edge that the cone covers.
        let at = self.scratch.roots[root as usize].at;
        let (a, b) = (self.mesh.net.start(edge) - at, self.mesh.net.start(next(edge)) - at);
        let (span, mut goal) = (b - a, self.goal - at);
        let behind = span.perp_dot(goal - a);
        if behind > 0.0 {
            goal -= span.perp() * (2.0 * behind / span.length_squared());
        }
        let via = |side: DVec2| {
            let point = side * (a.perp_dot(span) / side.perp_dot(span));
            point.length() + point.distance(goal)
        };
        let remaining = if in_cone(right, left, goal) { goal.length() } else { via(right).min(via(left)) };
        self.push(root, remaining, Step::Cone { edge, right, left });
    }

    fn check_goal(&mut self, root: u32, edge: u32, right: DVec2, left: DVec2) {
        let to_goal = self.goal - self.scratch.roots[root as usize].at;
        if self.goal_triangles.contains(&(edge / 3)) && in_cone(right, left, to_goal) {
            self.push(root, to_goal.length(), Step::Arrive);
        }
    }

    /// Carries a cone on through the triangles until it splits in two or meets a wall.
    fn spread(&mut self, root: u32, mut edge: u32, mut right: DVec2, mut left: DVec2) {
        let at = self.scratch.roots[root as usize].at;
        while let Some(entry) = self.across(edge) {
            self.check_goal(root, entry, right, left);
            let (right_edge, left_edge) = (next(entry), previous(entry));
            let apex = self.mesh.net.start(left_edge) - at;
            let (past_right, short_of_left) = (right.perp_dot(apex), apex.perp_dot(left));
            if past_right >= 0.0 && short_of_left >= 0.0 {
                self.sight(root, left_edge);
            }
            if past_right <= 0.0 {
                edge = left_edge;
            } else if short_of_left <= 0.0 {
                edge = right_edge;
            } else if self.across(right_edge).is_none() {
                (edge, right) = (left_edge, apex);
            } else if self.across(left_edge).is_none() {
                (edge, left) = (right_edge, apex);
            } else {
                self.push_cone(root, right_edge, right, apex);
                self.push_cone(root, left_edge, apex, left);
                return;
            }
        }
    }

    /// The next edge that starts at the same point, turning one way about it.
    #[inline]
    fn pivot(&self, edge: u32, leftward: bool) -> Option<u32> {
        if leftward { self.across(previous(edge)) } else { self.across(edge).map(next) }
    }

    /// The edge that starts at the far end of the spoke which `pivot` would cross.
    #[inline]
    fn leading(edge: u32, leftward: bool) -> u32 {
        if leftward { previous(edge) } else { next(edge) }
    }

    /// `root` sees the point that `edge` starts at. If a path could wrap round it, it becomes a root too.
    #[inline]
    fn sight(&mut self, root: u32, edge: u32) {
        let point = self.mesh.net.from[edge as usize];
        // Any point may be a corner of what is known.
        if !self.mesh.corner[point as usize] && self.allowed.is_none() {
            return;
        }
        let (from, at) = (self.scratch.roots[root as usize], self.mesh.net.start(edge));
        let ahead = at - from.at;
        let cost = from.cost + ahead.length();
        if ahead == DVec2::ZERO || cost >= self.scratch.best[point as usize] - 1e-6 {
            return;
        }
        for leftward in [true, false] {
            let turn = if leftward { 1.0 } else { -1.0 };
            let mut fan = std::iter::successors(Some(edge), |&e| self.pivot(e, leftward).filter(|&e| e != edge));
            let past_ahead =
                |&e: &u32| turn * ahead.perp_dot(self.mesh.net.start(Self::leading(e, leftward)) - at) > 0.0;
            let Some(first) = fan.find(past_ahead) else { continue };
            // With no wall on that side there is nothing to wrap round.
            if self.pivot(fan.last().unwrap_or(first), leftward).is_none() {
                self.scratch.best[point as usize] = cost;
                self.scratch.roots.push(Root { at, cost, parent: root, point });
                let new_root = self.scratch.roots.len() as u32 - 1;
                return self.push(new_root, at.distance(self.goal), Step::Bend { edge: first, leftward });
            }
        }
    }

    /// Opens a cone in each triangle from straight ahead round to the wall.
    fn bend(&mut self, root: u32, first: u32, leftward: bool) {
        let Root { at, parent, .. } = self.scratch.roots[root as usize];
        let mut trailing = at - self.scratch.roots[parent as usize].at;
        let behind = Self::leading(first, !leftward);
        if trailing.perp_dot(self.mesh.net.start(behind) - at) == 0.0 {
            self.sight(root, behind);
        }
        let mut current = Some(first);
        while let Some(edge) = current {
            let spoke = Self::leading(edge, leftward);
            let leading = self.mesh.net.start(spoke) - at;
            let (right, left) = if leftward { (trailing, leading) } else { (leading, trailing) };
            self.sight(root, spoke);
            self.check_goal(root, edge, right, left);
            self.push_cone(root, next(edge), right, left);
            trailing = leading;
            current = self.pivot(edge, leftward);
        }
    }
}
