//! What an agent can find out about where things are, and about whom it sees.

use glam::Vec2;

use super::member::Member;
use super::permissions::SENSING_FUEL;
use super::selectors::known_selector;
use crate::base::{Code, Handle, Table, Value};
use crate::geometry::{Segment, angle_between};
use crate::locomotion::Subject;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::sense::Sighting;
use crate::world::{Target, ZoneCosts};

/// What listing the walls in sight costs of a call's budget.
const VISIBLE_WALLS_FUEL: usize = 1000;
/// The share of its radius that `clear_to` asks room for. It is a little under the whole, so that a wall which the
/// agent is already touching does not bar every way.
const CLEAR_TO_SHARE_OF_RADIUS: f32 = 0.9;

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("sense", 1, sense),
    Member::method("offset", 1, offset),
    Member::method("resolve", 1, resolve),
    Member::method("reached", 2, reached),
    Member::method("clear_to", 1, clear_to),
    Member::method("direct_to", 1, direct_to),
    Member::method("sees", 1, sees),
    Member::method("nearest", 2, nearest),
    Member::method("seen_by", 1, seen_by),
    Member::method("visible", 2, visible),
    Member::method("crowd", 2, crowd),
    Member::method("visible_walls", 0, visible_walls),
    Member::method("last_seen", 1, last_seen),
];

/// Where a target is from an agent.
struct Bearing {
    facing: Vec2,
    offset: Vec2,
}

/// From argument 1 to argument 2.
#[inline(always)]
fn bearing(native: &mut Native) -> Result<Bearing, String> {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let world = native.world()?;
    let body = world.body(agent);
    let offset = world.space().offset(body.position, world.locate(target, body.position));
    Ok(Bearing { facing: body.facing, offset })
}

fn sense(native: &mut Native) -> BindingResult {
    let Bearing { facing, offset } = bearing(native)?;
    native.stack.push_number(offset.length().into());
    native.stack.push_number(angle_between(facing, offset).into());
    Ok(2)
}

fn offset(native: &mut Native) -> BindingResult {
    let offset = bearing(native)?.offset;
    native.give(Value::Vector(offset))
}

fn resolve(native: &mut Native) -> BindingResult {
    let target = native.target(2)?;
    let value = native.context.as_ref().map_or(target.into(), |context| context.world().target_value(target));
    native.give(value)
}

fn reached(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let within = native.amount(3, "within")?;
    let reached = native.world()?.reached(agent, target, within);
    native.give(Value::Bool(reached))
}

fn clear_to(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    let offset = bearing(native)?.offset;
    native.stack.burn(SENSING_FUEL)?;
    let world = native.world()?;
    let floor = world.floor_of(agent);
    let from = world.body(agent).position;
    let room = world.radius_of(agent) * CLEAR_TO_SHARE_OF_RADIUS;
    let way = Segment::new(from, from + offset);
    let walls = floor.level.sides.along(way, room).map(|(side, _)| side);
    let doors = world.shut_leaves(floor, way, room).map(|(leaf, _)| leaf);
    let is_forbidden = |costs: ZoneCosts| floor.level.terrain.leads_onto_forbidden(way, &costs);
    let is_walled_off = walls.chain(doors).any(|side| way.within(side, room));
    let is_blocked = world.floor_of_target(target) != floor.id()
        || is_walled_off
        || floor.level.terrain.costs_for(&world.group_of(agent).costs).is_some_and(is_forbidden);
    native.give(Value::Bool(!is_blocked))
}

fn direct_to(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let target = native.target(2)?;
    native.stack.burn(SENSING_FUEL)?;
    let world = native.world()?;
    let floor = world.floor_of(agent);
    let from = world.body(agent).position;
    let to = world.location_of(target, from);
    let way = Segment::new(from, world.space().near(from, to.position));
    let terrain = &floor.level.terrain;
    let is_direct = to.floor == floor.id()
        && world.is_open_between(floor, from, to.position)
        && !terrain.costs_for(&world.group_of(agent).costs).is_some_and(|costs| terrain.meets_dear_ground(way, &costs));
    native.give(Value::Bool(is_direct))
}

fn sees(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    if !names_fixture(native)?
        && let Some(things) = native.things_in_sight(agent, 2, f32::MAX)?
    {
        return give_first(native, &things);
    }
    let subject = native.subject(2)?;
    let height = if matches!(subject, Subject::Target(Target::Point { .. })) { height_of_point(native)? } else { None };
    let context = native.context()?;
    let eye = context.eye(agent);
    let seen = match (&subject, height) {
        (&Subject::Target(target @ Target::Point { point, floor }), Some(height)) => {
            (floor == eye.floor.id() && eye.sees_point_at(point, || height)).then_some(target)
        }
        _ => subject.seen_with(&eye),
    };
    let value = seen.map_or(Value::Nil, |seen| context.world().target_value(seen));
    native.give(value)
}

/// Whether argument 2 is the name of a place, a door or a wall. To `sees`, that means the one thing.
#[inline]
fn names_fixture(native: &mut Native) -> Result<bool, String> {
    if native.relation(2).is_some() {
        return Ok(false);
    }
    let Ok(Value::Text(name)) = native.stack.scalar(2) else { return Ok(false) };
    let context = native.context()?;
    Ok(known_selector(context, &name).is_none() && context.world().fixture_named(&name).is_some())
}

fn give_first(native: &Native, things: &[Target]) -> BindingResult {
    native.give(things.first().map_or(Value::Nil, |&thing| thing.into()))
}

/// The `height` of argument 2, if that is a table which has one.
fn height_of_point(native: &Native) -> Result<Option<f32>, String> {
    let point = native.value(2, "the target")?;
    Ok(point.as_table().and_then(|table| table.get("height")?.as_number()).map(|metres| metres as f32))
}

/// Argument 3, which shortens the agent's sight for one look. Anything but a distance is ignored, with a warning.
fn optional_range(native: &mut Native) -> f32 {
    match native.stack.number(3) {
        Some(metres) if metres >= 0.0 => return metres as f32,
        _ if native.stack.is_nil(3) => {}
        _ => {
            let message = "`within` must be a number of metres, 0 or more, so this one is ignored";
            native.warn(Code::BadCall, message.into());
        }
    }
    f32::MAX
}

fn nearest(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let within = optional_range(native);
    if let Some(things) = native.things_in_sight(agent, 2, within)? {
        return give_first(native, &things);
    }
    let selector = native.selector(2)?;
    let mut eye = native.context()?.eye(agent);
    eye.range = eye.range.min(within);
    let found = eye.nearest(&selector);
    native.give_agent(found)
}

fn seen_by(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let selector = native.selector(2)?;
    let found = native.context()?.eye(agent).seen_by(&selector);
    native.give_agent(found)
}

fn visible(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let within = optional_range(native);
    if let Some(things) = native.things_in_sight(agent, 2, within)? {
        return native.give(Value::Table(Table::list(things.into_iter().map(Value::from))));
    }
    let selector = native.selector(2)?;
    let mut eye = native.context()?.eye(agent);
    eye.range = eye.range.min(within);
    let found = eye.visible(&selector);
    native.give_list(found.into_iter().map(Handle::Agent))
}

/// Gives how many agents are in sight, their mean offset and their mean velocity.
fn crowd(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let selector = native.selector(2)?;
    let within = native.amount(3, "within")?.unwrap_or(f32::MAX);
    let mut eye = native.context()?.eye(agent);
    eye.range = eye.range.min(within);
    let tally = eye.tally(&selector);
    let divisor = tally.count.max(1) as f32;
    native.stack.push_number(tally.count.into());
    native.stack.push_vector(tally.offsets / divisor);
    native.stack.push_vector(tally.velocities / divisor);
    Ok(3)
}

fn visible_walls(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    native.stack.burn(VISIBLE_WALLS_FUEL)?;
    let found = native.context()?.eye(agent).walls();
    native.give_list(found.into_iter().map(Handle::Wall))
}

fn last_seen(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let other = native.agent(2)?;
    let context = native.context()?;
    let sighting = if context.eye(agent).sees(Target::Agent(other)) {
        Some(Sighting::now(context.world(), other))
    } else {
        context.tick_context.sightings.get(context.world().row(agent)).and_then(|sightings| sightings.of(other))
    };
    let Some(sighting) = sighting else { return native.give(Value::Nil) };
    let time = sighting.tick as f64 / context.world().tick_rate;
    let floor = context.world().floor_field(sighting.floor);
    native.give(Value::Table(Table::record([
        ("position", Value::Vector(sighting.position)),
        floor,
        ("velocity", Value::Vector(sighting.velocity)),
        ("time", Value::Number(time)),
    ])))
}
