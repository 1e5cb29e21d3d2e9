//! Edits to the scenario that act at once and are not yet saved, with undo and redo.

use zaroff_engine::inspect::{Edit, Input};

use super::{Kind, Session, Tone};

/// The keys of a group that act only at the start of a run, so that its agents must be brought into line.
const ENTRANCE: [&str; 5] = ["count", "at", "spawn", "heading_deg", "public"];

#[derive(Default)]
pub struct Draft {
    /// To be made to the file, as it is on disk.
    pub edits: Vec<Edit>,
    /// The file as it was before the first of them.
    pub base: Option<String>,
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

/// A way across one change.
pub struct Step {
    pub title: String,
    /// The edits on its far side.
    edits: Vec<Edit>,
    /// What to do to the run on arriving there, and on coming back.
    there: Vec<Input>,
    back: Vec<Input>,
    /// Changes that are one drag of one slider have the same, and are undone together.
    gesture: Option<u64>,
    /// When in the run it was taken.
    tick: u64,
}

pub struct Change {
    pub title: String,
    pub edits: Vec<Edit>,
    /// What to do to the run after it, and after it is undone.
    pub acts: [Vec<Input>; 2],
}

impl Draft {
    /// A new run has every edit from its start.
    pub fn restarted(&mut self) {
        self.undo.iter_mut().for_each(|step| step.tick = 0);
    }

    /// Once the edits are in the file, what lies before and after them starts from its old text.
    pub fn saved(&mut self, old_text: &str) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(|step| step.edits.insert(0, Edit::Text(old_text.into())));
        (self.edits, self.base) = (Vec::new(), None);
    }
}

impl Session {
    /// Sets a key to a value in TOML.
    pub fn set(&mut self, path: Vec<String>, value: String, gesture: Option<u64>) {
        let (title, mut edits, mut settle) = (format!("{} = {value}", path.join(".")), Vec::new(), Vec::new());
        if let [section, group, key] = &path[..]
            && section == "groups"
            && ENTRANCE.contains(&key.as_str())
        {
            settle.push(Input::ApplyGroupKey { group: group.clone(), key: key.clone() });
            // The count may have come from the `at` that this replaces.
            let count = self.live.sim().map_or(0, |sim| sim.poses().filter(|pose| pose.group == group).count());
            edits.extend(
                (key == "spawn")
                    .then(|| Edit::Set(vec![section.clone(), group.clone(), "count".into()], count.to_string())),
            );
        }
        edits.push(Edit::Set(path, value));
        self.change(Change { title, edits, acts: [settle.clone(), settle] }, gesture);
    }

    /// Returns whether the scenario still loads with it.
    pub(super) fn change(
        &mut self,
        Change { title, edits: more, acts: [back, there] }: Change,
        gesture: Option<u64>,
    ) -> bool {
        let mut edits = self.draft.edits.clone();
        for edit in more {
            edits.pop_if(|last| matches!((&*last, &edit), (Edit::Set(a, _), Edit::Set(b, _)) if a == b));
            edits.push(edit);
        }
        let Some(before) = self.adopt(edits, &back) else { return false };
        let resumed = self.draft.undo.pop_if(|last| gesture.is_some() && last.gesture == gesture);
        if resumed.is_some() {
            self.record().marks.pop_back_if(|mark| mark.kind == Kind::Change);
        }
        self.record().mark(self.tick(), Kind::Change, None, title.clone());
        self.draft.redo.clear();
        self.draft.undo.push(Step {
            title,
            edits: resumed.map_or(before, |step| step.edits),
            there,
            back,
            gesture,
            tick: self.tick(),
        });
        true
    }

    /// Reloads with these edits and then does some acts. Returns the edits from before, or `None` if it did not load.
    fn adopt(&mut self, edits: Vec<Edit>, acts: &[Input]) -> Option<Vec<Edit>> {
        let project = self.live.project().clone();
        let notices = self.live.switch(project.clone().with_edits(edits.clone()));
        let notices =
            notices.map_err(|problems| self.say(Tone::Bad, format!("Not changed: {}", problems.0[0].message))).ok()?;
        if self.draft.edits.is_empty() {
            self.draft.base = project.scenario_path().and_then(|path| project.read(&path).ok()?);
        }
        self.generation += 1;
        self.record().status = None;
        match self.live.sim().filter(|_| self.history.is_some()) {
            Some(_) => self.commit(),
            None => self.begin(),
        }
        // The acts do what a reload by itself leaves for a restart.
        if !self.catch_up() && acts.is_empty() && !notices.is_empty() {
            self.say(Tone::Warning, notices.join("; "));
        }
        acts.iter().for_each(|act| self.perform(act.clone()));
        Some(std::mem::replace(&mut self.draft.edits, edits))
    }

    /// After a reload in the past, brings in the agents of the edits that were made later. Returns whether it did.
    pub(super) fn catch_up(&mut self) -> bool {
        let (now, mut settles) = (self.tick(), Vec::new());
        for step in self.draft.undo.iter_mut().filter(|step| step.tick > now) {
            step.tick = now;
            settles.extend(step.back.iter().filter(|act| matches!(act, Input::ApplyGroupKey { .. })).cloned());
        }
        settles.iter().for_each(|act| self.perform(act.clone()));
        !settles.is_empty()
    }

    /// Undo if `backward`, else redo.
    pub fn retrace(&mut self, backward: bool) {
        let stack =
            |draft: &mut Draft, undoing: bool| std::mem::take(if undoing { &mut draft.undo } else { &mut draft.redo });
        let (mut from, mut to) = (stack(&mut self.draft, backward), stack(&mut self.draft, !backward));
        if let Some(edits) = from.last().and_then(|step| self.adopt(step.edits.clone(), &step.there)) {
            let Step { title, there, back, .. } = from.pop().expect("it was just used");
            let text = format!("{} {title}", if backward { "Undid" } else { "Redid" });
            self.record().mark(self.tick(), Kind::Change, None, text.clone());
            self.say(Tone::Plain, text);
            to.push(Step { title, edits, there: back, back: there, gesture: None, tick: self.tick() });
        }
        (self.draft.undo, self.draft.redo) = if backward { (from, to) } else { (to, from) };
    }
}
