//! The parts of a frame that are dear to make, and so are kept from one frame to the next.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use zaroff_engine::inspect::{LevelIdentity, SettingsSection, Timings};
use zaroff_engine::{AgentId, Figure, Pose, Project, Sim};

use crate::draft::Draft;
use crate::frame::{ListedAgent, Lists, Loaded, Roster, ScenarioFile};
use crate::location::ScenarioLocation;
use crate::metrics::flat_metrics;
use crate::recovery::UnsavedScenario;
use crate::selection::{Selection, SelectionView};

/// How often the lists are made again while the run moves.
const LISTS_EVERY: Duration = Duration::from_millis(300);
/// Agents listed under each group.
const MOST_LISTED: usize = 100;

/// Whether a run is moving, and why.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Still,
    Playing,
    Seeking,
}

/// A value, with what it was made from.
struct Cached<Key, Value> {
    key: Key,
    value: Value,
}

fn cached<Key: PartialEq, Value: Clone>(
    slot: &mut Option<Cached<Key, Value>>,
    key: Key,
    make: impl FnOnce() -> Value,
) -> Value {
    slot.take_if(|cached| cached.key != key);
    slot.get_or_insert_with(|| Cached { key, value: make() }).value.clone()
}

#[derive(PartialEq)]
struct LevelKey {
    level: LevelIdentity,
    floor: String,
    light: bool,
}

#[derive(PartialEq)]
struct SettingsKey {
    digest: u64,
    params_group: Option<String>,
}

#[derive(PartialEq)]
struct SelectionKey {
    digest: u64,
    selection: Selection,
    floor: String,
}

struct CachedLists {
    lists: Arc<Lists>,
    version: u64,
    agent_filter: String,
    made_at: Instant,
}

#[derive(Default)]
pub struct FrameCache {
    /// By the session's generation. Describing a project reads its folder.
    file: Option<Cached<u64, Arc<ScenarioFile>>>,
    /// By the run's digest.
    loaded: Option<Cached<u64, Arc<Loaded>>>,
    selection: Option<Cached<SelectionKey, Arc<SelectionView>>>,
    level: Option<Cached<LevelKey, Arc<[Figure]>>>,
    settings: Option<Cached<SettingsKey, Arc<[SettingsSection]>>>,
    lists: Option<CachedLists>,
}

impl FrameCache {
    pub fn file(&mut self, project: &Project, draft: &Draft, generation: u64) -> Arc<ScenarioFile> {
        cached(&mut self.file, generation, || {
            Arc::new(ScenarioFile {
                name: project.name(),
                summary: project.summary(),
                path: project.editing().scenario_path(),
                edited_text: if draft.edits.is_empty() { None } else { project.editing().draft().ok() },
                unsaved: Some(UnsavedScenario {
                    location: ScenarioLocation::of(project),
                    edits: draft.edits.clone(),
                    original_text: draft.original_text.clone(),
                }),
            })
        })
    }

    pub fn loaded(&mut self, sim: &Sim) -> Arc<Loaded> {
        let inspector = sim.inspector();
        cached(&mut self.loaded, sim.digest(), || {
            Arc::new(Loaded { scenario: inspector.scenario_as_written(), activities: inspector.activity_names() })
        })
    }

    pub fn selection(&mut self, sim: &Sim, selection: &Selection, floor: &str) -> Arc<SelectionView> {
        let loaded = self.loaded(sim);
        let key = SelectionKey { digest: sim.digest(), selection: selection.clone(), floor: floor.into() };
        cached(&mut self.selection, key, || Arc::new(selection.view(sim.inspector(), &loaded.scenario, floor)))
    }

    pub fn level(&mut self, sim: &Sim, floor: &str, light: bool) -> Arc<[Figure]> {
        let key = LevelKey { level: sim.inspector().level_identity(), floor: floor.to_owned(), light };
        cached(&mut self.level, key, || sim.floor_figures(floor, light))
    }

    pub fn settings(&mut self, sim: &Sim, params_group: Option<&str>) -> Arc<[SettingsSection]> {
        let key = SettingsKey { digest: sim.digest(), params_group: params_group.map(str::to_owned) };
        cached(&mut self.settings, key, || sim.inspector().settings(params_group).into())
    }

    /// `version` is the session's. While the run moves, lists that are a little out of date will do. With a
    /// `pilot`, only the agents that it sees are listed.
    pub fn lists(
        &mut self,
        sim: &mut Sim,
        agent_filter: &str,
        pilot: Option<AgentId>,
        version: u64,
        pace: Pace,
    ) -> Arc<Lists> {
        if let Some(last) = &self.lists
            && last.agent_filter == agent_filter
            && (last.version == version || (pace != Pace::Still && last.made_at.elapsed() < LISTS_EVERY))
        {
            return last.lists.clone();
        }
        // A seek is timed as a whole, or which scripts are listed after it would depend on the speed of the machine.
        let mut timings = if pace == Pace::Seeking { Timings::default() } else { sim.inspector_mut().take_timings() };
        if timings.ticks == 0 {
            timings = self.lists.as_ref().map(|last| last.lists.timings.clone()).unwrap_or_default();
        }
        let lists = Arc::new(Lists { groups: rosters(sim, agent_filter, pilot), metrics: flat_metrics(sim), timings });
        let agent_filter = agent_filter.to_owned();
        self.lists = Some(CachedLists { lists: lists.clone(), version, agent_filter, made_at: Instant::now() });
        lists
    }
}

fn rosters(sim: &Sim, filter: &str, pilot: Option<AgentId>) -> BTreeMap<String, Roster> {
    let filter = filter.to_lowercase();
    let words: Vec<&str> = filter.split_whitespace().collect();
    let mut groups = BTreeMap::<&str, Roster>::new();
    let is_known = |pose: &Pose| pilot.is_none_or(|pilot| pilot == pose.id || sim.inspector().can_see(pilot, pose.id));
    for pose in
        sim.poses().filter(|pose| is_known(pose)).filter(|pose| words.is_empty() || has_words(sim, pose, &words))
    {
        let roster = groups.entry(pose.group).or_insert_with(|| Roster { color: pose.color, ..Roster::default() });
        roster.count += 1;
        if roster.count <= MOST_LISTED {
            roster.listed.push(ListedAgent { id: pose.id, activity: sim.inspector().shown_activity(pose.id) });
        }
    }
    groups.into_iter().map(|(name, roster)| (name.to_owned(), roster)).collect()
}

fn has_words(sim: &Sim, pose: &Pose, words: &[&str]) -> bool {
    let line =
        format!("#{} {} {}", pose.id.number(), pose.group, sim.inspector().shown_activity(pose.id)).to_lowercase();
    words.iter().all(|word| line.contains(word))
}
