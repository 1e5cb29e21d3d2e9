//! What a search for shortest paths has found so far. Every length here is in lattice units.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::passability::Bend;

pub(super) const FUEL_PER_NODE: usize = 30;
pub(super) const FUEL_PER_CROSSING: usize = 6;
const FUEL_PER_PIVOT: usize = 3;
/// The index of the root at which the search starts.
pub(super) const START: u32 = 0;

/// The start, or a corner that a path bends at.
#[derive(Clone, Copy)]
pub(super) struct ConeRoot {
    pub position: DVec2,
    /// The length of the path from the start to here.
    pub cost: f64,
    /// The root before this one on that path. Like the next two, it means nothing for the start.
    pub parent: u32,
    /// The vertex of the mesh that this root lies on.
    pub vertex: u32,
    /// An edge that starts at that vertex, on the side from which the path comes.
    pub edge: u32,
}

/// The directions from `right` round to `left`, both included. It is narrower than a half turn.
#[derive(Clone, Copy)]
pub(super) struct SearchCone {
    pub right: DVec2,
    pub left: DVec2,
}

impl SearchCone {
    #[inline]
    pub fn contains(self, direction: DVec2) -> bool {
        self.right.perp_dot(direction) >= 0.0 && direction.perp_dot(self.left) >= 0.0
    }
}

/// A piece of work that waits its turn in the open list.
#[derive(Clone, Copy)]
pub(super) struct SearchNode {
    pub root: u32,
    pub expansion: Expansion,
}

#[derive(Clone, Copy)]
pub(super) enum Expansion {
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
    serial: u32,
    /// Where the node is in `nodes`.
    slot: u32,
}

/// It is kept between searches, so that a short search costs nothing for a large mesh.
#[derive(Default)]
pub(super) struct SearchMemory {
    pub roots: Vec<ConeRoot>,
    /// By vertex: the root of the cheapest way found to it, or `START` if there is none.
    pub best_roots: Vec<u32>,
    /// Cones that are to be spread before anything in the open list.
    pub urgent: Vec<SearchNode>,
    /// How many nodes have been put in the open list.
    pushes: usize,
    /// How many times a cone has gone into a triangle.
    pub crossings: usize,
    /// How many triangles have been gone through round a corner. Along a straight wall there can be very many.
    pub pivots: usize,
    nodes: Vec<SearchNode>,
    free_slots: Vec<u32>,
    open: BinaryHeap<Reverse<OpenEntry>>,
}

impl SearchMemory {
    /// It must be clear.
    pub fn make_room(&mut self, vertices: usize) {
        if self.best_roots.len() < vertices {
            self.best_roots = vec![START; vertices];
        }
    }

    /// What the search has done so far, in fuel.
    #[inline]
    pub fn work(&self) -> usize {
        FUEL_PER_NODE * self.pushes + FUEL_PER_CROSSING * self.crossings + FUEL_PER_PIVOT * self.pivots
    }

    /// Undoes what one search did, in time that depends on that search and not on the mesh.
    pub fn clear(&mut self) {
        for corner in self.roots.drain(..).skip(1) {
            self.best_roots[corner.vertex as usize] = START;
        }
        self.nodes.clear();
        self.free_slots.clear();
        self.open.clear();
        self.pushes = 0;
        self.crossings = 0;
        self.pivots = 0;
    }

    /// The length of the cheapest way found to a vertex.
    #[inline]
    pub fn best_cost(&self, vertex: u32) -> f64 {
        match self.best_roots[vertex as usize] {
            START => f64::INFINITY,
            root => self.roots[root as usize].cost,
        }
    }

    /// Whether a cheaper way to a root's corner has been found since the root was made.
    #[inline]
    pub fn is_outdone(&self, root: u32) -> bool {
        root != START && self.best_roots[self.roots[root as usize].vertex as usize] != root
    }

    #[inline]
    pub fn push(&mut self, estimate: f64, node: SearchNode) {
        let slot = match self.free_slots.pop() {
            Some(slot) => {
                self.nodes[slot as usize] = node;
                slot
            }
            None => {
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.open.push(Reverse(OpenEntry { estimate_bits: estimate.to_bits(), serial: self.pushes as u32, slot }));
        self.pushes += 1;
    }

    /// The node with the least estimate, and that estimate.
    #[inline]
    pub fn pop(&mut self) -> Option<(SearchNode, f64)> {
        let Reverse(entry) = self.open.pop()?;
        self.free_slots.push(entry.slot);
        Some((self.nodes[entry.slot as usize], f64::from_bits(entry.estimate_bits)))
    }

    /// From a root back to the start, which is left out.
    pub fn way_back(&self, root: u32) -> impl Iterator<Item = &ConeRoot> {
        let chain = std::iter::successors(Some(root), |&root| Some(self.roots[root as usize].parent));
        chain.take_while(|&root| root != START).map(|root| &self.roots[root as usize])
    }
}
