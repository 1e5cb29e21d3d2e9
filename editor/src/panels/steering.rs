//! The keys that steer an agent.

use eframe::egui::{InputState, Key, Ui};
use zaroff_engine::inspect::Input;
use zaroff_engine::{AgentId, Vec2};
use zaroff_session::{Command, Link};

pub const HINT: &str = "Arrow keys or WASD to move, Shift to walk slowly, E for a door, Esc to let go";

const DIRECTIONS: [([Key; 2], Vec2); 4] = [
    ([Key::ArrowRight, Key::D], Vec2::X),
    ([Key::ArrowLeft, Key::A], Vec2::NEG_X),
    ([Key::ArrowDown, Key::S], Vec2::Y),
    ([Key::ArrowUp, Key::W], Vec2::NEG_Y),
];
/// The share of top speed while Shift is held.
const SLOW_PACE: f32 = 0.4;

#[derive(Default)]
pub struct Steering {
    last_way_sent: Vec2,
}

fn way_held(input: &InputState) -> Vec2 {
    let held = DIRECTIONS.iter().filter(|(keys, _)| keys.iter().any(|&key| input.key_down(key)));
    let way: Vec2 = held.map(|(_, way)| *way).sum();
    way.normalize_or_zero() * if input.modifiers.shift { SLOW_PACE } else { 1.0 }
}

impl Steering {
    pub fn steer(&mut self, ui: &Ui, link: &Link, agent: AgentId) {
        let keys_are_free = !ui.ctx().text_edit_focused() && !ui.input(|input| input.modifiers.command);
        let way = if keys_are_free { ui.input(way_held) } else { Vec2::ZERO };
        if way != self.last_way_sent {
            self.last_way_sent = way;
            link.send(Command::Apply(Input::Pilot { agent, way: Some(way) }));
        }
        if keys_are_free && ui.input(|input| input.key_pressed(Key::E)) {
            link.send(Command::Apply(Input::UseDoor { agent }));
        }
    }
}
