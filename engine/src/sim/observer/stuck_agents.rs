//! Telling an agent that is stuck from one that paces, or waits in a queue that moves.
//!
//! An agent is looked at once a second. What counts is its *gain*: the ground that it has made toward where it is
//! bound. Shoving to and fro gains nothing, while each leg of a patrol does.

use glam::Vec2;
use rayon::prelude::*;

use crate::base::{AgentId, prefetch};
use crate::locomotion::{Journey, queue_around, size_of, slowness_of};
use crate::sim::state::State;
use crate::sim::workers::{MANY_AGENTS, Workers};
use crate::world::{Stance, Target, World, retain_rows};

/// Seconds without a gain that count as stuck.
const STUCK_SECONDS: f64 = 8.0;
/// The same, for an agent among others who want to move, while none of those ahead of it gains either.
const STUCK_SECONDS_IN_QUEUE: f64 = 40.0;
/// Going no more than this many seconds without a gain is not worth looking into.
const A_PAUSE_SECONDS: f64 = 2.0;
/// The metres that count as a gain, and as leaving a spot, for a body of the usual size.
const ENOUGH: f32 = 0.6;
/// Agents between asking for some memory and reading it.
const PREFETCH_AHEAD: usize = 16;

#[derive(Default)]
pub struct StuckAgents {
    /// By row. `None` for an agent that is bound nowhere.
    efforts: Vec<Option<Effort>>,
}

pub struct StuckAgent {
    pub agent: AgentId,
    pub since: u64,
}

/// How an agent has got on.
#[derive(Clone, Copy)]
struct Effort {
    last_look: Look,
    /// The tick of its last gain, or at which it last moved about unhindered.
    since: u64,
    /// Where it was then.
    spot: Vec2,
    /// Metres gained since then; negative if it has lost ground.
    gain: f32,
    /// The last tick at which it, or anyone in the queue ahead of it, made a gain.
    queue_moved: u64,
    /// The last tick at which it made a gain, or was in a queue.
    alone_since: u64,
}

#[derive(Clone, Copy)]
struct Look {
    tick: u64,
    position: Vec2,
    target: Option<Target>,
    way: Vec2,
    remaining: f32,
}

impl StuckAgents {
    pub fn retain_agents(&mut self, kept: &[bool]) {
        retain_rows(&mut self.efforts, kept);
    }

    pub fn look(&mut self, state: &State, workers: &Workers) -> Vec<StuckAgent> {
        let world = &state.world;
        self.efforts.resize(state.minds.len(), None);
        let update = |(row, effort): (usize, &mut Option<Effort>)| *effort = effort_now(state, row, *effort);
        workers.with_threads(state.minds.len() >= MANY_AGENTS, |threaded| {
            if threaded {
                self.efforts.par_iter_mut().enumerate().for_each(update);
            } else {
                self.efforts.iter_mut().enumerate().for_each(update);
            }
        });
        (0..self.efforts.len()).filter_map(|row| self.judge(world, row)).collect()
    }

    /// Passes on the news of a queue's moving, and tells whether the agent has waited too long.
    fn judge(&mut self, world: &World, row: usize) -> Option<StuckAgent> {
        let mut effort = self.efforts[row].filter(|effort| world.seconds_since(effort.since) > A_PAUSE_SECONDS)?;
        let agent = world.id_at(row);
        let queue = queue_around(world, agent);
        let is_giving_way = world.body(agent).language.stance == Stance::GivingWay;
        let Look { position, way, .. } = effort.last_look;
        for ahead in queue.iter().filter_map(|&other| self.efforts[world.row(other)]) {
            if world.space().offset(position, ahead.last_look.position).dot(way) > 0.0
                && ahead.last_look.way.dot(way) > 0.0
            {
                effort.queue_moved = effort.queue_moved.max(ahead.queue_moved);
            }
        }
        let is_queueing = !queue.is_empty() || is_giving_way;
        if is_queueing {
            effort.alone_since = world.state.tick;
        }
        self.efforts[row] = Some(effort);

        let slowness = f64::from(slowness_of(world.radius_of(agent), world.speed_of(agent)));
        let is_stuck = world.seconds_since(effort.alone_since) >= STUCK_SECONDS * slowness
            || world.seconds_since(effort.queue_moved) >= STUCK_SECONDS_IN_QUEUE * slowness;
        is_stuck.then_some(StuckAgent { agent, since: effort.since })
    }
}

fn effort_now(state: &State, row: usize, earlier: Option<Effort>) -> Option<Effort> {
    let world = &state.world;
    if let Some(later) = state.minds.get(row + PREFETCH_AHEAD) {
        prefetch(&later.data.motor.drives);
    }
    let agent = world.id_at(row);
    let body = &world.state.bodies[row];
    if !body.alive {
        return None;
    }
    let Journey { target, way, remaining, is_hindered, .. } = state.minds[row].data.motor.journey(world, agent)?;
    let position = body.position;
    let last_look = Look { tick: state.tick(), position, target, way, remaining };
    let fresh = Effort {
        last_look,
        since: state.tick(),
        spot: position,
        gain: 0.0,
        queue_moved: state.tick(),
        alone_since: state.tick(),
    };
    let Some(earlier) = earlier else { return Some(fresh) };

    let enough = ENOUGH * size_of(world.radius_of(agent));
    let step = gain_between(world, earlier.last_look, last_look);
    let effort = Effort { last_look, gain: earlier.gain + step, ..earlier };
    let has_moved = world.space().distance(earlier.spot, position) > enough;
    // Another drive may be drawing it away, which is for the designer to judge.
    let roams = has_moved && !is_hindered && step <= 0.0;
    let has_turned_to_another = has_moved && target != earlier.last_look.target;
    if effort.gain > enough || roams || has_turned_to_another {
        return Some(fresh);
    }
    if is_hindered || step <= 0.0 || !has_moved {
        return Some(effort);
    }
    // The time that it takes to win back lost ground, with nothing in the way, does not count.
    let ticks = state.tick() - earlier.last_look.tick;
    Some(Effort { queue_moved: effort.queue_moved + ticks, alone_since: effort.alone_since + ticks, ..effort })
}

fn gain_between(world: &World, before: Look, now: Look) -> f32 {
    let moved = world.space().offset(before.position, now.position);
    if now.target.is_some() && now.target == before.target {
        // A new path may be much longer or shorter, and that is neither a loss nor a gain.
        (before.remaining - now.remaining).clamp(-moved.length(), moved.length())
    } else {
        moved.dot(before.way).max(moved.dot(now.way))
    }
}
