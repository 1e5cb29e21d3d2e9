//! The phase of a tick in which every agent senses and moves.

use std::ops::Range;

use super::Sim;
use super::workers::MANY;
use crate::base::{AgentId, prefetch};
use crate::locomotion::{DriveKind, Motor, Subject};
use crate::mind::{AgentData, Mind, Vocabulary};
use crate::nav::Navigator;
use crate::sense::{Eye, Sightings};
use crate::world::{Body, Selector, Target, World};

/// Agents between asking for some memory and following the pointers in it.
const AHEAD: usize = 2;

impl Sim {
    pub(crate) fn walk(&mut self) {
        let (world, navigator, vocabulary) =
            (&self.state.world, &self.runtime.navigator, &self.program.pack.library.vocabulary);
        let (bodies, many) = (&world.state.bodies, self.state.minds.len() >= MANY);
        self.runtime.moved.truncate(bodies.len());
        self.runtime.moved.extend_from_slice(&bodies[self.runtime.moved.len()..]);
        if world.crowd.order().len() < bodies.len() {
            bodies
                .iter()
                .zip(&mut self.runtime.moved)
                .filter(|(body, _)| !body.alive)
                .for_each(|(body, moved)| *moved = *body);
        }
        let motor = |id: AgentId| &self.state.mind(id).own.motor;
        self.runtime
            .workers
            .with_threads(world.is_large(), |shared| self.runtime.flocking.prepare(world, shared, motor));
        let flocking = &self.runtime.flocking;
        // In cell order, each finds its surroundings in the cache. Those who need none go faster in the order of their
        // memory. The order changes no result.
        let by_cell = world.has_cover() || vocabulary.recalls || world.groups.iter().any(|group| group.solid);
        self.runtime.workers.share(
            (&mut self.state.minds, &mut self.state.sightings, &mut self.runtime.moved),
            |first, minds, sightings, moved| {
                let (order, large) = (turns(world, first..first + minds.len(), by_cell), world.is_large());
                for (place, at) in order.iter().map(|&at| at as usize).enumerate() {
                    if let Some(ahead) = order.get(place..=place + 3 * AHEAD).filter(|_| large) {
                        let later = |steps: usize| ahead[steps * AHEAD] as usize;
                        flocking.prefetch(world, AgentId::at(first + later(3)));
                        if by_cell {
                            prefetch(&minds[later(3)]);
                            prefetch(&bodies[first + later(3)]);
                            prefetch(&moved[later(3)]);
                            minds[later(2)].own.prefetch_for_moving();
                        } else {
                            prefetch(&minds[later(3)].own.motor);
                        }
                        if world.level.has_walls {
                            warm_surroundings(world, navigator, (&minds[later(2)], &bodies[first + later(2)]), 0);
                            warm_surroundings(world, navigator, (&minds[later(1)], &bodies[first + later(1)]), 1);
                        }
                    }
                    let (id, mind) = (AgentId::at(first + at), &mut minds[at]);
                    if mind.plan.last_think == world.state.tick {
                        look_around(world, id, &mind.own.motor, vocabulary.recalls, &mut sightings[at]);
                        keep_maps(world, navigator, id, vocabulary, &mut mind.own);
                    }
                    moved[at] = mind.own.motor.advance(world, id, flocking);
                }
            },
        );
        std::mem::swap(self.state.world.bodies_mut(), &mut self.runtime.moved);
        self.runtime.workers.with_threads(many, |shared| self.state.world.index_on(shared));
        self.state.world.swing_doors();
    }
}

/// The living among some agents, counted from the first of those.
fn turns(world: &World, agents: Range<usize>, by_cell: bool) -> Vec<u32> {
    let (mut order, mut count) = (vec![0; agents.len() + 1], 0);
    let mut offer = |at: u32, wanted: bool| {
        order[count] = at;
        count += usize::from(wanted);
    };
    if by_cell {
        let all = world.crowd.order().iter().map(|agent| agent.wrapping_sub(agents.start as u32));
        all.for_each(|at| offer(at, (at as usize) < agents.len()));
    } else if world.crowd.order().len() == world.state.bodies.len() {
        (0..agents.len() as u32).for_each(|at| offer(at, true));
    } else {
        world.state.bodies[agents].iter().zip(0..).for_each(|(body, at)| offer(at, body.alive));
    }
    order.truncate(count);
    order
}

#[inline]
fn warm_surroundings(world: &World, navigator: &Navigator, (mind, body): (&Mind, &Body), depth: usize) {
    world.level.sides.prefetch(body.position, 1.0, depth);
    if mind.plan.last_think == world.state.tick && mind.own.visits.is_some() {
        navigator.roadmap().prefetch(body.position, depth);
    }
}

/// Notes where the agents in sight are, if any script could ask later.
#[inline]
fn look_around(world: &World, id: AgentId, motor: &Motor, everyone: bool, sightings: &mut Sightings) {
    let eye = || Eye::limited(world, id, motor.limits().1);
    if everyone {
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

/// Brings its visits and its map of regions up to date, if it has them.
#[inline]
fn keep_maps(world: &World, navigator: &Navigator, id: AgentId, vocabulary: &Vocabulary, own: &mut AgentData) {
    if vocabulary.counts_visits || own.visits.is_some() {
        own.visits.get_or_insert_default().record(world, navigator.node_at(world.body(id).position));
    }
    if let Some(atlas) = &mut own.atlas {
        let eye = Eye::limited(world, id, own.motor.limits().1);
        atlas.look(&navigator.regions(world.group_of(id).radius), world, id, &eye);
    }
}
