//! Walls, doors and places.

use super::agent::replace_store;
use super::member::{Member, NEW_VALUE};
use super::permissions::METRICS_MUST_NOT_CHANGE;
use crate::base::{DoorId, Table, Value};
use crate::mind::Actor;
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::{BindingResult, Type};
use crate::world::{Command, Door, DoorState, Fixture, FixtureId, Medium};

pub const COMMON_MEMBERS: &[Member] = &[
    Member::getter("name", |native| of_fixture(native, |fixture| Value::Text(fixture.name.clone()))),
    Member::getter("position", |native| of_fixture(native, |fixture| Value::Vector(fixture.position))),
    Member::getter("color", |native| of_fixture(native, |fixture| Value::Text(fixture.attributes.color.name.clone()))),
    Member::getter("floor", floor),
    Member::getter("public", public),
    Member::setter("public", set_public),
    Member::method("has_tag", 1, has_tag),
];

/// Of walls and places.
pub const AREA_MEMBERS: &[Member] = &[Member::getter("outline", |native| of_fixture(native, outline))];

/// Of walls and doors.
pub const BARRIER_MEMBERS: &[Member] = &[
    Member::getter("height", |native| of_fixture(native, |fixture| Value::decimal(fixture.barrier.height))),
    Member::method("blocks", 1, blocks),
];

pub const DOOR_MEMBERS: &[Member] = &[
    Member::getter("open", |native| of_door(native, |_, state| Value::Bool(state.is_open()))),
    Member::setter("open", |native| set_door(native, |door, open| Command::Swing { door, open, by: None })),
    Member::getter("closed", |native| of_door(native, |_, state| Value::Bool(state.angle == 0.0))),
    Member::getter("locked", |native| of_door(native, |_, state| Value::Bool(state.locked))),
    Member::setter("locked", |native| set_door(native, |door, locked| Command::Lock { door, locked })),
    Member::getter("hinge", |native| of_door(native, |door, _| Value::Vector(door.line.a))),
];

pub const PLACE_MEMBERS: &[Member] = &[Member::method("contains", 1, contains)];

/// The wall, door or place whose member is being used.
fn receiver(native: &Native) -> FixtureId {
    native.stack.handle_at(1).and_then(FixtureId::of).expect("only fixtures have these members")
}

fn receiving_door(native: &Native) -> DoorId {
    let FixtureId::Door(id) = receiver(native) else { unreachable!("only doors have these members") };
    id
}

fn of_fixture(native: &mut Native, field: impl FnOnce(&Fixture) -> Value) -> BindingResult {
    let id = receiver(native);
    let value = field(native.world()?.level.fixture(id));
    native.give(value)
}

fn floor(native: &mut Native) -> BindingResult {
    let id = receiver(native);
    let world = native.world()?;
    let name = world.floor_value(world.level.fixture(id).floor);
    native.give(name)
}

/// Of a shape in several pieces, or with holes, it is the first piece's outer corners.
fn outline(fixture: &Fixture) -> Value {
    let corners = fixture.shape.contours().into_iter().next().unwrap_or_default();
    Value::Table(Table::list(corners.into_iter().map(Value::Vector)))
}

fn blocks(native: &mut Native) -> BindingResult {
    let medium = Medium::named(&native.name(2, "what is blocked")?)?;
    of_fixture(native, |fixture| Value::Bool(fixture.barrier.blocks.has(medium)))
}

fn of_door(native: &mut Native, field: impl FnOnce(&Door, &DoorState) -> Value) -> BindingResult {
    let id = receiving_door(native);
    let context = native.context()?;
    let value = field(&context.world().level.doors[id.index()], &context.door(id));
    native.give(value)
}

fn set_door(native: &mut Native, command_for: impl FnOnce(DoorId, bool) -> Command) -> BindingResult {
    if native.stack.type_of(NEW_VALUE) != Type::Bool {
        return Err(format!("a door's `{}` is true or false, not {}", native.display(2), native.kind(NEW_VALUE)));
    }
    let command = command_for(receiving_door(native), native.stack.truth(NEW_VALUE));
    let context = native.context()?;
    match &mut context.actor {
        Actor::Rules { world, .. } => world.apply(command, |_, _| {}),
        Actor::Agent { .. } => context.outbox.commands.push(command),
        Actor::Metrics { .. } => return Err(METRICS_MUST_NOT_CHANGE.into()),
    }
    Ok(0)
}

fn public(native: &mut Native) -> BindingResult {
    let id = receiver(native);
    let context = native.context()?;
    let is_rules = matches!(context.actor, Actor::Rules { .. });
    let store = if is_rules { Store::FixturePublic(id) } else { Store::ReadOnlyPublic(Some(id.handle())) };
    let contents = context.world().public_of(id).clone();
    native.give_store(store, &contents)
}

fn set_public(native: &mut Native) -> BindingResult {
    native.check_may_set("public")?;
    replace_store(native, Store::FixturePublic(receiver(native)))
}

fn has_tag(native: &mut Native) -> BindingResult {
    let tag = native.name(2, "a tag")?;
    of_fixture(native, |fixture| Value::Bool(fixture.attributes.tags.contains(&tag)))
}

fn contains(native: &mut Native) -> BindingResult {
    let id = receiver(native);
    let floor = native.world()?.level.fixture(id).floor;
    let target = native.target_near(2, floor)?;
    let world = native.world()?;
    let place = world.level.fixture(id);
    let point = world.locate(target, place.position);
    let is_inside = place.is_on(world.floor_of_target(target))
        && world.space().copies().any(|shift| place.shape.contains(point + shift));
    native.give(Value::Bool(is_inside))
}
