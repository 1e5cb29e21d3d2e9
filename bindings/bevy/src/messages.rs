//! What a run tells the game, and the game's answer to an act.

use bevy_ecs::prelude::*;
use zaroff_host::{ActId, Diagnostic, Json};

/// An agent waits for the game to do something. Answer with an [`EndAct`].
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ActStarted {
    /// The agent's.
    pub entity: Entity,
    /// Which act.
    pub act: ActId,
    /// What it is called.
    pub name: String,
    /// An object of its other arguments.
    pub arguments: Json,
}

/// An agent no longer waits for an act.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ActCancelled {
    /// The agent's, which may have been despawned.
    pub entity: Entity,
    /// Which act.
    pub act: ActId,
    /// What it is called.
    pub name: String,
}

/// Write this to end an act.
#[derive(Message, Clone, Debug)]
pub struct EndAct {
    /// Which.
    pub act: ActId,
    /// `Ok` if it is done and `Err` if it has failed, each with its result or null.
    pub outcome: Result<Json, Json>,
}

/// A script called `emit`.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Emitted {
    /// The agent's; `None` for the rules.
    pub entity: Option<Entity>,
    /// What the event is called.
    pub name: String,
    /// Its data.
    pub data: Json,
}

/// An error or a warning: of a script, or of something that the game has asked for. It is logged as well.
#[derive(Message, Clone, Debug)]
pub struct Problem(pub Diagnostic);

/// The run has taken up edited files.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Reloaded {
    /// What their designer should be told.
    pub notices: Vec<String>,
}
