//! Whatever a game or a person can do to a run between two ticks. Each is plain data, so it can be logged and sent.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::AgentId;
use crate::pack::LoadedPack;
use crate::world::Addable;

/// One change to a run from outside. The same inputs at the same ticks give the same run.
///
/// Recordings hold these, so the name of a variant or a field never changes, and a new field has a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "input", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Input {
    /// Holds an agent's body at a position and a heading in radians, from the next tick on.
    Place { agent: AgentId, position: Vec2, heading: f32 },
    /// Hands a body that was placed back to its own drives.
    Release { agent: AgentId },
    /// Starts the door of this name opening or closing, even if it is locked.
    SwingDoor { door: String, open: bool },
    /// Locks or unlocks the door of this name.
    LockDoor { door: String, locked: bool },
    /// Sends an agent a message, as if from the rules.
    Send { to: AgentId, name: String, data: Json },
    /// Tells the rules and the log, as `agent:emit` does.
    Emit { from: AgentId, name: String, data: Json },
    /// Tells those within `range` metres who can hear, as `agent:sound` does.
    Sound { from: AgentId, name: String, range: f32 },
    /// Runs a line of Lua as an agent or, with none, as the rules.
    RunLua { agent: Option<AgentId>, code: String },
    /// Puts an agent at the nearest point to `to` where it fits, and lets it go on from there.
    Move { agent: AgentId, to: Vec2 },
    /// Takes an agent out of the world.
    Remove { agent: AgentId },
    /// Steers an agent along `way` in place of its drives or, with none, hands it back to them.
    Pilot { agent: AgentId, way: Option<Vec2> },
    /// Has an agent open or close the nearest door within its reach.
    UseDoor { agent: AgentId },
    /// Has an agent or, with none, every agent forget what it has learned.
    Forget { agent: Option<AgentId> },
    /// Brings a group's agents into line with one of its keys that acts only at the start, such as `count`.
    ApplyGroupKey { group: String, key: String },
    /// Lays out the items of a kind again, as the scenario now has them. Those that are carried or in flight stay.
    LayOutItems { kind: String },
    /// Says where the bodies that a game moves have really gone.
    Report { bodies: Vec<BodyReport> },
    /// Adds an agent at a point, or as near as it fits. `args` and `public` are objects, or null.
    Spawn { group: String, position: Vec2, floor: Option<String>, heading: f32, args: Json, public: Json },
    /// Adds an item at a point.
    SpawnItem { kind: String, position: Vec2, floor: Option<String> },
    /// Takes the item of this number out of the world.
    RemoveItem { item: u32 },
    /// Ends the agent's act of this number, at its next think.
    EndAct { agent: AgentId, act: u32, failed: bool, result: Json },
    /// Adds a wall or a place, from the keys that a scenario would give it.
    AddFixture { kind: Addable, name: String, keys: Json },
    /// Moves a wall or a place on its floor.
    MoveFixture { kind: Addable, name: String, to: Vec2 },
    /// Takes away a wall or a place.
    RemoveFixture { kind: Addable, name: String },
    /// Reads the pack's files again, and carries the run over to them.
    Reload,
}

/// Where a game has moved one body to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedReport", into = "PackedReport")]
pub struct BodyReport {
    /// Whose.
    pub agent: AgentId,
    /// In metres.
    pub position: Vec2,
    /// Metres a second.
    pub velocity: Vec2,
    /// In radians. With none, the engine goes on turning it.
    pub heading: Option<f32>,
    /// With none, it stays on its floor.
    pub floor: Option<String>,
}

/// A recording is mostly reports, so they are stored without the names of their fields.
#[derive(Serialize, Deserialize)]
struct PackedReport(AgentId, Vec2, Vec2, Option<f32>, Option<String>);

impl From<BodyReport> for PackedReport {
    fn from(BodyReport { agent, position, velocity, heading, floor }: BodyReport) -> Self {
        Self(agent, position, velocity, heading, floor)
    }
}

impl From<PackedReport> for BodyReport {
    fn from(PackedReport(agent, position, velocity, heading, floor): PackedReport) -> Self {
        Self { agent, position, velocity, heading, floor }
    }
}

/// What came of an input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// What a line of Lua came to, as a designer would write it.
    pub shown: String,
    /// False for a line of Lua that only asked something.
    pub changed_state: bool,
    /// What a designer should be told of a reload.
    pub notices: Vec<String>,
    /// The number of the agent or the item that has been spawned.
    pub spawned: Option<u32>,
}

/// An input that has changed a run.
#[derive(Clone)]
pub struct LoggedInput {
    pub tick: u64,
    pub input: Input,
    /// What a reload found, since the files may hold something else by the time that it is repeated.
    pub loaded: Option<LoadedPack>,
}

/// The inputs that a run's history has not yet taken.
#[derive(Clone)]
pub struct InputLog {
    /// The tick at which its history last saw the run.
    pub since: u64,
    pub inputs: Vec<LoggedInput>,
}
