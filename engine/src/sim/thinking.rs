//! The phase of a tick in which agents think. Each changes only its own mind, and leaves commands in an outbox.

use super::budgets::{Blocks, think_fuel};
use super::path_serving::path_service;
use super::program::Program;
use super::runtime::Runtime;
use super::schedule::{Turn, for_each_awake};
use super::script_access::{thinker, tick_context};
use super::state::State;
use super::think_rate::has_fallen_due;
use super::workers::Workers;
use crate::mind::{Mind, ObserverSettings, Outbox, TickContext};
use crate::script::Vm;
use crate::world::World;

/// What is left of a `think_budget` is handed on only if it is more than one part in this many. Each block that gets some
/// may go over by another think.
const LEAST_PART_HANDED_ON: usize = 4;

/// Returns an outbox for each block of agents, in their order.
pub fn think(state: &mut State, program: &Program, runtime: &Runtime, settings: ObserverSettings) -> Vec<Outbox> {
    let world = &state.world;
    let paths = path_service(world, program, &runtime.searches);
    let context = tick_context(program, &runtime.navigator, &state.sightings, &state.suspensions, settings);
    let context = TickContext { paths: paths.as_ref(), ..context };
    let block_size = Blocks::of(&program.pack.scenario, state.minds.len()).size;
    let mut outboxes: Vec<Outbox> = state.minds.chunks(block_size).map(|_| Outbox::default()).collect();
    let phase = ThinkPhase { world, context, workers: &runtime.workers, block_size };
    match think_fuel(&program.pack.scenario) {
        Some(budget) => phase.run_within(budget, &mut state.minds, &mut outboxes),
        None => phase.run_for_all(&mut state.minds, &mut outboxes),
    }
    outboxes
}

struct ThinkPhase<'a> {
    world: &'a World,
    context: TickContext<'a>,
    workers: &'a Workers,
    block_size: usize,
}

impl ThinkPhase<'_> {
    fn run_for_all(&self, minds: &mut [Mind], outboxes: &mut [Outbox]) {
        let Self { world, context, .. } = *self;
        self.workers.for_each_block(minds, self.block_size, outboxes, |first_row, minds, vm, outbox| {
            for_each_awake(world, first_row, minds, |turn, id, mind| match turn {
                Turn::Think => {
                    let (mut thinker, tree) = thinker(context, world, id, mind, vm, outbox);
                    thinker.think(tree);
                }
                Turn::KeepMessagesWaiting => outbox.usage.backlog += mind.tree.inbox.len(),
            });
        });
    }

    /// Each block has a share by its size. What the idle ones leave then goes to those that had to put agents off.
    fn run_within(&self, budget: usize, minds: &mut [Mind], outboxes: &mut [Outbox]) {
        let for_each_agent = budget / minds.len().max(1);
        self.workers.for_each_block(minds, self.block_size, outboxes, |first_row, minds, vm, outbox| {
            self.line_up(first_row, minds, outbox);
            self.serve_line(for_each_agent * minds.len(), first_row, minds, vm, outbox);
        });

        let left = budget.saturating_sub(outboxes.iter().map(|outbox| outbox.usage.callback_fuel).sum());
        let put_off: usize = outboxes.iter().map(|outbox| outbox.usage.waiting_rows.len()).sum();
        if put_off > 0 && left > budget / LEAST_PART_HANDED_ON {
            self.workers.for_each_block(minds, self.block_size, outboxes, |first_row, minds, vm, outbox| {
                self.serve_line(left / put_off * outbox.usage.waiting_rows.len(), first_row, minds, vm, outbox);
            });
        }
        for usage in outboxes.iter_mut().map(|outbox| &mut outbox.usage) {
            usage.backlog += usage.waiting_rows.iter().map(|&row| minds[row].tree.inbox.len()).sum::<usize>();
        }
    }

    /// Lists the agents of a block that are due. Those who have waited longest go first.
    fn line_up(&self, first_row: usize, minds: &[Mind], outbox: &mut Outbox) {
        let world = self.world;
        let usage = &mut outbox.usage;
        for (row, mind) in (first_row..).zip(minds) {
            let body = &world.state.bodies[row];
            let has_fallen_due = || has_fallen_due(world, world.id_at(row), body, mind.tree.last_think);
            // One that sleeps is listed as well, since a run that has just been loaded does not know who does.
            if body.alive && (mind.tree.root.is_none() || has_fallen_due()) {
                usage.waiting_rows.push(row);
            } else {
                usage.backlog += mind.tree.inbox.len();
            }
        }
        usage.waiting_rows.sort_by_key(|row| minds[row - first_row].tree.last_think);
    }

    /// Lets those who wait think, until their callbacks have used so much more `fuel`. The rest stay due.
    fn serve_line(&self, fuel: usize, first_row: usize, minds: &mut [Mind], vm: &mut Vm, outbox: &mut Outbox) {
        let world = self.world;
        let most_fuel = outbox.usage.callback_fuel.saturating_add(fuel);
        let mut line = std::mem::take(&mut outbox.usage.waiting_rows).into_iter();
        while outbox.usage.callback_fuel <= most_fuel
            && let Some(row) = line.next()
        {
            let id = world.id_at(row);
            let mind = &mut minds[row - first_row];
            if mind.sleeps_on(world, id) {
                mind.tree.last_think = world.state.tick;
            } else {
                let (mut thinker, tree) = thinker(self.context, world, id, mind, vm, outbox);
                thinker.think(tree);
            }
        }
        outbox.usage.waiting_rows = line.collect();
    }
}
