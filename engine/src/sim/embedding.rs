//! What a game does to a run between two ticks.

use glam::Vec2;
use serde_json::Value as Json;

use super::Sim;
use crate::base::{AgentId, Diagnostic, DoorId, Problems, Value, suggest};
use crate::geometry::direction;
use crate::mind::Outbox;
use crate::world::{Command, Message, Selector};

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

fn refusal(message: impl Into<String>) -> Problems {
    Diagnostic::error(message).into()
}

fn message(name: &str, data: &Json, sender: Option<AgentId>) -> Result<Message, Problems> {
    Ok(Message { name: name.into(), data: Value::from_json(data).map_err(refusal)?, sender })
}

impl Sim {
    /// Puts an agent's body somewhere in the next tick, and holds it there until it is placed again or released. The
    /// others see it, hear it and keep clear of it, and its scripts run on. Nothing moves it, not even a wall.
    pub fn place(&mut self, agent: AgentId, position: Vec2, heading: f32) -> Result<(), Problems> {
        if !position.is_finite() || !heading.is_finite() {
            return Err(refusal(format!("an agent cannot be placed at {position}, with a heading of {heading}")));
        }
        let (agent, space) = (self.living(agent).map_err(refusal)?, self.state.world.space());
        let position = space.wrapped(position).clamp(Vec2::ZERO, space.size);
        self.state.mind(agent).own.motor.held = Some(Box::new([position, direction(heading)]));
        Ok(())
    }

    /// Hands a body that was placed back to its own drives.
    pub fn release(&mut self, agent: AgentId) {
        self.state.minds.get_mut(agent.index()).into_iter().for_each(|mind| mind.own.motor.held = None);
    }

    /// Every door.
    pub fn doors(&self) -> impl Iterator<Item = DoorPose<'_>> {
        let doors = self
            .state
            .world
            .level
            .doors
            .iter()
            .zip(&self.state.world.state.doors)
            .filter(|(door, _)| door.frame.present);
        doors.map(|(door, state)| DoorPose {
            name: &door.frame.name,
            hinge: door.line.a,
            tip: state.leaf(door.line).b,
            open: state.is_open(),
            locked: state.locked,
        })
    }

    /// Starts a door opening or closing, even if it is locked.
    pub fn open_door(&mut self, name: &str, open: bool) -> Result<(), Problems> {
        self.door_named(name).map(|door| self.command(Command::Swing { door, open, by: None }))
    }

    /// Locks or unlocks a door.
    pub fn lock_door(&mut self, name: &str, locked: bool) -> Result<(), Problems> {
        self.door_named(name).map(|door| self.command(Command::Lock { door, locked }))
    }

    /// Sends an agent a message, which it gets at its next think as if from the rules.
    pub fn send(&mut self, to: AgentId, name: &str, data: &Json) -> Result<(), Problems> {
        let (to, message) = (Selector::One(self.living(to).map_err(refusal)?), message(name, data, None)?);
        self.command(Command::Send { to, message });
        Ok(())
    }

    /// Does what `agent:emit` does: tells the rules and the log.
    pub fn emit(&mut self, from: AgentId, name: &str, data: &Json) -> Result<(), Problems> {
        let message = message(name, data, Some(self.living(from).map_err(refusal)?))?;
        self.command(Command::Emit(message));
        Ok(())
    }

    /// Does what `agent:sound` does: tells those within `range` metres who can hear.
    pub fn sound(&mut self, from: AgentId, name: &str, range: f32) -> Result<(), Problems> {
        if !(range > 0.0 && range.is_finite()) {
            return Err(refusal(format!("a sound's range must be above 0 metres, not {range}")));
        }
        let message = message(name, &Json::Null, Some(self.living(from).map_err(refusal)?))?;
        self.command(Command::Sound { range, message });
        Ok(())
    }

    /// An agent's `public` table, which is how its scripts tell a game what to show.
    pub fn public(&self, agent: AgentId) -> serde_json::Map<String, Json> {
        let fields =
            self.state.world.state.profiles.get(agent.index()).into_iter().flat_map(|profile| profile.public.fields());
        fields.map(|(name, value)| (name.to_string(), self.state.world.to_json(value))).collect()
    }

    fn door_named(&self, name: &str) -> Result<DoorId, Problems> {
        let advice = || suggest(name, self.doors().map(|door| door.name), "see `Sim::doors`");
        self.state
            .world
            .level
            .door_named(name)
            .ok_or_else(|| refusal(format!("there is no door `{name}`; {}", advice())))
    }

    fn command(&mut self, command: Command) {
        self.apply(Outbox { commands: vec![command], ..Outbox::default() });
    }
}
