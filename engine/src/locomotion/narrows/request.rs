//! The lane that each agent asks for.

use glam::Vec2;
use rayon::prelude::*;

use super::granting::{Precedence, Request, Verdict};
use super::lane::Lane;
use super::way_out::way_out;
use crate::base::AgentId;
use crate::locomotion::motor::Motor;
use crate::locomotion::mover::Mover;
use crate::world::{Floor, Stance, Target, World};

/// A walker is getting somewhere if its last progress was within this many seconds.
const RECENT_PROGRESS: f64 = 1.5;
/// A walker allows everywhere for others up to this many times its own radius. It allows for a larger one only within
/// `GIANTS_REACH_RADII` of that one's radii, or a single giant would make every street narrow.
const GIANT_RADII: f32 = 4.0;
const GIANTS_REACH_RADII: f32 = 60.0;
/// Another walker is oncoming if it is within this many radii, and the cosine between the two ways is below this.
const CLOSE_RADII: f32 = 1.5;
const ONCOMING_COSINE: f32 = -0.5;

/// The sizes of the bodies that a walker may meet.
struct Sizes {
    largest: f32,
    giants: Vec<Giant>,
}

struct Giant {
    position: Vec2,
    radius: f32,
}

pub(super) fn requests<'a>(
    world: &World,
    floor: &Floor,
    threaded: bool,
    motor_of: &(impl Fn(AgentId) -> &'a Motor + Sync),
) -> Vec<Request> {
    let walks = |&id: &AgentId| {
        let body = world.body(id);
        let is_here = body.floor == floor.id() && body.language.stance != Stance::Crossing;
        is_here && world.group(body.group).solid && !world.is_standing(id)
    };
    let walkers: Vec<AgentId> = world.living().filter(walks).collect();
    if walkers.len() < 2 {
        return Vec::new();
    }
    let sizes = Sizes::of(world, &walkers);
    let request_of = |&id: &AgentId| request(world, id, motor_of(id), &sizes);
    if threaded {
        walkers.par_iter().filter_map(request_of).collect()
    } else {
        walkers.iter().filter_map(request_of).collect()
    }
}

fn request(world: &World, id: AgentId, motor: &Motor, sizes: &Sizes) -> Option<Request> {
    let has_nowhere_to_go = motor.drives.is_empty() && motor.turn.is_none();
    if has_nowhere_to_go || motor.held.is_some() || motor.pilot.is_some() {
        return None;
    }
    let mover = motor.mover(world, id);
    let turn = motor.turn.as_deref().cloned().unwrap_or_default();
    let request_for = |lane: Lane, is_progressing: bool| {
        let precedence = Precedence::of(&lane, &turn, world.state.tick);
        Request { lane, precedence, is_progressing, verdict: Verdict::Undecided }
    };
    if let Some(direction) = turn.way_out {
        let lane = Lane::along(&mover, &way_out(&mover, direction), None, sizes.largest_met_by(world, id), false)?;
        return Some(request_for(lane, !motor.patience.is_stalled()));
    }
    let seek = motor.only_seek(world, id)?;
    if mover.body.language.stance == Stance::Settled || !world.exists(seek.target) || seek.is_there(world, id) {
        return None;
    }
    let quarry = if let Target::Agent(quarry) = seek.target { Some(quarry) } else { None };
    let way = seek.stretch_ahead(world, id);
    let lane_if = |is_jammed: bool| Lane::along(&mover, &way, quarry, sizes.largest_met_by(world, id), is_jammed);
    let lane_in_jam = if turn.is_jammed {
        lane_if(true)
    } else if motor.patience.is_boxed_in() && meets_oncoming(&mover, mover.body.language.way) {
        // Those who close in on a door from its two sides face each other, and yet are not opposed.
        lane_if(true).filter(|lane| meets_oncoming(&mover, lane.way_in()))
    } else {
        None
    };
    let lane = lane_in_jam.or_else(|| lane_if(false))?;
    let has_progressed = world.seconds_since(seek.progress.tick) < RECENT_PROGRESS;
    Some(request_for(lane, has_progressed && !motor.patience.is_boxed_in()))
}

/// Whether a walker that is close by is going the other way, or waiting to.
fn meets_oncoming(mover: &Mover, way: Vec2) -> bool {
    let world = mover.world;
    let reach = mover.radius * (1.0 + CLOSE_RADII);
    let mut meets = false;
    mover.floor.bodies_near(mover.body.position, reach, |other, offset| {
        let theirs = &world.body(other.id).language;
        let is_opposed = theirs.stance == Stance::GivingWay || theirs.way.dot(way) < ONCOMING_COSINE;
        meets |= other.solid && is_opposed && offset.length() < reach + other.radius;
    });
    meets
}

impl Sizes {
    fn of(world: &World, walkers: &[AgentId]) -> Self {
        let radii = || walkers.iter().map(|&id| world.radius_of(id));
        let smallest = radii().fold(f32::MAX, f32::min);
        let bodies = walkers.iter().map(|&id| Giant { position: world.body(id).position, radius: world.radius_of(id) });
        let giants = bodies.filter(|body| body.radius > GIANT_RADII * smallest).collect();
        Self { largest: radii().fold(0.0, f32::max), giants }
    }

    fn largest_met_by(&self, world: &World, walker: AgentId) -> f32 {
        let usual = GIANT_RADII * world.radius_of(walker);
        if self.largest <= usual {
            return self.largest;
        }
        let position = world.body(walker).position;
        let is_near =
            |giant: &&Giant| world.space().distance(position, giant.position) < GIANTS_REACH_RADII * giant.radius;
        self.giants.iter().filter(is_near).map(|giant| giant.radius).fold(usual, f32::max)
    }
}
