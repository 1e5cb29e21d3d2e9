//! Edits to the scenario that act at once and are not yet saved, and the ways back and forth among them.

use zaroff_engine::inspect::{Edit, Input};

#[derive(Default)]
pub struct Draft {
    /// To be made to the file, as it is on disk.
    pub edits: Vec<Edit>,
    /// The file as it was before the first of the edits.
    pub original_text: Option<String>,
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

/// A way across one change: back across it in `Draft::undo`, and forward in `Draft::redo`.
#[derive(Default)]
pub struct Step {
    pub title: String,
    /// The edits on the far side.
    pub edits: Vec<Edit>,
    /// What to do to the run on arriving at the far side.
    pub inputs_there: Vec<Input>,
    /// What to do to the run on coming back.
    pub inputs_back: Vec<Input>,
    /// The changes of one drag of a slider have the same number, and are undone together.
    pub gesture: Option<u64>,
    /// When in the run the change was made.
    pub tick: u64,
}

/// One thing that the designer does to the scenario.
#[derive(Default)]
pub struct Change {
    pub title: String,
    pub edits: Vec<Edit>,
    /// What to do to the run after the change.
    pub inputs: Vec<Input>,
    /// What to do to the run after the change is undone.
    pub undo_inputs: Vec<Input>,
    /// As in a `Step`.
    pub gesture: Option<u64>,
}

impl Change {
    pub fn new(title: String, edits: Vec<Edit>) -> Self {
        Self { title, edits, ..Self::default() }
    }

    /// Also brings a group's agents into line with a key that acts only at the start of a run, both after the
    /// change and after it is undone.
    pub fn applying_group_key(mut self, group: &str, key: &str) -> Self {
        let input = Input::ApplyGroupKey { group: group.into(), key: key.into() };
        self.inputs.push(input.clone());
        self.undo_inputs.push(input);
        self
    }
}

impl Draft {
    /// A new run has every edit from its start.
    pub fn restarted(&mut self) {
        for step in &mut self.undo {
            step.tick = 0;
        }
    }

    /// Once the edits are in the file, each step must start from the file's old text.
    pub fn saved(&mut self, old_text: &str) {
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            step.edits.insert(0, Edit::Text(old_text.into()));
        }
        self.edits.clear();
        self.original_text = None;
    }

    /// The edits so far, then some more. A key that is set twice in a row keeps only its last value.
    pub fn edits_followed_by(&self, more: Vec<Edit>) -> Vec<Edit> {
        let mut edits = self.edits.clone();
        for edit in more {
            edits.pop_if(|last| matches!((&*last, &edit), (Edit::Set(old, _), Edit::Set(new, _)) if old == new));
            edits.push(edit);
        }
        edits
    }
}

/// The edit that sets a key to a value in TOML.
pub fn set_key(path: &[&str], value: String) -> Edit {
    Edit::Set(path.iter().map(|&key| key.into()).collect(), value)
}
