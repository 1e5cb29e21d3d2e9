//! The roadmap: a sparse graph of nodes across the free space, on which marks and experience are kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::path_query::PathQuery;
use super::pathfinder::Pathfinder;
use super::regions::{Region, Regions};
use super::roadmap_plan::RoadmapPlan;
use crate::base::{FloorId, Location, NodeId};
use crate::geometry::{Bounds, GridPart, Located, PointGrid, Segment};
use crate::world::{FloorLevel, Level};

/// A region needs no node of its own if a node lies within this many spacings of its centre.
const SERVING_RANGE: f32 = 0.7;
/// Nodes within this many spacings are joined if there is a straight way between them. It takes in a diagonal.
const LINKING_RANGE: f32 = 1.5;
/// Past this many spacings, the search for a node that no wall hides settles for a hidden one.
const UNHIDDEN_RANGE: f32 = 3.0;
/// Metres of clearance that an edge is let off, since each of its nodes is rounded to a centimetre.
const NODE_ROUNDING_ALLOWANCE: f32 = 0.02;
/// The clearance that an edge always keeps, in metres.
const LEAST_CLEARANCE: f32 = 0.001;

#[derive(Debug)]
pub struct Roadmap {
    /// An edge holds the corners that it bends at, from its source to its target. Most edges are straight.
    graph: UnGraph<NodeId, Vec<Vec2>>,
    indices: BTreeMap<NodeId, NodeIndex>,
    /// By floor.
    grids: Vec<PointGrid<NodeId>>,
    spacing: f32,
}

/// An edge of the roadmap. It can be walked either way.
pub struct RoadmapLink<'a> {
    pub from: NodeId,
    pub to: NodeId,
    /// The corners that it bends at, in order from `from`.
    pub corners: &'a [Vec2],
}

/// Sorts nearest first, and at equal distance by node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NodeByDistance {
    /// The bits of the squared distance, which sort as the distance does.
    distance_bits: u32,
    node: NodeId,
}

impl NodeByDistance {
    #[inline]
    fn new(node: NodeId, offset: Vec2) -> Self {
        Self { distance_bits: offset.length_squared().to_bits(), node }
    }
}

impl Located for NodeId {
    fn position(&self) -> Vec2 {
        NodeId::position(*self)
    }
}

/// Building.
impl Roadmap {
    /// There is a pathfinder for each floor.
    pub(super) fn new(level: &Level, pathfinders: &[Arc<Pathfinder>], plan: &RoadmapPlan) -> Self {
        let mut roadmap =
            Self { graph: UnGraph::default(), indices: BTreeMap::new(), grids: Vec::new(), spacing: plan.spacing };
        for &node in &plan.nodes {
            roadmap.add_node(node);
        }
        let mut edges: Vec<[NodeId; 2]> =
            plan.edges.iter().flatten().map(|&(from, to)| [plan.nodes[from], plan.nodes[to]]).collect();
        let is_drawn = |floor: FloorId| plan.nodes.iter().any(|node| node.floor() == floor);
        for floor in level.floor_levels.iter().filter(|it| level.floors[it.id.index()].present && !is_drawn(it.id)) {
            let derived = DerivedRoadmap::of(floor, plan);
            derived.nodes.into_iter().for_each(|node| roadmap.add_node(node));
            edges.extend(derived.edges);
        }
        roadmap.grids = level.floor_ids().map(|floor| roadmap.grid_of(level, floor)).collect();
        for link in level.links.iter().filter(|link| link.present) {
            edges.push([link.from, link.to].map(|end| roadmap.nearest(level, end)));
        }
        for [from, to] in edges {
            roadmap.link(&pathfinders[from.floor().index()], plan, from, to);
        }
        if plan.edges.is_none() {
            roadmap.link_near_nodes(level, plan);
        }
        roadmap
    }

    fn add_node(&mut self, node: NodeId) {
        self.indices.insert(node, self.graph.add_node(node));
    }

    fn grid_of(&self, level: &Level, floor: FloorId) -> PointGrid<NodeId> {
        let nodes: Vec<NodeId> = self.graph.node_weights().copied().filter(|node| node.floor() == floor).collect();
        let mut grid = PointGrid::new(level.space);
        grid.rebuild(level.space, nodes.len(), false, |index| Some(nodes[index].position()), |index| nodes[index]);
        grid
    }

    /// Joins two nodes, round any walls that lie between them.
    fn link(&mut self, pathfinder: &Pathfinder, plan: &RoadmapPlan, from: NodeId, to: NodeId) {
        let [from_index, to_index] = [from, to].map(|node| self.indices[&node]);
        if from == to || self.graph.contains_edge(from_index, to_index) {
            return;
        }
        let mut corners = Vec::new();
        if from.floor() == to.floor()
            && !is_straight(pathfinder.level(), plan, from.position(), to.position())
            && let Some(path) = pathfinder.find_path(&PathQuery::new(from.position(), to.position(), plan.clearance))
        {
            corners = path.points;
            // The last point of a path is its goal.
            corners.pop();
        }
        self.graph.add_edge(from_index, to_index, corners);
    }

    /// Joins the nodes that are near one another and have a straight way between them.
    fn link_near_nodes(&mut self, level: &Level, plan: &RoadmapPlan) {
        for from in self.graph.node_indices() {
            let node = self.graph[from];
            let floor = &level.floor_levels[node.floor().index()];
            let near = self.around(node.location(), LINKING_RANGE * plan.spacing);
            for other in near.into_iter().filter(|&other| other > node) {
                let to = self.indices[&other];
                if !self.graph.contains_edge(from, to) && is_straight(floor, plan, node.position(), other.position()) {
                    self.graph.add_edge(from, to, Vec::new());
                }
            }
        }
    }
}

/// Queries.
impl Roadmap {
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> {
        self.indices.keys().copied()
    }

    /// False for a node of an earlier roadmap.
    pub fn contains(&self, node: NodeId) -> bool {
        self.indices.contains_key(&node)
    }

    /// Each edge once.
    pub fn links(&self) -> impl Iterator<Item = RoadmapLink<'_>> {
        self.graph.edge_references().map(|edge| RoadmapLink {
            from: self.graph[edge.source()],
            to: self.graph[edge.target()],
            corners: edge.weight(),
        })
    }

    /// The nodes that are joined to this one, in a fixed order. A node of another roadmap has none.
    pub fn neighbors(&self, node: NodeId) -> Vec<NodeId> {
        let Some(&index) = self.indices.get(&node) else { return Vec::new() };
        let mut neighbors: Vec<NodeId> = self.graph.neighbors(index).map(|neighbor| self.graph[neighbor]).collect();
        neighbors.sort_unstable();
        neighbors
    }

    /// The nodes of a floor within `range` as the crow flies, nearest first.
    pub fn around(&self, at: Location, range: f32) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.grids[at.floor.index()]
            .around(at.position, range, |&node, offset| found.push(NodeByDistance::new(node, offset)));
        found.sort_unstable();
        found.into_iter().map(|found| found.node).collect()
    }

    /// The nearest node that no wall hides; failing that, the nearest. The ground stands in for a floor that is gone.
    pub(super) fn nearest(&self, level: &Level, at: Location) -> NodeId {
        let has_nodes = self.grids.get(at.floor.index()).is_some_and(|grid| !grid.order().is_empty());
        let floor = if has_nodes { at.floor } else { FloorId::GROUND };
        let point = level.space.wrapped(at.position);
        let is_unhidden = |node: NodeId| {
            level.floor_levels[floor.index()].is_clear(Segment::new(point, level.space.near(point, node.position())))
        };

        // Nearly always the answer is simply the nearest node, and finding that needs no sorting.
        let mut nearest: Option<NodeByDistance> = None;
        self.grids[floor.index()].around(point, self.spacing * SERVING_RANGE, |&node, offset| {
            let found = NodeByDistance::new(node, offset);
            nearest = Some(nearest.map_or(found, |nearest| found.min(nearest)));
        });
        if let Some(NodeByDistance { node, .. }) = nearest
            && is_unhidden(node)
        {
            return node;
        }

        let mut range = self.spacing;
        loop {
            let nodes = self.around(floor.point(point), range);
            if let Some(&node) = nodes.iter().find(|&&node| is_unhidden(node)) {
                return node;
            }
            if range > UNHIDDEN_RANGE * self.spacing
                && let Some(&node) = nodes.first()
            {
                return node;
            }
            if !level.space.contains(point) {
                return self.nearest(level, floor.point(point.clamp(Vec2::ZERO, level.space.size)));
            }
            range *= 2.0;
        }
    }

    /// Asks for one part of the memory that `nearest` will read.
    #[inline]
    pub fn prefetch(&self, at: Location, part: GridPart) {
        self.grids[at.floor.index()].prefetch(at.position, self.spacing * SERVING_RANGE, part);
    }
}

/// Whether a body can walk straight between two points.
fn is_straight(level: &FloorLevel, plan: &RoadmapPlan, from: Vec2, to: Vec2) -> bool {
    let clearance = (plan.clearance - NODE_ROUNDING_ALLOWANCE).max(LEAST_CLEARANCE);
    level.is_walkable(Segment::new(from, level.space.near(from, to)), clearance)
}

/// The nodes and edges of a floor for which the scenario draws none.
struct DerivedRoadmap {
    nodes: Vec<NodeId>,
    edges: Vec<[NodeId; 2]>,
}

impl DerivedRoadmap {
    /// Each convex region gets a node, the largest region first, unless a node that is already there will serve it.
    /// Regions that touch have their nodes joined, so the roadmap is connected wherever the free space is.
    fn of(level: &FloorLevel, plan: &RoadmapPlan) -> Self {
        let regions = Regions::without_points(level, plan.clearance, plan.spacing);
        let mut largest_first: Vec<&Region> = regions.all().collect();
        // The bits of an area sort as the area does.
        largest_first.sort_by_cached_key(|region| Reverse(region.area.to_bits()));

        let serving_range = SERVING_RANGE * plan.spacing;
        let mut nodes: Vec<NodeId> = Vec::new();
        let mut distinct = BTreeSet::new();
        let mut node_of_region: Vec<Option<NodeId>> = vec![None; largest_first.len()];
        for region in largest_first {
            let centre = region.centre;
            let distance = |node: &NodeId| node.position().distance(centre);
            let can_serve =
                |node: &NodeId| distance(node) <= serving_range && is_straight(level, plan, centre, node.position());
            let near = regions
                .indices_within(Bounds::around(centre, serving_range))
                .filter_map(|other| node_of_region[other as usize]);
            let serving = near.filter(can_serve).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let node = serving.unwrap_or(NodeId::at(level.id.point(centre)));
            // The centres of two slivers can round to one node.
            if distinct.insert(node) {
                nodes.push(node);
            }
            node_of_region[region.written_index()] = Some(node);
        }
        // With no free space at all, `agent:node()` must still have something to give.
        if nodes.is_empty() {
            nodes.push(NodeId::at(level.id.point(level.space.size / 2.0)));
        }
        let node_of = |region: &Region| node_of_region[region.written_index()];
        let edges = regions.neighboring_pairs().filter_map(|[from, to]| Some([node_of(from)?, node_of(to)?])).collect();
        Self { nodes, edges }
    }
}
