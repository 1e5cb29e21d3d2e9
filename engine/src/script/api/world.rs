//! The `world` global.

use glam::Vec2;

use super::Access::{Call, Get};
use super::Member;
use crate::base::{AgentId, DoorId, GroupId, Handle, PlaceId, Random, Value, WallId, suggest};
use crate::mind::{Actor, Request};
use crate::script::stack::{Native, Type};
use crate::world::{Fixture, Placer, Selector, Target, World};

pub const OBSERVER: &str = "`metrics` must not change the world; do this in the rules' `update`";
/// What placing an agent costs of a call's budget.
const PLACING_FUEL: usize = 100;
const MOST_SPAWNS: usize = 20_000;

pub const MEMBERS: &[Member] = &[
    ("time", Get, |native| of_world(native, |world| Value::Number(world.time()))),
    ("tick", Get, |native| of_world(native, |world| Value::Number(world.state.tick as f64))),
    ("dt", Get, |native| of_world(native, |world| Value::Number(1.0 / world.tick_rate))),
    ("size", Get, |native| of_world(native, |world| Value::Vector(world.space().size))),
    ("agents", Call, agents),
    ("place", Call, |native| named(native, "place", places)),
    ("places", Call, |native| tagged(native, places)),
    ("door", Call, |native| named(native, "door", doors)),
    ("doors", Call, |native| tagged(native, doors)),
    ("wall", Call, |native| named(native, "wall", walls)),
    ("walls", Call, |native| tagged(native, walls)),
    ("line_of_sight", Call, line_of_sight),
    ("random_point", Call, random_point),
    ("spawn", Call, spawn),
    ("remove", Call, remove),
    ("move", Call, move_agent),
    ("restart", Call, |native| request(native, Request::Restart).map(|_| 0)),
    ("send", Call, |native| rules(native).map(drop).and_then(|()| super::talk::send(native))),
];

type Listing = for<'w> fn(&'w World) -> Vec<(Handle, &'w Fixture)>;

fn places(world: &World) -> Vec<(Handle, &Fixture)> {
    world.level.places.iter().enumerate().map(|(i, place)| (Handle::Place(PlaceId::at(i)), place)).collect()
}

fn doors(world: &World) -> Vec<(Handle, &Fixture)> {
    world.level.doors.iter().enumerate().map(|(i, door)| (Handle::Door(DoorId::at(i)), &door.frame)).collect()
}

fn walls(world: &World) -> Vec<(Handle, &Fixture)> {
    world.level.walls.iter().enumerate().map(|(i, wall)| (Handle::Wall(WallId::at(i)), wall)).collect()
}

fn of_world(native: &mut Native, field: impl FnOnce(&World) -> Value) -> Result<usize, String> {
    let value = field(native.world()?);
    native.give(value)
}

fn named(native: &mut Native, noun: &str, listing: Listing) -> Result<usize, String> {
    let name = native.name(2, &format!("a {noun}"))?;
    let mut all = listing(native.world()?);
    all.retain(|(_, fixture)| fixture.present);
    let found = all.iter().find(|(_, fixture)| fixture.name == name).map(|(handle, _)| *handle).ok_or_else(|| {
        let advice = suggest(
            &name,
            all.iter().map(|(_, fixture)| &fixture.name),
            &format!("add [{noun}s.{name}] to the scenario"),
        );
        format!("there is no {noun} `{name}`; {advice}")
    })?;
    native.give(Value::Handle(found))
}

fn tagged(native: &mut Native, listing: Listing) -> Result<usize, String> {
    let tag = (native.stack.type_of(2) != Type::Nil).then(|| native.name(2, "a tag")).transpose()?;
    let wanted = |fixture: &Fixture| fixture.present && tag.as_ref().is_none_or(|tag| fixture.look.tags.contains(tag));
    let found: Vec<Handle> =
        listing(native.world()?).into_iter().filter(|(_, fixture)| wanted(fixture)).map(|(handle, _)| handle).collect();
    native.give_list(found.into_iter())
}

/// The selector of `agents` or `send`. The rules are nobody's prey, predator or friend, so to them those words can
/// only be the names of groups.
pub fn listed(native: &mut Native) -> Result<Selector, String> {
    let selector = native.selector(2)?;
    if !selector.is_relation() || native.context()?.me().is_some() {
        return Ok(selector);
    }
    let name = native.display(2);
    let group = native.world()?.group_named(&name).map(Selector::Group);
    group.ok_or_else(|| format!("`{name}` depends on which agent is asking, so the rules must name a group or a tag"))
}

fn agents(native: &mut Native) -> Result<usize, String> {
    let selector = listed(native)?;
    let context = native.context()?;
    let (found, scanned): (Vec<AgentId>, _) =
        (context.world().select(&selector, context.me()).collect(), context.world().state.bodies.len());
    native.stack.burn(scanned / 8)?;
    native.give_list(found.into_iter().map(Handle::Agent))
}

fn line_of_sight(native: &mut Native) -> Result<usize, String> {
    let (a, b, world) = (native.target(2)?, native.target(3)?, native.world()?);
    let from = world.locate(a, world.locate(b, Vec2::ZERO));
    let clear = world.line_of_sight(from, world.locate(b, from));
    native.give(Value::Bool(clear))
}

fn optional_target(native: &mut Native, at: i32) -> Result<Option<Target>, String> {
    (native.stack.type_of(at) != Type::Nil).then(|| native.target(at)).transpose()
}

fn random_point(native: &mut Native) -> Result<usize, String> {
    let place = optional_target(native, 2)?;
    native.stack.burn(PLACING_FUEL)?;
    let context = native.context()?;
    let (mut random, world) = (context.random().clone(), context.world());
    let place = match place {
        None => None,
        Some(Target::Place(id)) => Some(&world.level.places[id.index()]),
        Some(other) => {
            return Err(format!("`random_point` takes a place or nothing, not {}", Value::from(other).kind()));
        }
    };
    let radius = context.me().map_or(0.25, |me| world.group_of(me).radius);
    let found = Placer::new(world, None).random(place.map(|place| &place.shape), radius, false, &mut random);
    let point = found.unwrap_or(place.map_or(world.space().size / 2.0, |place| place.position));
    *context.random() = random;
    native.give(Value::Vector(point))
}

pub fn rules<'n>(native: &'n mut Native) -> Result<(&'n mut World, &'n mut Random), String> {
    let stack = native.stack;
    match &mut native.context()?.actor {
        Actor::Rules { world, random } => Ok((world, random)),
        Actor::Metrics { .. } => Err(OBSERVER.into()),
        Actor::Agent { .. } => Err(format!(
            "only the rules can call `world:{}`; use `agent:emit` to ask them, or `agent:send` for a message",
            stack.method_name()
        )),
    }
}

/// Where a body of `group` can stand: at or beside the target, somewhere in it if it is a place, or anywhere.
fn standing_room(
    world: &mut World,
    random: &mut Random,
    group: GroupId,
    target: Option<Target>,
    moving: Option<AgentId>,
) -> Result<Vec2, String> {
    world.index_for_placing();
    let (placer, group) = (Placer::new(world, moving), world.group(group));
    let near = |target: Target| placer.near(world.locate(target, Vec2::ZERO), group.radius, group.solid);
    let spot = match target {
        None => placer.random(None, group.radius, group.solid, random),
        Some(target @ Target::Place(id)) => {
            let place = &world.level.places[id.index()];
            let centre = Some(place.position)
                .filter(|&centre| moving.is_some() && placer.fits(centre, group.radius, group.solid));
            centre
                .or_else(|| placer.random(Some(&place.shape), group.radius, group.solid, random))
                .or_else(|| near(target))
        }
        Some(target) => near(target),
    };
    spot.ok_or_else(|| format!("there is no room left for an agent of `{}`", group.name))
}

fn spawn(native: &mut Native) -> Result<usize, String> {
    let (group, target) = (super::agent::group_named(native, 2)?, optional_target(native, 3)?);
    native.stack.burn(PLACING_FUEL)?;
    let context = native.context()?;
    // Those that it has just spawned have no minds yet.
    if context.me().is_none() && context.world().state.bodies.len() >= context.minds.len() + MOST_SPAWNS {
        let _ = native.stack.burn(usize::MAX);
        return Err("the rules can spawn 20,000 agents in one tick; does each new one lead to more?".into());
    }
    let (world, random) = rules(native)?;
    world.check_room_for_agent()?;
    let position = standing_room(world, random, group, target, None)?;
    let agent = world.add_agent(group, position, Vec2::X);
    native.give_agent(Some(agent))
}

fn request(native: &mut Native, request: fn(AgentId) -> Request) -> Result<AgentId, String> {
    let agent = native.agent(2)?;
    if rules(native)?.0.body(agent).alive {
        native.context()?.outbox.requests.push(request(agent));
    }
    Ok(agent)
}

fn remove(native: &mut Native) -> Result<usize, String> {
    let agent = request(native, Request::Remove)?;
    let world = rules(native)?.0;
    world.remove_agent(agent);
    world.body_mut(agent).velocity = Vec2::ZERO;
    Ok(0)
}

fn move_agent(native: &mut Native) -> Result<usize, String> {
    let (agent, target) = (native.agent(2)?, native.target(3)?);
    native.stack.burn(PLACING_FUEL)?;
    let (world, random) = rules(native)?;
    let position = standing_room(world, random, world.body(agent).group, Some(target), Some(agent))?;
    let body = world.body_mut(agent);
    (body.position, body.velocity) = (position, Vec2::ZERO);
    Ok(0)
}
