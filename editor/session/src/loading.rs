//! Starting a run, and taking up changes to its files.

use std::sync::LazyLock;
use std::time::Instant;

use zaroff_engine::inspect::History;
use zaroff_engine::{Live, Sim, Start, Update};

use crate::breaks::BreakDetector;
use crate::draft::{Draft, Step};
use crate::location::ScenarioLocation;
use crate::record::{MarkerKind, Tone};
use crate::recovery::UnsavedScenario;
use crate::selection::Selection;
use crate::session::{HISTORY_BYTES, Session, first_message};
use crate::staging::Staging;
use crate::trails::Trails;

/// Nanoseconds since it was first called.
fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

impl Session {
    /// Starts the history and the record of a run that has just been loaded.
    pub(crate) fn begin_run(&mut self) {
        self.record().clear();
        self.trails = Trails::default();
        self.staging = Staging::default();
        self.generation += 1;
        self.playback.restarted();
        self.draft.restarted();
        self.history = self.live.sim_mut().map(|sim| {
            sim.inspector_mut().record_decisions();
            sim.inspector_mut().time_with(clock);
            History::new(sim, HISTORY_BYTES)
        });
        self.record_output();
    }

    pub(crate) fn restart(&mut self, seed: u64) {
        self.seed = seed;
        if self.live.restart(Start::Seed(seed)) {
            self.begin_run();
            self.say(Tone::Good, format!("Restarted with seed {seed}"));
        }
    }

    pub(crate) fn open(&mut self, location: &ScenarioLocation, seed: u64) {
        match location.find(self.project()).and_then(|project| Live::new(project, Start::Seed(seed))) {
            Ok(live) => self.take_up_scenario(live),
            Err(problems) => self.say(Tone::Bad, first_message(&problems)),
        }
    }

    /// Leaves the open scenario, and its unsaved edits, for another.
    pub(crate) fn take_up_scenario(&mut self, live: Live) {
        self.seed = live.sim().map_or(self.seed, Sim::seed);
        self.live = live;
        self.game = None;
        self.draft = Draft::default();
        self.selected = None;
        self.selection = Selection::default();
        self.breaks = BreakDetector::default();
        self.watched.clear();
        self.playback.playing = true;
        self.begin_run();
    }

    /// Opens a scenario with the edits that it had when the program was cut short. They are kept even if it does not
    /// load with them, since a script may be at fault; Undo takes them back.
    pub(crate) fn restore(&mut self, unsaved: UnsavedScenario) {
        let UnsavedScenario { location, edits, original_text } = unsaved;
        let project = location.find(self.project()).map(|project| project.editing().with_edits(edits.clone()));
        match project.and_then(|project| Live::new(project, Start::Seed(self.seed))) {
            Ok(live) => self.take_up_scenario(live),
            Err(problems) => return self.say(Tone::Bad, first_message(&problems)),
        }
        let undo = (!edits.is_empty()).then(|| Step { title: "the restored edits".into(), ..Step::default() });
        self.draft = Draft { edits, original_text, undo: undo.into_iter().collect(), redo: Vec::new() };
        self.say(Tone::Good, "Restored your unsaved work. Save writes it to the files");
    }

    pub(crate) fn reload_if_files_changed(&mut self) {
        if let Some(update) = self.live.poll() {
            self.changes_on_disk += 1;
            self.take_up(update);
        }
    }

    pub(crate) fn branch(&mut self) {
        let update = self.live.refresh();
        self.take_up(update);
    }

    /// Enters a reload in the history or, if the files have loaded for the first time, begins the history.
    pub(crate) fn commit_reload(&mut self) {
        if self.history.is_some() {
            self.commit();
        } else {
            self.begin_run();
        }
    }

    fn take_up(&mut self, update: Update) {
        self.version += 1;
        self.generation += 1;
        // The game sees the change by itself, and tells when it has reloaded.
        if self.game.is_some() {
            return;
        }
        let names: Vec<&str> = update.files.iter().filter_map(|file| file.file_name()?.to_str()).collect();
        let files = if names.is_empty() { "the files".into() } else { names.join(", ") };
        let Ok(mut notices) = update.result else {
            self.record().add_log_line(self.tick(), Tone::Bad, &format!("not loaded after the change to {files}"));
            return;
        };
        self.commit_reload();
        // The notices are of keys that wait for a restart, which these no longer do.
        if self.apply_later_group_keys() {
            notices.clear();
        }

        let headline = format!("Reloaded {files}");
        self.add_marker(MarkerKind::Change, None, headline.clone());
        for notice in &notices {
            self.record().add_log_line(self.tick(), Tone::Warning, notice);
        }
        let tone = if notices.is_empty() { Tone::Good } else { Tone::Warning };
        notices.insert(0, headline);
        self.say(tone, notices.join("; "));
    }
}
