//! Asking for a path that the agent is willing to wait for.
//!
//! Each block of agents has a share of the tick's budget, which its agents use in order. A request that needs more than
//! is left goes into the queue, and the agent asks again when it has been given a turn.

use super::context::Context;
use super::path_usage::PathAsk;
use crate::base::AgentId;
use crate::nav::{FREE_WORK, PathAllowance};
use crate::world::{PathRequest, PathStage, Target};

/// The agent must wait for `@planned`, and then ask again.
pub struct MustWait;

impl Context<'_> {
    /// Runs `find` for a path from where `agent` is. Outside a tick, and for anyone but the agent that is thinking, it
    /// is given no allowance and so always answers.
    pub fn ask_for_path<T>(
        &mut self,
        agent: AgentId,
        target: Target,
        find: impl FnOnce(&Self, Option<&PathAllowance>) -> T,
    ) -> Result<T, MustWait> {
        let Some(service) = self.tick_context.paths.filter(|_| self.me() == Some(agent)) else {
            return Ok(find(self, None));
        };
        let world = self.world();
        let request = world.state.path_queue.requests.get(&agent);
        let for_this_target = request.filter(|request| request.target == target);
        let turn = request.filter(|request| request.has_turn());
        let has_just_asked = self.outbox.paths.just_asked_by(agent).is_some_and(|ask| ask.target == target);
        if has_just_asked || (for_this_target.is_some() && turn.is_none()) {
            return Err(MustWait);
        }
        let work = match turn {
            Some(request) if request.is_unlimited() => usize::MAX,
            // Taking a very long path may need more than a whole tick's budget.
            Some(&PathRequest { stage: PathStage::Turn { work, .. }, .. }) => {
                service.turn.saturating_add(work as usize)
            }
            _ => service.share.saturating_sub(self.outbox.paths.of_share),
        };
        let has_turn = turn.is_some();
        let awaited = for_this_target.map_or(&[][..], |request| &request.searches);
        let mut allowance = PathAllowance::new(work, world.body(agent).group, service.searches, awaited);
        if work == 0 && self.outbox.paths.asks.last().is_some_and(|ask| ask.target == target) {
            allowance = allowance.in_a_rush();
        }
        let found = find(self, Some(&allowance));
        let used = allowance.used();
        let overrun = allowance.into_overrun();

        let usage = &mut self.outbox.paths;
        if has_turn {
            usage.in_turns += used;
        } else {
            usage.of_share += used.saturating_sub(FREE_WORK);
        }
        let Some(overrun) = overrun else { return Ok(found) };
        usage.asks.push(PathAsk { agent, target, overrun });
        Err(MustWait)
    }
}
