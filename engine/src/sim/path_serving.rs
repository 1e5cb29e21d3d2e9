//! The phase of a tick that serves the agents who wait for paths.
//!
//! The agents find most paths as they think, out of a share of the tick's budget. Searches for those who wait get
//! whatever the thinks and the claims have left. Then as many agents are given a turn as half of the next tick has room for.

use super::budgets::{Blocks, path_fuel};
use super::path_searches::Searches;
use super::program::Program;
use super::runtime::Runtime;
use super::state::State;
use crate::mind::{Outbox, PathAsk, PathService};
use crate::nav::SharedSearch;
use crate::world::{PathQueue, PathRequest, PathStage, World};

/// The blocks of a large run get one part in this many of the budget between them. A run of one block gets it all.
const PART_FOR_BLOCKS: usize = 8;
/// Searches get at least one part in this many, however much else has been used.
const LEAST_PART_FOR_SEARCHES: usize = 8;
/// What the rest of a think costs, in which an agent asks in vain or has its turn.
const TURN_FUEL: usize = 5000;
/// Of the searches that nobody waits for, so many are kept for so many seconds, for others with the same goal.
const MOST_KEPT: usize = 4;
const KEPT_SECONDS: f64 = 60.0;

/// What all the agents have spent on paths in a think phase, and what they could not afford.
#[derive(Default)]
pub struct PathDemand {
    spent: usize,
    asks: Vec<PathAsk>,
}

impl PathDemand {
    pub fn take_from(outboxes: &mut [Outbox]) -> Self {
        let mut demand = Self::default();
        for outbox in outboxes {
            demand.spent += outbox.paths.of_share + outbox.paths.in_turns;
            demand.asks.append(&mut outbox.paths.asks);
        }
        demand
    }
}

/// `None` if the budget is infinite.
pub fn path_service<'a>(world: &World, program: &Program, searches: &'a [SharedSearch]) -> Option<PathService<'a>> {
    let agents = world.state.bodies.len();
    let blocks = Blocks::of(&program.pack.scenario, agents).count;
    let budget = path_fuel(&program.pack.scenario, agents);
    let service = PathService { share: budget / blocks.min(PART_FOR_BLOCKS) / blocks, turn: budget, searches };
    program.pack.scenario.path_budget.is_finite().then_some(service)
}

/// Makes the runtime's searches those that the state has records of. That is work only after a load or a rewind.
pub fn restore_searches(world: &World, runtime: &mut Runtime) {
    let mut earlier = std::mem::take(&mut runtime.searches);
    for record in &world.state.path_queue.searches {
        let same = earlier.iter().position(|search| search.serial == record.serial);
        let search = runtime.navigator.shared_search(world, record, same.map(|index| earlier.remove(index)));
        runtime.searches.push(search);
    }
}

pub fn serve_path_queue(state: &mut State, program: &Program, runtime: &mut Runtime, demand: PathDemand) {
    let queue = &state.world.state.path_queue;
    if demand.asks.is_empty() && queue.requests.is_empty() && queue.searches.is_empty() {
        return;
    }
    restore_searches(&state.world, runtime);
    let mut queue = std::mem::take(&mut state.world.state.path_queue);
    let now = state.tick();
    let thinks = demand.asks.len() + queue.requests.values().filter(|request| request.has_turn()).count();
    let spent = demand.spent + thinks * TURN_FUEL + queue.choosing.fuel_in(now);
    for ask in demand.asks {
        file(&mut queue, ask, now);
    }
    queue.requests.retain(|&agent, request| {
        let is_alive = state.world.find_body(agent).is_some_and(|body| body.alive);
        is_alive && !matches!(request.stage, PathStage::Turn { given, .. } if state.mind(agent).tree.last_think > given)
    });

    let world = &state.world;
    let budget = path_fuel(&program.pack.scenario, world.state.bodies.len());
    let PathQueue { requests, searches: records, last_serial, .. } = &mut queue;
    let mut requests: Vec<&mut PathRequest> = requests.values_mut().collect();
    requests.sort_by_key(|request| request.serial);
    let work = budget.saturating_sub(spent).max(budget / LEAST_PART_FOR_SEARCHES);
    let Runtime { navigator, searches, .. } = runtime;
    Searches { world, navigator, requests: &mut requests, records, searches, last_serial }.serve(work);
    give_turns(&mut requests, budget / 2, now);
    drop_unwanted_searches(&mut queue, world);
    state.world.state.path_queue = queue;
}

/// An agent that has asked before keeps its place.
fn file(queue: &mut PathQueue, PathAsk { agent, target, overrun }: PathAsk, now: u64) {
    let stage = if overrun.leg.is_some() { PathStage::Queued } else { PathStage::Ready { work: overrun.work as u64 } };
    let fresh = PathRequest { serial: 0, since: now, target, leg: overrun.leg, searches: Vec::new(), tries: 0, stage };
    let request = match queue.requests.remove(&agent) {
        None => PathRequest { serial: queue.last_serial.advance(), ..fresh },
        Some(old) => PathRequest {
            serial: old.serial,
            since: old.since,
            searches: if old.target == target { old.searches } else { Vec::new() },
            tries: old.tries.saturating_add(1),
            ..fresh
        },
    };
    queue.requests.insert(agent, request);
}

/// The first that is ready always gets one, however much it needs.
fn give_turns(requests: &mut [&mut PathRequest], room: usize, now: u64) {
    let mut given = 0usize;
    for request in requests {
        let PathStage::Ready { work } = request.stage else { continue };
        let with_this = given.saturating_add(work as usize).saturating_add(TURN_FUEL);
        if given > 0 && with_this > room {
            return;
        }
        given = with_this;
        request.stage = PathStage::Turn { given: now, work };
    }
}

fn drop_unwanted_searches(queue: &mut PathQueue, world: &World) {
    let now = world.state.tick;
    let mut wanted: Vec<u64> = queue.requests.values().flat_map(|request| request.searches.iter().copied()).collect();
    wanted.sort_unstable();
    let mut room = MOST_KEPT;
    queue.searches.reverse();
    queue.searches.retain_mut(|record| {
        if wanted.binary_search(&record.serial).is_ok() {
            record.last_wanted = now;
            return true;
        }
        let is_kept =
            record.aim.is_none() && room > 0 && world.seconds_since(record.last_wanted.min(now)) < KEPT_SECONDS;
        room -= usize::from(is_kept);
        is_kept
    });
    queue.searches.reverse();
}
