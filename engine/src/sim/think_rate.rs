//! The ticks in which an agent is due to think. Those of a group are spread evenly over the ticks.

use crate::base::AgentId;
use crate::world::{Body, World};

#[inline]
pub fn is_due(world: &World, id: AgentId, body: &Body) -> bool {
    has_fallen_due(world, id, body, world.state.tick - 1)
}

/// Whether it was due in any tick after `since`, up to and including this one.
#[inline]
pub fn has_fallen_due(world: &World, id: AgentId, body: &Body, since: u64) -> bool {
    let thinks_per_tick = world.constants(body.group).thinks_per_tick;
    let thinks_by = |tick: u64| ((tick + u64::from(id.0) + 1) as i64 as f64 * thinks_per_tick + 1e-9) as i64;
    since < world.state.tick && (thinks_per_tick >= 1.0 || thinks_by(world.state.tick) != thinks_by(since))
}

/// The first tick after `since` in which it is due. Rounding may put that out by one, so it is only for reports.
pub fn first_due_after(world: &World, id: AgentId, body: &Body, since: u64) -> u64 {
    let thinks_per_tick = world.constants(body.group).thinks_per_tick.min(1.0);
    let stagger = u64::from(id.0) + 1;
    let thinks = ((since + stagger) as f64 * thinks_per_tick + 1e-9).floor();
    (((thinks + 1.0) / thinks_per_tick - 1e-9).ceil() as u64).saturating_sub(stagger)
}
