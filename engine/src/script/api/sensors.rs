//! What an agent can find out.

use glam::Vec2;

use super::Access::Call;
use super::Member;
use crate::base::{AgentId, DoorId, Handle, Table, Value};
use crate::geometry::{Segment, angle_between};
use crate::locomotion::Subject;
use crate::mind::DebugMark;
use crate::nav::Path;
use crate::script::stack::Native;
use crate::sense::{self, Sighting, SpotQuery, Tally};
use crate::world::Target;

/// What a search costs of a call's budget.
const SCAN_FUEL: usize = 20;
const PATH_FUEL: usize = 1000;
const SPOTS_FUEL: usize = 2000;

const PATH_OPTIONS: &[&str] = &["clearance", "within", "open_doors", "known"];
const SPOT_OPTIONS: &[&str] = &["hidden_from", "near", "within", "limit"];
pub const OPTIONS: &[(&str, &[&str])] = &[("PathOptions", PATH_OPTIONS), ("SpotOptions", SPOT_OPTIONS)];

pub const MEMBERS: &[Member] = &[
    ("sense", Call, sense),
    ("offset", Call, |native| offset(native).and_then(|(_, offset)| native.give(Value::Vector(offset)))),
    ("resolve", Call, |native| native.target(2).and_then(|target| native.give(target.into()))),
    ("reached", Call, reached),
    ("clear_to", Call, clear_to),
    ("sees", Call, sees),
    ("nearest", Call, nearest),
    ("seen_by", Call, seen_by),
    ("visible", Call, visible),
    ("crowd", Call, crowd),
    ("visible_walls", Call, visible_walls),
    ("last_seen", Call, last_seen),
    ("path_length", Call, |native| {
        path(native).and_then(|path| native.give(Value::Number(path.map_or(f64::INFINITY, |path| path.length))))
    }),
    ("path_to", Call, path_to),
    ("spots", Call, spots),
];

/// The agent whose senses are asked for. Only the rules may look through another's eyes.
pub fn perceiver(native: &mut Native) -> Result<AgentId, String> {
    let agent = native.agent(1)?;
    native.stack.burn(SCAN_FUEL)?;
    if native.context()?.me().is_none_or(|me| me == agent) {
        return Ok(agent);
    }
    Err(format!(
        "an agent can use `{}` only on itself; to learn whether it is seen, use `agent:seen_by(other)`",
        native.stack.method_name()
    ))
}

#[inline(always)]
fn offset(native: &mut Native) -> Result<(Vec2, Vec2), String> {
    let (agent, target, world) = (native.agent(1)?, native.target(2)?, native.world()?);
    let body = world.body(agent);
    Ok((body.facing, world.space().offset(body.position, world.locate(target, body.position))))
}

fn sense(native: &mut Native) -> Result<usize, String> {
    let (facing, offset) = offset(native)?;
    native.stack.push_number(offset.length().into());
    native.stack.push_number(angle_between(facing, offset).into());
    Ok(2)
}

fn reached(native: &mut Native) -> Result<usize, String> {
    let (agent, target) = (native.agent(1)?, native.target(2)?);
    let within = native.amount(3, "within")?;
    let reached = native.world()?.reached(agent, target, within);
    native.give(Value::Bool(reached))
}

fn clear_to(native: &mut Native) -> Result<usize, String> {
    let (agent, (_, offset)) = (native.agent(1)?, offset(native)?);
    native.stack.burn(SCAN_FUEL)?;
    let world = native.world()?;
    // A little under its radius, so that a wall that it is already touching does not bar every way.
    let (from, room) = (world.body(agent).position, world.group_of(agent).radius * 0.9);
    let way = Segment::new(from, from + offset);
    let walls = world.level.sides.along(way, room).map(|(side, _)| side);
    let clear = !walls.chain(world.shut_leaves(way, room).map(|(leaf, _)| leaf)).any(|side| way.within(side, room));
    native.give(Value::Bool(clear))
}

fn sees(native: &mut Native) -> Result<usize, String> {
    let (agent, subject) = (perceiver(native)?, native.subject(2)?);
    let seen = subject.seen_with(&native.context()?.eye(agent));
    native.give(seen.map_or(Value::Nil, Value::from))
}

fn nearest(native: &mut Native) -> Result<usize, String> {
    let (agent, selector) = (perceiver(native)?, native.selector(2)?);
    let found = native.context()?.eye(agent).nearest(&selector);
    native.give_agent(found)
}

fn seen_by(native: &mut Native) -> Result<usize, String> {
    let (agent, selector) = (perceiver(native)?, native.selector(2)?);
    let found = native.context()?.eye(agent).seen_by(&selector);
    native.give_agent(found)
}

fn visible(native: &mut Native) -> Result<usize, String> {
    let (agent, selector) = (perceiver(native)?, native.selector(2)?);
    let found = native.context()?.eye(agent).visible(&selector);
    native.give_list(found.into_iter().map(Handle::Agent))
}

fn crowd(native: &mut Native) -> Result<usize, String> {
    let (agent, selector, within) = (perceiver(native)?, native.selector(2)?, native.amount(3, "within")?);
    let mut eye = native.context()?.eye(agent);
    eye.range = eye.range.min(within.unwrap_or(f32::MAX));
    let Tally { count, offsets, velocities } = eye.tally(&selector);
    native.stack.push_number(count.into());
    [offsets, velocities].into_iter().for_each(|sum| native.stack.push_vector(sum / count.max(1) as f32));
    Ok(3)
}

fn visible_walls(native: &mut Native) -> Result<usize, String> {
    let agent = perceiver(native)?;
    native.stack.burn(PATH_FUEL)?;
    let found = native.context()?.eye(agent).walls();
    native.give_list(found.into_iter().map(Handle::Wall))
}

fn last_seen(native: &mut Native) -> Result<usize, String> {
    let (agent, other, context) = (perceiver(native)?, native.agent(2)?, native.context()?);
    let now = context.eye(agent).sees(Target::Agent(other)).then(|| Sighting::now(context.world(), other));
    let sighting = now.or_else(|| context.stage.sightings.get(context.world().row(agent))?.of(other));
    let rate = context.world().tick_rate;
    native.give(sighting.map_or(Value::Nil, |Sighting { position, velocity, tick, .. }| {
        Value::Table(Table::record([
            ("position", Value::Vector(position)),
            ("velocity", Value::Vector(velocity)),
            ("time", Value::Number(tick as f64 / rate)),
        ]))
    }))
}

fn path(native: &mut Native) -> Result<Option<Path>, String> {
    let (agent, target, options) = (native.agent(1)?, native.target(2)?, native.options(3, PATH_OPTIONS)?);
    native.stack.burn(PATH_FUEL)?;
    let context = native.context()?;
    let atlas = options
        .flag("known")?
        .filter(|&known| known)
        .map(|_| super::search::chart(context).map(|chart| chart.atlas.clone()))
        .transpose()?;
    let (world, opens_doors) = (context.world(), options.flag("open_doors")?.unwrap_or(true));
    let (from, radius) = (world.body(agent).position, world.group_of(agent).radius);
    // Whole centimetres, since every distinct clearance needs a mesh of its own.
    let clearance =
        options.amount("clearance")?.map_or(radius, |asked| ((asked.min(100.0) * 100.0).round() / 100.0).max(radius));
    let size = |(low, high): (Vec2, Vec2)| (high - low).min_element() / 2.0;
    let slack = options.amount("within")?.unwrap_or(0.0)
        + if let Target::Place(id) = target { size(world.level.places[id.index()].shape.bounds()) } else { 0.0 };
    let barred = |door: DoorId| {
        let state = context.door(door);
        if opens_doors { state.is_barred() } else { !state.is_open() }
    };
    let (navigator, to) = (context.stage.navigator, world.locate(target, from));
    Ok(match atlas {
        Some(atlas) => navigator.known_path(from, to, (radius, slack), &barred, &|region| atlas.knows(region)),
        None => navigator.path(from, to, clearance, slack, &barred),
    })
}

fn path_to(native: &mut Native) -> Result<usize, String> {
    let Some(path) = path(native)? else { return native.give(Value::Nil) };
    native.stack.push_entries(&Table::list(path.points.into_iter().map(Value::Vector)), 0, false);
    native.stack.push_number(path.length);
    Ok(2)
}

fn spots(native: &mut Native) -> Result<usize, String> {
    let (agent, options) = (perceiver(native)?, native.options(2, SPOT_OPTIONS)?);
    native.stack.burn(SPOTS_FUEL)?;
    let from = native.world()?.body(agent).position;
    let watchers: Vec<&Value> = match options.get("hidden_from") {
        Value::Nil => Vec::new(),
        Value::Table(list)
            if list.entries().iter().all(|(key, value)| key.as_number().is_some() && value.as_number().is_none()) =>
        {
            list.entries().iter().map(|(_, value)| value).collect()
        }
        one => vec![one],
    };
    let mut hidden_from = Vec::new();
    for watcher in watchers {
        match (native.subject_of(watcher, &[])?, native.context()?) {
            (Subject::Target(target), context) => hidden_from.push(context.world().locate(target, from)),
            (Subject::Agents(selector), context) => {
                let eye = context.eye(agent);
                eye.each(&selector, |other, _| hidden_from.push(other.position));
                eye.observers(&selector, 0.0, |_, other| {
                    hidden_from.extend(other.sees_point(from).then_some(other.position))
                });
            }
        }
    }
    let near =
        Some(options.get("near")).filter(|near| !near.is_nil()).map(|near| native.target_of(near)).transpose()?;
    let context = native.context()?;
    let query = SpotQuery {
        hidden_from,
        near: near.map_or(from, |near| context.world().locate(near, from)),
        within: options.amount("within")?.unwrap_or(15.0),
        limit: options.amount("limit")?.map_or(8, |limit| (limit as usize).clamp(1, 500)),
    };
    let found = sense::spots(context.world(), context.stage.navigator, agent, &query);
    if context.stage.probe.recording {
        let marks =
            found.iter().map(|spot| DebugMark::Candidate { at: spot.position, value: spot.distance, scored: false });
        context.outbox.marks.extend(marks.map(|mark| (Some(agent), mark)));
    }
    let found = found.into_iter().map(|spot| {
        let wall = Value::Handle(Handle::Wall(spot.wall));
        Value::Table(Table::record([
            ("position", Value::Vector(spot.position)),
            ("distance", Value::Number(spot.distance.into())),
            ("wall", wall),
        ]))
    });
    native.give(Value::Table(Table::list(found)))
}
