//! Who is calling, and what they may do. An agent changes only itself, the rules change anything, and `metrics` nothing.

use crate::base::{AgentId, Random};
use crate::mind::{Actor, Context};
use crate::script::native::Native;
use crate::world::World;

pub const METRICS_MUST_NOT_CHANGE: &str = "`metrics` must not change the world; do this in the rules' `update`";
/// What any use of an agent's senses costs of a call's budget.
pub const SENSING_FUEL: usize = 20;

/// What the rules have in their hands.
pub struct RulesAccess<'a> {
    pub world: &'a mut World,
    pub random: &'a mut Random,
}

impl<'c> Native<'_, 'c> {
    #[inline]
    pub fn context(&mut self) -> Result<&mut Context<'c>, String> {
        let context = self.unsettled_context()?;
        context.settle();
        Ok(context)
    }

    /// Its level may not yet show the rules' last changes.
    #[inline]
    fn unsettled_context(&mut self) -> Result<&mut Context<'c>, String> {
        self.context.as_deref_mut().ok_or_else(|| {
            "there is no world yet while a script loads or a `stress` function is sampled; use this inside a callback"
                .into()
        })
    }

    #[inline]
    pub fn world(&mut self) -> Result<&World, String> {
        Ok(self.context()?.world())
    }

    /// The agent that a method was called on, which must be the one thinking.
    pub fn own_agent(&mut self) -> Result<AgentId, String> {
        let agent = self.agent(1)?;
        if self.context()?.me() == Some(agent) {
            return Ok(agent);
        }
        let method = self.stack.method_name();
        Err(format!("an agent can call `{method}` only on itself; send that agent a message instead"))
    }

    /// The agent that a member was used on, which the caller must be allowed to change.
    pub fn changeable_agent(&mut self) -> Result<AgentId, String> {
        let agent = self.agent(1)?;
        if self.context()?.may_change(agent) {
            return Ok(agent);
        }
        Err("an agent can be changed only by itself and by the rules, and not from `metrics`; send it a message instead"
            .into())
    }

    /// The agent whose senses are asked for. Only the rules may look through another's eyes.
    pub fn perceiving_agent(&mut self) -> Result<AgentId, String> {
        let agent = self.agent(1)?;
        self.stack.burn(SENSING_FUEL)?;
        if self.context()?.me().is_none_or(|me| me == agent) {
            return Ok(agent);
        }
        let method = self.stack.method_name();
        Err(format!(
            "an agent can use `{method}` only on itself; to learn whether it is seen, use `agent:seen_by(other)`"
        ))
    }

    /// An error unless the rules are setting a field.
    pub fn check_may_set(&mut self, field: &str) -> Result<(), String> {
        match self.context()?.actor {
            Actor::Rules { .. } => Ok(()),
            Actor::Metrics { .. } => Err(METRICS_MUST_NOT_CHANGE.into()),
            Actor::Agent { .. } => Err(format!("only the rules can set this `{field}`; use `agent:emit` to ask them")),
        }
    }

    /// An error unless the rules are calling.
    pub fn as_rules(&mut self) -> Result<RulesAccess<'_>, String> {
        self.context()?;
        self.as_builder()
    }

    /// Like `as_rules`, for changing the level without looking at it. It is then built once for many changes.
    pub fn as_builder(&mut self) -> Result<RulesAccess<'_>, String> {
        let stack = self.stack;
        match &mut self.unsettled_context()?.actor {
            Actor::Rules { world, random } => Ok(RulesAccess { world, random }),
            Actor::Metrics { .. } => Err(METRICS_MUST_NOT_CHANGE.into()),
            Actor::Agent { .. } => Err(format!(
                "only the rules can call `world:{}`; use `agent:emit` to ask them, or `agent:send` for a message",
                stack.method_name()
            )),
        }
    }
}
