//! What the old code leaves for the new, and why an activity may have no place under the new.

use std::collections::BTreeMap;

use super::dry_run::DryRun;
use crate::base::{Name, Value};
use crate::mind::activity::Slot;
use crate::mind::definition::{Call, Definition};
use crate::mind::outcome::{Outcome, Status};

/// What one agent carries from the old code to the new.
#[derive(Default)]
pub struct Migration {
    /// The dry runs under the old code, by the scopes of their activities.
    pub(super) dry_runs: BTreeMap<u32, DryRun>,
    pub(super) old_root_call: OldRootCall,
    /// Whether the files may have changed, so that what ended in an error gets another go.
    pub(in crate::mind) files_may_differ: bool,
    /// Whether a save is being opened under edited files. No old code is there to make dry runs of.
    pub(in crate::mind) is_edited_save: bool,
    /// What had to be restarted or dropped.
    pub notices: Vec<String>,
}

/// What the agent's group ran under the old code.
#[derive(Default)]
pub(super) enum OldRootCall {
    /// A save is being opened, and its old code is not there to ask. The call is taken to be the same.
    #[default]
    Unknown,
    /// `None` if the group ran nothing.
    Known(Option<Call>),
}

impl Migration {
    /// The migration for opening a save, under the files that it was made with or under edited ones.
    pub fn from_save(files_may_differ: bool) -> Self {
        Self { files_may_differ, is_edited_save: files_may_differ, ..Self::default() }
    }

    /// Notes that an activity cannot go on, and returns what stands in its slot until the new code starts it again.
    pub(super) fn displace(&mut self, activity: &Name, misfit: Misfit) -> Slot {
        let why = match misfit {
            Misfit::Gone => format!("`{activity}` is gone"),
            Misfit::StateGone(state) => format!("state `{state}` of `{activity}` is gone"),
            Misfit::Became(kind) => format!("`{activity}` has become a {kind}"),
            Misfit::NoLongerTask => format!("`{activity}` has stopped being a task"),
        };
        self.notices.push(format!("{why}, so it restarted"));
        Self::vacant_slot()
    }

    /// A slot in which the new code is to start something.
    pub(in crate::mind) fn vacant_slot() -> Slot {
        Slot::Ended(Outcome { status: Status::Cancelled, value: Value::Nil, broken: true })
    }

    /// Whether an activity that has ended is to be started again, even though its call has not changed.
    pub(super) fn restarts(&self, outcome: &Outcome) -> bool {
        let was_displaced = outcome.broken && outcome.status == Status::Cancelled;
        was_displaced || (outcome.broken && self.files_may_differ)
    }
}

/// Why a running activity cannot go on under the new code.
pub enum Misfit {
    /// No activity has its name any more.
    Gone,
    /// The machine no longer has the state of this name, which it is in.
    StateGone(Name),
    /// Its definition is now of the kind that has this name.
    Became(&'static str),
    NoLongerTask,
}

impl Misfit {
    pub fn became(edited: &Definition) -> Self {
        Self::Became(edited.kind_name())
    }
}
