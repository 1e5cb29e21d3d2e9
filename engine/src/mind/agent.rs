//! One agent's mind: what its callbacks may change, and the tree of activities that it runs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::activity::Slot;
use super::cooldowns::Cooldowns;
use super::sleep::Sleep;
use super::suspensions::Failures;
use crate::base::{AgentId, GroupId, LeanMap, Name, Random, Table};
use crate::learning::Experience;
use crate::locomotion::{Life, Motor};
use crate::sense::{ExploredMap, Visits};
use crate::world::{Message, Profile, World};

/// Everything about one agent but its body.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub data: AgentData,
    pub tree: ActivityTree,
}

/// What an agent's callbacks may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentData {
    pub memory: Table,
    pub random: Random,
    pub motor: Motor,
    /// What the agent has seen of the level. It has none until its first search.
    pub explored_map: Option<Box<ExploredMap>>,
    /// Where on the roadmap the agent has been. It has none until it first uses the roadmap.
    pub visits: Option<Box<Visits>>,
    /// What the agent has learned, by repertoire. Agents that have loaded the same file hold one copy until they learn
    /// more.
    pub experience: LeanMap<Name, Arc<Experience>>,
    pub failures: Failures,
    /// It has none until one begins.
    pub cooldowns: Option<Box<Cooldowns>>,
    /// The last number that was given to a scope or a drive.
    pub last_serial: u32,
    /// The agent's profile, if it has changed that in this think. Others see the change from the next tick.
    #[serde(skip)]
    pub profile: Option<Box<Profile>>,
}

/// What an agent is running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActivityTree {
    /// `None` until the agent's first think, and again after a restart.
    pub root: Option<Slot>,
    /// The group whose `run` the root came from, which `join` does not change.
    pub root_group: GroupId,
    pub inbox: Vec<Message>,
    /// The tick of the agent's last think.
    pub last_think: u64,
    #[serde(skip)]
    pub sleep: Sleep,
}

impl Mind {
    pub fn new(group: GroupId, random: Random, tick: u64) -> Self {
        Self {
            data: AgentData {
                memory: Table::default(),
                random,
                motor: Motor::default(),
                explored_map: None,
                visits: None,
                experience: LeanMap::default(),
                failures: Failures::default(),
                cooldowns: None,
                last_serial: 0,
                profile: None,
            },
            tree: ActivityTree {
                root: None,
                root_group: group,
                inbox: Vec::new(),
                last_think: tick,
                sleep: Sleep::default(),
            },
        }
    }

    /// Whether a think in this tick would do nothing, and so can be skipped.
    #[inline]
    pub fn sleeps_on(&self, world: &World, id: AgentId) -> bool {
        let sleep = self.tree.sleep;
        world.state.tick < sleep.until
            && self.tree.root.is_some()
            && self.tree.inbox.is_empty()
            && !self.data.motor.raises_any(sleep.signals, world, id)
    }

    /// Roughly the size of the agent's `memory`, and of the `self` of all that it runs.
    pub fn stored_bytes(&self) -> usize {
        self.data.memory.bytes() + self.tree.root.as_ref().map_or(0, stored_bytes)
    }
}

fn stored_bytes(slot: &Slot) -> usize {
    let Slot::Running(activity) = slot else { return 0 };
    activity.data.bytes() + activity.slots().map(stored_bytes).sum::<usize>()
}

impl AgentData {
    /// A number for a new scope or drive.
    pub fn next_serial(&mut self) -> u32 {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }

    /// Unbinds the drives of a scope that has ended, except those that were bound to last.
    pub(super) fn end_scope(&mut self, scope: u32) {
        self.motor.drives.retain(|drive| drive.scope != scope || drive.life == Life::Lasting);
    }
}
