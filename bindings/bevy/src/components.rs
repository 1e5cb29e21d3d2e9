//! What an agent's entity has.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use zaroff_host::{AgentId, Json};

/// An entity that stands for an agent. Despawning it removes the agent, and removing the agent despawns it.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Agent {
    /// For the methods of [`Game`](zaroff_host::Game).
    pub id: AgentId,
    /// The name of its group when it was spawned.
    pub group: String,
}

/// Put this on an entity of yours to make it an agent, at its `Transform`. At the next tick it becomes an [`Agent`].
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct SpawnAgent {
    /// The name of a group of the scenario.
    pub group: String,
    /// `None` for its group's own.
    pub floor: Option<String>,
    /// An object to lay over its group's `args`, or null.
    pub args: Json,
}

impl SpawnAgent {
    /// One of a group, on that group's own floor.
    pub fn of(group: &str) -> Self {
        Self { group: group.into(), ..Self::default() }
    }
}

/// An agent whose group has `body = "host"` gets this. Your game moves its `Transform`, and Zaroff turns it.
#[derive(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct MovedByGame {
    /// What Zaroff asks for in this tick, in metres a second.
    pub velocity: Vec3,
    /// Set this to the name of a floor when your game takes the body there.
    pub floor: Option<String>,
}

/// Put this on an agent whose whole `Transform` is yours, as a player's is. Others see it, and keep clear of it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Piloted;
