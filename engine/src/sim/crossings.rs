//! Giving out turns on links, and landing those who are across. It is part of the apply phase, so it goes in one order.

use super::state::State;
use crate::base::AgentId;
use crate::locomotion::CrossStage;
use crate::world::{Crossing, Passage};

/// An agent that waits for a link. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiter {
    since: u64,
    agent: AgentId,
    passage: Passage,
}

pub fn settle_crossings(state: &mut State) {
    if state.world.level.links.is_empty() {
        return;
    }
    for (agent, crossing) in state.world.state.crossings.clone() {
        end_if_over(state, agent, crossing);
    }
    for Waiter { agent, passage, .. } in waiters(state) {
        let world = &mut state.world;
        let may_use = world.is_open_to(passage, Some(world.group_of(agent))) && world.is_at_entry(agent, passage);
        if may_use && world.has_room_on(passage.link) {
            world.get_on(agent, passage);
            set_stage(state, agent, CrossStage::OnLink);
        }
    }
    state.world.index();
}

/// The clock takes an agent all the way across, whatever becomes of its drive. A link's `run` that ends early leaves it
/// where it is.
fn end_if_over(state: &mut State, agent: AgentId, crossing: Crossing) {
    let cross = state.mind_mut(agent).data.motor.pending_cross();
    let stage = cross.filter(|cross| cross.passage == crossing.passage).map(|cross| cross.stage);
    let is_held = matches!(stage, Some(CrossStage::OnLink | CrossStage::Landing));
    let is_across = crossing.until.map_or(stage == Some(CrossStage::Landing), |until| until <= state.tick());
    if !state.world.link(crossing.passage.link).present || (crossing.until.is_none() && !is_held) {
        state.world.get_off(agent);
    } else if is_across {
        state.world.land(agent);
        if stage.is_some() {
            set_stage(state, agent, CrossStage::Across);
        }
    }
}

/// In the order in which they go. One that was taken off a link, as by `world:move`, waits again.
fn waiters(state: &mut State) -> Vec<Waiter> {
    let mut waiters = Vec::new();
    for (&agent, mind) in state.world.state.roster.ids().iter().zip(&mut state.minds) {
        if let Some(cross) = mind.data.motor.pending_cross()
            && state.world.crossing_of(agent).is_none()
        {
            cross.stage = CrossStage::Waiting;
            waiters.push(Waiter { since: cross.since, agent, passage: cross.passage });
        }
    }
    waiters.sort_unstable();
    waiters
}

fn set_stage(state: &mut State, agent: AgentId, stage: CrossStage) {
    if let Some(cross) = state.mind_mut(agent).data.motor.pending_cross() {
        cross.stage = stage;
    }
}
