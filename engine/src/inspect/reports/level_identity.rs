//! Telling whether the level is still the one that was drawn, and which floor of it an agent is on.

use std::sync::{Arc, Weak};

use super::inspector::Inspector;
use crate::base::AgentId;
use crate::world::{Art, Level};

/// While two of these are equal, [`Sim::level_figures`](crate::Sim::level_figures) gives the same figures.
///
/// It compares addresses. A weak pointer keeps its address from being given to another level.
#[derive(Clone, Debug)]
pub struct LevelIdentity {
    level: Weak<Level>,
    art: Weak<[Art]>,
}

impl PartialEq for LevelIdentity {
    fn eq(&self, other: &Self) -> bool {
        self.level.ptr_eq(&other.level) && self.art.ptr_eq(&other.art)
    }
}

impl<'a> Inspector<'a> {
    /// The name of the floor that a living agent is on.
    pub fn floor_of(self, agent: AgentId) -> Option<&'a str> {
        let world = self.world();
        world.find_body(agent).filter(|body| body.alive).map(|body| world.level.floor_name(body.floor).as_str())
    }

    /// Stands for the level as it is now.
    pub fn level_identity(self) -> LevelIdentity {
        LevelIdentity {
            level: Arc::downgrade(&self.world().level),
            art: Arc::downgrade(&self.sim.program.pack.scenario.art),
        }
    }
}
