//! The phase of a tick in which every agent senses and moves. Each reads only where the others were.

use std::sync::Mutex;

use glam::Vec2;

use super::host_bodies;
use super::program::Program;
use super::runtime::Runtime;
use super::schedule::{MoveOrder, for_each_in_cell_order};
use super::state::State;
use super::workers::{MANY_AGENTS, Share, Workers};
use crate::base::AgentId;
use crate::locomotion::{DriveKind, Motor, MoveTiming, Subject, allows_gliding, direct_crowd, is_time_to_direct};
use crate::mind::{AgentData, Mind};
use crate::nav::Navigator;
use crate::sense::Sightings;
use crate::world::{Body, Floor, Remember, Selector, Target, World};

const NO_PANIC: &str = "no worker has panicked";

/// An agent that takes all of a tick's short moves, while others glide.
struct Stepper {
    id: AgentId,
    /// What its flock drives came to as the tick began.
    flocking: Option<Vec2>,
}

pub fn sense_and_move(state: &mut State, program: &Program, runtime: &mut Runtime) {
    let origins = host_bodies::origins(state);
    let mut steppers: Option<Vec<Stepper>> = None;
    for move_in_tick in 0..state.world.moves_per_tick {
        if is_time_to_direct(&state.world, move_in_tick) {
            give_out_turns(state, &runtime.workers);
        }
        match &steppers {
            Some(steppers) => move_steppers(state, steppers, move_in_tick),
            None => steppers = move_once(state, program, runtime, move_in_tick),
        }
        let is_last = move_in_tick + 1 == state.world.moves_per_tick;
        if !origins.is_empty() && is_last {
            host_bodies::put_back(&mut state.world, &origins);
        }
        // Those that have glided are already where the tick ends, so the others go on seeing all as it began.
        if steppers.is_none() || is_last {
            runtime.workers.with_threads(state.minds.len() >= MANY_AGENTS, |threaded| state.world.index_on(threaded));
        }
        state.world.swing_doors();
    }
}

fn move_steppers(state: &mut State, steppers: &[Stepper], move_in_tick: u32) {
    let world = &state.world;
    let timing = MoveTiming { move_in_tick, follows_think: false, glides: false };
    let advance =
        |&Stepper { id, flocking }| state.minds[world.row(id)].data.motor.advance(world, id, flocking, timing);
    let moved: Vec<Body> = steppers.iter().map(advance).collect();
    for (stepper, body) in steppers.iter().zip(moved) {
        let row = state.world.row(stepper.id);
        state.world.bodies_mut()[row] = body;
    }
}

/// Decides who goes first at each narrow way.
fn give_out_turns(state: &mut State, workers: &Workers) {
    let world = &state.world;
    let motor_of = |id: AgentId| &state.minds[world.row(id)].data.motor;
    let mut turns = workers.with_threads(world.is_large(), |threaded| direct_crowd(world, threaded, motor_of));
    for (id, mind) in world.state.roster.ids().iter().zip(&mut state.minds) {
        let turn = turns.remove(id);
        // Few agents have one, and a mind that is only read costs less than one that is written to.
        if turn.is_some() || mind.data.motor.turn.is_some() {
            mind.data.motor.turn = turn.map(Box::new);
        }
    }
}

/// Agents that have just thought also sense, before they move. If any has glided, this returns those that have not.
fn move_once(state: &mut State, program: &Program, runtime: &mut Runtime, move_in_tick: u32) -> Option<Vec<Stepper>> {
    let Runtime { workers, navigator, moved, flocking, .. } = runtime;
    let world = &state.world;
    world.copy_removed_bodies(moved);

    let motor_of = |id: AgentId| &state.minds[world.row(id)].data.motor;
    workers.with_threads(world.is_large(), |threaded| flocking.prepare(world, threaded, motor_of));

    let remember = &program.pack.library.remember[..];
    let anyone_remembers = remember.iter().any(|group| *group != Remember::default());
    let is_open = |floor: &Floor| !floor.level.has_cover() || floor.level.open_ground().is_mostly_open;
    let is_among_walls = !world.floors.iter().all(is_open);
    let looks_at_others = remember.iter().any(|group| group.sightings) || world.has_solid_bodies;
    let order =
        MoveOrder { world, navigator, flocking, is_among_walls, needs_surroundings: is_among_walls || looks_at_others };
    let may_glide = move_in_tick == 0 && allows_gliding(world);
    let steppers = Mutex::new(Vec::new());
    let everyone = Share { first_row: 0, minds: &mut state.minds, sightings: &mut state.sightings, moved };
    workers.for_each_share(everyone, |share| {
        let mut own_steppers = Vec::new();
        for_each_in_cell_order(&order, share, |id, mind, sightings| {
            let follows_think = move_in_tick == 0 && mind.tree.last_think == world.state.tick;
            if follows_think {
                let remember =
                    if anyone_remembers { remembered_by(world, id, mind, remember) } else { Remember::default() };
                record_sightings(world, id, &mind.data.motor, remember, sightings);
                update_maps(world, order.navigator, id, remember, &mut mind.data);
            }
            let motor = &mut mind.data.motor;
            let glides = may_glide && motor.glides(world, id);
            let flocking = if may_glide && !glides {
                let flocking = order.flocking.sure_push_on(world, id, motor);
                own_steppers.push(Stepper { id, flocking });
                flocking
            } else {
                order.flocking.push_on(world, id, motor)
            };
            motor.advance(world, id, flocking, MoveTiming { move_in_tick, follows_think, glides })
        });
        steppers.lock().expect(NO_PANIC).append(&mut own_steppers);
    });

    let steppers = steppers.into_inner().expect(NO_PANIC);
    let has_glided = may_glide && steppers.len() < world.state.bodies.len() - world.removed_count();
    std::mem::swap(state.world.bodies_mut(), moved);
    has_glided.then_some(steppers)
}

/// An agent that has joined another group goes on running the scripts of the one that it was placed as, so both count.
#[inline]
fn remembered_by(world: &World, id: AgentId, mind: &Mind, by_group: &[Remember]) -> Remember {
    let joined = by_group[world.body(id).group.index()];
    let placed_as = by_group[mind.tree.root_group.index()];
    Remember { sightings: joined.sightings || placed_as.sightings, visits: joined.visits || placed_as.visits }
}

/// Notes where the agents in sight are: all of them if it remembers sightings, and else those that it watches.
#[inline]
fn record_sightings(world: &World, id: AgentId, motor: &Motor, remember: Remember, sightings: &mut Sightings) {
    let eye = || motor.eye(world, id);
    if remember.sightings {
        sightings.record(world, eye().visible(&Selector::Anyone));
    }
    for drive in &motor.drives {
        match &drive.kind {
            DriveKind::Watch(Subject::Target(target @ Target::Agent(other))) if eye().sees(*target) => {
                sightings.record(world, [*other])
            }
            DriveKind::Watch(Subject::Agents(selector)) => sightings.record(world, eye().visible(selector)),
            _ => {}
        }
    }
}

/// Brings its visits to the roadmap and its map of regions up to date, if it keeps them.
#[inline]
fn update_maps(world: &World, navigator: &Navigator, id: AgentId, remember: Remember, own: &mut AgentData) {
    if remember.visits || own.visits.is_some() {
        let node = navigator.node_at(world.body(id).location());
        own.visits.get_or_insert_default().record(world, node);
    }
    if let Some(map) = &mut own.explored_map {
        let eye = own.motor.eye(world, id);
        map.look(navigator, world, id, &eye);
    }
}
