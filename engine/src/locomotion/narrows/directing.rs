//! One round of directing the crowd, from where everyone is to each agent's new turn.

use std::collections::{BTreeMap, BTreeSet};

use super::clearing::clear_lanes;
use super::granting::{Lanes, Request, Verdict};
use super::gridlock::near_gridlock;
use super::lane::Lane;
use super::request::requests;
use crate::base::AgentId;
use crate::locomotion::motor::Motor;
use crate::locomotion::scale::{USUAL_SPEED, size_of, slowness_of};
use crate::locomotion::turn::{GivingWay, Turn};
use crate::world::{Floor, World};

const SECONDS_BETWEEN_ROUNDS: f32 = 0.2;
/// A level with no walls has narrow ways only if it is itself less than this many of its largest radius across.
const NARROW_LEVEL_RADII: f32 = 4.0;
/// How many points along its lane an agent aims, on its way out of a dead end.
const WAY_OUT_LEAD: usize = 4;
/// An agent that gets out of the way at less than this share of its top speed, for this many seconds, is cornered.
const CORNERED_SHARE: f32 = 0.15;
const CORNERED_AFTER: f32 = 3.0;

fn moves_between_rounds(world: &World) -> u64 {
    ((SECONDS_BETWEEN_ROUNDS / world.move_dt()).round() as u64).max(1)
}

/// Whether a round comes before this move of the tick.
pub fn is_time_to_direct(world: &World, move_in_tick: u32) -> bool {
    let moves = world.state.tick * u64::from(world.moves_per_tick) + u64::from(move_in_tick);
    world.has_solid_bodies && moves.is_multiple_of(moves_between_rounds(world))
}

/// The turn of each agent that has one now. If `threaded`, it uses the threads of the pool that it is called in.
pub fn direct_crowd<'a>(
    world: &World,
    threaded: bool,
    motor_of: impl Fn(AgentId) -> &'a Motor + Sync,
) -> BTreeMap<AgentId, Turn> {
    world.floors.iter().flat_map(|floor| direct_floor(world, floor, threaded, &motor_of)).collect()
}

fn direct_floor<'a>(
    world: &World,
    floor: &Floor,
    threaded: bool,
    motor_of: impl Fn(AgentId) -> &'a Motor + Sync,
) -> BTreeMap<AgentId, Turn> {
    let is_narrow_level = world.space().size.min_element() < NARROW_LEVEL_RADII * world.largest_radius;
    if !floor.level.has_walls && floor.standing.is_empty() && !is_narrow_level {
        return BTreeMap::new();
    }
    let requests = requests(world, floor, threaded, &motor_of);
    if requests.is_empty() {
        return BTreeMap::new();
    }
    let lanes = Lanes::grant(requests, world.space());
    let orders = clear_lanes(world, &lanes, &motor_of);

    let earlier =
        |id: AgentId| Turn { is_near_gridlock: false, ..motor_of(id).turn.as_deref().cloned().unwrap_or_default() };
    let mut turns = BTreeMap::new();
    for Request { lane, .. } in lanes.requests.iter().filter(|it| matches!(it.verdict, Verdict::Granted { .. })) {
        turns.insert(lane.walker, turn_with_lane(world, lane, earlier(lane.walker)));
    }
    let has_lane: BTreeSet<AgentId> = lanes.requests.iter().map(|request| request.lane.walker).collect();
    for (id, order) in orders {
        turns.insert(id, turn_without_lane(world, id, earlier(id), order, has_lane.contains(&id)));
    }
    for Request { lane, .. } in &lanes.requests {
        turns.entry(lane.walker).and_modify(|turn| turn.is_jammed = lane.is_jammed);
    }
    for id in near_gridlock(world, &lanes, &motor_of) {
        turns.entry(id).or_default().is_near_gridlock = true;
    }
    turns
}

fn turn_with_lane(world: &World, lane: &Lane, turn: Turn) -> Turn {
    if let Some(order) = turn.giving_way.filter(|_| turn.way_out.is_some()) {
        return turn_on_way_out(world, lane, turn, order);
    }
    Turn {
        granted_since: turn.granted_since.or(Some(world.state.tick)),
        way_through: (lane.entry == 0.0).then_some(lane.points[0].way),
        giving_way: None,
        seconds_cornered: 0.0,
        ..turn
    }
}

/// An agent that has just been cornered, and has asked for no lane of its own, turns to find its way out.
fn turn_without_lane(world: &World, id: AgentId, earlier: Turn, order: GivingWay, has_asked: bool) -> Turn {
    let times_cornered = earlier.times_cornered;
    let turn = turn_giving_way(world, id, earlier, order);
    let dead_end = order.spot.filter(|_| turn.times_cornered > times_cornered && !has_asked);
    let way_out = dead_end.and_then(|spot| world.space().offset(spot, world.body(id).position).try_normalize());
    Turn { way_out, ..turn }
}

/// An agent on its way out of a dead end is still giving way, though it is the one that has the lane.
fn turn_on_way_out(world: &World, lane: &Lane, turn: Turn, order: GivingWay) -> Turn {
    let ahead = lane.points[WAY_OUT_LEAD.min(lane.points.len() - 1)];
    let order = GivingWay { spot: Some(ahead.position), is_backing_out: true, ..order };
    let times_cornered = turn.times_cornered;
    let turn = turn_giving_way(world, lane.walker, turn, order);
    let is_cornered_again = turn.times_cornered > times_cornered;
    Turn { way_out: (!is_cornered_again).then_some(lane.points[0].way), ..turn }
}

fn turn_giving_way(world: &World, id: AgentId, mut turn: Turn, order: GivingWay) -> Turn {
    let top_speed = world.speed_of(id);
    let radius = world.radius_of(id);
    let seconds = moves_between_rounds(world) as f32 * world.move_dt() / slowness_of(radius, top_speed);
    let body = world.body(id);
    let (way, distance) =
        world.space().offset(body.position, order.spot.unwrap_or(body.position)).normalize_and_length();
    let is_on_its_way = order.is_backing_out || distance > radius / 2.0;
    let is_cornered =
        is_on_its_way && body.velocity.dot(way) < CORNERED_SHARE * top_speed.min(size_of(radius) * USUAL_SPEED);
    turn.seconds_cornered =
        if is_cornered { turn.seconds_cornered + seconds } else { (turn.seconds_cornered - seconds).max(0.0) };
    if turn.seconds_cornered > CORNERED_AFTER {
        turn.seconds_cornered = 0.0;
        turn.times_cornered = turn.times_cornered.saturating_add(1);
    }
    Turn {
        granted_since: None,
        way_through: None,
        seconds_waited: turn.seconds_waited + seconds,
        giving_way: Some(order),
        ..turn
    }
}
