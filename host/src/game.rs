//! A run inside a game: starting it, stepping it and reloading it.

use serde_json::{Map, Value as Json};
use zaroff_engine::inspect::{HostedBody, Input, Reply};
use zaroff_engine::{Live, Problems, Project, Sim, Start};

use crate::attach::Listener;
use crate::event::Event;
use crate::stream::{Entry, PackChange, checksum};
use crate::tracking::{Tracker, note_teleports};
use crate::witnesses::{Witnesses, sources};

/// Events that are kept for a game that never takes them. The older half then goes.
const MOST_EVENTS: usize = 1 << 20;

/// One run of a scenario, in a game that carries out its acts and may move its bodies.
///
/// Nothing that it is given can make it panic. What it refuses changes nothing, unless the method says otherwise.
pub struct Game {
    pub(crate) live: Live,
    pub(crate) witnesses: Witnesses,
    pub(crate) listener: Option<Listener>,
    pub(crate) tracker: Tracker,
    pub(crate) events: Vec<Event>,
    /// The bodies as they were before the last step.
    pub(crate) before_step: Vec<HostedBody>,
    /// `None` until bones are first asked for.
    #[cfg(feature = "bones")]
    pub(crate) animator: Option<zaroff_stage::Animator>,
}

impl Game {
    /// Loads a project, and starts from a seed or from a save.
    pub fn new(project: Project, start: Start) -> Result<Self, Problems> {
        let witnesses = Witnesses::default();
        let live = Live::unwatched(witnesses.answers.listen_to(project.hosted()), start);
        if let Some(problems) = live.broken() {
            return Err(problems.clone());
        }
        Ok(Self {
            live,
            witnesses,
            listener: None,
            tracker: Tracker::default(),
            events: Vec::new(),
            before_step: Vec::new(),
            #[cfg(feature = "bones")]
            animator: None,
        })
    }

    /// The run, for all else that can be asked of it, such as an agent's `public` table, the doors or a save.
    pub fn sim(&self) -> &Sim {
        self.live.sim().expect("a game has loaded")
    }

    pub(crate) fn sim_mut(&mut self) -> &mut Sim {
        self.live.sim_mut().expect("a game has loaded")
    }

    /// The simulated seconds that one [`step`](Self::step) stands for.
    pub fn tick_seconds(&self) -> f32 {
        (1.0 / self.sim().tick_rate()) as f32
    }

    /// Advances by one tick. It also does what [`poll`](Self::poll) does.
    pub fn step(&mut self) {
        let mut bodies = std::mem::take(&mut self.before_step);
        bodies.clear();
        bodies.extend(self.sim().inspector().bodies());
        self.before_step = bodies;

        let sim = self.live.sim_mut().expect("a game has loaded");
        sim.step();
        self.witnesses.tell(|| Entry::Tick { checksum: checksum(sim) });
        note_teleports(sim, &self.before_step, &mut self.events);
        #[cfg(feature = "bones")]
        if let Some(animator) = &mut self.animator {
            animator.follow(sim);
        }
        self.poll();
        self.gather_events();
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        self.gather_events();
        std::mem::take(&mut self.events)
    }

    fn gather_events(&mut self) {
        let sim = self.live.sim_mut().expect("a game has loaded");
        self.tracker.catch_up(sim, &mut self.events);
        self.events.extend(sim.take_log().into_iter().filter_map(Event::of_entry));
        self.events.extend(self.witnesses.failure.take().map(Event::Problem));
        if self.events.len() > MOST_EVENTS {
            self.events.drain(..MOST_EVENTS / 2);
        }
    }

    /// What the rules' `metrics` returns now.
    pub fn metrics(&mut self) -> Map<String, Json> {
        self.sim_mut().metrics()
    }

    pub(crate) fn apply(&mut self, input: Input) -> Result<Reply, Problems> {
        let reply = self.sim_mut().apply(&input)?;
        self.witnesses.tell(|| Entry::Input(input));
        Ok(reply)
    }

    /// Does something that may move the game's own bodies, and tells the game of those that it moves.
    pub(crate) fn minding_bodies<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before: Vec<HostedBody> = self.sim().inspector().bodies().collect();
        let result = change(self);
        note_teleports(self.live.sim().expect("a game has loaded"), &before, &mut self.events);
        result
    }

    /// Does something that may reload the run, and tells the witnesses if it does.
    pub(crate) fn minding_pack<T>(&mut self, change: impl FnOnce(&mut Live) -> T) -> T {
        let before = sources(self.sim()).clone();
        let result = change(&mut self.live);
        let now = sources(self.sim()).clone();
        if !std::sync::Arc::ptr_eq(&before, &now) {
            self.witnesses.tell(|| Entry::Reload(PackChange::between(&before, &now)));
        }
        result
    }

    pub(crate) fn switch_to(&mut self, project: Project) -> Result<Vec<String>, Problems> {
        self.minding_bodies(|game| game.minding_pack(|live| live.switch(project)))
    }

    /// Hands over the whole level again, as [`Project::level`] does at the start. What keeps its name keeps its state.
    /// This reloads the pack; [`add_wall`](Self::add_wall) and the like are far cheaper.
    pub fn set_level(&mut self, level: Json) -> Result<(), Problems> {
        self.switch_to(self.live.project().clone().level(level)).map(drop)
    }

    /// Sets a param or another key of the scenario, as in `params.guard.pace=2`. This reloads the pack. It returns
    /// notices, as of a key that acts only at the start of a run.
    pub fn set(&mut self, assignment: &str) -> Result<Vec<String>, Problems> {
        self.switch_to(self.live.project().clone().set_again(assignment))
    }

    /// Reads the pack's files again, and carries the run over to them. It returns notices for their designer.
    pub fn reload(&mut self) -> Result<Vec<String>, Problems> {
        self.switch_to(self.live.project().clone())
    }
}
