//! All that a window shows of one moment.

use std::collections::BTreeMap;
use std::sync::Arc;

use zaroff_engine::inspect::{
    AgentName, AgentReport, DecisionReport, MessageReport, Pick, PolicyReport, RulesReport, Scoreboard,
    SettingsSection, Timings, TomlValue,
};
use zaroff_engine::{AgentId, Diagnostic, Figure, Project, Rgba, Vec2, View};
use zaroff_stage::{Scene, StageView};

use crate::breaks::Breaks;
use crate::command::Pointer;
use crate::metrics::Metric;
use crate::recovery::UnsavedScenario;
use crate::selection::SelectionView;

/// What a window wants its next frame to show.
#[derive(Clone, Default, PartialEq)]
pub struct FrameRequest {
    /// What to draw. The session sets `selected`, `blend` and `floor` itself.
    pub view: View,
    /// `None` for the map.
    pub stage: Option<StageView>,
    /// `None` if the pointer is not over the world.
    pub pointer: Option<Pointer>,
    /// Words that each listed agent must have in its number, group or activity.
    pub agent_filter: String,
    /// The group whose own params are being set.
    pub params_group: Option<String>,
    /// Whether to tell all that the selected agent has learned.
    pub wants_policies: bool,
}

/// The open scenario as a file.
#[derive(Default)]
pub struct ScenarioFile {
    /// As `pack/scenario`.
    pub name: String,
    /// The comment that it opens with.
    pub summary: String,
    /// From the pack's folder; `None` for a level by itself.
    pub path: Option<String>,
    /// Its text with the unsaved edits made, if there are any.
    pub edited_text: Option<String>,
    /// Where it is, and those edits. It is `None` only in a frame that is of nothing.
    pub unsaved: Option<UnsavedScenario>,
}

/// What a run has loaded.
pub struct Loaded {
    /// The scenario, with all that it extends.
    pub scenario: TomlValue,
    /// The activities that can be called by name.
    pub activities: Vec<String>,
}

/// How a run stands to the game that it copies.
#[derive(Clone, Debug, PartialEq)]
pub struct Following {
    /// Whether it is of a recording.
    pub is_recording: bool,
    /// Whether the game is still there.
    pub is_connected: bool,
    /// Whether what is shown is what the game is doing now.
    pub is_with_game: bool,
    /// That the copy has drifted, that the game has gone, or that the recording is cut short.
    pub news: Option<String>,
}

/// A session at one moment.
#[derive(Default)]
pub struct Frame {
    /// The number of the last command whose effect it shows.
    pub last_command: u64,
    /// Goes up with every change to the files or to the edits.
    pub generation: u64,
    /// Goes up when a file is saved, here or in another program.
    pub changes_on_disk: u64,
    /// What is open, with its unsaved edits, as it would run with no game.
    pub project: Option<Project>,
    /// Its scenario.
    pub file: Arc<ScenarioFile>,
    /// `None` unless the run copies a game's.
    pub following: Option<Following>,
    /// What to pause on.
    pub breaks: Breaks,
    /// The seed of the run.
    pub seed: u64,
    /// Whether the run is keeping in step with the clock.
    pub playing: bool,
    /// The tick that the run is on its way to.
    pub seeking: Option<u64>,
    /// Why the files on disk do not load.
    pub broken: Vec<Diagnostic>,
    /// Whether the scenario has edits that are not saved.
    pub unsaved: bool,
    /// The change that Undo would take back.
    pub undo: Option<String>,
    /// The change that Redo would make again.
    pub redo: Option<String>,
    /// `None` until the files have loaded.
    pub run: Option<Run>,
}

impl Frame {
    /// Why the files do not load, then the problems of the code that is running.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.broken.iter().chain(self.run.iter().flat_map(|run| &run.problems))
    }
}

/// A run at one tick.
pub struct Run {
    /// The present tick.
    pub tick: u64,
    /// Ticks in a simulated second.
    pub tick_rate: f64,
    /// The first tick that can be gone back to.
    pub first_tick: u64,
    /// The furthest tick that has been run.
    pub last_tick: u64,
    /// The memory that the history takes.
    pub history_bytes: usize,
    /// Why the run paused itself, if it is at its end.
    pub ending: Option<Ending>,
    /// The width and height of the world, in metres.
    pub size: Vec2,
    /// The names of the floors, from the ground on.
    pub floors: Vec<String>,
    /// The name of the one that is shown.
    pub floor: String,
    /// Its ground, places and walls.
    pub level: Arc<[Figure]>,
    /// What to paint over the level. There is nothing if the 3D view was asked for.
    pub figures: Vec<Figure>,
    /// What the 3D view shows, if that was asked for.
    pub scene: Option<Arc<Scene>>,
    /// The scores and the banner.
    pub scoreboard: Scoreboard,
    /// Whether there are trails of a run that a branch left behind.
    pub has_old_run: bool,
    /// What is being dragged or, if nothing is, what is under the pointer.
    pub pointed_at: Option<PointedAt>,
    /// The errors and warnings of the code that is running.
    pub problems: Vec<Diagnostic>,
    /// `None` if no agent is selected, or the run knows nothing of it at this tick.
    pub selected: Option<Selected>,
    /// The rules' `self`, and their watches.
    pub rules: RulesReport,
    /// What is too dear to make for every frame.
    pub lists: Arc<Lists>,
    /// The scenario and the scripts.
    pub loaded: Arc<Loaded>,
    /// The parts of the scenario that are selected.
    pub selection: Arc<SelectionView>,
    /// The agents that have a lane on the timeline.
    pub watched: Vec<AgentName>,
    /// Why some of the names to pause on can never be met.
    pub break_mistakes: Vec<String>,
    /// The group settings and the params.
    pub settings: Arc<[SettingsSection]>,
}

impl Run {
    /// The simulated time of a tick.
    pub fn seconds_at(&self, tick: u64) -> f64 {
        tick as f64 / self.tick_rate
    }
}

/// The way in which a run came to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// The rules called the game finished.
    Finished,
    /// The scenario's `duration` is up.
    TimeIsUp,
}

/// Something in the world that the designer points at.
pub struct PointedAt {
    /// What it is.
    pub pick: Pick,
    /// What it is doing, if it is an agent.
    pub activity: Option<String>,
}

/// The selected agent.
pub struct Selected {
    /// Which agent.
    pub id: AgentId,
    /// Where it is drawn; `None` once it has been removed.
    pub position: Option<Vec2>,
    /// Whether the designer is steering it.
    pub piloted: bool,
    /// Everything about it now.
    pub report: AgentReport,
    /// Its latest decisions, newest first.
    pub decisions: Vec<DecisionReport>,
    /// The latest messages to it, newest first.
    pub messages: Vec<MessageReport>,
    /// All that it has learned, if that was asked for.
    pub policies: Vec<PolicyReport>,
}

/// The parts of a frame that are made again only a few times a second while the run plays.
#[derive(Default)]
pub struct Lists {
    /// By the name of the group.
    pub groups: BTreeMap<String, Roster>,
    /// What the rules' `metrics` returns.
    pub metrics: Vec<Metric>,
    /// Those of the latest spell of running.
    pub timings: Timings,
}

/// The agents of one group that pass the filter.
#[derive(Default)]
pub struct Roster {
    /// The colour of the first.
    pub color: Rgba,
    /// How many there are.
    pub count: usize,
    /// The first of them.
    pub listed: Vec<ListedAgent>,
}

/// One agent of a roster.
pub struct ListedAgent {
    /// Which agent.
    pub id: AgentId,
    /// What it is doing, as `Inspector::shown_activity` gives it.
    pub activity: String,
}
