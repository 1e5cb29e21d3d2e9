//! Finding all that can be seen from a point of a mesh, by spreading cones of sight. Lengths are in lattice units.

use glam::DVec2;
use smallvec::SmallVec;

use super::mesh::Mesh;
use super::passability::Passability;
use super::search_memory::SearchCone;
use crate::geometry::{edges_of, next_edge, previous_edge};

/// A point within this many lattice units of an edge's line is on it.
const ON_LINE: f64 = 1e-4;

/// Whoever a sweep tells what it sees.
pub(super) trait Lookout {
    /// Whether a cone that leaves a triangle by `exit` goes on into the next, by `entry`.
    fn goes_on(&mut self, exit: u32, entry: u32, cone: SearchCone) -> bool;

    /// The vertex is the one that `edge` starts at.
    fn sees_vertex(&mut self, edge: u32);

    /// The viewpoint lies on this edge, so no cone crosses it.
    fn is_on(&mut self, edge: u32);
}

/// A cone that is about to leave a triangle.
struct Leaving {
    exit: u32,
    cone: SearchCone,
}

/// Looks across one triangle that holds the viewpoint, and beyond it. Returns how many cones that took.
#[inline]
pub(super) fn sweep(
    mesh: &Mesh,
    passability: Passability,
    viewpoint: DVec2,
    triangle: u32,
    lookout: &mut impl Lookout,
) -> usize {
    let triangulation = &mesh.triangulation;
    let mut pending = SmallVec::<[Leaving; 16]>::new();
    for exit in edges_of(triangle) {
        lookout.sees_vertex(exit);
        let [right, left] = [triangulation.start(exit), triangulation.end(exit)].map(|end| end - viewpoint);
        if right.perp_dot(left) > ON_LINE * right.distance(left) {
            pending.push(Leaving { exit, cone: SearchCone { right, left } });
        } else {
            lookout.is_on(exit);
        }
    }
    let mut cones = 0;
    while let Some(Leaving { exit, cone }) = pending.pop() {
        cones += 1;
        let Some(entry) = passability.across(mesh, exit).filter(|&entry| lookout.goes_on(exit, entry, cone)) else {
            continue;
        };
        // The triangle's other two edges meet at its apex.
        let right_edge = next_edge(entry);
        let left_edge = previous_edge(entry);
        let apex = triangulation.start(left_edge) - viewpoint;
        let inside_right = cone.right.perp_dot(apex);
        let inside_left = apex.perp_dot(cone.left);
        if inside_right >= 0.0 && inside_left >= 0.0 {
            lookout.sees_vertex(left_edge);
        }
        if inside_right <= 0.0 {
            pending.push(Leaving { exit: left_edge, cone });
        } else if inside_left <= 0.0 {
            pending.push(Leaving { exit: right_edge, cone });
        } else {
            pending.push(Leaving { exit: right_edge, cone: SearchCone { left: apex, ..cone } });
            pending.push(Leaving { exit: left_edge, cone: SearchCone { right: apex, ..cone } });
        }
    }
    cones
}
