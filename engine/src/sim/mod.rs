//! A running scenario: the tick, reloading, saving, and reports of what is going on.

/// A macro and not a method, so that it borrows only the fields that it needs.
macro_rules! stage {
    ($sim:expr) => {
        crate::mind::TickContext {
            library: &$sim.program.pack.library,
            navigator: &$sim.runtime.navigator,
            sightings: &$sim.state.sightings,
            probe: $sim.observer.settings,
            strikes: &$sim.state.suspensions,
            allowance: crate::sim::limits::allowance($sim.state.minds.len()),
        }
    };
}

mod acts;
mod clue;
mod embedding;
mod happening;
mod history;
mod inspect;
mod journal;
mod learning;
mod limits;
mod live;
mod reload;
mod resolved;
mod save;
mod scene;
mod settings;
mod spawn;
mod testing;
mod things;
mod tick;
mod walking;
mod watchdog;
mod workers;

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use crate::base::{AgentId, Diagnostic, Problems, Random, Table};
use crate::geometry::heading_of;
use crate::locomotion::Flocking;
use crate::mind::{Mind, ObserverSettings, Outbox, RulesState, Slot, Suspensions};
use crate::nav::Navigator;
use crate::pack::{LoadedPack, PreparedPack, Project, Reader, SlotNames};
use crate::sense::Sightings;
use crate::world::{Body, World, WorldState};
use journal::Observer;
use limits::Traffic;
use workers::Workers;

pub use acts::Act;
pub use clue::SourceQuery;
pub use embedding::DoorPose;
pub use happening::{Decision, Timings};
pub use history::History;
pub use inspect::{ActivityReport, AgentReport, Choice, Graph, Row};
pub use journal::Entry;
pub use live::{Live, Start, Update};
pub use scene::{Dart, Figure, Overlay, Rgba, View};
pub use settings::{Datum, Section, Setting};
pub use testing::Test;
pub use things::Pick;
pub use watchdog::Trouble;

/// One run of a scenario. The same pack and seed give the same run on any number of threads.
pub struct Sim {
    project: Project,
    edition: LoadedPack,
    navigator: Navigator,
    workers: Workers,
    seed: u64,
    world: World,
    /// By agent.
    minds: Vec<Mind>,
    sightings: Vec<Sightings>,
    referee: RulesState,
    strikes: Suspensions,
    traffic: Traffic,
    journal: Observer,
    probe: ObserverSettings,
    /// Where the bodies are moving to, kept to spare an allocation each tick.
    moved: Vec<Body>,
    flocking: Flocking,
    /// The bytes that the state last came to, which spares growing the buffer for the next time.
    packed_size: std::sync::atomic::AtomicUsize,
    /// On a dark ground, then on a light one.
    level_figures: [OnceLock<Arc<[Figure]>>; 2],
}

/// Where a living agent is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Which agent.
    pub id: AgentId,
    /// The name of its group.
    pub group: &'a str,
    /// Metres; x runs right and y down.
    pub position: Vec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// Radians from +x toward +y.
    pub heading: f32,
    /// Metres.
    pub radius: f32,
    /// Its colour.
    pub color: Rgba,
}

impl Sim {
    /// Loads a project, places its agents and runs the rules' `start`.
    pub fn new(project: &Project, seed: u64) -> Result<Self, Problems> {
        Self::start(project, seed, &mut Reader::default())
    }

    fn start(project: &Project, seed: u64, reader: &mut Reader) -> Result<Self, Problems> {
        let program = PreparedPack::load(project, reader, &SlotNames::default(), None)?;
        let mut sim = Self::assemble(project, program, seed, WorldState::default())?;
        spawn::populate(&sim.program.pack.scenario, &mut sim.state.world, seed)?
            .into_iter()
            .for_each(|warning| sim.observer.note(warning));
        sim.settle_on_roadmap();
        sim.admit_newcomers();
        sim.start_rules();
        Ok(sim)
    }

    fn assemble(project: &Project, program: PreparedPack, seed: u64, state: WorldState) -> Result<Self, Problems> {
        let PreparedPack { edition, vms, printed } = program;
        let (scenario, level) = (&edition.scenario, edition.scenario.level());
        let mut journal = Observer::default();
        journal.loaded(&scenario.warnings, printed, state.tick);
        Ok(Self {
            project: project.clone(),
            navigator: Navigator::new(level.clone(), scenario.roadmap.plan.clone()),
            workers: Workers::new(vms)?,
            world: World::new(level, scenario.bodies(), scenario.tick_rate, scenario.roadmap.fading.clone(), state),
            minds: Vec::new(),
            sightings: Vec::new(),
            referee: RulesState::new(Random::new(seed, "rules", 0)),
            strikes: Suspensions::default(),
            traffic: Traffic::default(),
            moved: Vec::new(),
            flocking: Flocking::default(),
            packed_size: Default::default(),
            level_figures: Default::default(),
            probe: ObserverSettings::default(),
            edition,
            seed,
            journal,
        })
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// A hash of the files and overrides that are loaded. Equal digests and seeds give equal runs.
    pub fn digest(&self) -> u64 {
        self.program.pack.digest
    }

    /// Ticks since the start.
    pub fn tick(&self) -> u64 {
        self.state.world.state.tick
    }

    /// Simulated seconds since the start.
    pub fn time(&self) -> f64 {
        self.state.world.time()
    }

    /// Ticks in a simulated second.
    pub fn tick_rate(&self) -> f64 {
        self.state.world.tick_rate
    }

    /// The tick at which the scenario's `duration` is up. Nothing stops a caller from stepping past it.
    pub fn last_tick(&self) -> u64 {
        (self.program.pack.scenario.duration * self.state.world.tick_rate - 1e-6).ceil() as u64
    }

    /// Whether the rules have called the game finished, or Lua has run out of memory.
    pub fn is_finished(&self) -> bool {
        self.state.rules.finished || self.observer.fatal
    }

    /// The width and height of the world, in metres.
    pub fn size(&self) -> Vec2 {
        self.state.world.space().size
    }

    /// The living agents, in order.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        self.state.world.living().map(|id| {
            let (body, group, color) = (
                self.state.world.body(id),
                self.state.world.group_of(id),
                self.state.world.profile(id).color(&self.state.world.groups).rgba,
            );
            Pose {
                id,
                group: &group.name,
                position: body.position,
                velocity: body.velocity,
                heading: heading_of(body.facing),
                radius: group.radius,
                color,
            }
        })
    }

    /// What an agent is doing, from its root down, as `guard:pursue/chase:run`; or `idle`.
    pub fn activity(&self, agent: AgentId) -> String {
        match &self.state.mind(agent).plan.root {
            Some(Slot::Running(activity)) => activity.path(),
            None => self.program.pack.library.root_calls[self.state.world.body(agent).group.index()]
                .call
                .as_ref()
                .map_or("idle".into(), |call| call.name.to_string()),
            Some(Slot::Ended(_)) => "idle".into(),
        }
    }

    /// What the rules' `metrics` returns now. Asking does not change the run.
    pub fn metrics(&mut self) -> serde_json::Map<String, serde_json::Value> {
        let metrics = self.measure();
        metrics.fields().map(|(name, value)| (name.to_string(), self.state.world.to_json(value))).collect()
    }

    fn measure(&mut self) -> Table {
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        let metrics = self.state.rules.metrics(
            stage,
            &self.state.world,
            &self.state.minds,
            self.runtime.workers.first(),
            &mut outbox,
        );
        // How often it is asked is up to whoever watches, so its errors count once.
        outbox.problems.retain(|problem| !self.observer.has(problem));
        self.observer.absorb(&mut outbox, self.state.world.state.tick);
        metrics
    }

    /// The errors and warnings of the code that is running now, each once, with a count.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.observer.problems
    }

    /// Warnings of agents that have been stuck, dithered, or failed at one thing over and over, each with a count.
    pub fn troubles(&self) -> &[Diagnostic] {
        &self.observer.watchdog.found
    }

    /// The script errors of the whole run, including those of code that has since been reloaded.
    pub fn errors(&self) -> Vec<Diagnostic> {
        self.observer.errors()
    }

    /// What has been printed, emitted or found wrong since the last call.
    pub fn take_log(&mut self) -> Vec<Entry> {
        self.observer.take(&self.state.world)
    }

    /// The length of the shortest path that keeps `clearance` metres from every wall, through any door that is
    /// not locked.
    pub fn path_length(&self, from: Vec2, to: Vec2, clearance: f32) -> Option<f64> {
        let usable = from.is_finite() && to.is_finite() && (0.0..=1000.0).contains(&clearance);
        let barred = |door| self.state.world.is_barred(door);
        usable.then(|| self.runtime.navigator.path(from, to, clearance, 0.0, &barred)).flatten().map(|path| path.length)
    }
}
