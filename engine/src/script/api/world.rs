//! What any script can ask of the `world` global.

use super::agent::replace_store;
use super::member::Member;
use super::population::PLACING_FUEL;
use crate::base::{AgentId, DoorId, FloorId, Handle, PlaceId, Table, Value, WallId, suggest};
use crate::mind::Actor;
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::BindingResult;
use crate::world::{Fixture, Placer, Role, Target, World, tag_is_no_target};

/// The agents that `world:agents` looks at for each unit of fuel.
const AGENTS_SCANNED_PER_FUEL: usize = 8;
/// How far from walls a random point is for the rules, which have no body, in metres.
const RULES_CLEARANCE: f32 = 0.25;

pub const MEMBERS: &[Member] = &[
    Member::getter("time", |native| of_world(native, |world| Value::Number(world.time()))),
    Member::getter("tick", |native| of_world(native, |world| Value::Number(world.state.tick as f64))),
    Member::getter("dt", |native| of_world(native, |world| Value::Number(1.0 / world.tick_rate))),
    Member::getter("hosted", hosted),
    Member::getter("size", |native| of_world(native, |world| Value::Vector(world.space().size))),
    Member::getter("floors", |native| of_world(native, floors)),
    Member::getter("public", public),
    Member::setter("public", set_public),
    Member::method("agents", 1, agents),
    Member::method("place", 1, |native| fixture_by_name(native, "place", places)),
    Member::method("places", 1, |native| fixtures_by_tag(native, places)),
    Member::method("door", 1, |native| fixture_by_name(native, "door", doors)),
    Member::method("doors", 1, |native| fixtures_by_tag(native, doors)),
    Member::method("wall", 1, |native| fixture_by_name(native, "wall", walls)),
    Member::method("walls", 1, |native| fixtures_by_tag(native, walls)),
    Member::method("random_point", 1, random_point),
];

struct ListedFixture<'w> {
    handle: Handle,
    fixture: &'w Fixture,
}

/// Lists the fixtures of one kind that the level has now.
type ListFixtures = for<'w> fn(&'w World) -> Vec<ListedFixture<'w>>;

fn places(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.places.numbered(), |index| Handle::Place(PlaceId::at(index)))
}

fn doors(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.doors.iter().map(|door| &door.frame).enumerate(), |index| Handle::Door(DoorId::at(index)))
}

fn walls(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.walls.numbered(), |index| Handle::Wall(WallId::at(index)))
}

/// A fixture that a reload has removed keeps its slot, and is left out.
fn list_present<'w>(
    fixtures: impl Iterator<Item = (usize, &'w Fixture)>,
    handle_of: impl Fn(usize) -> Handle,
) -> Vec<ListedFixture<'w>> {
    let listed = fixtures.filter(|(_, fixture)| fixture.present && fixture.role != Role::FloorEdge);
    listed.map(|(index, fixture)| ListedFixture { handle: handle_of(index), fixture }).collect()
}

fn of_world(native: &mut Native, field: impl FnOnce(&World) -> Value) -> BindingResult {
    let value = field(native.world()?);
    native.give(value)
}

fn fixture_by_name(native: &mut Native, noun: &str, list: ListFixtures) -> BindingResult {
    let name = native.name(2, &format!("a {noun}"))?;
    let all = list(native.world()?);
    let Some(found) = all.iter().find(|listed| listed.fixture.name == name) else {
        if let Some(complaint) = tag_is_no_target(&name, noun, all.iter().map(|listed| listed.fixture)) {
            return Err(complaint);
        }
        let known = all.iter().map(|listed| &listed.fixture.name);
        let advice = suggest(&name, known, &format!("add [{noun}s.{name}] to the scenario"));
        return Err(format!("there is no {noun} `{name}`; {advice}"));
    };
    let handle = found.handle;
    native.give(Value::Handle(handle))
}

/// With no tag, all of them.
fn fixtures_by_tag(native: &mut Native, list: ListFixtures) -> BindingResult {
    let tag = native.optional_name(2, "a tag")?;
    let is_wanted =
        |listed: &ListedFixture| tag.as_ref().is_none_or(|tag| listed.fixture.attributes.tags.contains(tag));
    let found: Vec<Handle> = list(native.world()?).into_iter().filter(is_wanted).map(|listed| listed.handle).collect();
    native.give_list(found.into_iter())
}

fn agents(native: &mut Native) -> BindingResult {
    let selector = native.callers_selector(2)?;
    let context = native.context()?;
    let world = context.world();
    let found: Vec<AgentId> = world.select(&selector, context.me()).collect();
    let scanned = world.state.bodies.len();
    native.stack.burn(scanned / AGENTS_SCANNED_PER_FUEL)?;
    native.give_list(found.into_iter().map(Handle::Agent))
}

fn hosted(native: &mut Native) -> BindingResult {
    let is_hosted = native.context()?.tick_context.is_hosted;
    native.give(Value::Bool(is_hosted))
}

fn floors(world: &World) -> Value {
    let present = world.level.floors.iter().filter(|floor| floor.present);
    Value::Table(Table::list(present.map(|floor| Value::Text(floor.name.clone()))))
}

fn public(native: &mut Native) -> BindingResult {
    let context = native.context()?;
    let is_rules = matches!(context.actor, Actor::Rules { .. });
    let contents = context.world().state.public.clone();
    native.give_store(if is_rules { Store::WorldPublic } else { Store::ReadOnlyPublic(None) }, &contents)
}

fn set_public(native: &mut Native) -> BindingResult {
    native.check_may_set("public")?;
    replace_store(native, Store::WorldPublic)
}

/// A vector or, in a place on another floor than the asker's, `{ position, floor }`.
fn random_point(native: &mut Native) -> BindingResult {
    let target = native.optional_target(2)?;
    native.stack.burn(PLACING_FUEL)?;
    let context = native.context()?;
    let mut random = context.random().clone();
    let world = context.world();
    let place = match target {
        None => None,
        Some(Target::Place(id)) => Some(&world.level.places[id.index()]),
        Some(other) => {
            return Err(format!("`random_point` takes a place or nothing, not {}", Value::from(other).kind()));
        }
    };
    let radius = context.me().map_or(RULES_CLEARANCE, |me| world.radius_of(me));
    let own_floor = context.me().map_or(FloorId::GROUND, |me| world.body(me).floor);
    let floor = place.map_or(own_floor, |place| place.floor);
    let found = Placer::new(world, floor, None).random(place.map(|place| &place.shape), radius, false, &mut random);
    let point = found.unwrap_or(place.map_or(world.floor(floor).level.bounds.middle(), |place| place.position));
    let value = if floor == own_floor { Value::Vector(point) } else { world.location_value(floor.point(point)) };
    *context.random() = random;
    native.give(value)
}
