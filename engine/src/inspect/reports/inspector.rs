//! The way in. Each kind of report adds its methods to these two types, in a file of its own.

use crate::base::{AgentId, Code, Diagnostic, Problems};
use crate::mind::Library;
use crate::pack::Scenario;
use crate::sim::Sim;
use crate::world::World;

/// Describes a run for an editor. Asking never changes the run.
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    pub(crate) sim: &'a Sim,
}

/// Sets what a run keeps for an editor, and takes that. None of it changes the run.
pub struct InspectorMut<'a> {
    pub(super) sim: &'a mut Sim,
}

impl Sim {
    /// Describes the run for an editor. Like all of [`inspect`](crate::inspect), it may change in any release.
    pub fn inspector(&self) -> Inspector<'_> {
        Inspector { sim: self }
    }

    /// The part of the [`inspector`](Self::inspector) that keeps or takes something, or runs Lua.
    pub fn inspector_mut(&mut self) -> InspectorMut<'_> {
        InspectorMut { sim: self }
    }
}

impl<'a> Inspector<'a> {
    pub(super) fn world(self) -> &'a World {
        &self.sim.state.world
    }

    pub(super) fn library(self) -> &'a Library {
        &self.sim.program.pack.library
    }

    pub(super) fn scenario(self) -> &'a Scenario {
        &self.sim.program.pack.scenario
    }
}

impl InspectorMut<'_> {
    /// Whether a Lua expression is true for an agent or, with `None`, for the rules. Whatever it changes is thrown away.
    pub fn holds(&mut self, agent: Option<AgentId>, code: &str) -> Result<bool, Problems> {
        self.sim.holds(agent, code).map_err(|why| Diagnostic::error(why).with_code(Code::RefusedInput).into())
    }

    /// Like [`holds`](Self::holds), but it gives the value, as a designer would write it.
    pub fn ask(&mut self, agent: Option<AgentId>, code: &str) -> Result<String, Problems> {
        self.sim.ask(agent, code).map_err(|why| Diagnostic::error(why).with_code(Code::RefusedInput).into())
    }
}
