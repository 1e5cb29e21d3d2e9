//! The level's figures, kept from one frame to the next.

use std::sync::Arc;

use zaroff_engine::inspect::LevelIdentity;
use zaroff_engine::{Figure, Sim};

/// A large level takes long to cut into triangles, so that is done again only when a reload has changed the level.
#[derive(Default)]
pub struct LevelFigures {
    drawn: Option<LevelIdentity>,
    figures: Arc<[Figure]>,
}

impl LevelFigures {
    /// For a dark ground.
    pub fn of(&mut self, sim: &Sim) -> &[Figure] {
        let level = Some(sim.inspector().level_identity());
        if self.drawn != level {
            self.drawn = level;
            self.figures = sim.level_figures(false);
        }
        &self.figures
    }
}
