//! Forgetting removed agents that nothing refers to, so that they cost no time, no memory and no room in a save.
//!
//! A removed agent keeps its row for as long as a stored value holds its handle, so a script can never tell. Its
//! learning goes into a pool. When this happens follows from the state alone, so it is the same in every replay.

use super::observer::Observer;
use super::program::Program;
use super::references::for_each_agent_in;
use super::shared_learning::add_to_pools;
use super::state::State;
use crate::base::AgentId;
use crate::sense::Sightings;
use crate::world::retain_rows;

/// So many of those removed last keep their body and profile regardless, since a game may still ask about them.
const KEPT_FOR_THE_HOST: usize = 32;
/// Looking for references reads the whole state, so it waits for this many removals, or for an eighth of all rows.
const SMALLEST_BATCH: usize = 16;
/// Ticks between looks at removed agents that were kept, in case their handles have been dropped since.
const RECHECK_EVERY: u64 = 1000;

/// It is called before a tick, so a game can read all those that the last tick removed, however many they are.
pub fn forget_if_due(state: &mut State, program: &Program, observer: &mut Observer) {
    let enough = KEPT_FOR_THE_HOST + SMALLEST_BATCH.max(state.minds.len() / 8);
    let many_are_new = state.world.state.recently_removed.len() >= enough;
    let many_were_kept = state.tick().is_multiple_of(RECHECK_EVERY) && state.world.removed_count() >= enough;
    if many_are_new || many_were_kept {
        forget_unreferenced(state, program, observer);
    }
}

fn forget_unreferenced(state: &mut State, program: &Program, observer: &mut Observer) {
    let mut kept = referenced_rows(state);
    for row in (0..kept.len()).filter(|&row| !kept[row]) {
        add_to_pools(&mut state.forgotten_learning, &state.minds[row], &program.pack.scenario);
        state.minds[row].data.experience = Default::default();
        state.sightings[row] = Sightings::default();
    }

    let recent = &mut state.world.state.recently_removed;
    *recent = recent.split_off(recent.len().saturating_sub(KEPT_FOR_THE_HOST));
    for &agent in &state.world.state.recently_removed {
        kept[state.world.row(agent)] = true;
    }

    state.world.retain_agents(&kept);
    retain_rows(&mut state.minds, &kept);
    retain_rows(&mut state.sightings, &kept);
    observer.retain_agents(&kept, &state.world);
}

/// By row: whether the agent is alive, or can be reached from the rules or from an agent that is.
///
/// A sighting does not count, since a script can get at one only by way of the agent's handle.
fn referenced_rows(state: &State) -> Vec<bool> {
    let world = &state.world;
    let mut reached: Vec<bool> = world.state.bodies.iter().map(|body| body.alive).collect();
    let mut pending: Vec<usize> = (0..reached.len()).filter(|&row| reached[row]).collect();
    let mut reach = |agent: AgentId, pending: &mut Vec<usize>| {
        let row = world.row(agent);
        if reached.get(row) == Some(&false) {
            reached[row] = true;
            pending.push(row);
        }
    };
    let shared = (&state.rules, &world.state.changes, &world.state.items, &world.state.public);
    for_each_agent_in(&shared, |agent| reach(agent, &mut pending));
    while let Some(row) = pending.pop() {
        let stored = (&world.state.bodies[row], &world.state.profiles[row], &state.minds[row]);
        for_each_agent_in(&stored, |agent| reach(agent, &mut pending));
    }
    reached
}
