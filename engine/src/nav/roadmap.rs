//! The roadmap: a sparse graph of spots across the free space, on which marks and experience are kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::Vec2;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::{Navigator, Regions};
use crate::base::NodeId;
use crate::geometry::{Located, PointGrid, Segment};
use crate::world::Level;

/// A region needs no node of its own if one lies within this share of the spacing.
const COVER: f32 = 0.7;
/// Nodes within this many spacings are joined if there is a straight way between them. It takes in a diagonal.
const LINK: f32 = 1.5;

/// What a scenario says of its roadmap.
#[derive(Clone, Debug, PartialEq)]
pub struct RoadmapPlan {
    /// Metres between nodes in the open.
    pub spacing: f32,
    /// Metres that nodes and edges keep from walls.
    pub clearance: f32,
    /// Metres from which an agent can read and write the shared map; `None` for its sight range.
    pub reach: Option<f32>,
    /// Drawn by the designer; with none, they are derived from the level.
    pub nodes: Vec<NodeId>,
    /// By position in `nodes`; `None` joins them by distance.
    pub edges: Option<Vec<(usize, usize)>>,
}

impl Default for RoadmapPlan {
    fn default() -> Self {
        Self { spacing: 4.0, clearance: 0.25, reach: None, nodes: Vec::new(), edges: None }
    }
}

#[derive(Debug)]
pub struct Roadmap {
    /// An edge holds the corners that it bends at, from its source to its target. Most are straight.
    graph: UnGraph<NodeId, Vec<Vec2>>,
    numbers: BTreeMap<NodeId, NodeIndex>,
    grid: PointGrid<NodeId>,
    spacing: f32,
}

impl Located for NodeId {
    fn position(&self) -> Vec2 {
        NodeId::position(*self)
    }
}

impl Roadmap {
    pub(super) fn new(navigator: &Navigator) -> Self {
        let (level, plan) = (&*navigator.level, &navigator.plan);
        let (nodes, links) = match plan.nodes.is_empty() {
            true => derive(level, plan),
            false => (plan.nodes.clone(), plan.edges.clone().unwrap_or_default()),
        };
        let (mut graph, mut grid) = (UnGraph::default(), PointGrid::new(level.space));
        let numbers = nodes.iter().map(|&node| (node, graph.add_node(node))).collect();
        grid.rebuild(level.space, nodes.len(), false, |at| Some(nodes[at].position()), |at| nodes[at]);
        let mut roadmap = Self { graph, numbers, grid, spacing: plan.spacing };
        for (a, b) in links {
            roadmap.link(navigator, NodeIndex::new(a), NodeIndex::new(b));
        }
        if plan.edges.is_none() {
            roadmap.link_near(level, plan);
        }
        roadmap
    }

    /// Joins the nodes that are near one another and have a straight way between them.
    fn link_near(&mut self, level: &Level, plan: &RoadmapPlan) {
        for from in self.graph.node_indices() {
            let node = self.graph[from];
            for other in self.around(node.position(), LINK * plan.spacing).into_iter().filter(|&other| other > node) {
                let to = self.numbers[&other];
                if !self.graph.contains_edge(from, to) && is_straight(level, plan, node.position(), other.position()) {
                    self.graph.add_edge(from, to, Vec::new());
                }
            }
        }
    }

    fn link(&mut self, navigator: &Navigator, from: NodeIndex, to: NodeIndex) {
        if from == to || self.graph.contains_edge(from, to) {
            return;
        }
        let (a, b, plan) = (self.graph[from], self.graph[to], &navigator.plan);
        let bent = !is_straight(&navigator.level, plan, a.position(), b.position());
        let path = bent.then(|| navigator.path(a.position(), b.position(), plan.clearance, 0.0, &|_| false)).flatten();
        let mut corners = path.map_or(Vec::new(), |path| path.points);
        corners.pop();
        self.graph.add_edge(from, to, corners);
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> {
        self.numbers.keys().copied()
    }

    /// Each edge once: its ends, and the corners between them.
    pub fn edges(&self) -> impl Iterator<Item = (NodeId, NodeId, &[Vec2])> {
        let edges = self.graph.edge_references();
        edges.map(|edge| (self.graph[edge.source()], self.graph[edge.target()], edge.weight().as_slice()))
    }

    /// In a fixed order. A node of another roadmap has none.
    pub fn neighbors(&self, node: NodeId) -> Vec<NodeId> {
        let numbers = self.numbers.get(&node).into_iter().flat_map(|&number| self.graph.neighbors(number));
        let mut neighbors: Vec<NodeId> = numbers.map(|number| self.graph[number]).collect();
        neighbors.sort_unstable();
        neighbors
    }

    /// The nodes within `range` as the crow flies, nearest first.
    pub fn around(&self, point: Vec2, range: f32) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.grid.around(point, range, |&node, offset| found.push((offset.length_squared().to_bits(), node)));
        found.sort_unstable();
        found.into_iter().map(|(_, node)| node).collect()
    }

    /// The nearest node that no wall hides; failing that, the nearest.
    pub fn nearest(&self, level: &Level, point: Vec2) -> NodeId {
        let point = level.space.wrapped(point);
        let in_the_open = |node: &NodeId| level.is_clear(Segment::new(point, level.space.near(point, node.position())));
        let (mut range, mut best) = (self.spacing, None);
        // Nearly always it is simply the nearest, which needs no sorting.
        self.grid.around(point, range * COVER, |&node, offset| {
            let found = (offset.length_squared().to_bits(), node);
            best = Some(best.map_or(found, |best| found.min(best)));
        });
        if let Some(node) = best.map(|(_, node)| node).filter(in_the_open) {
            return node;
        }
        loop {
            let found = self.around(point, range);
            let hopeless = found.first().filter(|_| range > 3.0 * self.spacing);
            if let Some(&node) = found.iter().find(|node| in_the_open(node)).or(hopeless) {
                return node;
            } else if !level.space.contains(point) {
                return self.nearest(level, point.clamp(Vec2::ZERO, level.space.size));
            }
            range *= 2.0;
        }
    }

    /// Asks for the memory that `nearest` will read.
    #[inline]
    pub fn prefetch(&self, point: Vec2, depth: usize) {
        self.grid.prefetch(point, self.spacing * COVER, depth);
    }

    /// A node itself or, for one from an earlier roadmap, the one that has taken its place.
    pub fn successor(&self, level: &Level, node: NodeId) -> NodeId {
        if self.numbers.contains_key(&node) { node } else { self.nearest(level, node.position()) }
    }
}

/// Whether a body can walk straight between two points. A node is rounded to a centimetre, hence the allowance.
fn is_straight(level: &Level, plan: &RoadmapPlan, from: Vec2, to: Vec2) -> bool {
    level.is_walkable(Segment::new(from, level.space.near(from, to)), (plan.clearance - 0.02).max(0.001))
}

/// Gives each convex region a node, the largest first, unless one that is already there will serve it. Regions that
/// touch have their nodes joined, so the roadmap is connected wherever the free space is.
fn derive(level: &Level, plan: &RoadmapPlan) -> (Vec<NodeId>, Vec<(usize, usize)>) {
    let regions = Regions::bare(level, plan.clearance, plan.spacing);
    let mut order: Vec<u32> = (0..regions.graph.node_count() as u32).collect();
    // The bits of an area sort as the area does.
    order.sort_by_cached_key(|&region| Reverse(regions.get(region).area.to_bits()));
    let (mut nodes, mut owners) = (Vec::<NodeId>::new(), vec![None::<usize>; order.len()]);
    let mut taken = BTreeMap::new();
    for region in order {
        let centre = regions.get(region).centre;
        let distance = |number: &usize| nodes[*number].position().distance(centre);
        let near = regions.around(centre, COVER * plan.spacing).filter_map(|other| owners[other as usize]);
        let serving = near
            .filter(|number| distance(number) <= COVER * plan.spacing)
            .filter(|&number| is_straight(level, plan, centre, nodes[number].position()))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        owners[region as usize] = Some(serving.unwrap_or_else(|| {
            *taken.entry(NodeId::at(centre)).or_insert_with(|| {
                nodes.push(NodeId::at(centre));
                nodes.len() - 1
            })
        }));
    }
    // With no free space at all, `agent:node()` must still have something to give.
    if nodes.is_empty() {
        nodes.push(NodeId::at(level.space.size / 2.0));
    }
    let ends = regions.graph.edge_references().map(|edge| (edge.source().index(), edge.target().index()));
    (nodes, ends.filter_map(|(a, b)| owners[a].zip(owners[b])).collect())
}
