//! The solid bodies that will not move out of anyone's way. Paths go round them, as they go round walls.

use std::sync::Arc;

use glam::Vec2;

use crate::base::{AgentId, fuel};
use crate::geometry::{Segment, SegmentGrid, Space};

/// Bodies give by 2% where they touch. Rigid ones would lock solid in a gap exactly two bodies wide, and round
/// numbers make such gaps common.
pub const FIRMNESS: f32 = 0.98;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandingBody {
    pub id: AgentId,
    pub position: Vec2,
    pub radius: f32,
}

#[derive(Clone, Debug, Default)]
pub struct StandingBodies {
    /// In the order of their ids.
    bodies: Vec<StandingBody>,
    /// Each body, and its copies on a torus. `None` if there are no bodies.
    grid: Option<Arc<SegmentGrid<StandingBody>>>,
    largest_radius: f32,
}

impl StandingBodies {
    /// Takes these bodies in place of the ones that it has. They seldom differ, and then it does nothing.
    pub(super) fn replace(&mut self, bodies: Vec<StandingBody>, space: Space) {
        if bodies == self.bodies {
            return;
        }
        let mut listed = Vec::new();
        for body in &bodies {
            for shift in space.copies() {
                let position = body.position + shift;
                listed.push((Segment::at(position), StandingBody { position, ..*body }));
            }
        }
        self.grid = (!bodies.is_empty()).then(|| Arc::new(fuel::free(|| SegmentGrid::new(listed, space.extent()))));
        self.largest_radius = bodies.iter().map(|body| body.radius).fold(0.0, f32::max);
        self.bodies = bodies;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grid.is_none()
    }

    /// The bodies whose skin is within `reach` metres of `path`. On a torus, each has the position of that copy.
    #[inline]
    pub fn along(&self, path: Segment, reach: f32) -> impl Iterator<Item = StandingBody> {
        let listed = self.grid.iter().flat_map(move |grid| grid.along(path, reach + self.largest_radius));
        listed.map(|(_, body)| body).filter(move |body| path.distance_to(body.position) < reach + body.radius)
    }

    #[inline]
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = StandingBody> {
        self.along(Segment::at(point), reach)
    }
}
