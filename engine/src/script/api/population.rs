//! What only the rules can do to agents and items: spawn, remove, move and restart them. Walls, doors and places can be removed
//! and moved too.

use glam::Vec2;

use super::building::BUILDING_FUEL;
use super::items::NO_ROOM_FOR_ITEMS;
use super::member::Member;
use super::options::OptionTable;
use super::permissions::RulesAccess;
use crate::base::{AgentId, FloorId, GroupId, Handle, ItemId, Location, Random, Table, Value};
use crate::geometry::direction;
use crate::mind::Request;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::limits::FURTHEST;
use crate::world::{FixtureId, ItemKind, ItemState, Placer, Target, World};

/// What looking for room to stand costs of a call's budget.
pub const PLACING_FUEL: usize = 100;
const MOST_SPAWNS_IN_A_TICK: usize = 20_000;

pub const SPAWN_OPTIONS: OptionTable = OptionTable { class: "SpawnOptions", keys: &["heading", "args", "public"] };

pub const WORLD_MEMBERS: &[Member] = &[
    Member::method("spawn", 3, spawn).with_options(2, &SPAWN_OPTIONS),
    Member::method("remove", 1, remove),
    Member::method("move", 2, move_to),
    Member::method("restart", 1, restart),
];

/// Where a body of `group` can stand: at or beside the target, somewhere in it if it is a place, or anywhere on `home_floor`. An agent
/// that is `moving` is not in its own way, and goes to the middle of a place if that is free.
fn standing_room(
    world: &mut World,
    random: &mut Random,
    group: GroupId,
    target: Option<Target>,
    moving: Option<AgentId>,
    home_floor: FloorId,
) -> Result<Location, String> {
    world.index_for_placing();
    let floor = target.map_or(home_floor, |target| world.floor_of_target(target));
    let placer = Placer::new(world, floor, moving);
    let group = world.group(group);
    let agent = moving.or_else(|| world.coming_ids().next()).expect("there is room for another agent");
    let radius = world.measures.radius(group, agent);
    let beside = |target: Target| placer.near(world.locate(target, Vec2::ZERO), radius, group.solid);
    let position = match target {
        None => placer.random(None, radius, group.solid, random),
        Some(target @ Target::Place(id)) => {
            let place = &world.level.places[id.index()];
            if moving.is_some() && placer.fits(place.position, radius, group.solid) {
                Some(place.position)
            } else {
                placer.random(Some(&place.shape), radius, group.solid, random).or_else(|| beside(target))
            }
        }
        Some(target) => beside(target),
    };
    position
        .map(|position| floor.point(position))
        .ok_or_else(|| format!("there is no room left for an agent of `{}`", group.name))
}

fn spawn(native: &mut Native) -> BindingResult {
    let name = native.name(2, "a group")?;
    if let Some(kind) = native.world()?.item_kind_named(&name).cloned() {
        return spawn_item(native, &kind);
    }
    let group = native.group(2)?;
    let home_floor = native.world()?.group(group).home_floor;
    let target = if native.stack.is_nil(3) { None } else { Some(native.target_near(3, home_floor)?) };
    let options = native.options_or_warning(4, SPAWN_OPTIONS.keys, "spawn");
    let heading = options.number("heading")?;
    let args = options.table("args")?;
    let public = options.table("public")?;
    check_args(native, group, &args)?;
    native.stack.burn(PLACING_FUEL)?;
    let context = native.context()?;
    // The agents that were spawned in this tick have no minds yet.
    if context.me().is_none() && context.world().state.bodies.len() >= context.minds.len() + MOST_SPAWNS_IN_A_TICK {
        // With no fuel left, the script counts as a runaway, and `pcall` cannot carry on.
        native.stack.burn_on_credit(usize::MAX);
        return Err("the rules can spawn 20,000 agents in one tick; does each new one lead to more?".into());
    }
    let RulesAccess { world, random } = native.as_rules()?;
    world.check_room_for_agent()?;
    let location = standing_room(world, random, group, target, None, home_floor)?;
    let agent = world.add_agent(group, location, heading.map_or(Vec2::X, direction));
    for (key, value) in public.fields() {
        world.profile_mut(agent).public.set(key, value.clone());
    }
    world.profile_mut(agent).args = args;
    native.give_agent(Some(agent))
}

fn spawn_item(native: &mut Native, kind: &ItemKind) -> BindingResult {
    let target = native.optional_target(3)?;
    let public = native.options(4, &["public"])?.table("public")?;
    native.stack.burn(PLACING_FUEL)?;
    let RulesAccess { world, random } = native.as_rules()?;
    if world.state.items.is_full() {
        return Err(NO_ROOM_FOR_ITEMS.into());
    }
    let mut kind = kind.clone();
    for (key, value) in public.fields() {
        kind.attributes.public.set(key, value.clone());
    }
    let item = world.state.items.add(&kind, Location::default());
    put_item(world, random, item, target);
    native.give(Value::Handle(Handle::Item(item)))
}

/// Into the hands of an agent, somewhere in a place, at any other target, or with none anywhere on the ground.
fn put_item(world: &mut World, random: &mut Random, item: ItemId, target: Option<Target>) {
    let at = target.map_or_else(Location::default, |target| world.location_of(target, Vec2::ZERO));
    let mut somewhere_in =
        |shape| Placer::new(world, at.floor, None).random(shape, world.kind_of(item).radius, false, random);
    let position = match target {
        Some(Target::Agent(holder)) if world.body(holder).alive => {
            return world.state.items.put(item, at, ItemState::Carried(holder));
        }
        Some(Target::Place(place)) => somewhere_in(Some(&world.level.places[place.index()].shape)),
        Some(_) => None,
        None => somewhere_in(None),
    };
    world.move_item(item, at.floor.point(position.unwrap_or(at.position)));
}

/// A wrong argument is reported at the line that gives it, and not when the agent first thinks.
fn check_args(native: &mut Native, group: GroupId, args: &Table) -> Result<(), String> {
    if args.is_empty() {
        return Ok(());
    }
    let context = native.context()?;
    let library = context.tick_context.library;
    let Some(call) = &library.root_calls[group.index()].call else {
        return Err(format!("the group `{}` has no `run` to give `args` to", context.world().group(group).name));
    };
    library.activity(&call.with_args(args), "").map(drop)
}

/// Asks for something to be done to an agent's mind, unless it has been removed.
fn request(native: &mut Native, agent: AgentId, request: Request) -> Result<(), String> {
    if native.as_rules()?.world.body(agent).alive {
        native.context()?.outbox.requests.push(request);
    }
    Ok(())
}

/// Argument 2: an agent, an item, or a wall, door or place by its handle or its name.
enum Movable {
    Agent(AgentId),
    Item(ItemId),
    Fixture(FixtureId),
}

fn movable(native: &mut Native) -> Result<Movable, String> {
    Ok(match native.target(2)? {
        Target::Agent(agent) => Movable::Agent(agent),
        Target::Item(item) => Movable::Item(item),
        Target::Wall(wall) => Movable::Fixture(FixtureId::Wall(wall)),
        Target::Door(door) => Movable::Fixture(FixtureId::Door(door)),
        Target::Place(place) => Movable::Fixture(FixtureId::Place(place)),
        Target::Point { .. } => {
            return Err(format!("expected an agent, an item, a wall, a door or a place, not {}", native.kind(2)));
        }
    })
}

fn remove(native: &mut Native) -> BindingResult {
    let agent = match movable(native)? {
        Movable::Agent(agent) => agent,
        Movable::Item(item) => {
            native.as_rules()?.world.remove_item(item);
            return Ok(0);
        }
        Movable::Fixture(id) => {
            native.stack.burn(BUILDING_FUEL)?;
            native.as_builder()?.world.remove_fixture(id);
            return Ok(0);
        }
    };
    request(native, agent, Request::Remove(agent))?;
    let world = native.as_rules()?.world;
    world.remove_agent(agent);
    world.body_mut(agent).velocity = Vec2::ZERO;
    Ok(0)
}

fn restart(native: &mut Native) -> BindingResult {
    let agent = native.agent(2)?;
    request(native, agent, Request::Restart(agent))?;
    Ok(0)
}

fn move_to(native: &mut Native) -> BindingResult {
    match movable(native)? {
        Movable::Agent(agent) => move_agent(native, agent)?,
        Movable::Item(item) => move_item(native, item)?,
        Movable::Fixture(id) => move_fixture(native, id)?,
    }
    Ok(0)
}

fn move_agent(native: &mut Native, agent: AgentId) -> Result<(), String> {
    let floor = native.world()?.body(agent).floor;
    let target = native.target_near(3, floor)?;
    native.stack.burn(PLACING_FUEL)?;
    let RulesAccess { world, random } = native.as_rules()?;
    let location = standing_room(world, random, world.body(agent).group, Some(target), Some(agent), floor)?;
    world.put(agent, location);
    Ok(())
}

fn move_item(native: &mut Native, item: ItemId) -> Result<(), String> {
    let floor = native.world()?.location_of_item(item).floor;
    let target = native.target_near(3, floor)?;
    native.stack.burn(PLACING_FUEL)?;
    let RulesAccess { world, random } = native.as_rules()?;
    put_item(world, random, item, Some(target));
    Ok(())
}

fn move_fixture(native: &mut Native, id: FixtureId) -> Result<(), String> {
    let from = native.as_builder()?.world.location_of_fixture(id);
    let target = native.target_near(3, from.floor)?;
    native.stack.burn(BUILDING_FUEL)?;
    let is_point = matches!(target, Target::Point { .. });
    let world = if is_point { native.as_builder() } else { native.as_rules() }?.world;
    let to = world.location_of(target, from.position);
    if to.position.abs().max_element() > FURTHEST {
        return Err(format!("nothing can be moved further than {FURTHEST} metres from the origin"));
    }
    world.move_fixture(id, to);
    Ok(())
}
