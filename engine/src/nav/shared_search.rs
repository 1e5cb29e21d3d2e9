//! A search that takes several ticks, and that all who are bound for one goal can read their paths from.
//!
//! It runs backward from the goal, so what it has found is the cheapest way to the goal from each corner. A reader looks
//! round for the corner that serves it best. All of it follows from the mesh, its `SearchRecord` and that record's
//! count of steps. So a save holds only the record, and the search is run again as far as that.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::mesh::{Mesh, MeshCosts};
use super::passability::{Bend, Passability};
use super::point_locator::Triangles;
use super::search::PathSearch;
use super::search_memory::{FUEL_PER_CROSSING, FUEL_PER_NODE, START, SearchCone, SearchMemory};
use super::search_step::Step;
use super::sweep::{Lookout, sweep};
use super::weighted_search::{FUEL_PER_CONE, WeightedMemory, WeightedSearch};
use crate::base::{DoorId, fuel};
use crate::geometry::{LATTICE, from_lattice, to_lattice, triangle_of};
use crate::world::{SearchGoal, SearchRecord};

/// Making room for a search costs one fuel for this many vertices.
const VERTICES_PER_FUEL: usize = 16;
/// A path that is read may cost this many metres, and this share, more than the search can vouch for. That lets an
/// agent move a little between the search and the reading.
const SPARE_METRES: f64 = 1.0;
const SPARE_SHARE: f64 = 0.01;

enum Memory {
    Uniform(SearchMemory),
    Weighted(WeightedMemory, Arc<MeshCosts>),
}

/// How far a search has got.
#[derive(Clone, Copy)]
pub struct SearchProgress {
    pub steps: u32,
    /// In fuel.
    pub work: usize,
    /// Every path that costs less than this many metres is known. With an aim, the straight way to that counts too.
    pub frontier: f64,
    /// Whether it has got to its aim, or has nowhere left to go.
    pub is_over: bool,
}

pub struct SharedSearch {
    pub serial: u64,
    pub goal: SearchGoal,
    aim: Option<Vec2>,
    mesh: Arc<Mesh>,
    goal_triangles: Triangles,
    /// In order. A barred door that the goal lies in is not among them, since it can be walked up to.
    barred: Vec<DoorId>,
    memory: Memory,
    pub progress: SearchProgress,
}

/// The best way to the goal that a search knows from some point.
#[derive(Clone, Copy)]
pub struct Reading {
    /// In metres.
    pub cost: f64,
    /// Whether no cheaper way can be left to find.
    pub is_cheapest: bool,
    /// The first corner; `None` if the way is straight.
    first: Option<u32>,
}

/// A corner of a path that has been read.
pub(super) struct Corner {
    pub position: Vec2,
    /// Of the way from there to the goal, in metres.
    pub cost: f64,
}

impl SharedSearch {
    /// It has taken none of the record's steps.
    pub(super) fn new(record: &SearchRecord, mesh: Arc<Mesh>) -> Self {
        let origin = to_lattice(record.goal.position);
        let goal_triangles = mesh.locate(origin);
        let every_door = Passability { barred: &|_| true, allowed_triangles: None };
        let mut barred = record.goal.barred.clone();
        barred.retain(|&door| every_door.bars_short_of(door, &mesh, &goal_triangles));
        let memory = match &mesh.costs {
            Some(costs) => Memory::Weighted(WeightedMemory::new(&mesh, costs, origin), costs.clone()),
            None => Memory::Uniform(SearchMemory::default()),
        };
        let progress = SearchProgress { steps: 0, work: 0, frontier: 0.0, is_over: false };
        let SearchRecord { serial, aim, .. } = *record;
        Self { serial, goal: record.goal.clone(), aim, mesh, goal_triangles, barred, memory, progress }
    }

    /// Whether taking more steps can make it the search of this record.
    pub(super) fn leads_to(&self, record: &SearchRecord, mesh: &Arc<Mesh>) -> bool {
        self.serial == record.serial
            && self.goal == record.goal
            && self.aim == record.aim
            && self.progress.steps <= record.steps
            && Arc::ptr_eq(&self.mesh, mesh)
    }

    /// Takes steps until `is_enough` says so, or it is over.
    pub fn advance(&mut self, is_enough: impl Fn(SearchProgress) -> bool) {
        let Self { mesh, memory, progress, .. } = self;
        let barred = |door: DoorId| self.barred.binary_search(&door).is_ok();
        let passability = Passability { barred: &barred, allowed_triangles: None };
        let goal = self.aim.map(to_lattice);
        let goal_triangles = &goal.map_or_else(Triangles::new, |goal| mesh.locate(goal));
        let making_room = mesh.is_corner.len() / VERTICES_PER_FUEL;
        match memory {
            Memory::Uniform(memory) => {
                let mut search = PathSearch { mesh, passability, goal, goal_triangles, memory };
                while !progress.is_over && !is_enough(*progress) {
                    if progress.steps == 0 {
                        search.begin(to_lattice(self.goal.position), &self.goal_triangles);
                    }
                    progress.note(search.step());
                    progress.work = making_room + search.memory.work();
                }
            }
            Memory::Weighted(memory, costs) => {
                let mut search = WeightedSearch { mesh, costs, passability, goal, goal_triangles, memory };
                while !progress.is_over && !is_enough(*progress) {
                    progress.note(search.step());
                    let of_steps = FUEL_PER_NODE * progress.steps as usize;
                    progress.work = making_room + of_steps + FUEL_PER_CONE * search.memory.cones_spread;
                }
            }
        }
    }

    /// The least that a metre costs.
    pub fn cheapest_ground(&self) -> f64 {
        self.mesh.costs.as_ref().map_or(1.0, |costs| costs.cheapest.into())
    }

    /// `None` if no corner in sight of a free point has been reached yet.
    pub fn read(&self, from: Vec2) -> Option<Reading> {
        if self.progress.steps == 0 {
            return None;
        }
        let barred = |door: DoorId| self.barred.binary_search(&door).is_ok();
        let passability = Passability { barred: &barred, allowed_triangles: None };
        let position = to_lattice(from);
        let mut reader = Reader { search: self, passability, position, rate: 1.0, cost: f64::INFINITY, first: None };
        for triangle in self.mesh.locate(position) {
            reader.rate = self.rate_of(triangle);
            reader.look_for_goal(triangle, |_| true);
            fuel::spend(FUEL_PER_CROSSING * sweep(&self.mesh, passability, position, triangle, &mut reader));
        }
        let cost = reader.cost / LATTICE;
        let to_aim = self.aim.map_or(0.0, |aim| f64::from(aim.distance(from)) * self.cheapest_ground());
        let is_cheapest = cost + to_aim <= self.progress.frontier + SPARE_METRES + SPARE_SHARE * cost;
        cost.is_finite().then_some(Reading { cost, is_cheapest, first: reader.first })
    }

    /// The corners of a way, without its two ends.
    pub(super) fn corners(&self, reading: Reading) -> Vec<Corner> {
        let Some(first) = reading.first else { return Vec::new() };
        let corner =
            |position: DVec2, cost: f64| Corner { position: from_lattice(position.round()), cost: cost / LATTICE };
        match &self.memory {
            Memory::Uniform(memory) => memory.way_back(first).map(|root| corner(root.position, root.cost)).collect(),
            Memory::Weighted(memory, costs) => {
                let corner_at = |node| corner(memory.position(&self.mesh, costs, node), memory.visit(node).cost);
                memory.way_back(first).map(corner_at).collect()
            }
        }
    }

    /// The fuel that it takes to hand a way to a script, and to follow it.
    pub fn work_of_taking(&self, reading: Reading) -> usize {
        let corners_from = |first: u32| match &self.memory {
            Memory::Uniform(memory) => memory.way_back(first).count(),
            Memory::Weighted(memory, _) => memory.way_back(first).count(),
        };
        self.mesh.work_of_taking(reading.first.map_or(0, corners_from))
    }

    fn rate_of(&self, triangle: u32) -> f64 {
        self.mesh.costs.as_ref().map_or(1.0, |costs| costs.of_triangle[triangle as usize].into())
    }
}

impl SearchProgress {
    fn note(&mut self, step: Step) {
        self.steps += 1;
        self.is_over = !matches!(step, Step::Expanded { .. });
        self.frontier = match step {
            Step::Expanded { estimate } | Step::Arrived { estimate, .. } => estimate / LATTICE,
            Step::Exhausted => f64::INFINITY,
        };
    }
}

/// Looks round for the best corner to make for. Its lengths are in lattice units.
struct Reader<'a> {
    search: &'a SharedSearch,
    passability: Passability<'a>,
    position: DVec2,
    /// The cost of the ground that it is looking over.
    rate: f64,
    /// Of the best way so far.
    cost: f64,
    first: Option<u32>,
}

impl Lookout for Reader<'_> {
    #[inline]
    fn goes_on(&mut self, exit: u32, entry: u32, cone: SearchCone) -> bool {
        if self.search.rate_of(triangle_of(entry)) != self.rate {
            self.try_border_points(exit, |direction| cone.contains(direction));
            return false;
        }
        self.look_for_goal(triangle_of(entry), |direction| cone.contains(direction));
        true
    }

    #[inline]
    fn sees_vertex(&mut self, edge: u32) {
        let mesh = &*self.search.mesh;
        let vertex = mesh.triangulation.start_vertex[edge as usize];
        let (node, onward, their_edge) = match &self.search.memory {
            Memory::Uniform(memory) => match memory.best_roots[vertex as usize] {
                START => return,
                root => (root, memory.roots[root as usize].cost, memory.roots[root as usize].edge),
            },
            Memory::Weighted(memory, _) => (vertex, memory.visit(vertex).cost, memory.visit(vertex).edge),
        };
        let cost = onward + self.rate * self.position.distance(mesh.triangulation.start(edge));
        // Where two walls meet at a vertex, the search may have got to it on their other side.
        let is_on_this_side = |bend| self.passability.fan(mesh, edge, bend).any(|spoke| spoke == their_edge);
        if cost < self.cost && (is_on_this_side(Bend::Left) || is_on_this_side(Bend::Right)) {
            self.cost = cost;
            self.first = Some(node);
        }
    }

    fn is_on(&mut self, edge: u32) {
        self.try_border_points(edge, |_| true);
    }
}

impl Reader<'_> {
    #[inline]
    fn look_for_goal(&mut self, triangle: u32, is_seen: impl Fn(DVec2) -> bool) {
        if !self.search.goal_triangles.contains(&triangle) {
            return;
        }
        let to_goal = to_lattice(self.search.goal.position) - self.position;
        let cost = self.rate * to_goal.length();
        if is_seen(to_goal) && cost <= self.cost {
            self.cost = cost;
            self.first = None;
        }
    }

    fn try_border_points(&mut self, edge: u32, is_seen: impl Fn(DVec2) -> bool) {
        let Memory::Weighted(memory, costs) = &self.search.memory else { return };
        for point in costs.points_of_edge[edge as usize].clone() {
            let node = self.search.mesh.is_corner.len() as u32 + point;
            let offset = costs.border_points[point as usize] - self.position;
            let cost = memory.visit(node).cost + self.rate * offset.length();
            if cost < self.cost && is_seen(offset) {
                self.cost = cost;
                self.first = Some(node);
            }
        }
    }
}
