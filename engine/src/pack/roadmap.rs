//! `[roadmap]`, and the files that hold one.

use std::collections::BTreeMap;

use super::sidecar::SidecarKind;
use crate::base::{Code, Diagnostic, FloorId, Location, NodeId, Span};
use crate::config::{Data, Fields, Node};
use crate::files::LevelFiles;
use crate::geometry::Space;
use crate::nav::{Roadmap, RoadmapPlan};
use crate::world::limits::FURTHEST;
use crate::world::{Fading, FloorDef, Level, LevelDef, floor_named};

const ROADMAP_FILE: SidecarKind = SidecarKind { name: "roadmap", newest_format: 1 };
const KEYS: &[&str] = &["spacing", "clearance", "reach", "fade", "weight_fade", "file", "nodes", "edges"];
/// The most squares that a world is cut into to derive its roadmap: at the default spacing, and at one that is asked for.
const MOST_SQUARES_BY_DEFAULT: f32 = 10_000.0;
const MOST_SQUARES: f32 = 250_000.0;
/// Metres.
const FINEST_SPACING: f32 = 0.5;
const WIDEST_CLEARANCE: f32 = 100.0;
const FURTHEST_REACH: f32 = 1e6;
/// Seconds.
const SHORTEST_HALF_LIFE: f64 = 0.001;
const LONGEST_HALF_LIFE: f64 = 1e9;

/// What `[roadmap]` comes to.
#[derive(Clone, Debug, Default)]
pub struct RoadmapSpec {
    pub plan: RoadmapPlan,
    pub fading: Fading,
    /// Where each of the plan's nodes is written.
    node_spans: Vec<Span>,
}

impl RoadmapSpec {
    pub fn read(scenario: &Fields, level: &LevelDef, files: &mut dyn LevelFiles) -> Self {
        let space = level.space;
        let mut spec = Self::default();
        spec.plan.spacing = spec.plan.spacing.max(square_side(space, MOST_SQUARES_BY_DEFAULT).ceil());
        let Some(fields) = scenario.table("roadmap") else { return spec };
        fields.allow(KEYS);
        spec.plan.spacing = fields.float("spacing", finest_spacing(space), FURTHEST).unwrap_or(spec.plan.spacing);
        spec.plan.clearance = fields.float("clearance", 0.0, WIDEST_CLEARANCE).unwrap_or(spec.plan.clearance);
        spec.plan.reach = fields.float("reach", 0.0, FURTHEST_REACH);
        spec.fading = read_fading(&fields);
        if fields.one_of(&["file", "nodes"]) != Some("file") {
            spec.read_graph(&fields, level);
        } else if let Some(root) = ROADMAP_FILE.open(&fields, "file", files) {
            let file = Fields::new(&root, "a roadmap", fields.findings);
            file.allow(&["kind", "format", "nodes", "edges"]);
            if !file.has("nodes") {
                file.complain_of_table(Code::MissingKey, "a roadmap needs `nodes = [[x, y], ...]`");
            }
            spec.read_graph(&file, level);
        }
        spec
    }

    fn read_graph(&mut self, fields: &Fields, level: &LevelDef) {
        let space = level.space;
        self.plan.nodes = read_nodes(fields, &level.floors).unwrap_or_default().into_iter().map(NodeId::at).collect();
        self.node_spans = fields.node.items_of("nodes").iter().map(|item| item.span.clone()).collect();
        self.check_nodes(fields, space);
        self.plan.edges = read_edges(fields, self.plan.nodes.len());
    }

    fn check_nodes(&self, fields: &Fields, space: Space) {
        let mut numbers = BTreeMap::new();
        for ((node, span), number) in self.plan.nodes.iter().zip(&self.node_spans).zip(1..) {
            if !space.contains(node.position()) {
                let message = format!("node {number}, at {node}, is outside the world; move it in");
                fields.findings.add_error(Code::BadValue, span, message);
            } else if let Some(earlier) = numbers.insert(node, number) {
                let message = format!("nodes {earlier} and {number} are both at {node}; move one");
                fields.findings.add_error(Code::BadValue, span, message);
            }
        }
    }

    /// The written nodes that nobody could stand on, each with where it is written.
    pub fn nodes_in_walls<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (NodeId, &'a Span)> {
        self.plan
            .nodes
            .iter()
            .copied()
            .zip(&self.node_spans)
            .filter(|(node, _)| level.floor_levels[node.floor().index()].is_solid(node.position()))
    }
}

/// A node is `[x, y]` or, off the ground, `[x, y, "floor"]`.
fn read_nodes(fields: &Fields, floors: &[FloorDef]) -> Option<Vec<Location>> {
    let mut positions = fields.node.clone();
    let mut node_floors = Vec::new();
    if let Some(Node { data: Data::List(mut nodes), span, layer }) = positions.take("nodes") {
        for node in &mut nodes {
            let named = match &mut node.data {
                Data::List(parts) => parts.pop_if(|last| last.as_text().is_some()),
                _ => None,
            };
            let floor =
                named.as_ref().and_then(Node::as_text).map_or(Ok(FloorId::GROUND), |name| floor_named(floors, name));
            node_floors
                .push(fields.or_note(floor.map_err(|message| Diagnostic::at(Code::UnknownName, &node.span, message)))?);
        }
        positions = positions.table_here([("nodes".into(), Node { data: Data::List(nodes), span, layer })]);
    } else {
        positions = fields.node.clone();
    }
    let points = Fields::new(&positions, "a roadmap", fields.findings).points("nodes", 1)?;
    Some(node_floors.into_iter().zip(points).map(|(floor, point)| floor.point(point)).collect())
}

/// The side of each square, if a world is cut into this many.
fn square_side(space: Space, squares: f32) -> f32 {
    (space.size.x * space.size.y / squares).sqrt()
}

/// It is rounded up to a tenth of a metre, since a message shows it.
fn finest_spacing(space: Space) -> f64 {
    let metres = square_side(space, MOST_SQUARES).max(FINEST_SPACING);
    f64::from(metres * 10.0).ceil() / 10.0
}

/// `fade` is one half-life for all marks, or a table with one for each key.
fn read_fading(roadmap: &Fields) -> Fading {
    let half_life = |fields: &Fields, key: &str| fields.number(key, SHORTEST_HALF_LIFE, LONGEST_HALF_LIFE);
    let mut fading = Fading { weights: half_life(roadmap, "weight_fade"), ..Fading::default() };
    if roadmap.node.get("fade").is_some_and(Node::is_table) {
        let by_key = roadmap.table("fade").expect("it is a table");
        fading.by_key = by_key.node.keys().filter_map(|key| Some((key.clone(), half_life(&by_key, key)?))).collect();
    } else {
        fading.marks = half_life(roadmap, "fade");
    }
    fading
}

/// The indices of the two nodes of each edge. A file counts its nodes from 1.
fn read_edges(fields: &Fields, node_count: usize) -> Option<Vec<(usize, usize)>> {
    let written_edges = fields.read("edges", || "a list of pairs, [[1, 2], ...]".into(), Node::as_list)?;
    let index = |end: &Node| {
        let number = end.as_number().filter(|it| it.fract() == 0.0 && (1.0..=node_count as f64).contains(it))?;
        Some(number as usize - 1)
    };
    // If `nodes` was refused then every edge is wrong, and it would not help to say so.
    let nodes_were_refused = node_count == 0 && !fields.node.items_of("nodes").is_empty();
    let mut edges = Vec::new();
    for edge in written_edges {
        if let [from, to] = edge.items()
            && let Some(ends) = index(from).zip(index(to))
        {
            edges.push(ends);
        } else if !nodes_were_refused {
            let message = format!("an edge is two numbers of `nodes`, from 1 to {node_count}, not {}", edge.show());
            fields.findings.add_error(Code::BadValue, &edge.span, message);
        }
    }
    Some(edges)
}

/// A roadmap as the text of a file. Each line of `edges` holds those from one node to the nodes after it.
pub fn write_roadmap(roadmap: &Roadmap, level: &Level) -> String {
    let numbers: BTreeMap<NodeId, usize> = roadmap.nodes().zip(1..).collect();
    let mut text = ROADMAP_FILE.heading("A roadmap. A scenario loads it with `file` in [roadmap].");
    text += "nodes = [\n";
    for (node, number) in &numbers {
        let mut written = node.to_string();
        if node.floor() != FloorId::GROUND {
            written.insert_str(
                written.len() - 1,
                &format!(", {}", toml_edit::Value::from(level.floor_name(node.floor()).as_str())),
            );
        }
        text += &format!("  {written}, # {number}\n");
    }
    text += "]\n\nedges = [\n";
    let mut later_neighbors = BTreeMap::<usize, Vec<usize>>::new();
    for link in roadmap.links() {
        later_neighbors.entry(numbers[&link.from.min(link.to)]).or_default().push(numbers[&link.from.max(link.to)]);
    }
    for (number, mut neighbors) in later_neighbors {
        neighbors.sort_unstable();
        let edges: Vec<String> = neighbors.iter().map(|neighbor| format!("[{number}, {neighbor}]")).collect();
        text += &format!("  {},\n", edges.join(", "));
    }
    text + "]\n"
}
