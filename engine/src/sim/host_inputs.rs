//! Checking and carrying out what a game adds to the world, and takes from it. An error says why it is refused.

use glam::Vec2;
use serde_json::Value as Json;

use crate::base::{AgentId, FloorId, ItemId, Location, Table, Value, suggest};
use crate::geometry::direction;
use crate::mind::Library;
use crate::world::limits::FURTHEST;
use crate::world::{Addable, FixtureId, Placer, World};

pub struct Newcomer<'a> {
    pub group: &'a str,
    pub position: Vec2,
    /// With none, it is the group's own.
    pub floor: Option<&'a str>,
    pub heading: f32,
    pub args: &'a Json,
    pub public: &'a Json,
}

pub fn living(world: &World, agent: AgentId) -> Result<AgentId, String> {
    if world.find_body(agent).is_some_and(|body| body.alive) {
        Ok(agent)
    } else {
        Err(format!("agent #{} is not in the world now", agent.number()))
    }
}

/// A point that a game has named. With no `floor`, it is on the `usual` one.
pub fn located(world: &World, position: Vec2, floor: Option<&str>, usual: FloorId) -> Result<Location, String> {
    let space = world.space();
    let floor = floor.map_or(Ok(usual), |name| world.level.floor_named(name))?;
    let is_usable = position.is_finite() && position.abs().max_element() <= 2.0 * FURTHEST;
    if is_usable && space.contains(space.wrapped(position)) {
        Ok(floor.point(space.wrapped(position)))
    } else {
        Err(format!("{position} is not in the world, which runs from [0, 0] to {}", space.size))
    }
}

pub fn facing(heading: f32) -> Result<Vec2, String> {
    if heading.is_finite() { Ok(direction(heading)) } else { Err(format!("a heading cannot be {heading}")) }
}

fn table(json: &Json, what: &str) -> Result<Table, String> {
    match Value::from_json(json)? {
        Value::Nil => Ok(Table::EMPTY),
        Value::Table(table) if json.is_object() => Ok(table),
        _ => Err(format!("`{what}` must be an object, not {json}")),
    }
}

/// A body that the game moves goes exactly where it is put.
pub fn spawn_agent(world: &mut World, library: &Library, newcomer: &Newcomer) -> Result<AgentId, String> {
    let name = newcomer.group;
    let id = world.group_named(name).ok_or_else(|| {
        let advice = suggest(name, world.groups.iter().map(|group| &group.name), "this scenario has none");
        format!("there is no group `{name}`; {advice}")
    })?;
    let group = world.group(id);
    let mut at = located(world, newcomer.position, newcomer.floor, group.home_floor)?;
    let facing = facing(newcomer.heading)?;
    let args = table(newcomer.args, "args")?;
    let public = table(newcomer.public, "public")?;
    if !args.is_empty() {
        let call = library.root_calls[id.index()].call.as_ref();
        let call = call.ok_or_else(|| format!("the group `{name}` has no `run` to give `args` to"))?;
        library.activity(&call.with_args(&args), "")?;
    }
    world.check_room_for_agent()?;
    if !group.is_moved_by_host {
        let radius = world.measures.radius(group, world.coming_ids().next().expect("there is room for another"));
        let free = Placer::new(world, at.floor, None).near(at.position, radius, group.solid);
        at.position = free.ok_or_else(|| format!("there is no room left for an agent of `{name}`"))?;
    }
    let agent = world.add_agent(id, at, facing);
    for (key, value) in public.fields() {
        world.profile_mut(agent).public.set(key, value.clone());
    }
    world.profile_mut(agent).args = args;
    Ok(agent)
}

/// Returns its number.
pub fn spawn_item(world: &mut World, kind: &str, position: Vec2, floor: Option<&str>) -> Result<u32, String> {
    let kind = world.item_kind_named(kind).cloned().ok_or_else(|| {
        let advice = suggest(kind, world.item_kinds.iter().map(|kind| &kind.name), "this scenario has none");
        format!("there is no kind of item `{kind}`; {advice}")
    })?;
    let at = located(world, position, floor, FloorId::GROUND)?;
    if world.state.items.is_full() {
        return Err("a run can have 100,000 items at once; remove some before you spawn more".into());
    }
    let item = world.state.items.add(&kind, at);
    world.move_item(item, at);
    Ok(item.0 + 1)
}

pub fn remove_item(world: &mut World, number: u32) -> Result<(), String> {
    let item = ItemId(number.wrapping_sub(1));
    if world.item(item).is_removed() {
        return Err(format!("item #{number} is not in the world now"));
    }
    world.remove_item(item);
    Ok(())
}

pub fn fixture_named(world: &World, kind: Addable, name: &str) -> Result<FixtureId, String> {
    let level = &world.level;
    let (noun, found, all) = match kind {
        Addable::Wall => ("wall", level.wall_named(name).map(FixtureId::Wall), Vec::from_iter(level.walls.iter())),
        Addable::Place => ("place", level.place_named(name).map(FixtureId::Place), level.places.iter().collect()),
    };
    found.filter(|&id| level.fixture(id).present).ok_or_else(|| {
        let names = all.into_iter().filter(|fixture| fixture.present).map(|fixture| &fixture.name);
        format!("there is no {noun} `{name}`; {}", suggest(name, names, "the level has none"))
    })
}

pub fn move_fixture(world: &mut World, kind: Addable, name: &str, to: Vec2) -> Result<(), String> {
    let fixture = fixture_named(world, kind, name)?;
    let to = located(world, to, None, world.location_of_fixture(fixture).floor)?;
    world.move_fixture(fixture, to);
    Ok(())
}
