//! What a session holds.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use zaroff_engine::inspect::{Edit, History, Inspector, Pick, SourceQuery};
use zaroff_engine::{AgentId, Live, Problems, Project, Sim, Start};
use zaroff_host::replica::Feed;

use crate::breaks::BreakDetector;
use crate::command::Pointer;
use crate::draft::Draft;
use crate::floors::ShownFloor;
use crate::frame_cache::FrameCache;
use crate::lock::lock;
use crate::playback::Playback;
use crate::record::{MarkerKind, Record, Status, Tone};
use crate::selection::Selection;
use crate::staging::Staging;
use crate::trails::Trails;

/// The most that a run's keyframes and logged inputs may take.
pub const HISTORY_BYTES: usize = 256 << 20;

/// The game that a run copies.
pub(crate) struct FollowedGame {
    pub feed: Feed,
    /// The unsaved edits that it was last told of.
    pub edits_sent: Vec<Edit>,
    /// The feed's ending, as the window last knew it.
    pub last_news: Option<String>,
}

/// One open scenario.
pub struct Session {
    pub(crate) game: Option<FollowedGame>,
    pub(crate) live: Live,
    pub(crate) seed: u64,
    /// `None` until the files have loaded.
    pub(crate) history: Option<History>,
    pub(crate) record: Arc<Mutex<Record>>,
    pub(crate) playback: Playback,
    pub(crate) breaks: BreakDetector,
    pub(crate) draft: Draft,
    pub(crate) trails: Trails,
    pub(crate) staging: Staging,
    pub(crate) frame_cache: FrameCache,
    /// At an earlier tick of the history, this agent may not be in the world yet.
    pub(crate) selected: Option<AgentId>,
    pub(crate) selection: Selection,
    /// The agents that have a lane on the timeline.
    pub(crate) watched: BTreeSet<AgentId>,
    pub(crate) floor: ShownFloor,
    /// What is being dragged.
    pub(crate) grabbed: Option<Pick>,
    /// Counts every change that could show.
    pub(crate) version: u64,
    /// Counts every change to the files or to the edits.
    pub(crate) generation: u64,
    /// Counts those to the files alone.
    pub(crate) changes_on_disk: u64,
    /// Where a built-in pack is copied to.
    pub(crate) home: PathBuf,
}

impl Session {
    /// Opens a scenario and starts to play it. `home` is where a built-in pack is copied to when it is first saved.
    ///
    /// Files that do not load are reported in each frame, so this fails only if they cannot be watched.
    pub fn new(project: Project, seed: u64, home: PathBuf) -> Result<Self, Problems> {
        Ok(Self::of(Live::new(project, Start::Seed(seed))?, seed, home))
    }

    pub(crate) fn of(live: Live, seed: u64, home: PathBuf) -> Self {
        let mut session = Self {
            game: None,
            live,
            seed,
            history: None,
            record: Arc::default(),
            playback: Playback::default(),
            breaks: BreakDetector::default(),
            draft: Draft::default(),
            trails: Trails::default(),
            staging: Staging::default(),
            frame_cache: FrameCache::default(),
            selected: None,
            selection: Selection::default(),
            watched: BTreeSet::new(),
            floor: ShownFloor::default(),
            grabbed: None,
            version: 0,
            generation: 0,
            changes_on_disk: 0,
            home,
        };
        session.begin_run();
        session
    }

    /// What is open, with its unsaved edits.
    pub fn project(&self) -> &Project {
        self.live.project()
    }

    /// The run, once its files have loaded. It is for asking: a change should be a [`Command`](crate::Command).
    pub fn sim_mut(&mut self) -> Option<&mut Sim> {
        self.live.sim_mut()
    }

    pub(crate) fn inspector(&self) -> Option<Inspector<'_>> {
        self.live.sim().map(Sim::inspector)
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    pub(crate) fn tick(&self) -> u64 {
        self.live.sim().map_or(0, Sim::tick)
    }

    /// The text of the scenario's file, without the unsaved edits.
    pub(crate) fn scenario_on_disk(&self) -> Option<String> {
        let editing = self.project().editing();
        editing.read(&editing.scenario_path()?).ok()?
    }

    pub(crate) fn is_in_the_past(&self) -> bool {
        self.history.as_ref().is_some_and(|history| self.tick() < history.last_tick())
    }

    /// While an agent is being steered, those that it does not see are not there to be picked.
    pub(crate) fn pick(&self, pointer: Pointer) -> Option<Pick> {
        let inspector = self.inspector()?;
        let floor = self.floor.name(self.live.sim()?);
        let pick = match pointer.agent {
            Some(agent) => inspector.pick_at(inspector.floor_of(agent)?, inspector.motion_of(agent)?.position, 0.0)?,
            None => inspector.pick_at(floor, pointer.position, pointer.slack)?,
        };
        match self.piloted().zip(pick.agent()) {
            Some((pilot, other)) if pilot != other && !inspector.can_see(pilot, other) => {
                inspector.pick_scenery(floor, pointer.position, pointer.slack)
            }
            _ => Some(pick),
        }
    }

    /// Puts a line in the status bar.
    pub(crate) fn say(&self, tone: Tone, text: impl Into<String>) {
        self.record().status = Some(Status::new(tone, text.into()));
    }

    /// Puts a marker on the timeline, at the present tick.
    pub(crate) fn add_marker(&self, kind: MarkerKind, agent: Option<AgentId>, text: String) {
        self.record().add_marker(self.tick(), kind, agent, text);
    }

    pub(crate) fn reveal(&self, query: &SourceQuery) {
        match self.inspector().and_then(|inspector| inspector.line_of(query)) {
            Some(line) => self.record().line_to_show = Some(line),
            None => self.say(Tone::Plain, "No line of a script spells that out"),
        }
    }
}

/// The first of the problems that kept something from loading, which is all that a status line has room for.
pub(crate) fn first_message(problems: &Problems) -> String {
    problems.0[0].message.clone()
}
