//! The start of a run, and one tick of it: think, apply, sense and move, then the rules.

use super::observer::Phase;
use super::simulation::Sim;
use super::{crossings, removed_agents, sense_and_move, shared_learning, spawn, thinking};
use crate::base::Problems;
use crate::files::FileReader;
use crate::mind::Outbox;
use crate::pack::{PreparedPack, Project, SlotNames};
use crate::world::WorldState;

impl Sim {
    /// Loads a project, places its agents and runs the rules' `start`.
    pub fn new(project: &Project, seed: u64) -> Result<Self, Problems> {
        Self::start(project, seed, &mut FileReader::default())
    }

    pub(super) fn start(project: &Project, seed: u64, reader: &mut FileReader) -> Result<Self, Problems> {
        let prepared = PreparedPack::load(project, reader, &SlotNames::default(), None)?;
        let mut sim = Self::assemble(project, prepared, seed, WorldState::default())?;
        for warning in spawn::populate(&sim.program.pack.scenario, &mut sim.state.world, seed)? {
            sim.observer.report(warning);
        }
        shared_learning::move_onto_roadmap(&mut sim.state, &mut sim.program, &sim.runtime.navigator);
        sim.admit_newcomers();
        sim.start_rules();
        Ok(sim)
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        removed_agents::forget_if_due(&mut self.state, &self.program, &mut self.observer);
        self.state.world.state.tick += 1;
        self.runtime.traffic.next_tick();
        let mut stopwatch = self.observer.stopwatch();

        let outboxes = thinking::think(&mut self.state, &self.program, &self.runtime, self.observer.settings);
        self.observer.end_phase(Phase::Think, &mut stopwatch);

        self.apply_thoughts(outboxes);
        crossings::settle_crossings(&mut self.state);
        self.observer.end_phase(Phase::Apply, &mut stopwatch);

        sense_and_move::sense_and_move(&mut self.state, &self.program, &mut self.runtime);
        self.observer.end_phase(Phase::SenseAndMove, &mut stopwatch);

        self.run_rules();
        self.observer.end_phase(Phase::Rules, &mut stopwatch);

        self.runtime.traffic.end_tick(&mut self.state, &self.program.pack.library, &mut self.observer);
        self.observer.end_tick(&self.state, &self.program, &self.runtime.workers);
    }

    pub(super) fn start_rules(&mut self) {
        let mut outbox = Outbox::default();
        self.scripts().start_rules(&mut outbox);
        self.apply_outbox(outbox);
    }

    fn run_rules(&mut self) {
        self.state.world.expire_fixtures();
        let mut outbox = Outbox::default();
        self.scripts().run_rules(&mut outbox);
        self.apply_outbox(outbox);
    }
}
