//! An agent's tree of activities, as plain data. What each kind of activity does with its state is in `kinds`.
//!
//! The states of all the kinds are defined here, because they hold slots, which hold activities, which hold states.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::definition::{Call, DefKey};
use super::outcome::Outcome;
use super::progress::{ChoiceState, NodeState};
use super::tree_definition::Shape;
use crate::base::{LeanMap, Name, Table, Value};
use crate::learning::Situation;

/// The scope of drives that belong to no running activity. The numbers of real scopes begin at 1.
pub(super) const UNUSED_SCOPE: u32 = 0;

/// An activity that was started, and what has become of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Slot {
    Running(Box<Activity>),
    Ended(Outcome),
}

/// One node of the tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Activity {
    /// The full name of the definition, by which `def` is found again after a reload.
    pub name: Name,
    #[serde(skip)]
    pub def: DefKey,
    /// The number that the activity's drives are bound under, so that they end with it.
    pub scope: u32,
    /// The tick at which the activity started.
    pub started: u64,
    /// The arguments that the activity was called with.
    pub args: Table,
    /// The activity's `self`, apart from its params and `elapsed`.
    pub data: Table,
    /// The `run` of a behavior or of a machine's state, a task's step, or a repertoire's behavior.
    pub child: Option<Slot>,
    pub state: ActivityState,
    /// The call that waits for this activity's result, if this is the search for an argument written `find(...)`. A
    /// search is no kind of its own, because a script defines it, and may define it as any kind.
    pub waiting_call: Option<Box<Call>>,
}

/// What an activity of each kind keeps, beyond its `self` and its child.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ActivityState {
    /// A behavior or an operator. A task or a repertoire is also stateless until its first think, and until then an
    /// edit can turn any of the four into another without restarting it.
    Stateless,
    Machine(Box<MachineState>),
    Task(Box<TaskState>),
    Repertoire(Box<RepertoireState>),
    Tree(Box<TreeState>),
    Choice(Box<ChoiceState>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MachineState {
    /// `None` only for a moment: while the machine starts, and between leaving one state and entering the next.
    pub visit: Option<StateVisit>,
    /// What the machine's own `alongside` has started, which runs in every state.
    pub throughout: Vec<Slot>,
}

/// A machine's stay in one state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateVisit {
    pub state: Name,
    /// The position of the state among the machine's. It is found again by name after a reload.
    #[serde(skip)]
    pub index: usize,
    /// The number that the state's drives are bound under.
    pub scope: u32,
    /// The tick at which the state was entered.
    pub entered: u64,
    /// The seconds that each `after` or `every` which is a function returned on entry.
    pub waits: Vec<f64>,
    /// What the state's `alongside` has started.
    pub alongside: Vec<Slot>,
}

/// How far a task has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TaskState {
    /// The method that is being carried out, or `None` until one is chosen.
    pub method: Option<Name>,
    /// The method's steps. `None` stands for a function in a list of steps, which is asked when its turn comes.
    pub steps: Vec<Option<Call>>,
    /// The position of the step that is running, or that starts next.
    pub next: usize,
    pub rejected: Vec<Rejection>,
    /// What the last step that finished returned.
    pub result: Value,
    /// How many of the task's `retries` have been used.
    pub replans: u32,
    /// How often the task has started over as its own last step, without any step finishing.
    pub spins: u32,
    /// The tick before which the task does nothing.
    pub resting_until: u64,
    /// The `memory` that a whole plan was made from, for making the plan again under edited code.
    pub planned_from: Table,
    /// Whether a step has failed because of a script error.
    pub broken: bool,
}

/// A method that a task has ruled out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejection {
    pub method: Name,
    pub why: String,
    /// Whether the method was tried and failed, rather than only found not to apply.
    pub tried: bool,
}

/// How far a repertoire has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RepertoireState {
    /// The episode that is running, or waiting to be scored.
    pub episode: Option<Episode>,
    /// The last few episodes that were scored, newest first.
    pub trail: Vec<CreditedEpisode>,
    /// What the last choice was made among, unless nothing applied.
    pub offer: Option<Offer>,
    /// Behaviors that ended in a script error. They are left out until the next reload.
    pub broken: Vec<Name>,
    pub flocking: Option<Box<FlockingUnderneath>>,
    /// The tick at which the agent last looked at what its neighbours know, if it ever has. No think is at tick 0.
    pub last_shared: Option<NonZeroU64>,
}

/// One run of one of a repertoire's behaviors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episode {
    pub behavior: Name,
    pub situation: Situation,
    /// The tick at which the behavior was chosen.
    pub started: u64,
    /// How many messages of each name have come since then.
    pub messages: LeanMap<Name, u32>,
    pub ending: Option<EpisodeEnding>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EpisodeEnding {
    pub outcome: Outcome,
    pub tick: u64,
}

/// An episode that has been scored, and that still gets a share of what later ones earn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CreditedEpisode {
    pub situation: Situation,
    pub behavior: Name,
    /// The episode's own utility, and the shares that it has had so far.
    pub earned: f64,
}

/// The behaviors that applied when a repertoire made a choice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    pub situation: Situation,
    pub behaviors: Vec<Name>,
}

/// What a repertoire's `flock` setting runs underneath all its behaviors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FlockingUnderneath {
    /// How it was started, so that it can be started again if the setting changes.
    pub call: Call,
    pub slot: Slot,
}

/// How far a tree has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TreeState {
    /// That of the tree which the positions here refer to. It is empty until a keyframe has been linked.
    #[serde(skip)]
    pub shape: Shape,
    /// By node.
    pub nodes: Vec<NodeState>,
    /// What its leaves are running.
    pub leaves: SmallVec<[Slot; 1]>,
    /// By leaf: its node, or `None` from when an edit has removed that until the leaf is cancelled.
    pub leaf_nodes: SmallVec<[Option<u32>; 2]>,
}

/// The slots that an activity holds besides its child, in the order in which they think. No kind has more than two
/// lists of them.
pub(super) type SlotLists<'a> = [&'a [Slot]; 2];
pub(super) type SlotListsMut<'a> = [&'a mut [Slot]; 2];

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
            child: None,
            state: ActivityState::Stateless,
            waiting_call: None,
        }
    }

    /// The state that the activity is in, if it is a machine.
    #[inline]
    pub fn machine(&self) -> Option<&StateVisit> {
        if let ActivityState::Machine(machine) = &self.state { machine.visit.as_ref() } else { None }
    }

    /// The activity's progress, if it is a task that has thought.
    pub fn task(&self) -> Option<&TaskState> {
        if let ActivityState::Task(task) = &self.state { Some(task) } else { None }
    }

    /// The activity's progress, if it is a repertoire that has thought.
    pub fn repertoire(&self) -> Option<&RepertoireState> {
        if let ActivityState::Repertoire(repertoire) = &self.state { Some(repertoire) } else { None }
    }

    /// The call that waits for the activity's result, if it is the search for an argument written `find(...)`.
    pub fn waiting_call(&self) -> Option<&Call> {
        self.waiting_call.as_deref()
    }

    /// What the activity runs, apart from what runs alongside.
    pub fn child(&self) -> Option<&Slot> {
        self.child.as_ref()
    }

    /// Its child or, for a tree, the first of its leaves.
    #[inline]
    pub(super) fn main_child(&self) -> Option<&Self> {
        match &self.state {
            ActivityState::Tree(tree) => tree.leaves.first()?.running(),
            _ => self.child()?.running(),
        }
    }

    /// The activity, its main child, that child's, and so on down.
    #[inline]
    pub(super) fn line_of_children(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |activity| activity.main_child())
    }

    /// How the child ended, if it has.
    pub(super) fn child_outcome(&self) -> Option<&Outcome> {
        self.child()?.outcome()
    }

    /// Removes the child if it has ended, and returns how it did.
    pub(super) fn take_child_outcome(&mut self) -> Option<Outcome> {
        match self.child.take_if(|child| child.outcome().is_some())? {
            Slot::Ended(outcome) => Some(outcome),
            Slot::Running(_) => None,
        }
    }

    /// The scope of the state that a machine is in, and otherwise the activity's own.
    #[inline]
    pub(super) fn innermost_scope(&self) -> u32 {
        self.machine().map_or(self.scope, |visit| visit.scope)
    }

    /// Every scope that the activity's drives may be bound under. Unless it is a machine, the two are the same.
    pub(super) fn scopes(&self) -> [u32; 2] {
        [self.scope, self.innermost_scope()]
    }

    /// The activities from this one down to the one that owns a scope.
    pub fn line_to_scope(&self, scope: u32) -> Option<Vec<&Self>> {
        if self.owns_scope(scope) {
            return Some(vec![self]);
        }
        let mut line = self.slots().filter_map(Slot::running).find_map(|child| child.line_to_scope(scope))?;
        line.insert(0, self);
        Some(line)
    }

    /// Whether the drives of a scope belong to this activity.
    pub fn owns_scope(&self, scope: u32) -> bool {
        self.scopes().contains(&scope)
    }
}

impl ActivityState {
    pub(super) fn machine_mut(&mut self) -> &mut MachineState {
        let Self::Machine(machine) = self else { unreachable!("a machine has its state from when it is entered") };
        machine
    }

    /// A task's progress, which begins when it is first asked for.
    pub(super) fn task_mut(&mut self) -> &mut TaskState {
        if let Self::Stateless = self {
            *self = Self::Task(Box::default());
        }
        let Self::Task(task) = self else { unreachable!("an activity that changes its kind is restarted") };
        task
    }

    /// A repertoire's progress, which begins when it is first asked for.
    pub(super) fn repertoire_mut(&mut self) -> &mut RepertoireState {
        if let Self::Stateless = self {
            *self = Self::Repertoire(Box::default());
        }
        let Self::Repertoire(repertoire) = self else { unreachable!("an activity that changes its kind is restarted") };
        repertoire
    }
}

impl MachineState {
    pub(super) fn visit_mut(&mut self) -> &mut StateVisit {
        self.visit.as_mut().expect("a running machine is in a state")
    }
}

impl RepertoireState {
    /// The situation in which the last choice was made.
    pub fn last_situation(&self) -> Option<&Situation> {
        self.offer.as_ref().map(|offer| &offer.situation)
    }

    /// The behaviors that applied at the last choice.
    pub fn offered(&self) -> &[Name] {
        self.offer.as_ref().map_or(&[], |offer| &offer.behaviors)
    }
}
