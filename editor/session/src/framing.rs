//! Making a frame.

use zaroff_engine::inspect::{DecisionTopic, Pick};
use zaroff_engine::{AgentId, Overlay, Sim};

use crate::frame::{Ending, Frame, FrameRequest, PointedAt, Run, Selected};
use crate::frame_cache::Pace;
use crate::session::Session;

/// The most that a frame tells of each: the selected agent's own decisions, those of the standard library, and the
/// messages to it.
const MOST_TOLD: usize = 60;

impl Session {
    /// Describes the session as it is now.
    pub fn frame(&mut self, request: &FrameRequest) -> Frame {
        Frame {
            last_command: 0,
            generation: self.generation,
            changes_on_disk: self.changes_on_disk,
            project: Some(self.project().unhosted()),
            following: self.describe_following(),
            file: self.frame_cache.file(self.live.project(), &self.draft, self.generation),
            breaks: self.breaks.breaks.clone(),
            seed: self.seed,
            playing: self.playback.playing,
            seeking: self.playback.seeking,
            broken: self.live.broken().map_or(Vec::new(), |problems| problems.0.clone()),
            unsaved: !self.draft.edits.is_empty(),
            undo: self.draft.undo.last().map(|step| step.title.clone()),
            redo: self.draft.redo.last().map(|step| step.title.clone()),
            run: self.describe_run(request),
        }
    }

    fn describe_run(&mut self, request: &FrameRequest) -> Option<Run> {
        let pace = self.pace();
        let pilot = self.piloted();
        let sim = self.live.sim_mut()?;
        let settings = self.frame_cache.settings(sim, request.params_group.as_deref());
        let lists = self.frame_cache.lists(sim, &request.agent_filter, pilot, self.version, pace);
        self.floor.follow(sim, self.selected);
        let floor = self.floor.name(sim).to_owned();
        let level = self.frame_cache.level(sim, &floor, request.view.light);
        let loaded = self.frame_cache.loaded(sim);
        self.selection.keep_those_in(&loaded.scenario);
        let selection = self.frame_cache.selection(sim, &self.selection, &floor);

        let sim = self.live.sim()?;
        let history = self.history.as_ref()?;
        let mut view = request.view.clone();
        view.selected = self.selected;
        view.floor = Some(floor.clone());
        view.overlays.extend(pilot.map(|_| Overlay::Blinkers));
        view.blend = self.playback.blend();
        let trails =
            if view.overlays.contains(&Overlay::Trails) { self.trails.figures(sim, &view) } else { Vec::new() };
        let scene = self.staging.scene(sim, &view, request.stage, &trails, self.version);
        let figures = if scene.is_some() {
            Vec::new()
        } else {
            [trails, sim.inspector().map_figures(&view)].into_iter().flatten().collect()
        };
        let ending = if sim.is_finished() { Ending::Finished } else { Ending::TimeIsUp };
        let pick = self.grabbed.clone().or_else(|| self.pick(request.pointer?));
        Some(Run {
            tick: sim.tick(),
            tick_rate: sim.tick_rate(),
            first_tick: history.first_tick(),
            last_tick: history.last_tick(),
            history_bytes: history.bytes(),
            ending: self.playback.ended.then_some(ending),
            size: sim.size(),
            floors: sim.floors().map(str::to_owned).collect(),
            floor,
            level,
            figures,
            scene,
            scoreboard: sim.inspector().scoreboard(),
            has_old_run: self.trails.has_old_run(),
            pointed_at: pick.map(|pick| describe_pick(sim, pick)),
            problems: sim.problems().to_vec(),
            selected: self.selected.and_then(|agent| self.describe_selected(sim, agent, request)),
            rules: sim.inspector().rules(),
            lists,
            loaded,
            selection,
            watched: self.watched.iter().map(|&agent| sim.inspector().name_of(agent)).collect(),
            break_mistakes: self.breaks.mistakes(sim.inspector()),
            settings,
        })
    }

    fn pace(&self) -> Pace {
        if self.is_seeking() {
            Pace::Seeking
        } else if self.is_playing() {
            Pace::Playing
        } else {
            Pace::Still
        }
    }

    fn describe_selected(&self, sim: &Sim, id: AgentId, request: &FrameRequest) -> Option<Selected> {
        let blend = self.playback.blend();
        let inspector = sim.inspector();
        let motion = inspector.motion_of(id);
        let mut selected = Selected {
            id,
            position: motion.map(|motion| motion.position + motion.velocity * (blend - 1.0) / sim.tick_rate() as f32),
            piloted: inspector.is_piloted(id),
            report: inspector.agent(id)?,
            decisions: Vec::new(),
            messages: Vec::new(),
            policies: if request.wants_policies { inspector.policies(id) } else { Vec::new() },
        };
        if selected.piloted {
            // Why would otherwise tell the player where the others are hiding.
            selected.report.sight.retain(|other| other.not_seen.is_empty());
        }

        let record = self.record();
        let until_now = record.decisions.partition_point(|decision| decision.tick <= sim.tick());
        // These are counted apart, or the standard library's many small steps would crowd out the pack's own.
        let mut own_count = 0;
        let mut standard_count = 0;
        for decision in record.decisions.range(..until_now).rev().filter(|decision| decision.agent == id) {
            match decision.topic() {
                DecisionTopic::Message { .. } if selected.messages.len() == MOST_TOLD => {}
                DecisionTopic::Message { .. } => selected.messages.extend(inspector.message(decision)),
                DecisionTopic::Entering { definition, .. } | DecisionTopic::Outcome { definition } => {
                    let count = if inspector.is_standard(definition) { &mut standard_count } else { &mut own_count };
                    if *count < MOST_TOLD {
                        *count += 1;
                        selected.decisions.extend(inspector.decision(decision));
                    }
                }
            }
        }
        Some(selected)
    }
}

fn describe_pick(sim: &Sim, pick: Pick) -> PointedAt {
    // An agent that is being dragged may have been removed since it was grabbed.
    let living = pick.agent().filter(|&agent| sim.inspector().motion_of(agent).is_some());
    PointedAt { activity: living.map(|agent| sim.inspector().shown_activity(agent)), pick }
}
