//! Activities and the rules: one tree for each agent, with one life cycle. Scripts are reached only through
//! [`Scripts`], so nothing here knows Lua.

mod activity;
mod choice;
mod console;
mod context;
mod decision;
mod definition;
mod error_location;
mod finding;
mod library;
mod life_cycle;
mod lookahead;
mod machine;
mod migration;
mod policy;
mod prefetch;
mod repertoire;
mod rules;
mod scripts;
mod sleep;
mod task;
mod usage;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{GroupId, LeanMap, Name, Random, Table};
use crate::learning::Experience;
use crate::locomotion::{Life, Motor};
use crate::sense::{ExploredMap, Visits};
use crate::world::{Message, Profile};

pub use activity::{Activity, Outcome, Slot, Status};
pub use choice::{Basis, Prospect, prospects};
pub use console::evaluate;
pub use context::{Actor, Context, DebugMark, Outbox, Request, TickContext};
pub use decision::{Cause, Condition, DecisionKind, ObserverSettings, Wait};
pub use definition::{
    Call, Callback, DeclaredArgument, DefKey, Definition, Destination, Event, Given, INLINE_SEPARATOR, Kind, Machine,
    Method, Param, Repertoire, State, Steps, Task, Transition, TransitionId,
};
pub use error_location::CallStack;
pub use finding::WANTED;
pub use library::{InferredRemember, Library, RememberReason, RootCall, SourceLine, Vocabulary, Wanted};
pub use life_cycle::Thinker;
pub use migration::Migration;
pub use policy::{LARGEST_UTILITY, Policy, settings};
pub use rules::RulesState;
pub use scripts::{Fault, Frame, Invocation, Returns, Scripts};
pub use sleep::Sleep;
pub use usage::{Failures, OUTPUT_BYTES, Suspensions, Usage};

/// Everything about one agent but its body.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub own: AgentData,
    pub plan: ActivityTree,
}

/// What an agent's callbacks may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentData {
    pub memory: Table,
    pub random: Random,
    pub motor: Motor,
    /// Its own map, from its first search on.
    #[serde(default)]
    pub atlas: Option<Box<ExploredMap>>,
    /// Where on the roadmap it has been, from its first use of the roadmap on.
    #[serde(default)]
    pub visits: Option<Box<Visits>>,
    /// By repertoire. Agents that have loaded the same file hold one copy until they learn more.
    #[serde(default)]
    pub experience: LeanMap<Name, Arc<Experience>>,
    #[serde(default)]
    pub failures: Failures,
    /// The last number given to a scope or a drive.
    serial: u32,
    /// Its profile as changed in this think. Others see it from the next tick.
    #[serde(skip)]
    pub profile: Option<Box<Profile>>,
}

/// What an agent is running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActivityTree {
    /// `None` until its first think, and again after a restart.
    pub root: Option<Slot>,
    /// The group whose `run` the root came from, which `join` does not change.
    pub cast_as: GroupId,
    pub inbox: Vec<Message>,
    pub last_think: u64,
    #[serde(skip)]
    pub sleep: Sleep,
}

impl Mind {
    pub fn new(group: GroupId, random: Random, tick: u64) -> Self {
        Self {
            own: AgentData {
                memory: Table::default(),
                random,
                motor: Motor::default(),
                atlas: None,
                visits: None,
                experience: LeanMap::default(),
                failures: Failures::default(),
                serial: 0,
                profile: None,
            },
            plan: ActivityTree {
                root: None,
                cast_as: group,
                inbox: Vec::new(),
                last_think: tick,
                sleep: Sleep::default(),
            },
        }
    }
}

impl Mind {
    /// Roughly the bytes of its `memory`, and of the `self` of all that it runs.
    pub fn weight(&self) -> usize {
        fn below(slot: &Slot) -> usize {
            slot.running().map_or(0, |activity| activity.data.weight() + activity.slots().map(below).sum::<usize>())
        }
        self.own.memory.weight() + self.plan.root.as_ref().map_or(0, below)
    }
}

impl AgentData {
    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    fn release(&mut self, scope: u32) {
        self.motor.drives.retain(|drive| drive.scope != scope || drive.life == Life::Lasting);
    }
}
