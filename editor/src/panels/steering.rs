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
    /// As the keys were last held, with up as it is on the map.
    last_held: Vec2,
}

fn way_held(input: &InputState) -> Vec2 {
    let held = DIRECTIONS.iter().filter(|(keys, _)| keys.iter().any(|&key| input.key_down(key)));
    let way: Vec2 = held.map(|(_, way)| *way).sum();
    way.normalize_or_zero() * if input.modifiers.shift { SLOW_PACE } else { 1.0 }
}

impl Steering {
    /// `up` is the direction on the map that is away from the camera. It is read only as the keys change, since a camera
    /// that turns with the agent would otherwise send it round in circles.
    pub fn steer(&mut self, ui: &Ui, link: &Link, agent: AgentId, up: Vec2) {
        let keys_are_free = !ui.ctx().text_edit_focused() && !ui.input(|input| input.modifiers.command);
        let held = if keys_are_free { ui.input(way_held) } else { Vec2::ZERO };
        if held != self.last_held {
            self.last_held = held;
            link.send(Command::Apply(Input::Pilot { agent, way: Some(up.perp().rotate(held)) }));
        }
        if keys_are_free && ui.input(|input| input.key_pressed(Key::E)) {
            link.send(Command::Apply(Input::UseDoor { agent }));
        }
    }
}
