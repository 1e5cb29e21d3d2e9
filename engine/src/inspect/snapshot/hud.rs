//! What the pack itself shows of its game.

use glam::Vec2;

use super::framing::{BodySnapshot, Framing};
use crate::base::{Name, Rgba};
use crate::sim::Sim;

/// The seconds for which each is shown. A banner stays for good if the run has finished.
pub const SPEECH_SECONDS: f64 = 3.0;
const BANNER_SECONDS: f64 = 4.0;
pub const FLASH_SECONDS: f64 = 0.4;
/// With more agents than this in view, their bars and words would hide them.
const MOST_AGENTS_SHOWN: usize = 300;

pub struct HudSnapshot {
    pub agents: Vec<AgentHudSnapshot>,
    pub flashes: Vec<FlashSnapshot>,
    pub scoreboard: Scoreboard,
    /// The middle of the world's top edge.
    pub top: Vec2,
}

/// What the rules show of the game as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoreboard {
    /// Each as `name: value`.
    pub scores: Vec<String>,
    /// What `hud.banner` has lately said.
    pub banner: Option<String>,
}

pub struct AgentHudSnapshot {
    pub body: BodySnapshot,
    pub bars: Vec<BarSnapshot>,
    pub speech: Option<String>,
}

pub struct BarSnapshot {
    /// From 0 to 1.
    pub share: f32,
    /// Equal for bars of one name.
    pub kind: usize,
}

pub struct FlashSnapshot {
    pub position: Vec2,
    pub color: Rgba,
    /// From 0 as it is made to 1 as it is last shown.
    pub age: f32,
}

impl HudSnapshot {
    pub fn of(framing: &Framing) -> Self {
        let Framing { sim, world, .. } = framing;
        let hud = &sim.observer.hud;
        let kind_of = |name: &Name| hud.bar_names.iter().position(|known| known == name).unwrap_or(0);
        let of_agent = |body: &BodySnapshot| {
            let own = hud.agents.get(&body.agent)?;
            let speech = own.speech.as_ref().filter(|said| world.seconds_since(said.tick) <= SPEECH_SECONDS);
            let bars = own.bars.iter().map(|bar| BarSnapshot { share: bar.value, kind: kind_of(&bar.name) }).collect();
            Some(AgentHudSnapshot { body: *body, bars, speech: speech.map(|said| said.text.clone()) })
        };
        let bodies = if framing.in_view.len() <= MOST_AGENTS_SHOWN { &framing.in_view[..] } else { &[] };
        let mut flashes = Vec::new();
        for flash in &hud.flashes {
            let age = (world.seconds_since(flash.tick) / FLASH_SECONDS) as f32;
            let at = flash.on.and_then(|agent| world.find_body(agent)).map_or(flash.at, |body| body.location());
            if age <= 1.0 && at.floor == framing.floor.id() {
                flashes.push(FlashSnapshot { position: at.position, color: flash.color, age });
            }
        }
        Self {
            agents: bodies.iter().filter_map(of_agent).collect(),
            flashes,
            scoreboard: Scoreboard::of(sim),
            top: Vec2::new(world.space().size.x / 2.0, 0.0),
        }
    }
}

impl Scoreboard {
    pub(crate) fn of(sim: &Sim) -> Self {
        let hud = &sim.observer.hud;
        let is_recent = |tick: u64| sim.state.world.seconds_since(tick) <= BANNER_SECONDS;
        let banner = hud.banner.as_ref().filter(|said| is_recent(said.tick) || sim.is_finished());
        Self {
            scores: hud.scores.iter().map(|score| format!("{}: {}", score.name, score.value)).collect(),
            banner: banner.map(|said| said.text.clone()),
        }
    }
}
