//! Changing the scenario while it runs, with undo and redo.

use zaroff_engine::inspect::{Edit, Input, TomlValue};
use zaroff_engine::{AgentId, Problems};

use crate::draft::{Change, Step, set_key};
use crate::record::{MarkerKind, Tone};
use crate::session::{Session, first_message};

/// The edits that write each `dotted.key=value` into a scenario.
pub fn edits_of_assignments(assignments: &[String]) -> Vec<Edit> {
    let edit = |assignment: &String| {
        let (dotted_key, value) = assignment.split_once('=')?;
        let path = toml_edit::Key::parse(dotted_key).ok()?.iter().map(|key| key.get().to_owned()).collect();
        Some(Edit::Set(path, TomlValue::from_typed(value).ok()?.to_string()))
    };
    assignments.iter().filter_map(edit).collect()
}

impl Session {
    /// Sets a key to a value in TOML.
    pub(crate) fn set(&mut self, path: Vec<String>, value: String, gesture: Option<u64>) {
        let mut change = Change { title: format!("{} = {value}", path.join(".")), gesture, ..Change::default() };
        if let [section, group, key] = &path[..]
            && section == "groups"
            && self.inspector().is_some_and(|inspector| inspector.acts_only_at_start(key))
        {
            change = change.applying_group_key(group, key);
            if key == "spawn" {
                // The count may have come from the `at` that `spawn` replaces.
                let count = self.live.sim().map_or(0, |sim| sim.poses().filter(|pose| pose.group == group).count());
                change.edits.push(set_key(&["groups", group, "count"], count.to_string()));
            }
        }
        change.edits.push(Edit::Set(path, value));
        self.make_change(change);
    }

    /// Sets each `dotted.key=value`, as one change, and starts again with a seed.
    pub(crate) fn try_settings(&mut self, assignments: &[String], seed: u64) {
        let edits = edits_of_assignments(assignments);
        if !edits.is_empty()
            && let Err(problems) = self.try_change(Change::new(assignments.join(", "), edits))
        {
            return self.say_not_changed(&problems);
        }
        self.restart(seed);
        self.set_playing(true);
        if !assignments.is_empty() {
            let advice = "That is now an edit: Undo takes it back, and Save writes it to the scenario";
            self.say(Tone::Warning, format!("Seed {seed}, with {}. {advice}", assignments.join(", ")));
        }
    }

    pub(crate) fn pin(&mut self, agent: AgentId, repertoire: &str, behavior: &str, utility: Option<f64>) {
        let edit = self.inspector().and_then(|inspector| inspector.edit_to_pin(agent, repertoire, behavior, utility));
        let verb = if utility.is_some() { "pinning" } else { "unpinning" };
        self.make_change(Change::new(format!("{verb} {behavior}"), edit.into_iter().collect()));
    }

    /// Makes a change, or says why the scenario would not load with it.
    pub(crate) fn make_change(&mut self, change: Change) {
        if let Err(problems) = self.try_change(change) {
            self.say_not_changed(&problems);
        }
    }

    pub(crate) fn say_not_changed(&self, problems: &Problems) {
        self.say(Tone::Bad, format!("Not changed: {}", first_message(problems)));
    }

    /// If the scenario does not load with the change, nothing changes.
    pub(crate) fn try_change(&mut self, change: Change) -> Result<(), Problems> {
        let Change { title, edits, inputs, undo_inputs, gesture } = change;
        let mut edits_before = self.reload_with_edits(self.draft.edits_followed_by(edits), &inputs)?;
        if gesture.is_some()
            && let Some(same_drag) = self.draft.undo.pop_if(|last| last.gesture == gesture)
        {
            edits_before = same_drag.edits;
            self.record().markers.pop_back_if(|marker| marker.kind == MarkerKind::Change);
        }
        // A game's reload is marked at the tick when it happens.
        if self.game.is_none() {
            self.add_marker(MarkerKind::Change, None, title.clone());
        }
        self.draft.redo.clear();
        self.draft.undo.push(Step {
            title,
            edits: edits_before,
            inputs_there: undo_inputs,
            inputs_back: inputs,
            gesture,
            tick: self.tick(),
        });
        Ok(())
    }

    pub(crate) fn undo(&mut self) {
        let Some(step) = self.draft.undo.pop() else { return };
        match self.take_step(&step, "Undid") {
            Some(way_back) => self.draft.redo.push(way_back),
            None => self.draft.undo.push(step),
        }
    }

    pub(crate) fn redo(&mut self) {
        let Some(step) = self.draft.redo.pop() else { return };
        match self.take_step(&step, "Redid") {
            Some(way_back) => self.draft.undo.push(way_back),
            None => self.draft.redo.push(step),
        }
    }

    /// Returns the step that leads back, or `None` if the scenario does not load on the far side.
    fn take_step(&mut self, step: &Step, verb: &str) -> Option<Step> {
        let reloaded = self.reload_with_edits(step.edits.clone(), &step.inputs_there);
        let edits_before = reloaded.inspect_err(|problems| self.say_not_changed(problems)).ok()?;
        let text = format!("{verb} {}", step.title);
        self.add_marker(MarkerKind::Change, None, text.clone());
        self.say(Tone::Plain, text);
        Some(Step {
            title: step.title.clone(),
            edits: edits_before,
            inputs_there: step.inputs_back.clone(),
            inputs_back: step.inputs_there.clone(),
            gesture: None,
            tick: self.tick(),
        })
    }

    /// Reloads with these edits in place of the draft's, and then applies some inputs. Returns the edits from before.
    fn reload_with_edits(&mut self, edits: Vec<Edit>, inputs: &[Input]) -> Result<Vec<Edit>, Problems> {
        self.check_game_is_there()?;
        let notices = self.live.switch(self.project().editing().with_edits(edits.clone()))?;
        if self.draft.edits.is_empty() {
            self.draft.original_text = self.scenario_on_disk();
        }
        self.generation += 1;
        self.record().status = None;
        self.commit_reload();
        let applied_later_keys = self.apply_later_group_keys();
        // The inputs do what a reload by itself leaves for a restart, which is what the notices are of.
        if !applied_later_keys && inputs.is_empty() && !notices.is_empty() {
            self.say(Tone::Warning, notices.join("; "));
        }
        for input in inputs {
            self.apply(input);
        }
        self.warn_if_behind_game();
        Ok(std::mem::replace(&mut self.draft.edits, edits))
    }

    /// After a reload in the past, brings in the agents of the edits that were made later. Returns whether it did.
    pub(crate) fn apply_later_group_keys(&mut self) -> bool {
        let now = if self.game.is_some() { u64::MAX } else { self.tick() };
        let mut inputs = Vec::new();
        for step in self.draft.undo.iter_mut().filter(|step| step.tick > now) {
            step.tick = now;
            let group_keys = step
                .inputs_back
                .iter()
                .filter(|input| matches!(input, Input::ApplyGroupKey { .. } | Input::LayOutItems { .. }));
            inputs.extend(group_keys.cloned());
        }
        for input in &inputs {
            self.apply(input);
        }
        !inputs.is_empty()
    }
}
