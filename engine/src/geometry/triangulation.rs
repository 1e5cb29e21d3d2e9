//! A constrained triangulation of some areas, as flat arrays.
//!
//! Triangle `t` has the edges `3t`, `3t + 1` and `3t + 2`, each with the triangle on its left (where `perp_dot` is
//! positive). So two triangles that touch each have an edge of their own there, and those two edges are *twins*.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec2, Vec2};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::lattice::{from_lattice, to_lattice};
use super::polygons::Contour;
use super::segment::Segment;

/// Stands for a missing edge in a table of edges. An `Option` would double the size of the tables that the path search
/// reads most.
pub const NO_EDGE: u32 = u32::MAX;

type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// The triangles cover the convex hull of the areas.
#[derive(Clone, Debug, Default)]
pub struct Triangulation {
    /// The vertices, in lattice units.
    pub vertices: Vec<DVec2>,
    /// For each edge, the vertex that it starts at.
    pub start_vertex: Vec<u32>,
    /// For each edge, the same edge seen from the next triangle, or `NO_EDGE` on the hull.
    pub twin: Vec<u32>,
    /// For each triangle, a bit for each area that it lies in.
    pub within: Vec<u8>,
}

#[inline]
pub fn triangle_of(edge: u32) -> u32 {
    edge / 3
}

#[inline]
pub fn edges_of(triangle: u32) -> Range<u32> {
    triangle * 3..triangle * 3 + 3
}

/// The edge of the same triangle that starts where this one ends.
#[inline]
pub fn next_edge(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

/// The edge of the same triangle that ends where this one starts.
#[inline]
pub fn previous_edge(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Triangulation {
    /// One area, with its holes, in pieces.
    pub fn triangles_inside(outlines: &[Contour]) -> Vec<[Vec2; 3]> {
        let triangulation = Self::new(&[outlines]);
        let inside = (0..triangulation.within.len()).filter(|&triangle| triangulation.within[triangle] != 0);
        inside.map(|triangle| triangulation.corners(triangle)).collect()
    }

    /// Triangulates up to eight areas, whose sides may touch but not cross.
    pub fn new(areas: &[&[Contour]]) -> Self {
        let NumberedOutlines { vertices, sides } = NumberedOutlines::of(areas);
        let constraints = sides.iter().map(|side| [side.from, side.to]).collect();
        let mut delaunay =
            Delaunay::try_bulk_load_cdt(vertices, constraints, |_| {}).expect("lattice points are finite");
        let borders = find_borders(&mut delaunay, &sides);

        let edges: Vec<_> = delaunay.inner_faces().flat_map(|face| face.adjacent_edges()).collect();
        let mut our_numbers = vec![NO_EDGE; delaunay.num_directed_edges()];
        for (number, edge) in edges.iter().enumerate() {
            our_numbers[edge.fix().index()] = number as u32;
        }
        let positions = delaunay.vertices().map(|vertex| vertex.position());
        let mut triangulation = Self {
            vertices: positions.map(|position| DVec2::new(position.x, position.y)).collect(),
            start_vertex: edges.iter().map(|edge| edge.from().fix().index() as u32).collect(),
            twin: edges.iter().map(|edge| our_numbers[edge.rev().fix().index()]).collect(),
            within: vec![0; edges.len() / 3],
        };
        triangulation.flood(|edge| borders[edges[edge as usize].as_undirected().fix().index()]);
        triangulation
    }

    /// Fills in `within` from the hull inward, entering or leaving an area at each of its borders. `borders` gives a
    /// bit for each area that an edge borders.
    fn flood(&mut self, borders: impl Fn(u32) -> u8) {
        struct FloodEntry {
            edge: u32,
            areas_before: u8,
        }
        let Some(hull_edge) = self.edges().find(|&edge| self.twin_of(edge).is_none()) else { return };
        let mut reached = vec![false; self.triangle_count()];
        let mut pending = vec![FloodEntry { edge: hull_edge, areas_before: 0 }];
        while let Some(entry) = pending.pop() {
            let triangle = triangle_of(entry.edge);
            if reached[triangle as usize] {
                continue;
            }
            reached[triangle as usize] = true;
            let areas = entry.areas_before ^ borders(entry.edge);
            self.within[triangle as usize] = areas;
            for twin in edges_of(triangle).filter_map(|edge| self.twin_of(edge)) {
                pending.push(FloodEntry { edge: twin, areas_before: areas });
            }
        }
    }

    pub fn triangle_count(&self) -> usize {
        self.within.len()
    }

    pub fn edges(&self) -> Range<u32> {
        0..self.twin.len() as u32
    }

    /// The same edge seen from the next triangle; `None` on the hull.
    #[inline]
    pub fn twin_of(&self, edge: u32) -> Option<u32> {
        let twin = self.twin[edge as usize];
        (twin != NO_EDGE).then_some(twin)
    }

    /// The point that an edge starts at, in lattice units.
    #[inline]
    pub fn start(&self, edge: u32) -> DVec2 {
        self.vertices[self.start_vertex[edge as usize] as usize]
    }

    /// The point that an edge ends at, in lattice units.
    #[inline]
    pub fn end(&self, edge: u32) -> DVec2 {
        self.start(next_edge(edge))
    }

    /// Positive if the lattice `point` is on the triangle's side of the edge, and exactly zero on the edge's line.
    #[inline]
    pub fn side(&self, edge: u32, point: DVec2) -> f64 {
        let start = self.start(edge);
        (self.end(edge) - start).perp_dot(point - start)
    }

    /// A triangle's corners, in metres.
    pub fn corners(&self, triangle: usize) -> [Vec2; 3] {
        let first_edge = edges_of(triangle as u32).start;
        [0, 1, 2].map(|corner| from_lattice(self.start(first_edge + corner)))
    }

    /// The mean of a triangle's corners, in metres.
    pub fn centroid(&self, triangle: usize) -> Vec2 {
        self.corners(triangle).iter().sum::<Vec2>() / 3.0
    }
}

/// The outlines of the areas, snapped to the lattice, with one number for each distinct point.
struct NumberedOutlines {
    vertices: Vec<Point2<f64>>,
    sides: Vec<NumberedSide>,
}

struct NumberedSide {
    from: usize,
    to: usize,
    /// The bit of the area that it is a side of.
    area: u8,
}

impl NumberedOutlines {
    fn of(areas: &[&[Contour]]) -> Self {
        let mut vertices = Vec::new();
        let mut numbers = BTreeMap::new();
        let mut number_of = |point: Vec2| {
            let point = to_lattice(point);
            *numbers.entry((point.x as i64, point.y as i64)).or_insert_with(|| {
                vertices.push(Point2::new(point.x, point.y));
                vertices.len() - 1
            })
        };
        let mut sides = Vec::new();
        for (index, area) in areas.iter().enumerate() {
            for side in area.iter().flat_map(|contour| Segment::around(contour)) {
                let from = number_of(side.a);
                let to = number_of(side.b);
                if from != to {
                    sides.push(NumberedSide { from, to, area: 1 << index });
                }
            }
        }
        Self { vertices, sides }
    }
}

/// For each undirected edge, a bit for each area that it borders. An edge borders an area if an odd number of that
/// area's sides run along it.
fn find_borders(delaunay: &mut Delaunay, sides: &[NumberedSide]) -> Vec<u8> {
    let mut borders = vec![0; delaunay.num_undirected_edges()];
    for side in sides {
        let from = FixedVertexHandle::from_index(side.from);
        let to = FixedVertexHandle::from_index(side.to);
        // A side with another vertex lying on it is made of several edges.
        let edges = match delaunay.get_edge_from_neighbors(from, to) {
            Some(edge) => vec![edge.fix()],
            None => delaunay.try_add_constraint(from, to),
        };
        for edge in edges {
            borders[edge.as_undirected().index()] ^= side.area;
        }
    }
    borders
}
