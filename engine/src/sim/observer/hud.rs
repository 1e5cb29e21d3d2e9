//! What scripts have asked `hud` to show.

use std::collections::{BTreeMap, VecDeque};

use crate::base::{AgentId, Location, Name};
use crate::mind::HudItem;
use crate::world::World;

const MOST_BARS: usize = 8;
const MOST_BAR_NAMES: usize = 64;
const MOST_SCORES: usize = 16;
const MOST_FLASHES: usize = 256;

#[derive(Clone, Default)]
pub struct Hud {
    pub agents: BTreeMap<AgentId, AgentHud>,
    /// In the order in which they were first shown. So a bar has one colour on every agent.
    pub bar_names: Vec<Name>,
    /// Oldest first.
    pub flashes: VecDeque<Flash>,
    /// In the order in which they were first shown.
    pub scores: Vec<Named<String>>,
    pub banner: Option<Said>,
}

#[derive(Clone, Default)]
pub struct AgentHud {
    /// Each from 0 to 1.
    pub bars: Vec<Named<f32>>,
    pub speech: Option<Said>,
}

#[derive(Clone)]
pub struct Named<T> {
    pub name: Name,
    pub value: T,
}

#[derive(Clone)]
pub struct Said {
    pub tick: u64,
    pub text: String,
}

#[derive(Clone)]
pub struct Flash {
    pub tick: u64,
    pub at: Location,
    pub on: Option<AgentId>,
    pub color: [u8; 4],
}

impl Hud {
    /// `agent` is `None` for the rules.
    pub fn show(&mut self, agent: Option<AgentId>, item: HudItem, tick: u64) {
        let said = |text: Option<String>| text.map(|text| Said { tick, text });
        match (item, agent) {
            (HudItem::Bar { name, share }, Some(agent)) => {
                if self.bar_names.len() < MOST_BAR_NAMES && !self.bar_names.contains(&name) {
                    self.bar_names.push(name.clone());
                }
                set(&mut self.agents.entry(agent).or_default().bars, name, share, MOST_BARS);
            }
            (HudItem::Speech(text), Some(agent)) => self.agents.entry(agent).or_default().speech = said(text),
            (HudItem::Bar { .. } | HudItem::Speech(_), None) => {}
            (HudItem::Flash { at, on, color }, _) => {
                if self.flashes.len() == MOST_FLASHES {
                    self.flashes.pop_front();
                }
                self.flashes.push_back(Flash { tick, at, on, color });
            }
            (HudItem::Score { name, value }, _) => set(&mut self.scores, name, value, MOST_SCORES),
            (HudItem::Banner(text), _) => self.banner = said(text),
        }
    }

    pub fn retain_agents(&mut self, world: &World) {
        self.agents.retain(|agent, _| world.knows(*agent));
    }

    /// A copy for a keyframe. It leaves out what agents show if there are more than `most_agents`.
    pub fn copy(&self, most_agents: usize) -> Self {
        let agents = if self.agents.len() <= most_agents { self.agents.clone() } else { BTreeMap::new() };
        Self {
            agents,
            bar_names: self.bar_names.clone(),
            flashes: self.flashes.clone(),
            scores: self.scores.clone(),
            banner: self.banner.clone(),
        }
    }
}

fn set<T>(list: &mut Vec<Named<T>>, name: Name, value: Option<T>, most: usize) {
    match (list.iter().position(|entry| entry.name == name), value) {
        (Some(position), Some(value)) => list[position].value = value,
        (Some(position), None) => drop(list.remove(position)),
        (None, Some(value)) if list.len() < most => list.push(Named { name, value }),
        (None, _) => {}
    }
}
