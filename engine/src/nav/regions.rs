//! The free space as small convex regions, cut at doors, for an agent to tick off as it searches.

use std::ops::RangeInclusive;

use glam::Vec2;
use petgraph::graph::{NodeIndex, UnGraph};
use xxhash_rust::xxh3::Xxh3;

use super::convex_merge::ConvexPolygons;
use super::mesh::{Mesh, TriangleKind};
use crate::base::DoorId;
use crate::geometry::{Segment, from_lattice, to_lattice, triangle_of};
use crate::world::Level;

/// No region that is searched is larger than a square of this many metres.
const SEARCH_TILE_SIZE: f32 = 3.0;
/// Metres between the sample points of a region, inside it and along its rim.
const INNER_SPACING: f32 = 0.75;
const RIM_SPACING: f32 = 0.6;
/// Sample points nearer to one another than this many metres count as one.
const LEAST_SPACING: f32 = 0.25;
/// Metres by which a sample point on the rim is moved toward the centre, so that it lies inside.
const SAMPLE_INSET: f32 = 0.03;
/// An agent's map has one bit of a `u64` for each sample point.
const MOST_SAMPLE_POINTS: usize = u64::BITS as usize;

#[derive(Debug)]
pub struct Region {
    pub centre: Vec2,
    pub outline: Vec<Vec2>,
    /// In square metres.
    pub area: f32,
    /// The sample points: to have seen them all is to have seen the region. A doorway has none.
    pub points: Vec<Vec2>,
    /// The door, if the region is a doorway.
    pub door: Option<DoorId>,
}

#[derive(Debug)]
pub struct Regions {
    mesh: Mesh,
    /// By triangle; `None` if the triangle is solid, or beyond the seam of a torus.
    region_of_triangle: Vec<Option<u32>>,
    /// Edges join regions that share a side. An edge's weight is the way from centre to centre through that side.
    pub graph: UnGraph<Region, f32>,
    /// The regions of each tile, row by row.
    tiles: Vec<Vec<u32>>,
    columns: usize,
    pub(super) tile_size: f32,
    /// Differs whenever the regions do, so that a map of other regions is not taken for a map of these.
    pub fingerprint: u64,
}

/// Gives the sample points of a region, from its outline and its centre.
type PointSampler = fn(&[Vec2], Vec2) -> Vec<Vec2>;

impl Regions {
    /// The regions that agents search.
    pub(super) fn new(level: &Level, clearance: f32) -> Self {
        Self::cut(level, clearance, SEARCH_TILE_SIZE, sample_points)
    }

    /// Regions of another size, with no sample points.
    pub(super) fn without_points(level: &Level, clearance: f32, tile_size: f32) -> Self {
        Self::cut(level, clearance, tile_size, |_, _| Vec::new())
    }

    fn cut(level: &Level, clearance: f32, tile_size: f32, sample: PointSampler) -> Self {
        let mesh = Mesh::new(level, clearance, Some(tile_size), &[]);
        let polygons = ConvexPolygons::of(&mesh);
        let columns = (level.space.size.x / tile_size) as usize + 1;
        let rows = (level.space.size.y / tile_size) as usize + 1;
        let mut graph = UnGraph::default();
        let mut tiles = vec![Vec::new(); columns * rows];
        let mut hasher = Xxh3::new();
        let mut region_of_representative: Vec<Option<u32>> = vec![None; mesh.kinds.len()];
        for side in polygons.sides() {
            let representative = polygons.representatives[triangle_of(side) as usize];
            if region_of_representative[representative as usize].is_some() {
                continue;
            }
            let door = match mesh.kind(representative) {
                TriangleKind::Solid => continue,
                TriangleKind::Free => None,
                TriangleKind::Doorway(door) => Some(door),
            };
            let outline = polygons.outline(&mesh, side);
            let centre = outline.iter().sum::<Vec2>() / outline.len() as f32;
            if !level.space.contains(centre) {
                continue;
            }
            let points = if door.is_some() { Vec::new() } else { sample(&outline, centre) };
            let area = convex_area(&outline, centre);
            let node: NodeIndex = graph.add_node(Region { centre, outline, area, points, door });
            let region = node.index() as u32;
            region_of_representative[representative as usize] = Some(region);
            tiles[(centre.y / tile_size) as usize * columns + (centre.x / tile_size) as usize].push(region);
            hasher.update(&centre.x.to_le_bytes());
            hasher.update(&centre.y.to_le_bytes());
        }
        let region_of = |&representative: &u32| region_of_representative[representative as usize];
        let region_of_triangle = polygons.representatives.iter().map(region_of).collect();
        let fingerprint = hasher.digest();
        let mut regions = Self { mesh, region_of_triangle, graph, tiles, columns, tile_size, fingerprint };
        regions.join_neighbors();
        regions
    }

    fn join_neighbors(&mut self) {
        let triangulation = &self.mesh.triangulation;
        for edge in triangulation.edges() {
            if let Some(twin) = triangulation.twin_of(edge)
                && let Some(near) = self.of_triangle(triangle_of(edge))
                && let Some(far) = self.of_triangle(triangle_of(twin))
                && near < far
            {
                let portal = from_lattice(triangulation.start(edge).midpoint(triangulation.start(twin)));
                let length = self.get(near).centre.distance(portal) + portal.distance(self.get(far).centre);
                self.graph.update_edge(near.into(), far.into(), length);
            }
        }
    }

    pub(super) fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    #[inline]
    pub(super) fn of_triangle(&self, triangle: u32) -> Option<u32> {
        self.region_of_triangle[triangle as usize]
    }

    /// The regions are numbered from zero up to this.
    pub fn count(&self) -> u32 {
        self.graph.node_count() as u32
    }

    pub fn get(&self, region: u32) -> &Region {
        &self.graph[NodeIndex::from(region)]
    }

    /// The region that a body at `point` is in, or is pressed up against.
    pub fn at(&self, level: &Level, point: Vec2, radius: f32) -> Option<u32> {
        let free = self.mesh.nearest_free(level, point, radius, 0.0)?;
        self.mesh.locate(to_lattice(free)).iter().find_map(|&triangle| self.of_triangle(triangle))
    }

    /// At least the regions within `range` of `point`.
    pub fn around(&self, point: Vec2, range: f32) -> impl Iterator<Item = u32> {
        let tiles_around = |middle: f32, count: usize| -> RangeInclusive<usize> {
            let tile_at = |metres: f32| ((metres / self.tile_size) as usize).min(count - 1);
            tile_at(middle - range)..=tile_at(middle + range)
        };
        let columns = tiles_around(point.x, self.columns);
        let rows = tiles_around(point.y, self.tiles.len() / self.columns);
        rows.flat_map(move |row| {
            columns.clone().flat_map(move |column| self.tiles[row * self.columns + column].iter().copied())
        })
    }
}

fn convex_area(outline: &[Vec2], centre: Vec2) -> f32 {
    let wedge_area = |side: Segment| (side.a - centre).perp_dot(side.vector()).abs() / 2.0;
    Segment::around(outline).map(wedge_area).sum()
}

/// The corners first, since that is where things are tucked away, then along the rim, then across the middle.
fn sample_points(outline: &[Vec2], centre: Vec2) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    let mut offer = |point: Vec2| {
        if points.len() < MOST_SAMPLE_POINTS && points.iter().all(|other| other.distance(point) > LEAST_SPACING) {
            points.push(point);
        }
    };
    let inset = |point: Vec2| point + (centre - point).clamp_length_max(SAMPLE_INSET);
    for &corner in outline {
        offer(inset(corner));
    }
    for side in Segment::around(outline) {
        let pieces = (side.vector().length() / RIM_SPACING).ceil();
        for piece in 1..pieces as u32 {
            offer(inset(side.a.lerp(side.b, piece as f32 / pieces)));
        }
    }
    let tile_corner = (centre / SEARCH_TILE_SIZE).floor() * SEARCH_TILE_SIZE;
    let points_across = (SEARCH_TILE_SIZE / INNER_SPACING) as u32;
    for row in 0..points_across {
        for column in 0..points_across {
            let point = tile_corner + (Vec2::new(column as f32, row as f32) + 0.5) * INNER_SPACING;
            if Segment::around(outline).all(|side| side.vector().perp_dot(point - side.a) > 0.0) {
                offer(point);
            }
        }
    }
    points
}
