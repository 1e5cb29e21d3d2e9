//! One node of an agent's tree, as plain data.

use serde::{Deserialize, Serialize};

use super::repertoire::RepertoireState;
use super::task::TaskState;
use super::{Call, DefKey};
use crate::base::{Name, Table, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Activity {
    pub name: Name,
    #[serde(skip)]
    pub def: DefKey,
    /// Marks the drives that belong to it.
    pub scope: u32,
    pub started: u64,
    /// As it was called.
    pub args: Table,
    /// Its `self`, apart from params and `elapsed`.
    pub data: Table,
    /// The state that a machine is in.
    pub visit: Option<Box<MachineState>>,
    /// What it, or its state, runs.
    pub child: Option<Slot>,
    /// What a machine runs alongside all its states.
    #[serde(default)]
    pub throughout: Vec<Slot>,
    /// A task's progress.
    #[serde(default)]
    pub agenda: Option<Box<TaskState>>,
    /// A repertoire's progress.
    #[serde(default)]
    pub choosing: Option<Box<RepertoireState>>,
    /// For a search that stands in for a call with a `find`: that call.
    #[serde(default)]
    pub then: Option<Box<Call>>,
}

/// A machine's stay in one state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MachineState {
    pub state: Name,
    #[serde(skip)]
    pub index: usize,
    pub scope: u32,
    pub entered: u64,
    /// What each `after` that is a function returned on entry.
    pub waits: Vec<f64>,
    pub alongside: Vec<Slot>,
}

/// An activity that was started, and what has become of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Slot {
    Running(Box<Activity>),
    Ended(Outcome),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    /// The result, or why it failed.
    pub value: Value,
    /// Whether a script error lies behind it, here or further down. A reload gives such an activity another go.
    pub broken: bool,
}

/// How an activity ended; the `reason` that its `exit` is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Done,
    Failed,
    Cancelled,
    Error,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
            Self::Error => "error",
        }
    }
}

impl Outcome {
    pub fn new(status: Status, value: Value) -> Self {
        Self { status, value, broken: status == Status::Error }
    }

    /// As a parent that ends with it takes it on: the child's error is only a failure of the parent.
    pub fn inherited(&self) -> Self {
        Self { status: if self.status == Status::Done { Status::Done } else { Status::Failed }, ..self.clone() }
    }
}

impl Slot {
    pub fn running(&self) -> Option<&Activity> {
        if let Self::Running(activity) = self { Some(activity) } else { None }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        if let Self::Ended(outcome) = self { Some(outcome) } else { None }
    }
}

impl Activity {
    pub fn new(name: Name, def: DefKey, scope: u32, started: u64, args: Table) -> Self {
        Self {
            name,
            def,
            scope,
            started,
            data: args.clone(),
            args,
            visit: None,
            child: None,
            throughout: Vec::new(),
            agenda: None,
            choosing: None,
            then: None,
        }
    }

    /// The state that it is in, if it is a machine.
    pub fn machine(&self) -> Option<&MachineState> {
        self.visit.as_deref()
    }

    /// Its progress, if it is a task that has thought.
    pub fn task(&self) -> Option<&TaskState> {
        self.agenda.as_deref()
    }

    /// Its progress, if it is a repertoire that has thought.
    pub fn repertoire(&self) -> Option<&RepertoireState> {
        self.choosing.as_deref()
    }

    /// The call that waits for its match, if it is a search for an argument written `find(...)`.
    pub fn waiting_call(&self) -> Option<&Call> {
        self.then.as_deref()
    }

    /// What it runs, apart from what runs alongside.
    pub fn child(&self) -> Option<&Slot> {
        self.child.as_ref()
    }

    /// The scopes of the activity and of its state.
    pub fn scopes(&self) -> [u32; 2] {
        [self.scope, self.visit.as_ref().map_or(self.scope, |visit| visit.scope)]
    }

    pub fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        let underneath = self.choosing.iter_mut().flat_map(|it| it.underneath.as_deref_mut()).map(|(_, slot)| slot);
        self.child
            .iter_mut()
            .chain(self.visit.iter_mut().flat_map(|visit| &mut visit.alongside))
            .chain(underneath)
            .chain(&mut self.throughout)
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        let underneath = self.choosing.iter().flat_map(|it| it.underneath.as_deref()).map(|(_, slot)| slot);
        self.child
            .iter()
            .chain(self.visit.iter().flat_map(|visit| &visit.alongside))
            .chain(underneath)
            .chain(&self.throughout)
    }

    /// The line of activities from this one down, as `guard:pursue/chase:run`.
    pub fn path(&self) -> String {
        let line = std::iter::successors(Some(self), |activity| activity.child.as_ref()?.running());
        let step = |activity: &Self| {
            let method = || activity.agenda.as_ref()?.method.as_ref();
            match activity.visit.as_ref().map(|visit| &visit.state).or_else(method) {
                Some(part) => format!("{}:{part}", activity.name),
                None => activity.name.to_string(),
            }
        };
        line.map(step).collect::<Vec<_>>().join("/")
    }
}
