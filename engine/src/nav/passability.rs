//! Where on a mesh one query may go, and turning about a vertex within that.

use super::mesh::Mesh;
use super::parts::TriangleKind;
use crate::base::DoorId;
use crate::geometry::{next_edge, previous_edge, triangle_of};

/// Which triangles a path may enter, of those that are not solid.
#[derive(Clone, Copy)]
pub(super) struct Passability<'a> {
    pub barred: &'a dyn Fn(DoorId) -> bool,
    /// Accepts the free triangles that may be used; `None` if all may.
    pub allowed_triangles: Option<&'a dyn Fn(u32) -> bool>,
}

impl Passability<'_> {
    /// Every triangle that is not solid.
    pub const OPEN: Self = Self { barred: &|_| false, allowed_triangles: None };

    /// Whether a door is barred, unless the goal is in its doorway. A barred door can still be walked up to.
    pub fn bars_short_of(&self, door: DoorId, mesh: &Mesh, goal_triangles: &[u32]) -> bool {
        (self.barred)(door)
            && !goal_triangles.iter().any(|&triangle| mesh.kind(triangle) == TriangleKind::Doorway(door))
    }

    /// `NO_EDGE` belongs to no triangle of the mesh, so this finds the hull too.
    #[inline]
    pub fn may_enter(&self, mesh: &Mesh, triangle: u32) -> bool {
        match mesh.kinds.get(triangle as usize) {
            Some(TriangleKind::Free) => self.allowed_triangles.is_none_or(|allowed| allowed(triangle)),
            Some(TriangleKind::Doorway(door)) => !(self.barred)(*door),
            Some(TriangleKind::Solid) | None => false,
        }
    }

    /// The same edge seen from the triangle beyond it, if the path may enter that triangle.
    #[inline]
    pub fn across(&self, mesh: &Mesh, edge: u32) -> Option<u32> {
        let twin = mesh.triangulation.twin[edge as usize];
        self.may_enter(mesh, triangle_of(twin)).then_some(twin)
    }

    /// The next edge that starts at the same vertex, turning one way about that vertex; `None` at a wall.
    #[inline]
    pub fn pivot(&self, mesh: &Mesh, edge: u32, bend: Bend) -> Option<u32> {
        match bend {
            Bend::Left => self.across(mesh, previous_edge(edge)),
            Bend::Right => self.across(mesh, edge).map(next_edge),
        }
    }

    /// An edge, and the others that start at the same vertex, turning one way as far as a wall or once right round.
    #[inline]
    pub fn fan(&self, mesh: &Mesh, edge: u32, bend: Bend) -> impl Iterator<Item = u32> {
        let onward = move |&spoke: &u32| self.pivot(mesh, spoke, bend).filter(|&next| next != edge);
        std::iter::successors(Some(edge), onward)
    }
}

/// The way that a path turns as it wraps round a corner.
#[derive(Clone, Copy)]
pub(super) enum Bend {
    Left,
    Right,
}

impl Bend {
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of `perp_dot` from one direction to another that lies this way from it.
    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// Of the triangle whose `edge` starts at the corner, the edge that starts at the vertex furthest this way round.
    #[inline]
    pub fn leading_edge(self, edge: u32) -> u32 {
        match self {
            Self::Left => previous_edge(edge),
            Self::Right => next_edge(edge),
        }
    }
}
