//! What can be asked of a run. Asking never changes it.

use glam::Vec2;
use serde_json::{Map, Value as Json};

use super::event::{Entry, Event};
use super::shared_learning::learned_file;
use super::simulation::Sim;
use crate::base::{AgentId, Code, Diagnostic, FloorId, Problems, Rgba, Table, suggest};
use crate::geometry::heading_of;
use crate::mind::Outbox;
use crate::nav::{PathQuery, Trip};
use crate::pack::write_roadmap;
use crate::world::{Group, GroupCosts};

/// The greatest clearance that a path can be asked for, in metres.
const WIDEST_CLEARANCE: f32 = 1000.0;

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
    /// The name of its floor.
    pub floor: &'a str,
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
        self.state.tick()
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
        // The slack absorbs rounding, so that 0.3 s is six ticks of 0.05 and not seven.
        (self.program.pack.scenario.duration * self.tick_rate() - 1e-6).ceil() as u64
    }

    /// Whether the rules have called the game finished, or Lua has run out of memory.
    pub fn is_finished(&self) -> bool {
        self.state.rules.finished || self.observer.problems.is_fatal
    }

    /// The width and height of the world, in metres.
    pub fn size(&self) -> Vec2 {
        self.state.world.space().size
    }

    /// The names of the floors. The first is `ground`.
    pub fn floors(&self) -> impl Iterator<Item = &str> {
        self.state.world.level.floors.iter().filter(|floor| floor.present).map(|floor| floor.name.as_str())
    }

    /// The living agents, in order.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        let world = &self.state.world;
        world.living().map(|id| {
            let body = world.body(id);
            let group = world.group(body.group);
            Pose {
                id,
                group: &group.name,
                position: body.position,
                floor: world.level.floor_name(body.floor),
                velocity: body.velocity,
                heading: heading_of(body.facing),
                radius: world.radius_of(id),
                color: world.profile(id).color(&world.groups).rgba,
            }
        })
    }

    /// What an agent is doing, from its root down, as `guard:pursue/chase:run`; or `idle`.
    pub fn activity(&self, agent: AgentId) -> String {
        self.program.activity_path(&self.state, agent)
    }

    /// An agent's `public` table, which is how its scripts tell a game what to show.
    ///
    /// That of a removed agent can be read until the next step, and for as long as it is among the last 32 to have
    /// been removed or a script holds its handle. After that it is empty.
    pub fn public(&self, agent: AgentId) -> Map<String, Json> {
        let world = &self.state.world;
        if world.knows(agent) { self.fields_as_json(&world.profile(agent).public) } else { Map::new() }
    }

    /// What the rules' `metrics` returns now. Asking does not change the run.
    pub fn metrics(&mut self) -> Map<String, Json> {
        let metrics = self.measure();
        self.fields_as_json(&metrics)
    }

    pub(super) fn measure(&mut self) -> Table {
        let mut outbox = Outbox::default();
        let metrics = self.scripts().metrics(&mut outbox);
        // How often it is asked is up to whoever watches, so its errors count once.
        outbox.problems.retain(|problem| !self.observer.problems.has(problem));
        self.observer.absorb(&mut outbox, &self.state.world);
        metrics
    }

    fn fields_as_json(&self, table: &Table) -> Map<String, Json> {
        table.fields().map(|(name, value)| (name.to_string(), self.state.world.to_json(value))).collect()
    }

    /// The errors and warnings of the code that is running now, each once, with a count.
    pub fn problems(&self) -> &[Diagnostic] {
        self.observer.problems.current()
    }

    /// Warnings of agents that have been stuck, dithered, or failed at one thing over and over, each with a count.
    pub fn troubles(&self) -> &[Diagnostic] {
        self.observer.watchdog.warnings()
    }

    /// The script errors of the whole run, including those of code that has since been reloaded.
    pub fn errors(&self) -> Vec<Diagnostic> {
        self.observer.problems.errors_of_whole_run()
    }

    /// What has happened since the last call of this or of [`Sim::take_log`]. Like all of
    /// [`inspect`](crate::inspect), this may change in any release.
    #[cfg(feature = "inspect")]
    pub fn take_events(&mut self) -> Vec<Event> {
        self.observer.log.take(&self.state.world).collect()
    }

    /// What has been printed, emitted or found wrong since the last call.
    pub fn take_log(&mut self) -> Vec<Entry> {
        self.observer.log.take(&self.state.world).map(Event::into_entry).collect()
    }

    /// The metres of the cheapest path between two points of the ground that keeps `clearance` metres from every wall. It
    /// goes through any door that is not locked, and takes any link that is open to all.
    pub fn path_length(&self, from: Vec2, to: Vec2, clearance: f32) -> Option<f64> {
        self.path_length_of(None, from, to, clearance)
    }

    /// Like [`Sim::path_length`], with the costs of the group of this name and the links that are open to it.
    pub fn path_length_for(&self, group: &str, from: Vec2, to: Vec2, clearance: f32) -> Result<Option<f64>, Problems> {
        let world = &self.state.world;
        let Some(found) = world.group_named(group) else {
            let advice = suggest(group, world.groups.iter().map(|group| &group.name), "this scenario has none");
            return Err(Diagnostic::error(format!("there is no group `{group}`; {advice}"))
                .with_code(Code::UnknownName)
                .into());
        };
        Ok(self.path_length_of(Some(world.group(found)), from, to, clearance))
    }

    fn path_length_of(&self, group: Option<&Group>, from: Vec2, to: Vec2, clearance: f32) -> Option<f64> {
        if !from.is_finite() || !to.is_finite() || !(0.0..=WIDEST_CLEARANCE).contains(&clearance) {
            return None;
        }
        let world = &self.state.world;
        let is_barred = |door| world.is_barred(door);
        let costs = group.map_or(GroupCosts::NONE, |group| &group.costs);
        let path = PathQuery { barred: &is_barred, costs, ..PathQuery::new(from, to, clearance) };
        let trip = Trip { path, from_floor: FloorId::GROUND, to_floor: FloorId::GROUND, group, nearest: false };
        self.runtime.navigator.find_itinerary(world, &trip).map(|itinerary| itinerary.length(world))
    }

    /// What the agents have learned, pooled by group, as the text of a file for a scenario's `learned`.
    pub fn learned(&self) -> String {
        learned_file(&self.state, &self.program.pack.scenario, &self.program.pack.library)
    }

    /// The roadmap, as the text of a file for a scenario's `roadmap.file`.
    pub fn roadmap(&self) -> String {
        write_roadmap(self.runtime.navigator.roadmap(), &self.state.world.level)
    }
}
