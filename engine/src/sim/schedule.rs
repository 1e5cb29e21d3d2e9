//! The order in which a tick goes through the agents, and what it fetches from memory ahead of them.
//!
//! In a large run, most of a tick would otherwise be spent waiting for memory. Nothing here changes a result.

use std::ops::Range;

use super::think_rate::is_due;
use super::workers::Share;
use crate::base::{AgentId, prefetch, set_bits};
use crate::geometry::GridPart;
use crate::locomotion::Flocking;
use crate::mind::Mind;
use crate::nav::Navigator;
use crate::sense::Sightings;
use crate::world::{Body, World};

/// Agents whose trees are fetched together before they think. Each has a bit in a `u64`.
const BATCH: usize = 32;
/// Metres within which a thinker's neighbours are fetched too.
const NEIGHBORHOOD: f32 = 15.0;
/// Metres within which the walls around a mover are fetched.
const WALL_REACH: f32 = 1.0;
/// Agents between asking for one's memory and seeing whether it wakes.
const WAKING_LOOKAHEAD: usize = 8;
/// Movers between asking for some memory and following the pointers in it.
const STAGGER: usize = 2;

/// Why an agent needs attention in the think phase.
pub enum Turn {
    Think,
    /// It has messages, but this is not one of the ticks in which it thinks.
    KeepMessagesWaiting,
}

/// Visits, in order, those of a block of agents that have a turn in this tick. The rest are asleep, or not due.
#[inline(always)]
pub fn for_each_awake(
    world: &World,
    first_row: usize,
    minds: &mut [Mind],
    mut visit: impl FnMut(Turn, AgentId, &mut Mind),
) {
    let mut batches = minds.chunks_mut(BATCH).zip((first_row..).step_by(BATCH)).peekable();
    while let Some((minds, first_row)) = batches.next() {
        let ids = &world.state.roster.ids()[first_row..][..minds.len()];
        let bodies = &world.state.bodies[first_row..][..minds.len()];
        let mut awake = 0u64;
        let mut waiting = 0u64;
        let next_minds: &[Mind] = batches.peek().map_or(&[], |(next, _)| next);
        for at in 0..minds.len() {
            let ahead = at + WAKING_LOOKAHEAD;
            if world.is_large()
                && let Some(mind) = minds.get(ahead).or_else(|| next_minds.get(ahead - minds.len()))
            {
                prefetch_for_waking(world, mind, &world.state.bodies[first_row + ahead]);
            }
            let mind = &mut minds[at];
            if !bodies[at].alive || (mind.tree.root.is_some() && !is_due(world, ids[at], &bodies[at])) {
                waiting |= u64::from(!mind.tree.inbox.is_empty()) << at;
            } else if mind.sleeps_on(world, ids[at]) {
                mind.tree.last_think = world.state.tick;
            } else {
                awake |= 1 << at;
            }
        }
        if world.is_large() {
            for depth in 0..Mind::PREFETCHED_LEVELS {
                for at in set_bits(awake) {
                    prefetch_for_thinking(world, first_row + at, &minds[at], depth);
                }
            }
        }
        for at in set_bits(awake | waiting) {
            let turn = if awake >> at & 1 == 1 { Turn::Think } else { Turn::KeepMessagesWaiting };
            visit(turn, ids[at], &mut minds[at]);
        }
    }
}

#[inline(always)]
fn prefetch_for_waking(world: &World, mind: &Mind, body: &Body) {
    prefetch(&mind.tree);
    prefetch(body);
    // Walkers sleep on their drives' signals, and those that are not solid mostly have none.
    if world.has_solid_bodies {
        prefetch(&mind.data.motor.drives);
    }
}

#[inline]
fn prefetch_for_thinking(world: &World, row: usize, mind: &Mind, depth: usize) {
    mind.prefetch(depth);
    if depth == 0 {
        prefetch(&world.state.profiles[row]);
    }
    if depth < 2 && world.has_walls {
        let body = &world.state.bodies[row];
        let part = if depth == 0 { GridPart::Index } else { GridPart::Items };
        world.floor(body.floor).crowd.prefetch(
            body.position,
            world.group(body.group).sight_range.min(NEIGHBORHOOD),
            part,
        );
    }
}

/// What the order of moving depends on.
pub struct MoveOrder<'a> {
    pub world: &'a World,
    pub navigator: &'a Navigator,
    pub flocking: &'a Flocking,
    /// Whether much of some floor is near a wall.
    pub is_among_walls: bool,
    /// Whether movers look at the walls or bodies around them. In cell order, they find those in the cache. Movers
    /// that do not are faster in the order of their rows.
    pub needs_surroundings: bool,
}

/// Calls `advance` for each living agent of a share, and stores the body that it returns.
#[inline(always)]
pub fn for_each_in_cell_order(
    order: &MoveOrder,
    share: Share,
    mut advance: impl FnMut(AgentId, &mut Mind, &mut Sightings) -> Body,
) {
    let Share { first_row, minds, sightings, moved } = share;
    let world = order.world;
    let ids = &world.state.roster.ids()[first_row..];
    let bodies = &world.state.bodies[first_row..];
    let turns = order.turns(first_row..first_row + minds.len());
    let is_large = world.is_large();
    for (turn, &at) in turns.iter().enumerate() {
        if is_large && let Some(coming) = turns.get(turn..=turn + 3 * STAGGER) {
            // The furthest has its own memory fetched, and the nearer ones what that points to.
            let [near, middle, far] = [1, 2, 3].map(|stage| coming[stage * STAGGER] as usize);
            order.flocking.prefetch(world, ids[far]);
            if order.needs_surroundings {
                prefetch(&minds[far]);
                prefetch(&bodies[far]);
                prefetch(&moved[far]);
                minds[middle].data.prefetch_for_moving();
            } else {
                prefetch(&minds[far].data.motor);
            }
            if order.is_among_walls {
                order.prefetch_surroundings(&minds[middle], &bodies[middle], GridPart::Index);
                order.prefetch_surroundings(&minds[near], &bodies[near], GridPart::Items);
            }
        }
        let at = at as usize;
        moved[at] = advance(ids[at], &mut minds[at], &mut sightings[at]);
    }
}

impl MoveOrder<'_> {
    /// The living among some rows, counted from the first of those.
    fn turns(&self, rows: Range<usize>) -> Vec<u32> {
        let world = self.world;
        // Every candidate is written, and only the count depends on it, which spares a branch that cannot be predicted.
        let mut turns = vec![0; rows.len() + 1];
        let mut count = 0;
        let mut offer = |at: u32, is_wanted: bool| {
            turns[count] = at;
            count += usize::from(is_wanted);
        };
        if self.needs_surroundings {
            for floor in &world.floors {
                for row in floor.crowd.order() {
                    let at = row.wrapping_sub(rows.start as u32);
                    offer(at, (at as usize) < rows.len());
                }
            }
        } else if world.removed_count() == 0 {
            for at in 0..rows.len() as u32 {
                offer(at, true);
            }
        } else {
            for (at, body) in world.state.bodies[rows].iter().enumerate() {
                offer(at as u32, body.alive);
            }
        }
        turns.truncate(count);
        turns
    }

    #[inline]
    fn prefetch_surroundings(&self, mind: &Mind, body: &Body, part: GridPart) {
        self.world.floor(body.floor).level.sides.prefetch(body.position, WALL_REACH, part);
        if mind.tree.last_think == self.world.state.tick && mind.data.visits.is_some() {
            self.navigator.roadmap().prefetch(body.location(), part);
        }
    }
}
