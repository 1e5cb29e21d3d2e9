//! `[roadmap]`, and the files that hold one.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::files::Files;
use super::sidecar;
use crate::base::{NodeId, Span};
use crate::config::document::{Data, Node};
use crate::config::fields::{FURTHEST, Fields};
use crate::geometry::Space;
use crate::nav::{Roadmap, RoadmapPlan};
use crate::world::{Fading, Level};

const FORMAT: u32 = 1;
/// Squares that a world is cut into to derive its roadmap: at the default spacing, and at one that is asked for.
const USUAL_TILES: f32 = 10_000.0;
const MOST_TILES: f32 = 250_000.0;

/// What `[roadmap]` comes to, and where its nodes are written.
#[derive(Clone, Debug, Default)]
pub struct RoadmapSpec {
    pub plan: RoadmapPlan,
    pub fading: Fading,
    spots: Vec<Span>,
}

impl RoadmapSpec {
    pub fn parse(scenario: &Fields, space: Space, files: &mut Files) -> Self {
        let spacing_for = |tiles: f32| (space.size.x * space.size.y / tiles).sqrt();
        let mut spec = Self::default();
        spec.plan.spacing = spec.plan.spacing.max(spacing_for(USUAL_TILES).ceil());
        let Some(fields) = scenario.table("roadmap") else { return spec };
        fields.allow(&["spacing", "clearance", "reach", "fade", "weight_fade", "file", "nodes", "edges"]);
        let finest = f64::from(spacing_for(MOST_TILES).max(0.5) * 10.0).ceil() / 10.0;
        spec.plan.spacing = fields.float("spacing", finest, FURTHEST).unwrap_or(spec.plan.spacing);
        spec.plan.clearance = fields.float("clearance", 0.0, 100.0).unwrap_or(spec.plan.clearance);
        spec.plan.reach = fields.float("reach", 0.0, 1e6);
        let half_life = |fields: &Fields, key: &str| fields.number(key, 0.001, 1e9);
        spec.fading.weights = half_life(&fields, "weight_fade");
        if let Some(Node { data: Data::Table(entries), .. }) = fields.node.get("fade") {
            let by_key = fields.table("fade").expect("it is a table");
            spec.fading.by_key =
                entries.iter().filter_map(|(key, _)| Some((key.clone(), half_life(&by_key, key)?))).collect();
        } else {
            spec.fading.marks = half_life(&fields, "fade");
        }
        if fields.one_of(&["file", "nodes"]) != Some("file") {
            spec.read_graph(&fields, space);
        } else if let Some(root) = sidecar::open(&fields, "file", ("roadmap", FORMAT), files) {
            let file = Fields::new(&root, "a roadmap", fields.findings);
            file.allow(&["kind", "format", "nodes", "edges"]);
            if root.get("nodes").is_none() {
                file.complain("nodes", "a roadmap needs `nodes = [[x, y], ...]`");
            }
            spec.read_graph(&file, space);
        }
        spec
    }

    fn read_graph(&mut self, fields: &Fields, space: Space) {
        self.plan.nodes = fields.points("nodes", 1).unwrap_or_default().into_iter().map(NodeId::at).collect();
        let items = fields.node.get("nodes").map_or(&[][..], Node::items);
        self.spots = items.iter().map(|item| item.span.clone()).collect();
        let mut numbers = BTreeMap::new();
        for ((node, span), number) in self.plan.nodes.iter().zip(&self.spots).zip(1..) {
            if !space.contains(node.position()) {
                fields.findings.error(span, format!("node {number}, at {node}, is outside the world; move it in"));
            } else if let Some(twin) = numbers.insert(node, number) {
                fields.findings.error(span, format!("nodes {twin} and {number} are both at {node}; move one"));
            }
        }
        let count = self.plan.nodes.len();
        let end = |node: &Node| match node.data {
            Data::Number(n) if n.fract() == 0.0 && (1.0..=count as f64).contains(&n) => Some(n as usize - 1),
            _ => None,
        };
        let list = |node: &Node| matches!(node.data, Data::List(_)).then(|| node.items().to_vec());
        let edges = fields.read("edges", || "a list of pairs, [[1, 2], ...]".into(), list);
        let pair = |edge: &Node| {
            let pair = if let [a, b] = edge.items() { end(a).zip(end(b)) } else { None };
            if pair.is_none() && (count > 0 || items.is_empty()) {
                let message = format!("an edge is two numbers of `nodes`, from 1 to {count}, not {}", edge.show());
                fields.findings.error(&edge.span, message);
            }
            pair
        };
        self.plan.edges = edges.map(|edges| edges.iter().filter_map(pair).collect());
    }

    /// The drawn nodes that nobody could stand on, each with where it is written.
    pub fn buried<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (NodeId, &'a Span)> {
        self.plan.nodes.iter().copied().zip(&self.spots).filter(|(node, _)| level.is_solid(node.position()))
    }
}

/// A roadmap as the text of a file.
pub fn write_roadmap(roadmap: &Roadmap) -> String {
    let numbers: BTreeMap<NodeId, usize> = roadmap.nodes().zip(1..).collect();
    let mut text = sidecar::heading("A roadmap. A scenario loads it with `file` in [roadmap].", ("roadmap", FORMAT));
    text += "nodes = [\n";
    numbers.iter().for_each(|(node, number)| writeln!(text, "  {node}, # {number}").expect("a string grows"));
    text += "]\n\nedges = [\n";
    let mut edges: Vec<_> = roadmap.edges().map(|(a, b, _)| (numbers[&a.min(b)], numbers[&a.max(b)])).collect();
    edges.sort_unstable();
    for row in edges.chunk_by(|a, b| a.0 == b.0) {
        let row: Vec<String> = row.iter().map(|(a, b)| format!("[{a}, {b}]")).collect();
        writeln!(text, "  {},", row.join(", ")).expect("a string grows");
    }
    text + "]\n"
}
