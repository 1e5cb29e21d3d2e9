//! One floor as it is in this tick: what is built on it, and who is there.

use std::sync::Arc;

use super::body::Neighbor;
use super::floor_level::FloorLevel;
use super::standing::StandingBodies;
use crate::base::FloorId;
use crate::geometry::PointGrid;

#[derive(Clone, Debug)]
pub struct Floor {
    pub level: Arc<FloorLevel>,
    /// The living, in cell order, each numbered by its row. `World::index` derives it from the state.
    pub crowd: PointGrid<Neighbor>,
    /// `World::index` derives this too.
    pub standing: StandingBodies,
}

impl Floor {
    pub(super) fn new(level: Arc<FloorLevel>) -> Self {
        Self { crowd: PointGrid::new(level.space), standing: StandingBodies::default(), level }
    }

    #[inline]
    pub fn id(&self) -> FloorId {
        self.level.id
    }
}
