//! The free space as small convex regions, cut at doors, for an agent to tick off as it searches.

use std::cmp::Reverse;

use glam::Vec2;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use xxhash_rust::xxh3::Xxh3;

use super::mesh::{Ground, Mesh, next, previous};
use crate::base::DoorId;
use crate::geometry::{LATTICE, NONE, Segment, to_lattice};
use crate::world::Level;

/// No region is larger than a square of this many metres.
pub const TILE: f32 = 3.0;
/// Metres between the points that stand for a region, inside it and along its rim.
const INNER_SPACING: f32 = 0.75;
const RIM_SPACING: f32 = 0.6;

#[derive(Debug)]
pub struct Region {
    pub centre: Vec2,
    pub outline: Vec<Vec2>,
    /// Square metres.
    pub area: f32,
    /// At most 64. To have seen them all is to have seen the region. A doorway has none.
    pub points: Vec<Vec2>,
    pub door: Option<DoorId>,
}

#[derive(Debug)]
pub struct Regions {
    pub(super) mesh: Mesh,
    /// By triangle; `NONE` if it is solid, or beyond the seam of a torus.
    pub(super) of_triangle: Vec<u32>,
    /// Edges join regions that share a side, weighted by the way from centre to centre through it.
    pub graph: UnGraph<Region, f32>,
    /// The regions of each tile, row by row.
    tiles: Vec<Vec<u32>>,
    columns: usize,
    tile: f32,
    /// Differs whenever the regions do, so that a map of other regions is not taken for one of these.
    pub fingerprint: u64,
}

impl Regions {
    pub(super) fn new(level: &Level, clearance: f32) -> Self {
        Self::cut(level, clearance, TILE, points_of)
    }

    /// Regions of another size, with no points to look at.
    pub(super) fn bare(level: &Level, clearance: f32, tile: f32) -> Self {
        Self::cut(level, clearance, tile, |_, _| Vec::new())
    }

    fn cut(level: &Level, clearance: f32, tile: f32, points_of: fn(&[Vec2], Vec2) -> Vec<Vec2>) -> Self {
        let mesh = Mesh::new(level, clearance, Some(tile));
        let (columns, rows) = ((level.space.size.x / tile) as usize + 1, (level.space.size.y / tile) as usize + 1);
        let mut regions = Self {
            of_triangle: vec![NONE; mesh.ground.len()],
            graph: UnGraph::default(),
            tiles: vec![Vec::new(); columns * rows],
            columns,
            tile,
            fingerprint: 0,
            mesh,
        };
        let (labels, following) = merge_convex(&regions.mesh);
        let (mut numbers, mut hasher) = (vec![NONE; labels.len()], Xxh3::new());
        for edge in (0..following.len() as u32).filter(|&edge| following[edge as usize] != NONE) {
            let label = labels[edge as usize / 3] as usize;
            if numbers[label] != NONE || regions.mesh.ground[label] == Ground::Solid {
                continue;
            }
            let rim = std::iter::successors(Some(edge), |&e| Some(following[e as usize]).filter(|&e| e != edge));
            let outline: Vec<Vec2> = rim.map(|edge| (regions.mesh.net.start(edge) / LATTICE).as_vec2()).collect();
            let centre = outline.iter().sum::<Vec2>() / outline.len() as f32;
            if level.space.contains(centre) {
                let door = if let Ground::Doorway(door) = regions.mesh.ground[label] { Some(door) } else { None };
                let points = if door.is_some() { Vec::new() } else { points_of(&outline, centre) };
                let wedge = |side: Segment| (side.a - centre).perp_dot(side.span()).abs() / 2.0;
                let area = Segment::around(&outline).map(wedge).sum();
                numbers[label] = regions.graph.add_node(Region { centre, outline, area, points, door }).index() as u32;
                regions.tiles[(centre.y / tile) as usize * columns + (centre.x / tile) as usize].push(numbers[label]);
                centre.to_array().iter().for_each(|part| hasher.update(&part.to_le_bytes()));
            }
        }
        (regions.of_triangle, regions.fingerprint) =
            (labels.iter().map(|&label| numbers[label as usize]).collect(), hasher.digest());
        regions.join();
        regions
    }

    fn join(&mut self) {
        let net = &self.mesh.net;
        for (edge, &twin) in net.twin.iter().enumerate().filter(|&(_, &twin)| twin != NONE) {
            let (a, b) = (self.of_triangle[edge / 3], self.of_triangle[twin as usize / 3]);
            if a < b && b != NONE {
                let portal = (net.start(edge as u32).midpoint(net.start(twin)) / LATTICE).as_vec2();
                let length = self.get(a).centre.distance(portal) + portal.distance(self.get(b).centre);
                self.graph.update_edge(a.into(), b.into(), length);
            }
        }
    }

    pub fn get(&self, region: u32) -> &Region {
        &self.graph[NodeIndex::from(region)]
    }

    /// The region that a body at `point` is in, or is pressed up against.
    pub fn at(&self, level: &Level, point: Vec2, radius: f32) -> Option<u32> {
        let free = self.mesh.nearest_free(level, point, super::reach(radius, 0.0), 0.0)?;
        self.mesh
            .locate(to_lattice(free))
            .iter()
            .map(|&triangle| self.of_triangle[triangle as usize])
            .find(|&region| region != NONE)
    }

    /// At least the regions within `range` of `point`.
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = u32> {
        let span = |middle: f32, count: usize| {
            (((middle - range) / self.tile) as usize).min(count - 1)
                ..=(((middle + range) / self.tile) as usize).min(count - 1)
        };
        let (columns, rows) = (span(point.x, self.columns), span(point.y, self.tiles.len() / self.columns));
        rows.flat_map(move |row| {
            columns.clone().flat_map(move |column| self.tiles[row * self.columns + column].iter().copied())
        })
    }
}

/// Takes out edges, longest first, wherever that leaves a convex region (Hertel and Mehlhorn's method). Returns a
/// label for each triangle, and for each edge that is left, the next one round its region.
fn merge_convex(mesh: &Mesh) -> (Vec<u32>, Vec<u32>) {
    let net = &mesh.net;
    let edges = 0..net.from.len() as u32;
    let (mut following, mut preceding): (Vec<u32>, Vec<u32>) =
        (edges.clone().map(next).collect(), edges.clone().map(previous).collect());
    let alike =
        |a: usize, b: usize| net.within[a] != 0 && net.within[a] == net.within[b] && mesh.ground[a] == mesh.ground[b];
    let span = |edge: u32| net.start(next(edge)) - net.start(edge);
    let mut inner: Vec<u32> = edges
        .filter(|&edge| {
            (edge + 1..NONE).contains(&net.twin[edge as usize])
                && alike(edge as usize / 3, net.twin[edge as usize] as usize / 3)
        })
        .collect();
    // The bits of a length sort as the length does.
    inner.sort_by_cached_key(|&edge| Reverse(span(edge).length_squared().to_bits()));
    let mut sets = UnionFind::<u32>::new(mesh.ground.len());
    for edge in inner {
        let twin = net.twin[edge as usize];
        let joints = [
            (preceding[edge as usize], following[twin as usize]),
            (preceding[twin as usize], following[edge as usize]),
        ];
        if joints.iter().all(|&(before, after)| span(before).perp_dot(span(after)) >= 0.0)
            && sets.union(edge / 3, twin / 3)
        {
            for (before, after) in joints {
                (following[before as usize], preceding[after as usize]) = (after, before);
            }
            (following[edge as usize], following[twin as usize]) = (NONE, NONE);
        }
    }
    (sets.into_labeling(), following)
}

/// The corners first, since that is where things are tucked away, then along the rim, then across the middle.
fn points_of(outline: &[Vec2], centre: Vec2) -> Vec<Vec2> {
    let inset = |point: Vec2| point + (centre - point).clamp_length_max(0.03);
    let rim = Segment::around(outline).flat_map(|side| {
        let count = (side.span().length() / RIM_SPACING).ceil();
        (1..count as u32).map(move |i| side.a.lerp(side.b, i as f32 / count))
    });
    let inside = |point: &Vec2| Segment::around(outline).all(|side| side.span().perp_dot(*point - side.a) > 0.0);
    let (corner, across) = ((centre / TILE).floor() * TILE, (TILE / INNER_SPACING) as u32);
    let grid = (0..across * across)
        .map(|i| corner + (Vec2::new((i % across) as f32, (i / across) as f32) + 0.5) * INNER_SPACING);
    let mut points: Vec<Vec2> = Vec::new();
    for point in outline.iter().copied().chain(rim).map(inset).chain(grid.filter(inside)) {
        if points.len() < 64 && points.iter().all(|other| other.distance(point) > 0.25) {
            points.push(point);
        }
    }
    points
}
