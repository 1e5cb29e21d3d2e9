//! What any script can ask of the `world` global.

use glam::Vec2;

use super::member::Member;
use super::population::PLACING_FUEL;
use crate::base::{AgentId, DoorId, Handle, PlaceId, Value, WallId, suggest};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Fixture, Placer, Target, World, tag_is_no_target};

/// The agents that `world:agents` looks at for each unit of fuel.
const AGENTS_SCANNED_PER_FUEL: usize = 8;
/// How far from walls a random point is for the rules, which have no body, in metres.
const RULES_CLEARANCE: f32 = 0.25;

pub const MEMBERS: &[Member] = &[
    Member::getter("time", |native| of_world(native, |world| Value::Number(world.time()))),
    Member::getter("tick", |native| of_world(native, |world| Value::Number(world.state.tick as f64))),
    Member::getter("dt", |native| of_world(native, |world| Value::Number(1.0 / world.tick_rate))),
    Member::getter("size", |native| of_world(native, |world| Value::Vector(world.space().size))),
    Member::method("agents", 1, agents),
    Member::method("place", 1, |native| fixture_by_name(native, "place", places)),
    Member::method("places", 1, |native| fixtures_by_tag(native, places)),
    Member::method("door", 1, |native| fixture_by_name(native, "door", doors)),
    Member::method("doors", 1, |native| fixtures_by_tag(native, doors)),
    Member::method("wall", 1, |native| fixture_by_name(native, "wall", walls)),
    Member::method("walls", 1, |native| fixtures_by_tag(native, walls)),
    Member::method("line_of_sight", 2, line_of_sight),
    Member::method("random_point", 1, random_point),
];

struct ListedFixture<'w> {
    handle: Handle,
    fixture: &'w Fixture,
}

/// Lists the fixtures of one kind that the level has now.
type ListFixtures = for<'w> fn(&'w World) -> Vec<ListedFixture<'w>>;

fn places(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.places.iter(), |index| Handle::Place(PlaceId::at(index)))
}

fn doors(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.doors.iter().map(|door| &door.frame), |index| Handle::Door(DoorId::at(index)))
}

fn walls(world: &World) -> Vec<ListedFixture<'_>> {
    list_present(world.level.walls.iter(), |index| Handle::Wall(WallId::at(index)))
}

/// A fixture that a reload has removed keeps its slot, and is left out.
fn list_present<'w>(
    fixtures: impl ExactSizeIterator<Item = &'w Fixture>,
    handle_of: impl Fn(usize) -> Handle,
) -> Vec<ListedFixture<'w>> {
    let mut listed = Vec::with_capacity(fixtures.len());
    for (index, fixture) in fixtures.enumerate() {
        if fixture.present {
            listed.push(ListedFixture { handle: handle_of(index), fixture });
        }
    }
    listed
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

fn line_of_sight(native: &mut Native) -> BindingResult {
    let first = native.target(2)?;
    let second = native.target(3)?;
    let world = native.world()?;
    // Where a wall or a door is depends on where it is seen from, so each end is located from the other.
    let from = world.locate(first, world.locate(second, Vec2::ZERO));
    let to = world.locate(second, from);
    let is_clear = world.line_of_sight(from, to);
    native.give(Value::Bool(is_clear))
}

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
    let found = Placer::new(world, None).random(place.map(|place| &place.shape), radius, false, &mut random);
    let middle = place.map_or(world.space().size / 2.0, |place| place.position);
    *context.random() = random;
    native.give(Value::Vector(found.unwrap_or(middle)))
}
