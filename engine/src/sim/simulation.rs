//! A run and its four parts.

use std::sync::Arc;

use super::observer::Observer;
use super::program::Program;
use super::runtime::Runtime;
use super::script_access::ScriptAccess;
use super::state::{ForgottenLearning, State};
use super::workers::Workers;
use crate::base::{Problems, Random};
use crate::mind::{RulesState, Suspensions};
use crate::nav::Navigator;
use crate::pack::{PreparedPack, Project};
use crate::world::{World, WorldState};

/// One run of a scenario. The same pack and seed give the same run on any number of threads.
pub struct Sim {
    pub(crate) state: State,
    pub(crate) program: Program,
    pub(crate) runtime: Runtime,
    pub(crate) observer: Observer,
}

impl Sim {
    /// A run whose world is as given, and in which nobody has a mind yet.
    pub(super) fn assemble(
        project: &Project,
        prepared: PreparedPack,
        seed: u64,
        world: WorldState,
    ) -> Result<Self, Problems> {
        let PreparedPack { pack, vms, printed } = prepared;
        let scenario = &pack.scenario;
        let level = Arc::new(scenario.level.build());
        let mut observer = Observer::default();
        observer.pack_loaded(&scenario.warnings, printed, world.tick);
        let navigator = Navigator::new(level.clone(), scenario.roadmap.plan.clone());
        let mut state = State {
            seed,
            world: World::new(
                level,
                scenario.world_groups(),
                scenario.tick_rate,
                scenario.roadmap.fading.clone(),
                seed,
                world,
            ),
            minds: Vec::new(),
            sightings: Vec::new(),
            rules: RulesState::new(Random::new(seed, "rules", 0)),
            suspensions: Suspensions::default(),
            forgotten_learning: ForgottenLearning::default(),
        };
        state.world.item_kinds = scenario.item_kinds();
        let runtime = Runtime::new(Workers::new(vms)?, navigator);
        Ok(Self { state, program: Program { project: project.clone(), pack }, runtime, observer })
    }

    /// Borrows what it takes to call scripts on this thread.
    pub(super) fn scripts(&mut self) -> ScriptAccess<'_> {
        ScriptAccess::new(&mut self.state, &self.program, &mut self.runtime, self.observer.settings)
    }
}
