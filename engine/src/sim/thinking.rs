//! The phase of a tick in which agents think. Each changes only its own mind, and leaves commands in an outbox.

use super::budgets::{Blocks, think_fuel};
use super::path_serving::path_service;
use super::program::Program;
use super::runtime::Runtime;
use super::schedule::{Turn, for_each_awake};
use super::script_access::{thinker, tick_context};
use super::state::State;
use super::think_rate::has_fallen_due;
use crate::mind::{Mind, ObserverSettings, Outbox, TickContext};
use crate::script::Vm;
use crate::world::World;

/// Returns an outbox for each block of agents, in their order.
pub fn think(state: &mut State, program: &Program, runtime: &Runtime, settings: ObserverSettings) -> Vec<Outbox> {
    let world = &state.world;
    let paths = path_service(world, program, &runtime.searches);
    let context = tick_context(program, &runtime.navigator, &state.sightings, &state.suspensions, settings);
    let context = TickContext { paths: paths.as_ref(), ..context };
    let blocks = Blocks::of(&program.pack.scenario, state.minds.len());
    let budget = think_fuel(&program.pack.scenario);
    let agents = state.minds.len();
    runtime.workers.for_each_block(&mut state.minds, blocks.size, |first_row, minds, vm, outbox| {
        if let Some(budget) = budget {
            let share = budget / agents * minds.len();
            return think_within(share, context, world, first_row, minds, vm, outbox);
        }
        for_each_awake(world, first_row, minds, |turn, id, mind| match turn {
            Turn::Think => {
                let (mut thinker, tree) = thinker(context, world, id, mind, vm, outbox);
                thinker.think(tree);
            }
            Turn::KeepMessagesWaiting => outbox.usage.backlog += mind.tree.inbox.len(),
        });
    })
}

/// Those who have waited longest go first, until the block's callbacks have used its `share` of fuel. The rest stay due.
fn think_within(
    share: usize,
    context: TickContext,
    world: &World,
    first_row: usize,
    minds: &mut [Mind],
    vm: &mut Vm,
    outbox: &mut Outbox,
) {
    let mut waiting: Vec<(usize, &mut Mind)> = (first_row..).zip(minds).collect();
    waiting.sort_by_key(|(_, mind)| mind.tree.last_think);
    for (row, mind) in waiting {
        let id = world.id_at(row);
        let body = &world.state.bodies[row];
        let is_due = body.alive && (mind.tree.root.is_none() || has_fallen_due(world, id, body, mind.tree.last_think));
        // One that sleeps is put off as well, since a run that has just been loaded does not know who does.
        if !is_due || outbox.usage.callback_fuel > share {
            outbox.usage.backlog += mind.tree.inbox.len();
            if is_due && mind.tree.root.is_some() {
                let wait = world.state.tick.saturating_sub(mind.tree.last_think);
                outbox.usage.longest_think_wait = outbox.usage.longest_think_wait.max(wait);
            }
        } else if mind.sleeps_on(world, id) {
            mind.tree.last_think = world.state.tick;
        } else {
            let (mut thinker, tree) = thinker(context, world, id, mind, vm, outbox);
            thinker.think(tree);
        }
    }
}
