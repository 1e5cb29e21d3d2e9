//! All that the window shows of one moment.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use zaroff_engine::inspect::{AgentReport, Decision, Pick, Row, Section, SourceQuery, Timings};
use zaroff_engine::{AgentId, Diagnostic, Figure, Overlay, Project, Rgba, Sim, Vec2, View};

use super::{Session, record};
use crate::link::lock;

/// How often the lists that are dear to make are made again while it plays.
const DIGEST_EVERY: Duration = Duration::from_millis(300);
/// Agents listed under each group.
const LISTED: usize = 100;
/// Decisions, and messages, told of the selected agent.
const TOLD: usize = 60;

/// What the window is showing.
#[derive(Clone, Default, PartialEq)]
pub struct Wants {
    pub view: View,
    /// Where in the world the pointer is.
    pub pointer: Option<Vec2>,
    /// Words that each listed agent must have in its number, group or activity.
    pub filter: String,
    /// The group whose own params are being set.
    pub scope: Option<String>,
}

#[derive(Default)]
pub struct Frame {
    /// The last command that it shows the effect of.
    pub done: u64,
    pub generation: u64,
    pub project: Option<Project>,
    pub name: String,
    pub seed: u64,
    pub playing: bool,
    pub seeking: Option<u64>,
    /// Why the files on disk do not load.
    pub broken: Vec<Diagnostic>,
    pub unsaved: bool,
    /// What Undo and Redo would do.
    pub undo: Option<String>,
    pub redo: Option<String>,
    /// `None` until the files have loaded.
    pub run: Option<Run>,
}

pub struct Run {
    pub tick: u64,
    pub tick_rate: f64,
    /// The first and last ticks of its history, and the bytes that this takes.
    pub span: (u64, u64),
    pub history_bytes: usize,
    pub ending: Option<&'static str>,
    pub size: Vec2,
    pub level: Arc<[Figure]>,
    pub figures: Vec<Figure>,
    pub has_ghosts: bool,
    /// A line about what is under the pointer or being dragged, and that.
    pub under: Option<(String, Pick)>,
    pub problems: Vec<Diagnostic>,
    pub selected: Option<Selected>,
    pub rules: Vec<Row>,
    pub lists: Arc<Lists>,
    pub settings: Arc<[Section]>,
}

pub struct Selected {
    pub id: AgentId,
    /// `None` once it has been removed.
    pub position: Option<Vec2>,
    pub piloted: bool,
    pub report: AgentReport,
    /// Newest first.
    pub decisions: Vec<Told>,
    pub messages: Vec<Told>,
}

pub struct Told {
    pub tick: u64,
    pub text: String,
    pub clue: SourceQuery,
    /// A decision inside the standard library, or a message that nothing took notice of.
    pub flagged: bool,
}

#[derive(Default)]
pub struct Lists {
    pub groups: BTreeMap<String, Roster>,
    pub metrics: Vec<Row>,
    /// Those of the latest spell of running.
    pub timings: Timings,
}

#[derive(Default)]
pub struct Roster {
    pub color: Rgba,
    /// How many pass the filter, and the first of them with what each is doing.
    pub count: usize,
    pub listed: Vec<(AgentId, String)>,
}

/// The parts of a frame that are kept from one to the next, each with what it was made for.
#[derive(Default)]
pub struct Digest {
    lists: Arc<Lists>,
    listed_for: Option<(u64, String, Instant)>,
    settings: Arc<[Section]>,
    settings_for: (u64, Option<String>),
    name: (u64, String),
}

impl Session {
    pub fn frame(&mut self, wants: &Wants, done: u64) -> Frame {
        // Naming a project reads its folder.
        if self.digest.name.0 != self.generation {
            self.digest.name = (self.generation, self.live.project().name());
        }
        Frame {
            done,
            generation: self.generation,
            project: Some(self.live.project().clone()),
            name: self.digest.name.1.clone(),
            seed: self.seed,
            playing: self.playback.playing,
            seeking: self.playback.seeking,
            broken: self.live.broken().map_or(Vec::new(), |problems| problems.0.clone()),
            unsaved: !self.draft.edits.is_empty(),
            undo: self.draft.undo.last().map(|step| step.title.clone()),
            redo: self.draft.redo.last().map(|step| step.title.clone()),
            run: self.run(wants),
        }
    }

    fn run(&mut self, wants: &Wants) -> Option<Run> {
        self.refresh_digest(wants);
        let (sim, history) = self.live.sim().zip(self.history.as_ref())?;
        let mut view = wants.view.clone();
        (view.selected, view.blend) = (self.selected, self.playback.blend());
        let alone = view.selected.is_some() && view.overlays.contains(&Overlay::Blinkers);
        let mut figures =
            if view.overlays.contains(&Overlay::Trails) { self.trails.figures(sim, &view, alone) } else { Vec::new() };
        figures.append(&mut sim.figures(&view));
        let under = self.held.clone().or_else(|| sim.pick_at(wants.pointer?, crate::camera::SLACK * view.pixel));
        let about = |thing: &Pick| match thing.agent {
            Some(agent) => format!("{} #{}  {}", thing.path[1], agent.number(), sim.activity(agent)),
            None => thing.path.join("."),
        };
        Some(Run {
            tick: sim.tick(),
            tick_rate: sim.tick_rate(),
            span: (history.first_tick(), history.last_tick()),
            history_bytes: history.bytes(),
            ending: self.playback.ended.then(|| if sim.is_finished() { "Finished" } else { "Time is up" }),
            size: sim.size(),
            level: sim.level_figures(view.light),
            figures,
            has_ghosts: self.trails.has_ghosts(),
            under: under.map(|thing| (about(&thing), thing)),
            problems: sim.problems().to_vec(),
            selected: self.selected.and_then(|id| self.describe(sim, id, view.blend)),
            rules: sim.inspect_rules(),
            lists: self.digest.lists.clone(),
            settings: self.digest.settings.clone(),
        })
    }

    fn describe(&self, sim: &Sim, id: AgentId, blend: f32) -> Option<Selected> {
        let record = lock(&self.record);
        let past = record.happenings.range(..record.happenings.partition_point(|it| it.tick <= sim.tick()));
        let (mut decisions, mut messages, mut counts) = (Vec::new(), Vec::new(), [0; 3]);
        for happening in past.rev().filter(|it| it.agent == id) {
            let told = |it: &Decision, flagged| Told { tick: it.tick, text: sim.tell(it), clue: it.clue(), flagged };
            let standard = happening.definition().is_some_and(|name| sim.is_standard(name));
            // Counted apart, or the standard library's many small steps would crowd out the pack's own.
            let count = &mut counts[if happening.message().is_some() { 2 } else { usize::from(standard) }];
            *count += 1;
            match happening.message() {
                _ if *count > TOLD => {}
                Some((_, handled)) => messages.push(told(happening, !handled)),
                None => decisions.push(told(happening, standard)),
            }
        }
        let position = sim.position_of(id).map(|(at, velocity)| at + velocity * (blend - 1.0) / sim.tick_rate() as f32);
        Some(Selected { id, position, piloted: sim.is_piloted(id), report: sim.inspect(id)?, decisions, messages })
    }

    fn refresh_digest(&mut self, wants: &Wants) {
        let (busy, digest) = (self.is_playing() || self.playback.seeking.is_some(), &mut self.digest);
        let Some(sim) = self.live.sim_mut() else { return };
        if (digest.settings_for.0, &digest.settings_for.1) != (sim.digest(), &wants.scope) {
            (digest.settings, digest.settings_for) =
                (sim.settings(wants.scope.as_deref()).into(), (sim.digest(), wants.scope.clone()));
        }
        let current = |(version, filter, made): &(u64, String, Instant)| {
            *filter == wants.filter && (*version == self.version || (busy && made.elapsed() < DIGEST_EVERY))
        };
        if digest.listed_for.as_ref().is_some_and(current) {
            return;
        }
        let shown = |value: serde_json::Value| {
            value.as_f64().filter(|_| value.is_f64()).map_or_else(|| value.to_string(), |number| format!("{number:.2}"))
        };
        let timings = sim.take_timings();
        let lists = Lists {
            groups: rosters(sim, &wants.filter),
            metrics: record::metrics(sim).into_iter().map(|(name, value)| (name, shown(value))).collect(),
            timings: if timings.ticks > 0 { timings } else { digest.lists.timings.clone() },
        };
        (digest.lists, digest.listed_for) =
            (Arc::new(lists), Some((self.version, wants.filter.clone(), Instant::now())));
    }
}

fn rosters(sim: &Sim, filter: &str) -> BTreeMap<String, Roster> {
    let (filter, mut groups) = (filter.to_lowercase(), BTreeMap::<&str, Roster>::new());
    for pose in sim.poses() {
        let line = || format!("#{} {} {}", pose.id.number(), pose.group, sim.activity(pose.id)).to_lowercase();
        if filter.trim().is_empty()
            || Some(line()).is_some_and(|line| filter.split_whitespace().all(|word| line.contains(word)))
        {
            let roster = groups.entry(pose.group).or_insert_with(|| Roster { color: pose.color, ..Roster::default() });
            roster.count += 1;
            roster.listed.extend((roster.count <= LISTED).then(|| (pose.id, sim.activity(pose.id))));
        }
    }
    groups.into_iter().map(|(name, roster)| (name.to_owned(), roster)).collect()
}
