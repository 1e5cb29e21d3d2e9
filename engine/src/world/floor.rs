//! One floor as it is in this tick: what is built on it, and who is there.

use std::sync::Arc;

use glam::Vec2;

use super::body::Neighbor;
use super::floor_level::FloorLevel;
use super::giants::Giants;
use super::standing::StandingBodies;
use crate::base::FloorId;
use crate::geometry::PointGrid;

#[derive(Clone, Debug)]
pub struct Floor {
    pub level: Arc<FloorLevel>,
    /// The living, in cell order, each numbered by its row. `World::index` derives it from the state.
    pub crowd: PointGrid<Neighbor>,
    /// `World::index` derives these two as well.
    pub standing: StandingBodies,
    pub(super) giants: Giants,
}

impl Floor {
    pub(super) fn new(level: Arc<FloorLevel>) -> Self {
        Self {
            crowd: PointGrid::new(level.space),
            standing: StandingBodies::default(),
            giants: Giants::default(),
            level,
        }
    }

    #[inline]
    pub fn id(&self) -> FloorId {
        self.level.id
    }

    /// No body whose skin is within `reach` metres of a point has a greater radius than this.
    #[inline(always)]
    pub fn largest_radius_near(&self, point: Vec2, reach: f32) -> f32 {
        self.giants.largest_radius_near(self.level.space, point, reach)
    }

    /// Visits at least the bodies whose skin is within `reach` metres of a point, with the vector to each.
    #[inline]
    pub fn bodies_near(&self, point: Vec2, reach: f32, visit: impl FnMut(&Neighbor, Vec2)) {
        self.crowd.around(point, reach + self.largest_radius_near(point, reach), visit);
    }
}
