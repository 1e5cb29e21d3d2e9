//! One open scenario: its run, its history, and what the designer does to them. It knows nothing of egui.

mod breaks;
mod compose;
mod draft;
mod files;
mod frame;
mod playback;
mod record;
mod trails;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Instant;

use zaroff_engine::inspect::{History, Input, Pick, SourceQuery};
use zaroff_engine::{AgentId, Entry, Live, Problems, Project, Sim, Start, Update, Vec2};

pub use breaks::Breaks;
pub use compose::Drawn;
pub use frame::{Frame, Run, Selected, Told, Wants};
pub use record::{Kind, Question, Record, Series, Tone};

use crate::link::lock;

/// Bytes of keyframes and logged acts.
pub const HISTORY_BUDGET: usize = 256 << 20;

pub struct Session {
    pub live: Live,
    /// `None` until the files have loaded.
    pub history: Option<History>,
    pub record: Arc<Mutex<Record>>,
    pub playback: playback::Playback,
    pub selected: Option<AgentId>,
    pub breaks: Breaks,
    /// Counts every change that could show.
    pub version: u64,
    /// Counts every change to the files or to the edits.
    generation: u64,
    seed: u64,
    draft: draft::Draft,
    trails: trails::Trails,
    digest: frame::Digest,
    /// What is being dragged.
    held: Option<Pick>,
    /// Where a built-in pack is copied to.
    home: PathBuf,
}

fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

impl Session {
    pub fn new(project: Project, seed: u64, home: PathBuf) -> Result<Self, Problems> {
        let mut session = Self {
            live: Live::new(project, Start::Seed(seed))?,
            history: None,
            record: Arc::default(),
            playback: Default::default(),
            selected: None,
            breaks: Breaks::default(),
            version: 0,
            generation: 0,
            seed,
            draft: Default::default(),
            trails: Default::default(),
            digest: Default::default(),
            held: None,
            home,
        };
        session.begin();
        Ok(session)
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    fn tick(&self) -> u64 {
        self.live.sim().map_or(0, Sim::tick)
    }

    /// Puts a line in the status bar.
    pub fn say(&self, tone: Tone, text: impl Into<String>) {
        self.record().status = Some((tone, text.into()));
    }

    /// Starts the history and the record of a run that has just been loaded.
    fn begin(&mut self) {
        self.record().clear();
        (self.trails, self.generation) = (Default::default(), self.generation + 1);
        self.playback.restarted();
        self.draft.restarted();
        self.history = self.live.sim_mut().map(|sim| {
            sim.watch_closely(clock);
            History::new(sim, HISTORY_BUDGET)
        });
        self.collect(true);
    }

    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        if self.live.restart(Start::Seed(seed)) {
            self.begin();
            self.say(Tone::Good, format!("Restarted with seed {seed}"));
        }
    }

    /// Leaves this scenario for another, and any unsaved edits with it.
    pub fn open(&mut self, project: Project) {
        match Live::new(project, Start::Seed(self.seed)) {
            Ok(live) => {
                (self.live, self.draft, self.selected, self.playback.playing) = (live, Default::default(), None, true);
                self.begin();
            }
            Err(problems) => self.say(Tone::Bad, &problems.0[0].message),
        }
    }

    /// Reloads if the files have changed, then runs whatever ticks are due.
    pub fn work(&mut self) {
        if let Some(update) = self.live.poll() {
            self.reloaded(&update);
        }
        self.advance();
    }

    fn reloaded(&mut self, update: &Update) {
        (self.version, self.generation) = (self.version + 1, self.generation + 1);
        let names: Vec<&str> = update.files.iter().filter_map(|file| file.file_name()?.to_str()).collect();
        let files = if names.is_empty() { "the files".into() } else { names.join(", ") };
        let Ok(notices) = &update.result else {
            return self.record().write(self.tick(), Tone::Bad, format!("not loaded after the change to {files}"));
        };
        match self.live.sim().filter(|_| self.history.is_some()) {
            Some(_) => self.commit(),
            None => self.begin(),
        }
        let notices = if self.catch_up() { &Vec::new() } else { notices };
        self.record().mark(self.tick(), Kind::Change, None, format!("Reloaded {files}"));
        notices.iter().for_each(|notice| self.record().write(self.tick(), Tone::Warning, notice.clone()));
        let tone = if notices.is_empty() { Tone::Good } else { Tone::Warning };
        self.say(tone, [&[format!("Reloaded {files}")], &notices[..]].concat().join("; "));
    }

    /// Leaves the old run behind at this tick, and goes on with the files and edits as they are now.
    pub fn branch(&mut self) {
        let update = self.live.refresh();
        self.reloaded(&update);
    }

    /// Logs an act that has been done, so that history can do it again.
    fn commit(&mut self) {
        let Some((sim, history)) = self.live.sim_mut().zip(self.history.as_mut()) else { return };
        if sim.tick() < history.last_tick() {
            lock(&self.record).truncate(sim.tick());
            self.trails.branch(sim.tick());
        }
        history.catch_up(sim);
        self.playback.seeking = None;
        self.collect(true);
    }

    /// Does an act, and says so if it cannot.
    pub fn perform(&mut self, act: Input) {
        match self.live.sim_mut().map(|sim| sim.apply(&act)) {
            Some(Ok(_)) => self.commit(),
            Some(Err(refusal)) => self.say(Tone::Warning, refusal.0[0].message.clone()),
            None => {}
        }
    }

    /// Has every agent forget what it has learned. Their plots start again with them.
    pub fn forget(&mut self) {
        self.perform(Input::Forget { agent: None });
        self.record().series.retain(|(series, ..), _| *series != Series::Utility);
        self.say(
            Tone::Good,
            "Everyone has forgotten what they learned. To take that back, step back a tick and Branch here",
        );
    }

    /// Runs a line from the console. One that only asks something leaves history as it is.
    pub fn evaluate(&mut self, code: String) {
        let Some(sim) = self.live.sim_mut() else { return };
        let who = self.selected.map_or("rules".into(), |agent| format!("#{}", agent.number()));
        let mut lines = vec![(Tone::Faint, format!("{who}> {code}"))];
        let (act, before) = (Input::RunLua { agent: self.selected, code }, sim.hash());
        let result = sim.apply(&act);
        lines.extend(sim.take_log().into_iter().filter_map(|entry| match entry {
            Entry::Printed { text, .. } => Some((Tone::Plain, text)),
            Entry::Problem(problem) => Some((Tone::Warning, problem.message)),
            _ => None,
        }));
        lines.push(
            result.map_or_else(|refusal| (Tone::Bad, refusal.0[0].message.clone()), |reply| (Tone::Plain, reply.shown)),
        );
        if sim.hash() != before {
            self.commit();
            self.record().mark(self.tick(), Kind::Change, self.selected, lines[0].1.clone());
        }
        self.record().console.extend(lines);
    }

    pub fn select(&mut self, agent: Option<AgentId>) {
        if let Some(pilot) = self.piloted().filter(|&pilot| Some(pilot) != agent && !self.is_in_the_past()) {
            self.perform(Input::Pilot { agent: pilot, way: None });
        }
        self.selected = agent;
    }

    pub fn select_at(&mut self, point: Vec2, slack: f32) {
        self.select(self.live.sim().and_then(|sim| sim.pick_at(point, slack)?.agent));
    }

    fn piloted(&self) -> Option<AgentId> {
        self.selected.filter(|&agent| self.live.sim().is_some_and(|sim| sim.is_piloted(agent)))
    }

    fn is_in_the_past(&self) -> bool {
        self.history.as_ref().is_some_and(|history| self.tick() < history.last_tick())
    }

    /// Has the window show the line that a clue leads to.
    pub fn reveal(&mut self, clue: &SourceQuery) {
        match self.live.sim().and_then(|sim| sim.line_of(clue)) {
            Some(line) => self.record().jump = Some(line),
            None => self.say(Tone::Plain, "No line of a script spells that out"),
        }
    }

    /// Takes what the run has to tell. Only what is `fresh` is kept: a tick that is run again is already on record.
    /// Returns why it should pause, if it should.
    fn collect(&mut self, fresh: bool) -> Option<(String, Option<AgentId>)> {
        let sim = self.live.sim_mut()?;
        let (entries, happenings) = (sim.take_log(), sim.take_decisions());
        let pause = self.breaks.fired(&entries, &happenings, self.selected);
        if fresh {
            self.trails.sample(sim, self.selected);
            // The metrics are Lua and may be slow, so they are asked for before the record is locked.
            let readings = record::is_due(sim).then(|| record::readings(sim, self.selected));
            lock(&self.record).absorb(sim, entries, happenings, readings.unwrap_or_default());
        }
        pause
    }
}
