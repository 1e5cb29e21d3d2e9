//! The level's figures, kept from one frame to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use zaroff_engine::inspect::LevelIdentity;
use zaroff_engine::{Figure, Sim};

/// A large level takes long to cut into triangles, so that is done again only when the level has changed.
#[derive(Default)]
pub struct LevelFigures {
    drawn: Option<LevelIdentity>,
    by_floor: BTreeMap<String, Arc<[Figure]>>,
}

impl LevelFigures {
    /// For a dark ground.
    pub fn of(&mut self, sim: &Sim, floor: &str) -> &[Figure] {
        let level = Some(sim.inspector().level_identity());
        if self.drawn != level {
            self.drawn = level;
            self.by_floor.clear();
        }
        self.by_floor.entry(floor.to_owned()).or_insert_with(|| sim.floor_figures(floor, false))
    }
}
