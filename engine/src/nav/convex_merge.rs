//! Merging the triangles of a mesh into convex polygons, by Hertel and Mehlhorn's method: take out edges, longest
//! first, wherever that leaves a convex polygon.

use std::cmp::Reverse;

use glam::{DVec2, Vec2};
use petgraph::unionfind::UnionFind;

use super::mesh::Mesh;
use crate::geometry::{NO_EDGE, from_lattice, next_edge, previous_edge, triangle_of};

pub(super) struct ConvexPolygons {
    /// For each triangle, the one triangle that stands for its whole polygon.
    pub representatives: Vec<u32>,
    /// For each edge, the next edge round its polygon; `NO_EDGE` for an edge that was taken out.
    following: Vec<u32>,
}

/// Two edges that come to follow one another when the edge between them is taken out.
struct EdgeJoint {
    before: u32,
    after: u32,
}

impl ConvexPolygons {
    /// It merges only the triangles from `first_triangle` on.
    pub fn of(mesh: &Mesh, first_triangle: u32) -> Self {
        let edges = mesh.triangulation.edges();
        let mut following: Vec<u32> = edges.clone().map(next_edge).collect();
        let mut preceding: Vec<u32> = edges.clone().map(previous_edge).collect();
        let mut removable: Vec<u32> =
            edges.skip(3 * first_triangle as usize).filter(|&edge| is_removable(mesh, edge)).collect();
        // The bits of a length sort as the length does.
        removable.sort_by_cached_key(|&edge| Reverse(span(mesh, edge).length_squared().to_bits()));

        let mut polygons = UnionFind::<u32>::new(mesh.kinds.len());
        for edge in removable {
            let twin = mesh.triangulation.twin[edge as usize];
            let joints = [
                EdgeJoint { before: preceding[edge as usize], after: following[twin as usize] },
                EdgeJoint { before: preceding[twin as usize], after: following[edge as usize] },
            ];
            let is_convex = |joint: &EdgeJoint| span(mesh, joint.before).perp_dot(span(mesh, joint.after)) >= 0.0;
            if joints.iter().all(is_convex) && polygons.union(triangle_of(edge), triangle_of(twin)) {
                for EdgeJoint { before, after } in joints {
                    following[before as usize] = after;
                    preceding[after as usize] = before;
                }
                following[edge as usize] = NO_EDGE;
                following[twin as usize] = NO_EDGE;
            }
        }
        Self { representatives: polygons.into_labeling(), following }
    }

    /// The edges that are left, which are the sides of the polygons.
    pub fn sides(&self) -> impl Iterator<Item = u32> {
        (0..self.following.len() as u32).filter(|&edge| self.following[edge as usize] != NO_EDGE)
    }

    /// The corners of the polygon that has this side, in metres, from the start of that side on.
    pub fn outline(&self, mesh: &Mesh, first_side: u32) -> Vec<Vec2> {
        let onward = |&side: &u32| Some(self.following[side as usize]).filter(|&next| next != first_side);
        let sides = std::iter::successors(Some(first_side), onward);
        sides.map(|side| from_lattice(mesh.triangulation.start(side))).collect()
    }
}

/// Whether the triangles on the two sides of an edge may be merged: they are free, in one tile, and of one kind. Only
/// the first of two twins counts.
fn is_removable(mesh: &Mesh, edge: u32) -> bool {
    let Some(twin) = mesh.triangulation.twin_of(edge).filter(|&twin| twin > edge) else { return false };
    let areas = |edge: u32| mesh.triangulation.within[triangle_of(edge) as usize];
    areas(edge) != 0 && areas(edge) == areas(twin) && mesh.kind(triangle_of(edge)) == mesh.kind(triangle_of(twin))
}

fn span(mesh: &Mesh, edge: u32) -> DVec2 {
    mesh.triangulation.end(edge) - mesh.triangulation.start(edge)
}
