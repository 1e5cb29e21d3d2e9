//! Minds, their activities, and the rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::learning::{Experience, Situation};
use super::locomotion::Motor;
use super::senses::{ExploredMap, Visits};
use super::trees;
use super::values::{Message, Name, Random, SlotId, Table, Value};

#[derive(Serialize, Deserialize)]
pub struct Mind {
    pub own: AgentData,
    pub plan: ActivityTree,
}

#[derive(Serialize, Deserialize)]
pub struct AgentData {
    pub memory: Table,
    pub random: Random,
    pub motor: Motor,
    #[serde(default)]
    pub atlas: Option<ExploredMap>,
    #[serde(default)]
    pub visits: Option<Visits>,
    /// By repertoire.
    #[serde(default)]
    pub experience: BTreeMap<Name, Experience>,
    #[serde(default)]
    pub failures: Vec<FailureStreak>,
    /// The tick at which each began.
    #[serde(default)]
    pub cooldowns: BTreeMap<Name, u64>,
    /// The last number that was given to a scope or a drive.
    pub serial: u32,
}

#[derive(Serialize, Deserialize)]
pub struct ActivityTree {
    pub root: Option<Slot>,
    /// The group whose `run` the root came from.
    pub cast_as: SlotId,
    pub inbox: Vec<Message>,
    pub last_think: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Slot {
    Running(Box<Activity>),
    Ended(Outcome),
}

/// At most one of `visit`, `agenda`, `choosing`, `tree` and `choice` is there. None is for a behavior or an operator, or for a task or a
/// repertoire that has not thought yet.
#[derive(Serialize, Deserialize)]
pub struct Activity {
    pub name: Name,
    pub scope: u32,
    pub started: u64,
    pub args: Table,
    pub data: Table,
    /// The state that a machine is in.
    pub visit: Option<StateVisit>,
    pub child: Option<Slot>,
    /// What a machine runs alongside all its states.
    #[serde(default)]
    pub throughout: Vec<Slot>,
    #[serde(default)]
    pub agenda: Option<Box<TaskState>>,
    #[serde(default)]
    pub choosing: Option<Box<RepertoireState>>,
    #[serde(default)]
    pub tree: Option<Box<trees::Tree>>,
    /// What the leaves of a tree are running.
    #[serde(default)]
    pub leaves: Vec<Slot>,
    #[serde(default)]
    pub choice: Option<Box<trees::Choice>>,
    /// The call that waits for this activity, if it is the search for an argument written `find(...)`.
    #[serde(default)]
    pub then: Option<Call>,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub name: Name,
    pub args: Table,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub value: Value,
    pub broken: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Status {
    Done,
    Failed,
    Cancelled,
    Error,
}

#[derive(Serialize, Deserialize)]
pub struct StateVisit {
    pub state: Name,
    pub scope: u32,
    pub entered: u64,
    pub waits: Vec<f64>,
    pub alongside: Vec<Slot>,
}

#[derive(Serialize, Deserialize)]
pub struct TaskState {
    pub method: Option<Name>,
    pub steps: Vec<Option<Call>>,
    pub next: usize,
    pub rejected: Vec<Rejection>,
    pub result: Value,
    pub replans: u32,
    pub spins: u32,
    pub resting_until: u64,
    pub planned_from: Table,
    pub broken: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Rejection {
    pub method: Name,
    pub why: String,
    pub tried: bool,
}

#[derive(Serialize, Deserialize)]
pub struct RepertoireState {
    pub episode: Option<Episode>,
    /// Newest first.
    pub trail: Vec<CreditedEpisode>,
    pub offer: Option<Offer>,
    pub broken: Vec<Name>,
    pub underneath: Option<Flocking>,
    /// The tick at which the agent last looked at what its neighbours know, or 0 if it never has.
    pub shared: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Episode {
    pub behavior: Name,
    pub situation: Situation,
    pub started: u64,
    /// How many messages of each name have come.
    pub messages: BTreeMap<Name, u32>,
    pub ending: Option<EpisodeEnding>,
}

/// How an episode ended, and at which tick.
#[derive(Serialize, Deserialize)]
pub struct EpisodeEnding(pub Outcome, pub u64);

/// The situation and the behavior of an episode that has been scored, and what it has earned so far.
#[derive(Serialize, Deserialize)]
pub struct CreditedEpisode(pub Situation, pub Name, pub f64);

/// The situation at a repertoire's last choice, and the behaviors that applied.
#[derive(Serialize, Deserialize)]
pub struct Offer(pub Situation, pub Vec<Name>);

/// How a repertoire's flocking was called, and what has become of it.
#[derive(Serialize, Deserialize)]
pub struct Flocking(pub Call, pub Slot);

#[derive(Serialize, Deserialize)]
pub struct RulesState {
    pub data: Table,
    pub random: Random,
    pub started: bool,
    pub inbox: Vec<Message>,
    pub finished: bool,
    #[serde(default)]
    pub failures: Vec<FailureStreak>,
}

/// The number of a callback, and how many calls of it in a row have failed.
#[derive(Serialize, Deserialize)]
pub struct FailureStreak(pub u32, pub u32);

/// How often each offender has run away.
#[derive(Default, Serialize, Deserialize)]
pub struct Suspensions(pub BTreeMap<Offender, u32>);

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Offender {
    /// The number of a callback.
    Callback(u32),
    Definition(Name),
}
