//! The phase of a tick in which agents think. Each changes only its own mind, and leaves commands in an outbox.

use super::program::Program;
use super::runtime::Runtime;
use super::schedule::{Turn, for_each_awake};
use super::script_access::{thinker, tick_context};
use super::state::State;
use crate::mind::{ObserverSettings, Outbox};

/// Returns an outbox for each block of agents, in their order.
pub fn think(state: &mut State, program: &Program, runtime: &Runtime, settings: ObserverSettings) -> Vec<Outbox> {
    let context = tick_context(program, &runtime.navigator, &state.sightings, &state.suspensions, settings);
    let world = &state.world;
    runtime.workers.for_each_block(&mut state.minds, |first_row, minds, vm, outbox| {
        for_each_awake(world, first_row, minds, |turn, id, mind| match turn {
            Turn::Think => {
                let (mut thinker, tree) = thinker(context, world, id, mind, vm, outbox);
                thinker.think(tree);
            }
            Turn::KeepMessagesWaiting => outbox.usage.backlog += mind.tree.inbox.len(),
        });
    })
}
