//! What activities tell an observer of their decisions. None of it is state.

use super::definition::{Given, Transition, TransitionId, Trigger};
use crate::base::{AgentId, Name, Value};

/// How closely a run is being watched.
#[derive(Clone, Copy, Default)]
pub struct ObserverSettings {
    /// Whether to record every decision, rather than only those that trouble is detected from.
    pub recording: bool,
    /// Nanoseconds from any fixed moment. The engine has no clock of its own.
    pub clock: Option<fn() -> u64>,
}

/// What an activity decided, or was told.
#[derive(Clone, Debug)]
pub enum DecisionKind {
    /// A machine entered a state, or ended. `from` is `None` as it starts.
    Entered { machine: Name, from: Option<Name>, to: Name, cause: Cause },
    /// A step of a task ended, or a leaf of a tree, or an option of a choice. `failure` is `None` if it is done.
    Stepped { task: Name, step: Name, failure: Option<Name> },
    /// A repertoire began an episode.
    Chose { repertoire: Name, behavior: Name, chance: f32 },
    /// A repertoire ended an episode, and its behavior earned a utility.
    Scored { repertoire: Name, behavior: Name, utility: f64 },
    /// A reactive node of a tree cancelled the `branch` that was running, because of the node at the position `node`.
    Interrupted { tree: Name, branch: Name, by: Name, node: u32 },
    /// A choice began an option. `from` is the one that it beat, and `is_hasty` says that this had only just begun.
    Switched { choice: Name, from: Option<Name>, to: Name, score: f64, is_hasty: bool },
    /// A message arrived. It was `handled` if any activity took notice of it.
    Received { name: Name, sender: Option<AgentId>, data: Value, handled: bool },
}

/// The transition that was taken, and its conditions.
#[derive(Clone, Debug, Default)]
pub struct Cause {
    /// `None` as a machine starts.
    pub transition: Option<TransitionId>,
    pub on: Option<Trigger>,
    pub after: Option<Wait>,
    pub every: Option<Wait>,
    pub when: Option<Condition>,
    /// What came with `on`.
    pub data: Value,
}

/// A transition's `after` or `every`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Seconds(f32),
    /// A function gives the seconds.
    Computed,
}

/// A transition's `when`.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The source of what it returns, if returning is all that it does; or else its name, if it has one.
    pub text: Option<Name>,
}

impl Cause {
    pub fn new(transition: &Transition, data: Value) -> Self {
        let wait = |given: &Given<f64>| match given {
            Given::Fixed(seconds) => Wait::Seconds(*seconds as f32),
            Given::Computed(_) => Wait::Computed,
        };
        Self {
            transition: Some(transition.id.clone()),
            on: transition.on.clone(),
            after: transition.after.as_ref().map(wait),
            every: transition.every.as_ref().map(wait),
            when: transition.when.map(|_| Condition { text: transition.condition.clone() }),
            data,
        }
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let on = self.on.as_ref().map(|event| format!("on {}", event.name()));
        let after = self.after.map(|wait| match wait {
            Wait::Seconds(seconds) => format!("after {seconds} s"),
            Wait::Computed => "after its wait".into(),
        });
        let every = self.every.map(|wait| match wait {
            Wait::Seconds(seconds) => format!("every {seconds} s"),
            Wait::Computed => "on its beat".into(),
        });
        let when = self.when.as_ref().map(|condition| match &condition.text {
            Some(text) => format!("when {text}"),
            None => "its condition held".into(),
        });
        let parts: Vec<String> = [on, after, every, when].into_iter().flatten().collect();
        if parts.is_empty() { f.write_str("at once") } else { f.write_str(&parts.join(", ")) }
    }
}
