//! A constrained triangulation of some areas, as flat arrays.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::{Contour, LATTICE, Segment, to_lattice};

pub const NONE: u32 = u32::MAX;

/// Triangle `t` has the edges `3t`, `3t + 1` and `3t + 2`, each with the triangle on its left (where
/// `perp_dot` is positive). The triangles cover the convex hull of the areas.
#[derive(Debug, Default)]
pub struct Triangulation {
    /// In lattice units.
    pub points: Vec<DVec2>,
    /// For each edge, the point it starts at.
    pub from: Vec<u32>,
    /// For each edge, the same edge seen from the next triangle, or `NONE` on the hull.
    pub twin: Vec<u32>,
    /// For each triangle, a bit for each area that it lies in.
    pub within: Vec<u8>,
}

impl Triangulation {
    /// Triangulates up to eight areas, whose sides may touch but not cross.
    pub fn new(areas: &[&[Contour]]) -> Self {
        let mut points = Vec::new();
        let mut numbers = BTreeMap::new();
        let mut number = |point: Vec2| {
            let at = to_lattice(point);
            *numbers.entry((at.x as i64, at.y as i64)).or_insert_with(|| {
                points.push(Point2::new(at.x, at.y));
                points.len() - 1
            })
        };
        let mut sides: Vec<([usize; 2], u8)> = Vec::new();
        for (bit, area) in areas.iter().enumerate() {
            let all = area.iter().flat_map(|contour| Segment::around(contour));
            sides.extend(all.map(|side| ([number(side.a), number(side.b)], 1 << bit)).filter(|([a, b], _)| a != b));
        }
        let constraints = sides.iter().map(|side| side.0).collect();
        let mut cdt = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, constraints, |_| {})
            .expect("lattice points are finite");

        // An edge borders an area if an odd number of that area's sides run along it.
        let mut borders = vec![0; cdt.num_undirected_edges()];
        let vertex = FixedVertexHandle::from_index;
        for ([a, b], bit) in sides {
            // A side with another vertex lying on it is made of several edges.
            let pieces = match cdt.get_edge_from_neighbors(vertex(a), vertex(b)) {
                Some(edge) => vec![edge.fix()],
                None => cdt.try_add_constraint(vertex(a), vertex(b)),
            };
            pieces.iter().for_each(|piece| borders[piece.as_undirected().index()] ^= bit);
        }

        let mut number_of = vec![NONE; cdt.num_directed_edges()];
        let edges: Vec<_> = cdt.inner_faces().flat_map(|face| face.adjacent_edges()).collect();
        edges.iter().enumerate().for_each(|(i, edge)| number_of[edge.fix().index()] = i as u32);
        let mut result = Self {
            points: cdt.vertices().map(|v| DVec2::new(v.position().x, v.position().y)).collect(),
            from: edges.iter().map(|edge| edge.from().fix().index() as u32).collect(),
            twin: edges.iter().map(|edge| number_of[edge.rev().fix().index()]).collect(),
            within: vec![0; edges.len() / 3],
        };
        result.flood(|edge| borders[edges[edge].as_undirected().fix().index()]);
        result
    }

    /// Fills in `within` from the hull inward, entering or leaving an area at each of its borders.
    fn flood(&mut self, borders: impl Fn(usize) -> u8) {
        let Some(entry) = self.twin.iter().position(|&twin| twin == NONE) else { return };
        let mut done = vec![false; self.within.len()];
        let mut pending = vec![(entry, 0)];
        while let Some((edge, before)) = pending.pop() {
            let triangle = edge / 3;
            if !std::mem::replace(&mut done[triangle], true) {
                let within = before ^ borders(edge);
                self.within[triangle] = within;
                let twins = self.twin[triangle * 3..triangle * 3 + 3].iter();
                pending.extend(twins.filter(|&&twin| twin != NONE).map(|&twin| (twin as usize, within)));
            }
        }
    }

    /// The point that an edge starts at, in lattice units.
    #[inline]
    pub fn start(&self, edge: u32) -> DVec2 {
        self.points[self.from[edge as usize] as usize]
    }

    /// A triangle's corners, in metres.
    pub fn corners(&self, triangle: usize) -> [Vec2; 3] {
        [0, 1, 2].map(|i| (self.start(triangle as u32 * 3 + i) / LATTICE).as_vec2())
    }
}
