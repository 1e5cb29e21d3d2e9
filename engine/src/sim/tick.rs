//! The start of a run, and one tick of it: think, apply, paths, sense and move, then the rules.

use super::observer::Phase;
use super::path_serving::{self, PathDemand};
use super::preparing::prepare_navigation;
use super::simulation::Sim;
use super::state::State;
use super::think_rate::first_due_after;
use super::{crossings, item_spawn, removed_agents, sense_and_move, shared_learning, spawn, thinking};
use crate::base::Problems;
use crate::files::FileReader;
use crate::mind::Outbox;
use crate::pack::{PreparedPack, Project, SlotNames};
use crate::world::{Command, Landing, Message, WorldState};

/// The regions of a vast floor are dropped once nobody has needed them for this long.
const TICKS_BETWEEN_FORGETTING: u64 = 600;

impl Sim {
    /// Loads a project, places its agents and runs the rules' `start`.
    pub fn new(project: &Project, seed: u64) -> Result<Self, Problems> {
        Self::start(project, seed, &mut FileReader::default())
    }

    pub(super) fn start(project: &Project, seed: u64, reader: &mut FileReader) -> Result<Self, Problems> {
        let prepared = PreparedPack::load(project, reader, &SlotNames::default(), None)?;
        let mut sim = Self::assemble(project, prepared, seed, WorldState::default())?;
        let scenario = &sim.program.pack.scenario;
        let mut warnings = item_spawn::lay_out_items(scenario, &mut sim.state.world, seed)?;
        warnings.extend(spawn::populate(scenario, &mut sim.state.world, seed)?);
        for warning in warnings {
            sim.observer.report(warning);
        }
        shared_learning::move_onto_roadmap(&mut sim.state, &mut sim.program, &sim.runtime.navigator);
        sim.admit_newcomers();
        sim.start_rules();
        prepare_navigation(&sim.state.world, &sim.program, &sim.runtime.navigator);
        Ok(sim)
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        let mut stopwatch = self.observer.stopwatch();
        self.observer.timings.begin_tick();
        removed_agents::forget_if_due(&mut self.state, &self.program, &mut self.observer);
        self.state.world.state.tick += 1;
        self.runtime.traffic.next_tick();
        if self.state.tick().is_multiple_of(TICKS_BETWEEN_FORGETTING) {
            self.runtime.navigator.forget_unused();
        }
        path_serving::restore_searches(&self.state.world, &mut self.runtime);
        self.observer.end_phase(Phase::Upkeep, &mut stopwatch);

        let mut outboxes = thinking::think(&mut self.state, &self.program, &self.runtime, self.observer.settings);
        self.observer.end_phase(Phase::Think, &mut stopwatch);

        if self.observer.settings.clock.is_some() {
            self.note_waits(&outboxes);
        }
        let demand = PathDemand::take_from(&mut outboxes);
        self.apply_thoughts(outboxes);
        crossings::settle_crossings(&mut self.state);
        self.observer.end_phase(Phase::Apply, &mut stopwatch);

        path_serving::serve_path_queue(&mut self.state, &self.program, &mut self.runtime, demand);
        self.observer.end_phase(Phase::Paths, &mut stopwatch);

        sense_and_move::sense_and_move(&mut self.state, &self.program, &mut self.runtime);
        self.fly_items();
        self.observer.end_phase(Phase::SenseAndMove, &mut stopwatch);

        self.run_rules();
        self.observer.end_phase(Phase::Rules, &mut stopwatch);

        self.runtime.traffic.end_tick(&mut self.state, &self.program.pack.library, &mut self.observer);
        self.observer.end_tick(&self.state, &self.program, &self.runtime.workers);
        self.observer.end_phase(Phase::Upkeep, &mut stopwatch);
        self.observer.timings.end_tick(self.state.tick());
    }

    pub(super) fn start_rules(&mut self) {
        let mut outbox = Outbox::default();
        self.scripts().start_rules(&mut outbox);
        self.apply_outbox(outbox);
    }

    /// For the profile.
    fn note_waits(&mut self, outboxes: &[Outbox]) {
        let State { world, minds, .. } = &self.state;
        let now = self.state.tick();
        let longest = &mut self.observer.timings.longest_waits;
        if let Some(since) = world.state.path_queue.oldest_waiting() {
            longest.for_path.note(since, now);
        }
        for &row in outboxes.iter().flat_map(|outbox| &outbox.usage.waiting_rows) {
            let tree = &minds[row].tree;
            // A newcomer has no last think to count from.
            if tree.root.is_some() {
                longest
                    .for_think
                    .note(first_due_after(world, world.id_at(row), &world.state.bodies[row], tree.last_think), now);
            }
        }
    }

    fn fly_items(&mut self) {
        let tell_the_rules =
            |Landing { thrower, data }| Command::Emit(Message { name: "landed".into(), data, sender: Some(thrower) });
        let commands: Vec<Command> = self.state.world.fly_items().into_iter().map(tell_the_rules).collect();
        if !commands.is_empty() {
            self.apply_outbox(Outbox { commands, ..Outbox::default() });
        }
    }

    fn run_rules(&mut self) {
        self.state.world.expire_fixtures();
        let mut outbox = Outbox::default();
        self.scripts().run_rules(&mut outbox);
        self.apply_outbox(outbox);
    }
}
