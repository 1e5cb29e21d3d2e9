//! The run itself.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use zaroff_host::{AgentId, Diagnostic, Game, Problems};

/// The run that the plugin steps. Inserting another starts again, and despawns the entities of the old one.
#[derive(Resource)]
pub struct Zaroff {
    /// A resource must be `Sync`. The lock is never taken, since only a mutable borrow leads to the game.
    game: Mutex<Game>,
    pub(crate) entities: BTreeMap<AgentId, Entity>,
    /// Of what the plugin has asked for on the game's behalf, until they are published.
    pub(crate) refusals: Vec<Diagnostic>,
    pub(crate) has_begun: bool,
}

/// Both at once.
pub(crate) struct Parts<'a> {
    pub game: &'a mut Game,
    pub entities: &'a mut BTreeMap<AgentId, Entity>,
}

impl Zaroff {
    /// In a debug build, it reloads whenever the pack's files are edited. In any build, `Game::watch_files` has it do so.
    pub fn new(mut game: Game) -> Self {
        if cfg!(debug_assertions) {
            game.watch_files();
        }
        Self { game: Mutex::new(game), entities: BTreeMap::new(), refusals: Vec::new(), has_begun: false }
    }

    /// For all that has no component or message: the level, params, paths, sight, the hud and more. Leave `step` and
    /// `events` to the plugin.
    pub fn game(&mut self) -> &mut Game {
        self.parts().game
    }

    /// The entity of an agent, as for a number in an act's arguments.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(&agent).copied()
    }

    pub(crate) fn parts(&mut self) -> Parts<'_> {
        Parts { game: self.game.get_mut().unwrap_or_else(PoisonError::into_inner), entities: &mut self.entities }
    }

    pub(crate) fn attempt<T>(&mut self, change: impl FnOnce(&mut Game) -> Result<T, Problems>) -> Option<T> {
        change(self.game()).map_err(|problems| self.refusals.extend(problems.0)).ok()
    }
}
