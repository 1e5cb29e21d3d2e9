//! What an agent asks of the world. Commands wait until every agent has thought, then apply in agent order.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::flight::Launch;
use super::{DepositSite, Profile, Selector, World};
use crate::base::{AgentId, DoorId, ItemId, Location, Name, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    pub name: Name,
    pub data: Value,
    /// `None` from the rules.
    pub sender: Option<AgentId>,
}

#[derive(Clone, Debug)]
pub enum Command {
    Send {
        to: Selector,
        message: Message,
    },
    Sound {
        source: Location,
        range: f32,
        message: Message,
    },
    /// To the rules and the event log.
    Emit(Message),
    Swing {
        door: DoorId,
        open: bool,
        by: Option<AgentId>,
    },
    Lock {
        door: DoorId,
        locked: bool,
    },
    /// Publishes what an agent has changed of its own tags, colour, group or `public`.
    Become(AgentId, Profile),
    /// Adds to a mark on the roadmap, or to the weight of an edge.
    Deposit(DepositSite, f64),
    /// With no `from`, the item is picked up, if it still lies there and nobody else has claimed it.
    Hand {
        item: ItemId,
        from: Option<AgentId>,
        to: AgentId,
    },
    Drop {
        item: ItemId,
        holder: AgentId,
        at: Option<Vec2>,
    },
    Launch(Launch),
}

impl World {
    /// Carries out a command, handing each message to `deliver` with its recipient; `None` is the rules.
    pub fn apply(&mut self, command: Command, mut deliver: impl FnMut(Option<AgentId>, Message)) {
        match command {
            Command::Send { to: Selector::One(agent), message } => deliver(Some(agent), message),
            Command::Send { to, message } => {
                for agent in self.select(&to, message.sender).filter(|&agent| Some(agent) != message.sender) {
                    deliver(Some(agent), message.clone());
                }
            }
            Command::Sound { source, range, message } => self.spread_sound(source, range, &message, deliver),
            Command::Emit(message) => deliver(None, message),
            Command::Swing { door, open, by } => self.swing(door, open, by.map(|agent| self.body(agent).position)),
            Command::Lock { door, locked } => self.state.doors[door.index()].locked = locked,
            Command::Become(agent, profile) => self.set_profile(agent, profile),
            Command::Deposit(site, amount) => self.deposit(site, amount),
            Command::Hand { item, from, to } => self.hand_item(item, from, to),
            Command::Drop { item, holder, at } => self.drop_item(item, holder, at),
            Command::Launch(launch) => self.launch(launch),
        }
    }

    /// The message that a command would send to an agent, whether or not that is still alive.
    pub fn message_for<'a>(&self, command: &'a Command, agent: AgentId) -> Option<&'a Message> {
        let Command::Send { to, message } = command else { return None };
        let is_selected = self.selects(to, self.member(message.sender.unwrap_or(agent)), self.member(agent));
        let is_own_broadcast = message.sender == Some(agent) && *to != Selector::One(agent);
        (is_selected && !is_own_broadcast).then_some(message)
    }
}
