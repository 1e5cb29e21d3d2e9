//! What a game does to a run between two ticks. Each method that changes the run only makes an `Input`.

use glam::Vec2;
use serde_json::Value as Json;

use super::input::Input;
use super::simulation::Sim;
use crate::base::{AgentId, Problems};

/// Where a door is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DoorPose<'a> {
    /// As the scenario or its map calls it.
    pub name: &'a str,
    /// What it turns about, in metres.
    pub hinge: Vec2,
    /// Its other end, as it stands now.
    pub tip: Vec2,
    /// Whether it is open far enough to pass.
    pub open: bool,
    /// Whether agents are kept from opening it.
    pub locked: bool,
}

impl Sim {
    /// Puts an agent's body somewhere in the next tick, and holds it there until it is placed again or released. The
    /// others see it, hear it and keep clear of it, and its scripts run on. Nothing moves it, not even a wall.
    pub fn place(&mut self, agent: AgentId, position: Vec2, heading: f32) -> Result<(), Problems> {
        self.apply_and_log(Input::Place { agent, position, heading }).map(drop)
    }

    /// Hands a body that was placed back to its own drives.
    pub fn release(&mut self, agent: AgentId) {
        self.apply_and_log(Input::Release { agent }).expect("a release is never refused");
    }

    /// Every door.
    pub fn doors(&self) -> impl Iterator<Item = DoorPose<'_>> {
        let world = &self.state.world;
        let doors = world.level.doors.iter().zip(&world.state.doors);
        doors.filter(|(door, _)| door.frame.present).map(|(door, state)| DoorPose {
            name: &door.frame.name,
            hinge: door.line.a,
            tip: state.leaf(door.line).b,
            open: state.is_open(),
            locked: state.locked,
        })
    }

    /// Starts a door opening or closing, even if it is locked.
    pub fn open_door(&mut self, name: &str, open: bool) -> Result<(), Problems> {
        self.apply_and_log(Input::SwingDoor { door: name.into(), open }).map(drop)
    }

    /// Locks or unlocks a door.
    pub fn lock_door(&mut self, name: &str, locked: bool) -> Result<(), Problems> {
        self.apply_and_log(Input::LockDoor { door: name.into(), locked }).map(drop)
    }

    /// Sends an agent a message, which it gets at its next think as if from the rules.
    pub fn send(&mut self, to: AgentId, name: &str, data: &Json) -> Result<(), Problems> {
        self.apply_and_log(Input::Send { to, name: name.into(), data: data.clone() }).map(drop)
    }

    /// Does what `agent:emit` does: tells the rules and the log.
    pub fn emit(&mut self, from: AgentId, name: &str, data: &Json) -> Result<(), Problems> {
        self.apply_and_log(Input::Emit { from, name: name.into(), data: data.clone() }).map(drop)
    }

    /// Does what `agent:sound` does: tells those within `range` metres who can hear.
    pub fn sound(&mut self, from: AgentId, name: &str, range: f32) -> Result<(), Problems> {
        self.apply_and_log(Input::Sound { from, name: name.into(), range }).map(drop)
    }

    /// Reads the project's files again and carries the run over to them. Agents keep their places, memory,
    /// states and timers. Returns what a designer should be told, such as changes that need a restart.
    ///
    /// If anything fails to load, nothing changes.
    pub fn reload(&mut self) -> Result<Vec<String>, Problems> {
        self.apply_and_log(Input::Reload).map(|reply| reply.notices)
    }
}
