//! The roadmap: a sparse graph of nodes across the free space, on which marks and experience are kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::Vec2;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::path::PathQuery;
use super::pathfinder::Pathfinder;
use super::regions::Regions;
use super::roadmap_plan::RoadmapPlan;
use crate::base::NodeId;
use crate::geometry::{GridPart, Located, PointGrid, Segment};
use crate::world::Level;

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
    grid: PointGrid<NodeId>,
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
    pub(super) fn new(pathfinder: &Pathfinder, plan: &RoadmapPlan) -> Self {
        let level = pathfinder.level();
        let laid_out = if plan.nodes.is_empty() { derive_nodes(level, plan) } else { plan.clone() };
        let nodes = &laid_out.nodes;
        let mut graph = UnGraph::default();
        let indices = nodes.iter().map(|&node| (node, graph.add_node(node))).collect();
        let mut grid = PointGrid::new(level.space);
        grid.rebuild(level.space, nodes.len(), false, |index| Some(nodes[index].position()), |index| nodes[index]);

        let mut roadmap = Self { graph, indices, grid, spacing: plan.spacing };
        for &(from, to) in laid_out.edges.iter().flatten() {
            roadmap.link(pathfinder, plan, NodeIndex::new(from), NodeIndex::new(to));
        }
        if plan.edges.is_none() {
            roadmap.link_near_nodes(level, plan);
        }
        roadmap
    }

    /// Joins two nodes, round any walls that lie between them.
    fn link(&mut self, pathfinder: &Pathfinder, plan: &RoadmapPlan, from: NodeIndex, to: NodeIndex) {
        if from == to || self.graph.contains_edge(from, to) {
            return;
        }
        let start = self.graph[from].position();
        let end = self.graph[to].position();
        let mut corners = Vec::new();
        if !is_straight(pathfinder.level(), plan, start, end)
            && let Some(path) = pathfinder.find_path(&PathQuery::new(start, end, plan.clearance))
        {
            corners = path.points;
            // The last point of a path is its goal.
            corners.pop();
        }
        self.graph.add_edge(from, to, corners);
    }

    /// Joins the nodes that are near one another and have a straight way between them.
    fn link_near_nodes(&mut self, level: &Level, plan: &RoadmapPlan) {
        for from in self.graph.node_indices() {
            let node = self.graph[from];
            let near = self.around(node.position(), LINKING_RANGE * plan.spacing);
            for other in near.into_iter().filter(|&other| other > node) {
                let to = self.indices[&other];
                if !self.graph.contains_edge(from, to) && is_straight(level, plan, node.position(), other.position()) {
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

    /// The nodes within `range` as the crow flies, nearest first.
    pub fn around(&self, point: Vec2, range: f32) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.grid.around(point, range, |&node, offset| found.push(NodeByDistance::new(node, offset)));
        found.sort_unstable();
        found.into_iter().map(|found| found.node).collect()
    }

    /// The nearest node that no wall hides; failing that, the nearest.
    pub(super) fn nearest(&self, level: &Level, point: Vec2) -> NodeId {
        let point = level.space.wrapped(point);
        let is_unhidden = |node: NodeId| level.is_clear(Segment::new(point, level.space.near(point, node.position())));

        // Nearly always the answer is simply the nearest node, and finding that needs no sorting.
        let mut nearest: Option<NodeByDistance> = None;
        self.grid.around(point, self.spacing * SERVING_RANGE, |&node, offset| {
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
            let nodes = self.around(point, range);
            if let Some(&node) = nodes.iter().find(|&&node| is_unhidden(node)) {
                return node;
            }
            if range > UNHIDDEN_RANGE * self.spacing
                && let Some(&node) = nodes.first()
            {
                return node;
            }
            if !level.space.contains(point) {
                return self.nearest(level, point.clamp(Vec2::ZERO, level.space.size));
            }
            range *= 2.0;
        }
    }

    /// Asks for one part of the memory that `nearest` will read.
    #[inline]
    pub fn prefetch(&self, point: Vec2, part: GridPart) {
        self.grid.prefetch(point, self.spacing * SERVING_RANGE, part);
    }
}

/// Whether a body can walk straight between two points.
fn is_straight(level: &Level, plan: &RoadmapPlan, from: Vec2, to: Vec2) -> bool {
    let clearance = (plan.clearance - NODE_ROUNDING_ALLOWANCE).max(LEAST_CLEARANCE);
    level.is_walkable(Segment::new(from, level.space.near(from, to)), clearance)
}

/// The plan with nodes and edges taken from the level. Each convex region gets a node, the largest region first,
/// unless a node that is already there will serve it. Regions that touch have their nodes joined, so the roadmap is
/// connected wherever the free space is.
fn derive_nodes(level: &Level, plan: &RoadmapPlan) -> RoadmapPlan {
    let regions = Regions::without_points(level, plan.clearance, plan.spacing);
    let mut largest_first: Vec<u32> = (0..regions.count()).collect();
    // The bits of an area sort as the area does.
    largest_first.sort_by_cached_key(|&region| Reverse(regions.get(region).area.to_bits()));

    let serving_range = SERVING_RANGE * plan.spacing;
    let mut nodes: Vec<NodeId> = Vec::new();
    let mut index_of_node = BTreeMap::new();
    let mut node_of_region: Vec<Option<usize>> = vec![None; largest_first.len()];
    for region in largest_first {
        let centre = regions.get(region).centre;
        let distance = |index: usize| nodes[index].position().distance(centre);
        let can_serve = |&index: &usize| {
            distance(index) <= serving_range && is_straight(level, plan, centre, nodes[index].position())
        };
        let near = regions.around(centre, serving_range).filter_map(|other| node_of_region[other as usize]);
        let serving = near.filter(can_serve).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let index = match serving {
            Some(index) => index,
            // The centres of two slivers can round to one node.
            None => *index_of_node.entry(NodeId::at(centre)).or_insert_with(|| {
                nodes.push(NodeId::at(centre));
                nodes.len() - 1
            }),
        };
        node_of_region[region as usize] = Some(index);
    }
    // With no free space at all, `agent:node()` must still have something to give.
    if nodes.is_empty() {
        nodes.push(NodeId::at(level.space.size / 2.0));
    }
    let node_of = |region: NodeIndex| node_of_region[region.index()];
    let edges = regions.graph.edge_references().filter_map(|edge| node_of(edge.source()).zip(node_of(edge.target())));
    RoadmapPlan { nodes, edges: Some(edges.collect()), ..*plan }
}
