//! What a game does to a run between two ticks. Each method makes one input.

use serde_json::Value as Json;
use zaroff_engine::inspect::{Addable, BodyReport, Input};
use zaroff_engine::{AgentId, Problems, Vec2};

use crate::event::ActId;
use crate::game::Game;
use crate::queries::Spot;

/// Where the game has moved a body to.
#[derive(Clone, Debug, PartialEq)]
pub struct Report(BodyReport);

impl Report {
    /// In metres, and in metres a second.
    pub fn new(agent: AgentId, position: Vec2, velocity: Vec2) -> Self {
        Self(BodyReport { agent, position, velocity, heading: None, floor: None })
    }

    /// Turns it as well, to radians from +x toward +y. Otherwise the engine turns it.
    pub fn heading(self, heading: f32) -> Self {
        Self(BodyReport { heading: Some(heading), ..self.0 })
    }

    /// Puts it on another floor as well.
    pub fn floor(self, floor: &str) -> Self {
        Self(BodyReport { floor: Some(floor.into()), ..self.0 })
    }
}

/// An agent to add.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    group: String,
    position: Vec2,
    floor: Option<String>,
    heading: f32,
    args: Json,
    public: Json,
}

impl Spawn {
    /// One of a group. A spot with no floor is on the group's own.
    pub fn new<'a>(group: &str, at: impl Into<Spot<'a>>) -> Self {
        let Spot { position, floor } = at.into();
        Self {
            group: group.into(),
            position,
            floor: floor.map(Into::into),
            heading: 0.0,
            args: Json::Null,
            public: Json::Null,
        }
    }

    /// In radians from +x toward +y.
    pub fn heading(self, heading: f32) -> Self {
        Self { heading, ..self }
    }

    /// An object, which is laid over the `args` of its group.
    pub fn args(self, args: Json) -> Self {
        Self { args, ..self }
    }

    /// An object, which is laid over the `public` of its group.
    pub fn public(self, public: Json) -> Self {
        Self { public, ..self }
    }
}

impl Game {
    fn change(&mut self, input: Input) -> Result<(), Problems> {
        self.apply(input).map(drop)
    }

    /// Says where the bodies with `body = "host"` have really gone. One that is left out stays where it was.
    ///
    /// A report that is refused does not hold up the others. The error tells of each that was.
    pub fn report(&mut self, reports: Vec<Report>) -> Result<(), Problems> {
        let inspector = self.sim().inspector();
        let mut refusals = Vec::new();
        let is_good =
            |report: &BodyReport| inspector.check_report(report).map_err(|why| refusals.extend(why.0)).is_ok();
        let bodies = reports.into_iter().map(|report| report.0).filter(is_good).collect();
        self.change(Input::Report { bodies })?;
        if refusals.is_empty() { Ok(()) } else { Err(Problems(refusals)) }
    }

    /// Adds an agent. Unless the game moves its body, it goes to the nearest point where it fits.
    pub fn spawn(&mut self, spawn: Spawn) -> Result<AgentId, Problems> {
        let Spawn { group, position, floor, heading, args, public } = spawn;
        let reply = self.apply(Input::Spawn { group, position, floor, heading, args, public })?;
        Ok(AgentId::from_number(reply.spawned.expect("a spawn that is not refused has a number")))
    }

    /// Takes an agent out of the world. Its activities end, and it drops what it carries.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Problems> {
        self.change(Input::Remove { agent })
    }

    /// Adds an item of one of the scenario's kinds, and returns its number.
    pub fn spawn_item<'a>(&mut self, kind: &str, at: impl Into<Spot<'a>>) -> Result<u32, Problems> {
        let Spot { position, floor } = at.into();
        let reply = self.apply(Input::SpawnItem { kind: kind.into(), position, floor: floor.map(Into::into) })?;
        Ok(reply.spawned.expect("a spawn that is not refused has a number"))
    }

    /// Takes an item out of the world, even out of an agent's hands.
    pub fn remove_item(&mut self, item: u32) -> Result<(), Problems> {
        self.change(Input::RemoveItem { item })
    }

    /// Ends an act. With `Ok` it is done, and with `Err` it has failed. Either value is its result, and may be null.
    pub fn end_act(&mut self, act: ActId, outcome: Result<Json, Json>) -> Result<(), Problems> {
        let failed = outcome.is_err();
        let (Ok(result) | Err(result)) = outcome;
        self.change(Input::EndAct { agent: act.agent, act: act.number, failed, result })?;
        self.tracker.forget_act(act);
        Ok(())
    }

    /// Holds a body at a position and a heading from the next step on, as a player's. Nothing moves it, and others
    /// do not expect it to give way.
    pub fn place(&mut self, agent: AgentId, position: Vec2, heading: f32) -> Result<(), Problems> {
        self.sim().inspector().check_point(position)?;
        self.change(Input::Place { agent, position, heading })
    }

    /// Hands a body that was placed back to its own drives.
    pub fn release(&mut self, agent: AgentId) -> Result<(), Problems> {
        self.sim().inspector().check_agent(agent)?;
        self.change(Input::Release { agent })
    }

    /// Adds a wall, from the keys that a scenario would give it, as in `{"rect": [4, 2, 1, 3]}`.
    pub fn add_wall(&mut self, name: &str, keys: Json) -> Result<(), Problems> {
        self.minding_bodies(|game| game.change(Input::AddFixture { kind: Addable::Wall, name: name.into(), keys }))
    }

    /// Puts a wall's middle at another point of its floor.
    pub fn move_wall(&mut self, name: &str, to: Vec2) -> Result<(), Problems> {
        self.minding_bodies(|game| game.change(Input::MoveFixture { kind: Addable::Wall, name: name.into(), to }))
    }

    /// Takes away a wall, whoever has added it.
    pub fn remove_wall(&mut self, name: &str) -> Result<(), Problems> {
        self.change(Input::RemoveFixture { kind: Addable::Wall, name: name.into() })
    }

    /// Adds a place, from the keys that a scenario would give it.
    pub fn add_place(&mut self, name: &str, keys: Json) -> Result<(), Problems> {
        self.change(Input::AddFixture { kind: Addable::Place, name: name.into(), keys })
    }

    /// Takes away a place, whoever has added it.
    pub fn remove_place(&mut self, name: &str) -> Result<(), Problems> {
        self.change(Input::RemoveFixture { kind: Addable::Place, name: name.into() })
    }

    /// Starts a door opening or closing, even if it is locked.
    pub fn open_door(&mut self, name: &str, open: bool) -> Result<(), Problems> {
        self.change(Input::SwingDoor { door: name.into(), open })
    }

    /// Locks or unlocks a door.
    pub fn lock_door(&mut self, name: &str, locked: bool) -> Result<(), Problems> {
        self.change(Input::LockDoor { door: name.into(), locked })
    }

    /// Sends an agent a message, which it gets at its next think as if from the rules.
    pub fn send(&mut self, to: AgentId, name: &str, data: Json) -> Result<(), Problems> {
        self.change(Input::Send { to, name: name.into(), data })
    }

    /// Does what `agent:emit` does: tells the rules.
    pub fn emit(&mut self, from: AgentId, name: &str, data: Json) -> Result<(), Problems> {
        self.change(Input::Emit { from, name: name.into(), data })
    }

    /// Does what `agent:sound` does: tells those within `range` metres who can hear.
    pub fn sound(&mut self, from: AgentId, name: &str, range: f32) -> Result<(), Problems> {
        self.change(Input::Sound { from, name: name.into(), range })
    }
}
